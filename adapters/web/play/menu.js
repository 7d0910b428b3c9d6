// The table itself: its record, its sessions, its options and its seats.
import { OptionList, optionsOf } from "../ui/options.js";
import { RecordButtons } from "../history/export.js";
import { Seats } from "../lobby/seats.js";
import { Dialog, html, linkTo, useResult } from "../ui/common.js";
import { useState } from "../vendor/hooks.js";

/** @param {{seat: Seat, connection: import("../client/connection.js").Connection, onClose(): void, open(dialog: Json, props: Json): void}} props */
export function Menu({ seat, connection, onClose, open }) {
  const { view, name, rules, send, ask } = seat;
  const [sure, setSure] = useState(false);
  const ended = useResult(() => ask({ type: "outline" }), [view.session]).result?.session_ends.length ?? 0;
  const set = (/** @type {string} */ option, /** @type {Json} */ value) =>
    send?.({ type: "set_option", option, value });
  return html`<${Dialog} title="This table" onClose=${onClose}>
    <h3>The record</h3>
    <div class="row"><${RecordButtons} ask=${ask} table=${view.table} receipt=${connection.receipt} open=${open} /></div>
    <h3>${view.session ? `Session ${view.session}` : "No session is open"}</h3>
    <p class="quiet">Ending a session reveals its open dice's seed, so that anyone can check them. The next command starts another.</p>
    <div class="row">
      ${rules && view.session && html`<button onClick=${() => send?.({ type: "end_session" })}>End the session</button>`}
      ${rules && ended > view.released && !sure && html`<button onClick=${() => setSure(true)}>Release finished sessions…</button>`}
    </div>
    ${
      sure &&
      html`<div class="banner warn"><p>Every player can then read all of sessions 1 to ${ended}: closed sheets, hidden pieces and secret rolls. It cannot be undone.</p>
      <button onClick=${() => (send?.({ type: "release", earlier: true }), setSure(false))}>Release them</button></div>`
    }
    ${
      name === "gm" &&
      html`<h3>Players</h3>
      <div class="row">${view.players.map((player) => html`<a class="button" href=${linkTo({ table: view.table, seat: name, as: player })}>See what ${player} sees</a>`)}</div>
      <details><summary>Join links</summary><${Seats} connection=${connection} table=${view.table} seats=${view.players} /></details>`
    }
    <details><summary>House rules and options</summary><${OptionList} rules=${optionsOf(seat)} values=${view.options} onSet=${rules ? set : undefined} /></details>
    <p><a href="#">Leave for the start page</a></p>
  <//>`;
}
