// Hooks and components that every screen uses. Preact escapes all text, and the page never builds markup from a string.
import { Connection } from "../client/connection.js";
import { capitalised, titled } from "../client/names.js";
import { memory } from "../client/storage.js";
import { useEffect, useLayoutEffect, useMemo, useRef, useState } from "../vendor/hooks.js";
import htm from "../vendor/htm.js";
import { h } from "../vendor/preact.js";
import { Icon } from "./icon.js";

export const html = htm.bind(h);
/** How long it takes a person to notice that the page has changed. */
export const REACTION_MS = 500;

/** @param {Event} event */
export const inputValue = (event) => /** @type {HTMLInputElement} */ (event.currentTarget).value;
/** @param {Event} event */
export const isChecked = (event) => /** @type {HTMLInputElement} */ (event.currentTarget).checked;
/** @param {() => unknown} then */
export const preventingDefault = (then) => (/** @type {Event} */ event) => (event.preventDefault(), then());
/** @param {View} view @param {string} id @returns {Piece | undefined} */
export const pieceOf = (view, id) => (Object.hasOwn(view.pieces, id) ? view.pieces[id] : undefined);
/** @type {PieceStatus} */
// prettier-ignore
const NO_STATUS = {
  role: "character", controlled: false, fallen: false, where: [], inside: null, bars: [], tracks: [], left: "",
  has_acted: false, paces: {}, may_spend: "", ranges: {},
};
/** How a piece stands. It is blank for a moment after the piece arrives. @param {Seat} seat @param {string} id */
export const statusOf = ({ status }, id) => (Object.hasOwn(status.pieces, id) ? status.pieces[id] : NO_STATUS);
/** Whether the seat may act with a piece. @param {Seat} seat @param {string} id */
export const controls = (seat, id) => statusOf(seat, id).controlled;
/** @param {View} view */
export const activePlayers = (view) => view.players.filter((seat) => !view.retired.includes(seat));
/** A date in the reader's own format, or nothing. @param {string} [time] */
export const dayOf = (time) =>
  time
    ? new Date(time.length > 10 ? time : `${time}T12:00`).toLocaleDateString(undefined, { dateStyle: "medium" })
    : "";
/** @param {Route} route */
export const linkTo = (route) => `#${new URLSearchParams(route)}`;

/** Re-render whenever `source` dispatches `change`. @param {EventTarget | null} source */
export function useChanges(source) {
  const [, redraw] = useState({});
  useLayoutEffect(() => {
    const changed = () => redraw({});
    source?.addEventListener("change", changed);
    return () => source?.removeEventListener("change", changed);
  }, [source]);
}

/** @param {string} token */
export function useConnection(token) {
  const url = new URL("ws", location.href).href.replace(/^http/, "ws");
  const connection = useMemo(() => new Connection(url, token, memory), [token]);
  useEffect(() => () => connection.close(), [connection]);
  useChanges(connection);
  return connection;
}

/**
 * Run `work` whenever `inputs` change, and return its result. While it runs, the previous result is marked `stale`.
 * @param {() => Promise<Json> | null} work @param {unknown[]} inputs
 * @returns {{result?: Json, error?: string, refusal?: Json, stale: boolean}}
 */
export function useResult(work, inputs, delay = 0) {
  const key = useMemo(() => ({}), inputs);
  const [done, setDone] = useState(/** @type {{key?: object, result?: Json, error?: string, refusal?: Json}} */ ({}));
  useEffect(() => {
    let wanted = true;
    const timer = setTimeout(async () => {
      const outcome = await Promise.resolve(work()).then(
        (result) => ({ result }),
        (error) => ({ error: plainly(error), refusal: error }),
      );
      if (wanted) setDone({ key, ...outcome });
    }, delay);
    return () => ((wanted = false), clearTimeout(timer));
  }, [key]);
  return { result: done.result, error: done.error, refusal: done.refusal, stale: done.key !== key };
}

/** The last answer to a `status` query, which is asked again whenever `inputs` change. @param {() => Promise<Json> | null} work @param {unknown[]} inputs @returns {TableStatus | undefined} */
export function useStatus(work, inputs, delay = 0) {
  const last = useRef(undefined);
  return (last.current = useResult(work, inputs, delay).result ?? last.current);
}

/** The latest error message. `Notice` shows it, also on top of a dialog. */
export const notices = Object.assign(new EventTarget(), { text: "" });

/** @param {string} text */
export function notify(text) {
  notices.text = text;
  notices.dispatchEvent(new Event("change"));
}

/** The parser's words for types and limits, and a player's. @type {[RegExp, string][]} */
// prettier-ignore
const PLAIN_WORDS = [
  [/^object missing required field (\w+)/, "fill in the $1"], [/^expected int( \| \w+)*/, "expected a whole number"],
  [/^expected str of length <= (\d+).*/, "use at most $1 characters"], [/^expected str of length >= 1.*/, "fill this in"],
  [/^expected array of length/, "expected a number of values"], [/^expected str( \| \w+)*/, "expected text"],
  [/ >= /, " of at least "], [/ <= /, " of at most "], [/, got /, ", not "], [/`/g, ""], [/(?<=[a-z])_(?=[a-z])/g, " "],
];

/** What is wrong with a value, without the path to it. @param {{message: string, field?: Json[]}} refusal */
export function causeOf({ message, field = [] }) {
  const cause = message.startsWith(`${field.join(".")}: `) ? message.slice(field.join(".").length + 2) : message;
  return capitalised(PLAIN_WORDS.reduce((text, [pattern, words]) => text.replace(pattern, words), cause));
}

/** An error as a sentence. `sheet.wounds: too large` becomes "Wounds: Too large". @param {{message: string, field?: Json[]}} error */
export function plainly(error) {
  const name = error.field?.findLast((each) => typeof each === "string");
  return (name ? `${titled(name)}: ` : "") + causeOf(error);
}

/** Resolves to whether the work succeeded. If it failed, the user is shown the error. @param {Promise<unknown>} work */
export function attempt(work) {
  notify("");
  return work.then(
    () => true,
    (error) => (notify(plainly(error)), false),
  );
}

/** What to show in place of a result that has not come. @param {{error?: string}} props */
export const Pending = ({ error }) =>
  error ? html`<p class="refused">${error}</p>` : html`<p class="quiet">Waiting for the server…</p>`;

/** A button that shows only an icon. @param {{icon: string, label: string, onClick(): unknown}} props */
export const IconButton = ({ icon, label, onClick }) =>
  html`<button type="button" class="plain square" aria-label=${label} title=${label} onClick=${onClick}><${Icon} name=${icon} /></button>`;

export function Notice() {
  useChanges(notices);
  return html`<div role="alert" class="notice">
    ${notices.text && html`<p><span>${notices.text}</span><${IconButton} icon="close" label="Dismiss" onClick=${() => notify("")} /></p>`}
  </div>`;
}

/** @param {{title: string, onClose(): void, wide?: boolean, children: Json}} props */
export function Dialog({ title, onClose, wide, children }) {
  const dialog = useRef(/** @type {HTMLDialogElement | null} */ (null));
  useLayoutEffect(() => {
    const [element, opener] = [dialog.current, /** @type {HTMLElement | null} */ (document.activeElement)];
    notify("");
    element?.showModal();
    return () => (element?.close(), opener?.focus());
  }, []);
  return html`<dialog ref=${dialog} class=${wide && "wide"} aria-label=${title} onCancel=${preventingDefault(onClose)}>
    <header><h2>${title}</h2><${IconButton} icon="close" label="Close" onClick=${onClose} /></header>
    <div class="inside">${children}</div>
    <${Notice} />
  </dialog>`;
}

/** A button for choosing a file. The user can also drop a file on it. @param {{label: string, onFile(file: File): void}} props */
export function FileButton({ label, onFile }) {
  /** @param {FileList | null | undefined} files */
  const take = (files) => files?.[0] && onFile(files[0]);
  /** @param {Event} event */
  function picked(event) {
    const input = /** @type {HTMLInputElement} */ (event.currentTarget);
    take(input.files);
    input.value = "";
  }
  const dropped = (/** @type {DragEvent} */ event) => (event.preventDefault(), take(event.dataTransfer?.files));
  return html`<label class="button" onDrop=${dropped}>
    ${label}<input type="file" class="unseen" onChange=${picked} />
  </label>`;
}

/** @param {string} name @param {BlobPart[]} parts */
export function download(name, parts) {
  const href = URL.createObjectURL(new Blob(parts, { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Text with a Copy button. Plain HTTP has no clipboard API, so the button also selects the text. @param {{label: string, text: string}} props */
export function Copyable({ label, text }) {
  const input = useRef(/** @type {HTMLInputElement | null} */ (null));
  const [copied, setCopied] = useState("");
  function copy() {
    input.current?.select();
    if (navigator.clipboard)
      navigator.clipboard.writeText(text).then(
        () => setCopied(text),
        () => {},
      );
    else if (document.execCommand("copy")) setCopied(text);
  }
  return html`<div class="row tight">
    <input ref=${input} readonly aria-label=${label} value=${text} />
    <button type="button" onClick=${copy}>${copied === text ? "Copied" : "Copy"}</button>
  </div>`;
}
