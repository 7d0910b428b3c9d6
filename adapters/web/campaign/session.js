// Starting and ending a session, and what happens between two: experience, rest and lent characters.
import { ActionButton } from "../play/action_button.js";
import { pieceName, seatName } from "../client/names.js";
import { activePlayers, controls, html, statusOf, useResult } from "../ui/common.js";
import { confirmed } from "../ui/confirm.js";
import { labelled } from "../ui/field_choices.js";
import { Checkbox, Rename, Select } from "../ui/inputs.js";
import { useState } from "../vendor/hooks.js";

const [BETWEEN_SESSIONS, LENT_BY] = ["Between sessions", "core:lent_by"];

/** @param {{seat: Seat, perform: import("../play/action_button.js").Perform}} props */
export function Session({ seat, perform }) {
  const { game, view, name, canRule, send, ask } = seat;
  const [refills, setRefills] = useState(true);
  const ended = useResult(() => ask({ type: "outline" }), [view.session]).result?.session_ends.length ?? 0;
  /** @type {Action[]} */
  const actions = useResult(() => ask({ type: "actions" }), [view]).result?.actions ?? [];
  const between = actions.filter((each) => each.group === BETWEEN_SESSIONS);
  const party = Object.keys(view.pieces).filter(
    (id) => (view.pieces[id].owner || view.pieces[id].facts[LENT_BY]) && statusOf(seat, id).role === "character",
  );
  const start = async () =>
    (await send?.({ type: "start_session" })) && refills && game.forms.refills && send?.({ type: "refill" });

  async function release() {
    const warning = `Every player can then read all of sessions 1 to ${ended}: closed sheets, hidden pieces and secret rolls. It cannot be undone.`;
    if (await confirmed("Release the finished sessions?", warning, "Release them"))
      send?.({ type: "release", earlier: true });
  }

  /** @param {string} id */
  function loan(id) {
    const { owner, facts } = view.pieces[id];
    const seats = labelled([...(view.options["core.no-gm"] ? [] : ["gm"]), ...activePlayers(view)], (each) =>
      seatName(view, each),
    );
    const lender = facts[LENT_BY];
    const label = `${pieceName(view, id)}${lender ? `, lent by ${seatName(view, lender)}` : ""}`;
    return (
      (controls(seat, id) || lender === name) &&
      html`<${Select} key=${id} label=${label} choices=${seats} value=${owner ?? "gm"} onChange=${(/** @type {string} */ to) => to && send?.({ type: "lend", piece: id, to })} />`
    );
  }

  return html`
    <h3>${view.session ? `Session ${view.session}` : "No session is open"}</h3>
    <div class="row">
      ${
        canRule &&
        (view.session
          ? html`<${Rename} key=${view.session} label="Title of this session" verb="Set the title" value=${view.facts["core:table"]?.session_titles?.[view.session] ?? ""} onSave=${(/** @type {string} */ title) => send?.({ type: "title_session", title })} />
          <button class="primary" onClick=${() => send?.({ type: "end_session" })}>End the session</button>`
          : html`<button class="primary" onClick=${start}>Start a session</button>
          ${game.forms.refills && html`<${Checkbox} label="and refill the party's ${game.forms.refills}" value=${refills} onChange=${setRefills} />`}`)
      }
      ${canRule && ended > view.released && html`<button onClick=${release}>Release finished sessions…</button>`}
    </div>
    <p class="quiet small">Ending a session reveals the seed of its open dice, so that anyone can check the rolls. If none is open, the next roll starts one.</p>
    ${between.length > 0 && html`<h3>${BETWEEN_SESSIONS}</h3><div class="row">${between.map((action) => html`<${ActionButton} action=${action} perform=${perform} />`)}</div>`}
    ${party.some(loan) && html`<h3>Who plays whom</h3><p class="quiet small">A character that you lend here goes back to its owner when the session ends.</p><div class="fields">${party.map(loan)}</div>`}
  `;
}
