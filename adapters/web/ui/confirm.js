// Asks before something that is hard to take back.
import { Dialog, html, useChanges } from "./common.js";

/** @typedef {{title: string, body: Json, verb: string, settle(agreed: boolean): void}} Question */

const asking = Object.assign(new EventTarget(), { question: /** @type {Question | null} */ (null) });

/** @param {Question | null} question */
function show(question) {
  asking.question = question;
  asking.dispatchEvent(new Event("change"));
}

/** Resolves to whether the user pressed the button labelled `verb`. @param {string} title @param {Json} body @param {string} verb @returns {Promise<boolean>} */
export const confirmed = (title, body, verb) =>
  new Promise((resolve) => show({ title, body, verb, settle: (agreed) => (show(null), resolve(agreed)) }));

export function Confirmation() {
  useChanges(asking);
  if (!asking.question) return null;
  const { title, body, verb, settle } = asking.question;
  return html`<${Dialog} title=${title} onClose=${() => settle(false)}>
    ${typeof body === "string" ? html`<p>${body}</p>` : body}
    <div class="last row"><span class="grow"></span>
      <button onClick=${() => settle(false)}>Cancel</button><button class="danger" onClick=${() => settle(true)}>${verb}</button>
    </div>
  <//>`;
}
