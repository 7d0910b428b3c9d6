// Keeps a half-filled form when its dialog is closed or the page is reloaded.
import { memory } from "../client/storage.js";
import { html } from "./common.js";
import { useState } from "../vendor/hooks.js";

/**
 * Like `useState`, but stored under `key` until `discard` is called. `banner` tells the user if it was restored.
 * @template T @param {Seat | null} seat @param {string} key @param {T} blank
 */
export function useDraft(seat, key, blank) {
  const name = `draft:${seat?.view.table}:${seat?.name}:${key}`;
  const [{ value, isRestored }, setState] = useState(() => {
    const saved = /** @type {T | null} */ (memory.get(name));
    return { value: saved ?? blank, isRestored: saved !== null };
  });
  const set = (/** @type {T} */ now) => (memory.set(name, now), setState({ value: now, isRestored }));
  const discard = () => (memory.set(name, null), setState({ value: blank, isRestored: false }));
  const banner =
    isRestored &&
    html`<div class="banner"><p>This is what you had typed before.</p><button type="button" onClick=${discard}>Start again</button></div>`;
  return { value, set, discard, banner };
}
