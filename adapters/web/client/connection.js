// A client of the websocket protocol, and the example for others. It touches no page, so any host can use it.
// It reconnects, sends each command once however often it must be sent, cuts the dice, and keeps a receipt.
import { patched } from "./patch.js";
import { canonical, eventsOf, follows, randomHex } from "./hashes.js";

const PASSING = ["unavailable", "rate_limited"];
const [FIRST_WAIT, LONGEST_WAIT, QUIET, PATIENCE] = [200, 5000, 15000, 15000];
const UPLOAD_PART = 150_000;

export class Refusal extends Error {
  /** @param {{code: string, message: string, rule?: string}} frame */
  constructor({ code, message, rule }) {
    super(message);
    this.code = code;
    this.rule = rule;
  }
}

/** @typedef {{frame: Json, resolve(answer: Json): void, reject(error: Error): void}} Waiting */

/**
 * Dispatches `change` whenever its status or view does, `entry` with each new entry as its detail, and `orphan` with
 * the refusal of a command from before a reload.
 */
export class Connection extends EventTarget {
  /** @type {"connecting" | "online" | "offline" | "denied" | "contradicted" | "closed"} */
  status = "connecting";
  /** Why it is denied or contradicted. */
  cause = "";
  table = "";
  seat = "";
  /** @type {View | null} */
  view = null;
  /** @type {Receipt | null} */
  receipt = null;

  /** @type {Map<string, Waiting>} */
  #waiting = new Map();
  /** @type {WebSocket | null} */
  #socket = null;
  #wait = FIRST_WAIT;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;
  #url;
  #token;
  #memory;

  /** @param {string} url @param {string} token @param {Memory} memory */
  constructor(url, token, memory) {
    super();
    this.#url = url;
    this.#token = token;
    this.#memory = memory;
    this.#connect();
  }

  /** The frames of the commands that have no answer yet, the oldest first. */
  get unanswered() {
    return [...this.#waiting.values()].map(({ frame }) => frame).filter((frame) => frame.type === "command");
  }

  /**
   * Gives the entry's number, or throws a `Refusal`. A command that several clients may send has a fixed `id`, and no cut.
   * @param {Command} command @param {Dice} [dice] @param {string} [id]
   */
  async send(command, dice, id) {
    const frame = { type: "command", id: id ?? randomHex(12), command, dice, cut: id ? "" : randomHex(16) };
    return /** @type {number} */ ((await this.#ask(JSON.parse(JSON.stringify(frame)))).seq);
  }

  /** With `file`, it is about the uploaded one. @param {Json} query @returns {Promise<Json>} */
  async query(query, file = false) {
    return (await this.#ask({ type: "query", id: randomHex(8), query, file })).result;
  }

  /** @param {Json} request @returns {Promise<Json>} */
  async host(request) {
    return (await this.#ask({ type: "host", id: randomHex(8), request })).result;
  }

  /** @param {Blob} file */
  async upload(file) {
    let offset = 0;
    do {
      const bytes = new Uint8Array(await file.slice(offset, offset + UPLOAD_PART).arrayBuffer());
      const data = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
      await this.#ask({ type: "upload", id: randomHex(8), offset, data });
    } while ((offset += UPLOAD_PART) < file.size);
  }

  /** Give up the receipt, as after the GM has restored a backup, and take the server's history as it is. */
  trustAgain() {
    this.#memory.set(this.#key("receipt"), (this.receipt = null));
    this.#become("connecting");
    this.#connect();
  }

  close() {
    this.#stop("closed");
  }

  #connect() {
    this.#hangUp();
    const socket = (this.#socket = new WebSocket(this.#url));
    socket.onopen = () => socket.send(JSON.stringify({ type: "hello", token: this.#token, since: this.receipt?.[0] }));
    socket.onmessage = ({ data }) => this.#receive(JSON.parse(data));
    socket.onclose = () => this.#lost();
    this.#after(PATIENCE, () => this.#lost());
  }

  #lost() {
    this.#hangUp();
    this.#become("offline");
    this.#after(this.#wait * (0.5 + Math.random()), () => this.#connect());
    this.#wait = Math.min(2 * this.#wait, LONGEST_WAIT);
  }

  /** A browser does not show pings, so a line that has gone quiet is tested with a frame that gets any answer. */
  #probe() {
    this.#socket?.send(JSON.stringify({ type: "query", id: "probe", query: { type: "outline" } }));
    this.#after(PATIENCE, () => this.#lost());
  }

  /** @param {Json} frame */
  #receive(frame) {
    this.#after(QUIET, () => this.#probe());
    if (frame.type === "welcome") this.#welcome(frame);
    else if (frame.type === "lobby") this.#ready();
    else if (frame.type === "entry") this.#entry(frame);
    else if (frame.type === "refused" && frame.code === "unauthorized") this.#stop("denied", frame.message);
    else if (frame.type === "refused" && PASSING.includes(frame.code)) setTimeout(() => this.#put(frame.id), 500);
    else if (this.#waiting.has(frame.id)) this.#answer(frame);
  }

  /** @param {{table: string, seat: string, seq: number, hash: string, view: View}} welcome */
  #welcome({ table, seat, seq, hash, view }) {
    if (!this.table) {
      [this.table, this.seat] = [table, seat];
      // A receipt is kept by table and seat, so that a new token cannot shake it off.
      this.receipt = this.#memory.get(this.#key("receipt"));
      const orphaned = (/** @type {Error} */ detail) => this.dispatchEvent(new CustomEvent("orphan", { detail }));
      for (const frame of this.#memory.get(this.#key("unanswered")) ?? []) this.#ask(frame).catch(orphaned);
      if (this.receipt && this.receipt[0] < seq) return this.#connect();
    }
    const [held, heldHash] = (this.receipt ??= [seq, hash]);
    if (held > seq || (held === seq && heldHash !== hash)) return this.#contradicted();
    this.#memory.set(this.#key("receipt"), this.receipt);
    this.view = view;
    this.#ready();
  }

  #ready() {
    this.#wait = FIRST_WAIT;
    this.#become("online");
    for (const id of this.#waiting.keys()) this.#put(id);
  }

  /** @param {EntryFrame} entry */
  #entry(entry) {
    if (!this.receipt || !this.view || !follows(entry, this.receipt)) return this.#contradicted();
    const accepted = eventsOf(entry).find((each) => each.type === "command_accepted" && each.seat === this.seat);
    const sent = this.#waiting.get(accepted?.id)?.frame;
    if (sent && !this.#isAsSent(sent, accepted)) {
      return this.#stop("contradicted", `Entry ${entry.seq} records another command, dice or cut than you sent.`);
    }
    this.#memory.set(this.#key("receipt"), (this.receipt = [entry.seq, entry.hash]));
    this.view = patched(this.view, entry.patch ?? []);
    this.dispatchEvent(new CustomEvent("entry", { detail: entry }));
    if (entry.patch) this.dispatchEvent(new Event("change"));
  }

  /** The log stores 12.5 as "12.5". @param {Json} sent @param {Json} accepted */
  #isAsSent(sent, accepted) {
    /** @type {(key: string, value: Json) => Json} */
    const stored = (_, value) => (typeof value === "number" && !Number.isInteger(value) ? String(value) : value);
    const asked = [
      JSON.parse(JSON.stringify(sent.command, stored)),
      sent.dice ?? {},
      this.seat === "gm" ? "" : sent.cut,
    ];
    return canonical(asked) === canonical([accepted.command, accepted.dice ?? {}, accepted.cut ?? ""]);
  }

  /** @param {Json} frame @returns {Promise<Json>} */
  #ask(frame) {
    return new Promise((resolve, reject) => {
      if (new Blob([JSON.stringify(frame)]).size > 2 ** 18) {
        return reject(
          new Refusal({ code: "too_large", message: "That is more than 256 KiB, the most that can be sent." }),
        );
      }
      this.#waiting.set(frame.id, { frame, resolve, reject });
      if (frame.type === "command") this.#keepCommands();
      this.#put(frame.id);
    });
  }

  /** @param {string} id */
  #put(id) {
    const waiting = this.#waiting.get(id);
    if (waiting && this.status === "online" && this.#socket?.readyState === WebSocket.OPEN) {
      this.#socket.send(JSON.stringify(waiting.frame));
    }
  }

  /** @param {Json} answer */
  #answer(answer) {
    const { frame, resolve, reject } = /** @type {Waiting} */ (this.#waiting.get(answer.id));
    this.#waiting.delete(answer.id);
    if (frame.type === "command") this.#keepCommands();
    if (answer.type === "refused") reject(new Refusal(answer));
    else resolve(answer);
  }

  #keepCommands() {
    this.#memory.set(this.#key("unanswered"), this.unanswered);
    this.dispatchEvent(new Event("change"));
  }

  #contradicted() {
    this.#stop("contradicted", `The server's history no longer agrees with your receipt ${this.receipt?.join(":")}.`);
  }

  /** @param {Connection["status"]} status */
  #stop(status, cause = "") {
    this.#hangUp();
    this.cause = cause;
    this.#become(status);
  }

  #hangUp() {
    clearTimeout(this.#timer);
    if (this.#socket) Object.assign(this.#socket, { onopen: null, onmessage: null, onclose: null }).close();
    this.#socket = null;
  }

  /** @param {Connection["status"]} status */
  #become(status) {
    this.status = status;
    this.dispatchEvent(new Event("change"));
  }

  /** @param {number} delay @param {() => void} then */
  #after(delay, then) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(then, delay);
  }

  /** @param {string} what */
  #key(what) {
    return `${what}:${this.table}:${this.seat}`;
  }
}
