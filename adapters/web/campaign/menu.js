// The Table dialog: the session, the seats, the rules and the log's downloads.
import { HouseRules } from "./house_rules.js";
import { Session } from "./session.js";
import { seatName } from "../client/names.js";
import { ExportButtons } from "../history/export.js";
import { JoinLinks } from "../lobby/seats.js";
import { ActionDialog } from "../ui/command_form.js";
import { Dialog, attempt, html, linkTo } from "../ui/common.js";
import { confirmed } from "../ui/confirm.js";
import { Rename, Tabs } from "../ui/inputs.js";
import { useState } from "../vendor/hooks.js";

/** @typedef {{seat: Seat, connection: import("../client/connection.js").Connection}} Props */

/** @param {Props & {onClose(): void, open: Open}} props */
export function Menu({ seat, connection, onClose, open }) {
  const { view, name, ask } = seat;
  const [tab, setTab] = useState("Session");
  const [action, setAction] = useState(/** @type {Action | null} */ (null));
  const perform = (/** @type {Action} */ chosen) =>
    chosen.needs.length ? setAction(chosen) : seat.send?.(chosen.command);
  return html`<${Dialog} title=${view.name || "This table"} wide=${tab === "Seats"} onClose=${onClose}>
    <${Tabs} tabs=${["Session", ...(name === "gm" ? ["Seats"] : []), "Rules", "Log"]} value=${tab} onChange=${setTab} />
    ${tab === "Session" && html`<${Session} seat=${seat} perform=${perform} />`}
    ${tab === "Seats" && html`<${Seats} seat=${seat} connection=${connection} />`}
    ${tab === "Rules" && html`<${HouseRules} seat=${seat} />`}
    ${tab === "Log" && html`<div class="row"><${ExportButtons} ask=${ask} table=${view.table} receipt=${connection.receipt} open=${open} /></div>`}
    <p><a href="#">Back to the start page</a></p>
  <//>${action && html`<${ActionDialog} seat=${seat} action=${action} onClose=${() => setAction(null)} />`}`;
}

/** @param {Props} props */
function Seats({ seat: { view, send }, connection }) {
  const { table } = view;
  const edit = (/** @type {string} */ seat, /** @type {Json} */ change) =>
    send?.({ type: "edit_seat", seat, ...change });

  /** @param {string} seat */
  async function retire(seat) {
    const warning = "Their links stop working, and their pieces go to you. What they did stays in the log.";
    if (
      (await confirmed(`Retire ${seatName(view, seat)}?`, warning, "Retire the seat")) &&
      (await edit(seat, { retired: true }))
    )
      attempt(connection.host({ type: "revoke", table, seat }));
  }

  const more = (/** @type {string} */ seat) =>
    seat !== "gm" &&
    html`<${Rename} label="Display name of ${seatName(view, seat)}" value=${seatName(view, seat)} onSave=${(/** @type {string} */ name) => edit(seat, { name })} />
    <a class="button" href=${linkTo({ table, seat: "gm", as: seat })}>See what ${seatName(view, seat)} sees</a>
    <button onClick=${() => retire(seat)}>Retire…</button>`;
  return html`
    <${Rename} label="Name of the table" value=${view.name} onSave=${(/** @type {string} */ name) => send?.({ type: "edit_table", name })} />
    <${JoinLinks} connection=${connection} table=${table} seats=${["gm", ...view.players]} retired=${view.retired} names=${view} more=${more} />
    ${view.retired.map((seat) => html`<p class="row"><span class="grow">${seatName(view, seat)} is retired.</span><button onClick=${() => edit(seat, { retired: false })}>Bring them back</button></p>`)}
  `;
}
