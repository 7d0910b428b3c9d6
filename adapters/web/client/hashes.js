// Checking the log's hashes and dice. The browser's own SHA-256 is missing on plain HTTP, so a library does it.
import { hmac } from "../vendor/hashes/hmac.js";
import { sha256 } from "../vendor/hashes/sha2.js";
import { bytesToHex, hexToBytes, utf8ToBytes } from "../vendor/hashes/utils.js";

/** RFC 8785, for the log's values, which hold no floats. @param {Json} value @returns {string} */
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

/** Whether an entry is whole and comes straight after the receipt. @param {LogLine} entry @param {Receipt} before */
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

/** Whether a server roll is what its seed gives. @param {string} seed @param {Json} dice */
export function isDrawnFrom(seed, { draw, faces, sides }) {
  return faces.every((/** @type {number} */ face, /** @type {number} */ index) => {
    const message = utf8ToBytes(canonical([draw.cut ?? "", draw.lane, draw.roll, index]));
    return BigInt(face) === 1n + (BigInt(`0x${bytesToHex(hmac(sha256, hexToBytes(seed), message))}`) % BigInt(sides));
  });
}

/** In no order across parts. @param {LogLine} entry */
export const eventsOf = (entry) => entry.parts.flatMap((part) => part.events);
