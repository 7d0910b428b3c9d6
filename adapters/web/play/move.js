// The dialog that opens when a piece is dropped. It lists what the server says fits there.
import { ActionRow } from "./action_button.js";
import { pieceName } from "../client/names.js";
import { Dialog, html, useResult } from "../ui/common.js";

/** `to` is in the units that commands use. @param {{seat: Seat, id: string, to: number[], perform: import("./action_button.js").Perform, onClose(): void}} props */
export function MoveDialog({ seat, id, to, perform, onClose }) {
  const { result, error } = useResult(() => seat.ask({ type: "actions", piece: id, to }), [seat.view]);
  /** @type {Action[]} */
  const actions = result?.actions ?? [];
  const first = actions.find((each) => !each.refused && !each.overrides?.length);
  const choose = (/** @type {Action} */ action) => (onClose(), perform(action));
  return html`<${Dialog} title="${pieceName(seat.view, id)} to ${to.join(", ")}" onClose=${onClose}>
    ${error && html`<p class="refused">${error}</p>`}
    <div class="offers">${actions.map((action) => html`<${ActionRow} action=${action} isFirst=${action === first} perform=${choose} />`)}</div>
    ${result && !actions.length && html`<p>It cannot be moved there.</p>`}
  <//>`;
}
