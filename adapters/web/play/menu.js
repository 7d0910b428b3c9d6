// The Table dialog: downloads, sessions, options and join links.
import { OptionList, optionsOf } from "../ui/options.js";
import { ExportButtons } from "../history/export.js";
import { JoinLinks } from "../lobby/seats.js";
import { Dialog, html, linkTo, useResult } from "../ui/common.js";
import { useState } from "../vendor/hooks.js";

/** @param {{seat: Seat, connection: import("../client/connection.js").Connection, onClose(): void, open(dialog: Json, props: Json): void}} props */
export function Menu({ seat, connection, onClose, open }) {
  const { view, name, canRule, send, ask } = seat;
  const [confirming, setConfirming] = useState(false);
  const ended = useResult(() => ask({ type: "outline" }), [view.session]).result?.session_ends.length ?? 0;
  const set = (/** @type {string} */ option, /** @type {Json} */ value) =>
    send?.({ type: "set_option", option, value });
  return html`<${Dialog} title="This table" onClose=${onClose}>
    <h3>The log</h3>
    <div class="row"><${ExportButtons} ask=${ask} table=${view.table} receipt=${connection.receipt} open=${open} /></div>
    <h3>${view.session ? `Session ${view.session}` : "No session is open"}</h3>
    <p class="quiet">Ending a session reveals the seed of its open dice, so that anyone can check the rolls. The next command starts a new session.</p>
    <div class="row">
      ${canRule && view.session && html`<button onClick=${() => send?.({ type: "end_session" })}>End the session</button>`}
      ${canRule && ended > view.released && !confirming && html`<button onClick=${() => setConfirming(true)}>Release finished sessions…</button>`}
    </div>
    ${
      confirming &&
      html`<div class="banner warn"><p>Every player can then read all of sessions 1 to ${ended}: closed sheets, hidden pieces and secret rolls. It cannot be undone.</p>
      <button onClick=${() => (send?.({ type: "release", earlier: true }), setConfirming(false))}>Release them</button></div>`
    }
    ${
      name === "gm" &&
      html`<h3>Players</h3>
      <div class="row">${view.players.map((player) => html`<a class="button" href=${linkTo({ table: view.table, seat: name, as: player })}>See what ${player} sees</a>`)}</div>
      <details><summary>Join links</summary><${JoinLinks} connection=${connection} table=${view.table} seats=${view.players} /></details>`
    }
    <details><summary>House rules and options</summary><${OptionList} game=${seat.game} rules=${optionsOf(seat)} values=${view.options} onSet=${canRule ? set : undefined} /></details>
    <p><a href="#">Back to the start page</a></p>
  <//>`;
}
