// Checks the log's hashes and dice. It uses a library, because browsers provide SHA-256 only on HTTPS pages.
import { hmac } from "../vendor/hashes/hmac.js";
import { sha256 } from "../vendor/hashes/sha2.js";
import { bytesToHex, hexToBytes, utf8ToBytes } from "../vendor/hashes/utils.js";

/** Canonical JSON (RFC 8785). The log has no floats, so they are not handled. @param {Json} value @returns {string} */
export function canonical(value) {
  if (Array.isArray(value)) return `[${value.map(canonical)}]`;
  if (value === null || typeof value !== "object") return JSON.stringify(value);
  const keys = Object.keys(value).sort();
  return `{${keys.map((key) => `${JSON.stringify(key)}:${canonical(value[key])}`)}}`;
}

/** @param {string} kind @param {string} data */
export const digest = (kind, data) => bytesToHex(sha256(utf8ToBytes(`rollwright/${kind}\n${data}`)));

/** @param {number} bytes */
export const randomHex = (bytes) => bytesToHex(crypto.getRandomValues(new Uint8Array(bytes)));

/** Whether an entry's hashes are valid and it comes directly after the receipt's entry. @param {LogLine} entry @param {Receipt} before */
export function follows({ seq, hash, header, parts }, [lastSeq, lastHash]) {
  const listed = (/** @type {LogLine["parts"][0]} */ part) =>
    (part.audience === "all" ? [header.public] : header.private).includes(digest("part", canonical(part)));
  return (
    seq === lastSeq + 1 &&
    header.seq === seq &&
    header.prev === lastHash &&
    digest("header", canonical(header)) === hash &&
    parts.every(listed) &&
    (header.public === null || parts.some((part) => part.audience === "all"))
  );
}

/** Whether a server roll has the faces that its seed produces. @param {string} seed @param {Json} dice */
export function isDrawnFrom(seed, { draw, faces, sides }) {
  return faces.every((/** @type {number} */ face, /** @type {number} */ index) => {
    const message = utf8ToBytes(canonical([draw.cut ?? "", draw.lane, draw.roll, index]));
    return BigInt(face) === 1n + (BigInt(`0x${bytesToHex(hmac(sha256, hexToBytes(seed), message))}`) % BigInt(sides));
  });
}

/** An entry's events. Those from different parts are not in their original order. @param {LogLine} entry */
export const eventsOf = (entry) => entry.parts.flatMap((part) => part.events);
