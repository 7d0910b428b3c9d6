// The form that creates a table.
import { seatName, titled } from "../client/names.js";
import { html, preventingDefault } from "../ui/common.js";
import { useDraft } from "../ui/draft.js";
import { Radios, TextBox } from "../ui/inputs.js";
import { OptionList } from "../ui/options.js";
import { useState } from "../vendor/hooks.js";

/** @typedef {{id: string, title: string, demo: boolean, options: Rule[]}} GameOffer */

/** @param {{games: GameOffer[], onCreate(request: Json): Promise<boolean>}} props */
export function NewTable({ games, onCreate }) {
  const draft = useDraft(null, "table", {
    system: games[0].id,
    name: "",
    typed: "",
    options: /** @type {Record<string, Json>} */ ({}),
  });
  const [wasSent, setWasSent] = useState(false);
  const { system, name, typed, options } = draft.value;
  const update = (/** @type {Json} */ change) => draft.set({ ...draft.value, ...change });
  const game = games.find((each) => each.id === system) ?? games[0];
  const players = typed
    .split(/[,;]/)
    .map((each) => each.trim())
    .filter(Boolean);
  const lower = ["gm", "all", ...players.map((each) => each.toLowerCase())];
  const twice = players.find((each, index) => lower.indexOf(each.toLowerCase()) < index + 2);
  const problem = twice ? `The name ${twice} is taken.` : wasSent && !players.length ? "Name at least one player." : "";
  const seats = [...(options["core.no-gm"] ? [] : ["gm"]), ...players];
  const set = (/** @type {string} */ id, /** @type {Json} */ value) => update({ options: { ...options, [id]: value } });
  const [core, own] = [true, false].map((wanted) =>
    game.options.filter((rule) => rule.id.startsWith("core.") === wanted),
  );

  async function create() {
    setWasSent(true);
    if (players.length && !twice && (await onCreate({ system: game.id, name, players, options })))
      (draft.discard(), setWasSent(false));
  }

  return html`<form class="card stack" onSubmit=${preventingDefault(create)}>
    <${Radios} label="Game" choices=${games.map(({ id, title }) => ({ value: id, label: titled(title) }))} value=${game.id} onChange=${(/** @type {string} */ id) => update({ system: id, options: {} })} />
    <${TextBox} label="Name of the table" value=${name} attributes=${{ maxLength: 100 }} onChange=${(/** @type {string} */ name = "") => update({ name })} />
    <${TextBox} label="Players, separated by commas" value=${typed} problem=${problem} attributes=${{ placeholder: "Ann, Bob" }} onChange=${(/** @type {string} */ typed = "") => update({ typed })} />
    <p class="row" role="status" aria-label="Seats"><span class="quiet">${seats.length} ${seats.length === 1 ? "seat" : "seats"}:</span>${seats.map((seat) => html`<span class="tag luck">${seatName({}, seat)}</span>`)}</p>
    <${OptionList} rules=${core} values=${options} onSet=${set} />
    ${own.length > 0 && html`<details><summary>House rules and options (${own.length})</summary><${OptionList} rules=${own} values=${options} onSet=${set} /></details>`}
    <div class="row">
      <button class="primary">Create the table</button>
      ${game.demo && html`<button type="button" onClick=${() => onCreate({ system: game.id, demo: true })}>Or try its demo fight</button>`}
    </div>
  </form>`;
}
