// A client for the websocket protocol. It does not use the DOM, so the page and the Foundry module both use it.
// It reconnects by itself, and resends a command under the same id so that the server applies it only once.
// It also cuts the dice (adds randomness of its own to each command) and keeps a receipt (the last entry's hash).
import { patched } from "./patch.js";
import { canonical, digest, eventsOf, follows, randomHex } from "./hashes.js";

const TEMPORARY_REFUSALS = ["unavailable", "rate_limited"];
const [FIRST_RETRY_MS, LONGEST_RETRY_MS, IDLE_MS, TIMEOUT_MS] = [200, 5000, 15000, 15000];
// After a request, this long a silence is tested with a probe. If that is not answered as quickly, the user is told.
const SILENCE_MS = 2000;
const UPLOAD_CHUNK_BYTES = 150_000;

export class Refusal extends Error {
  /** @param {{code: string, message: string, rule?: string, field?: (string | number)[]}} frame */
  constructor({ code, message, rule, field = [] }) {
    super(message);
    this.code = code;
    this.rule = rule;
    this.field = field;
  }
}

/** @typedef {{frame: Json, resolve(answer: Json): void, reject(error: Error): void}} PendingRequest */

/**
 * One seat's connection to the server. It dispatches `change` when its status or view changes, `entry` for each new
 * entry, and `orphan` when the server refuses a command that was sent before the page was reloaded.
 */
export class Connection extends EventTarget {
  /** @type {"connecting" | "online" | "offline" | "denied" | "contradicted" | "closed"} */
  status = "connecting";
  /** The reason, when the status is "denied" or "contradicted". */
  cause = "";
  /** Whether the server has stopped answering, although the socket is still open. */
  isSilent = false;
  table = "";
  seat = "";
  /** @type {View | null} */
  view = null;
  /** @type {Receipt | null} */
  receipt = null;

  /** @type {Map<string, PendingRequest>} */
  #waiting = new Map();
  /** @type {WebSocket | null} */
  #socket = null;
  #retryDelay = FIRST_RETRY_MS;
  #isExpecting = false;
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

  /** The command frames that have not been answered yet, oldest first. */
  get unanswered() {
    return [...this.#waiting.values()].map(({ frame }) => frame).filter((frame) => frame.type === "command");
  }

  /**
   * Resolves to the new entry's number, or throws a `Refusal`. If several clients may send the same command, give it
   * a fixed `id`. It is then sent without a cut, so that every copy is identical.
   * `seen` is the last entry that the user had been shown.
   * @param {Command} command @param {Dice} [dice] @param {string} [id] @param {number} [seen]
   */
  async send(command, dice, id, seen) {
    const frame = { type: "command", id: id ?? randomHex(12), command, dice, cut: id ? "" : randomHex(16), seen };
    return /** @type {number} */ ((await this.#request(JSON.parse(JSON.stringify(frame)))).seq);
  }

  /** Set `file` to query the uploaded log file instead of the table. @param {Json} query @returns {Promise<Json>} */
  async query(query, file = false) {
    return (await this.#request({ type: "query", id: randomHex(8), query, file })).result;
  }

  /** @param {Json} request @returns {Promise<Json>} */
  async host(request) {
    return (await this.#request({ type: "host", id: randomHex(8), request })).result;
  }

  /** @param {Blob} file */
  async upload(file) {
    let offset = 0;
    do {
      const bytes = new Uint8Array(await file.slice(offset, offset + UPLOAD_CHUNK_BYTES).arrayBuffer());
      const data = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
      await this.#request({ type: "upload", id: randomHex(8), offset, data });
    } while ((offset += UPLOAD_CHUNK_BYTES) < file.size);
  }

  /** Discard the receipt and accept the server's history, for example after the GM has restored a backup. */
  trustAgain() {
    this.#memory.set(this.#key("receipt"), (this.receipt = null));
    this.#setStatus("connecting");
    this.#connect();
  }

  /** @param {string} token */
  uses(token) {
    return token === this.#token;
  }

  close() {
    this.#stop("closed");
  }

  #connect() {
    this.#closeSocket();
    // A proxy in front of several servers can use the table's id to send all of its seats to the same one.
    const table = this.table || this.#memory.get(this.#tableKey);
    const socket = (this.#socket = new WebSocket(this.#url + (table ? `?table=${encodeURIComponent(table)}` : "")));
    socket.onopen = () => socket.send(JSON.stringify({ type: "hello", token: this.#token, since: this.receipt?.[0] }));
    socket.onmessage = ({ data }) => this.#receive(JSON.parse(data));
    socket.onclose = () => this.#retryLater();
    this.#setTimer(TIMEOUT_MS, () => this.#retryLater());
  }

  #retryLater() {
    this.#closeSocket();
    this.#setStatus("offline");
    this.#setTimer(this.#retryDelay * (0.5 + Math.random()), () => this.#connect());
    this.#retryDelay = Math.min(2 * this.#retryDelay, LONGEST_RETRY_MS);
  }

  /** Scripts cannot see websocket pings, so test a silent connection with a query. Any answer shows that it is alive. */
  #probe() {
    this.#isExpecting = true;
    this.#socket?.send(
      JSON.stringify({ type: "query", id: "probe", query: { type: "log", after: Number.MAX_SAFE_INTEGER - 1000 } }),
    );
    this.#setTimer(SILENCE_MS, () => {
      this.#setSilent(true);
      this.#setTimer(TIMEOUT_MS, () => this.#retryLater());
    });
  }

  /** @param {boolean} isSilent */
  #setSilent(isSilent) {
    if (isSilent !== this.isSilent) ((this.isSilent = isSilent), this.dispatchEvent(new Event("change")));
  }

  /** @param {Json} frame */
  #receive(frame) {
    this.#isExpecting = false;
    this.#setSilent(false);
    this.#setTimer(IDLE_MS, () => this.#probe());
    if (frame.type === "welcome") this.#welcome(frame);
    else if (frame.type === "lobby") this.#ready();
    else if (frame.type === "entry") this.#entry(frame);
    else if (frame.type === "refused" && frame.code === "unauthorized") this.#denied(frame);
    else if (frame.type === "refused" && TEMPORARY_REFUSALS.includes(frame.code))
      setTimeout(() => this.#transmit(frame.id), 500);
    else if (this.#waiting.has(frame.id)) this.#answer(frame);
  }

  /** @param {{table: string, seat: string, seq: number, hash: string, view: View}} welcome */
  #welcome({ table, seat, seq, hash, view }) {
    if (!this.table) {
      [this.table, this.seat] = [table, seat];
      // Receipts are stored by table and seat, so that a GM cannot get rid of one by issuing a new token.
      this.receipt = this.#memory.get(this.#key("receipt"));
      const orphaned = (/** @type {Error} */ detail) => this.dispatchEvent(new CustomEvent("orphan", { detail }));
      for (const frame of this.#memory.get(this.#unansweredKey) ?? []) this.#request(frame).catch(orphaned);
      const wasKnown = this.#memory.get(this.#tableKey) === table;
      this.#memory.set(this.#tableKey, table);
      if (!wasKnown || (this.receipt && this.receipt[0] < seq)) return this.#connect();
    }
    const [held, heldHash] = (this.receipt ??= [seq, hash]);
    if (held > seq || (held === seq && heldHash !== hash)) return this.#contradicted();
    this.#memory.set(this.#key("receipt"), this.receipt);
    this.view = view;
    this.#ready();
  }

  #ready() {
    this.#retryDelay = FIRST_RETRY_MS;
    this.#setStatus("online");
    for (const id of this.#waiting.keys()) this.#transmit(id);
  }

  /** @param {EntryFrame} entry */
  #entry(entry) {
    if (!this.receipt || !this.view || !follows(entry, this.receipt)) return this.#contradicted();
    const accepted = eventsOf(entry).find((each) => each.type === "command_accepted" && each.seat === this.seat);
    const sent = this.#waiting.get(accepted?.id)?.frame;
    if (sent && !this.#matchesSent(sent, accepted)) {
      return this.#stop("contradicted", `Entry ${entry.seq} does not match the command, dice or cut that you sent.`);
    }
    this.#memory.set(this.#key("receipt"), (this.receipt = [entry.seq, entry.hash]));
    this.view = patched(this.view, entry.patch ?? []);
    this.dispatchEvent(new CustomEvent("entry", { detail: entry }));
    if (entry.patch) this.dispatchEvent(new Event("change"));
  }

  /** The log stores 12.5 as "12.5". @param {Json} sent @param {Json} accepted */
  #matchesSent(sent, accepted) {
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
  #request(frame) {
    return new Promise((resolve, reject) => {
      if (this.status === "denied")
        return reject(new Refusal({ code: "unauthorized", message: "This link no longer works." }));
      if (new Blob([JSON.stringify(frame)]).size > 2 ** 18) {
        return reject(new Refusal({ code: "too_large", message: "That is too large to send. The limit is 256 KiB." }));
      }
      this.#waiting.set(frame.id, { frame, resolve, reject });
      if (frame.type === "command") this.#saveUnanswered();
      this.#transmit(frame.id);
    });
  }

  /** @param {string} id */
  #transmit(id) {
    const waiting = this.#waiting.get(id);
    if (waiting && this.status === "online" && this.#socket?.readyState === WebSocket.OPEN) {
      this.#socket.send(JSON.stringify(waiting.frame));
      if (!this.#isExpecting) this.#setTimer(SILENCE_MS, () => this.#probe());
      this.#isExpecting = true;
    }
  }

  /** @param {Json} answer */
  #answer(answer) {
    const { frame, resolve, reject } = /** @type {PendingRequest} */ (this.#waiting.get(answer.id));
    this.#waiting.delete(answer.id);
    if (frame.type === "command") this.#saveUnanswered();
    if (answer.type === "refused") reject(new Refusal(answer));
    else resolve(answer);
  }

  #saveUnanswered() {
    this.#memory.set(this.#unansweredKey, this.unanswered);
    this.dispatchEvent(new Event("change"));
  }

  /** @param {Json} refusal */
  #denied(refusal) {
    this.#stop("denied", refusal.message);
    for (const { id } of this.unanswered) this.#answer({ ...refusal, id });
  }

  #contradicted() {
    this.#stop("contradicted", `The server's history no longer matches your receipt ${this.receipt?.join(":")}.`);
  }

  /** @param {Connection["status"]} status */
  #stop(status, cause = "") {
    this.#closeSocket();
    this.cause = cause;
    this.#setStatus(status);
  }

  #closeSocket() {
    clearTimeout(this.#timer);
    if (this.#socket) Object.assign(this.#socket, { onopen: null, onmessage: null, onclose: null }).close();
    this.#socket = null;
  }

  /** @param {Connection["status"]} status */
  #setStatus(status) {
    this.status = status;
    this.dispatchEvent(new Event("change"));
  }

  /** @param {number} delay @param {() => void} then */
  #setTimer(delay, then) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(then, delay);
  }

  /** It depends on the token, so that what was pressed under a replaced link is never sent under the new one. */
  get #tableKey() {
    return `table:${digest("tab", this.#token).slice(0, 16)}`;
  }

  get #unansweredKey() {
    return `unanswered:${digest("tab", this.#token).slice(0, 16)}`;
  }

  /** @param {string} what */
  #key(what) {
    return `${what}:${this.table}:${this.seat}`;
  }
}
