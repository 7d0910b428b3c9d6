// The host's screen: create tables and hand out their join links.
import { OptionList } from "../ui/options.js";
import { Replay, useLogFile } from "../history/replay.js";
import { titled } from "../client/names.js";
import { randomHex } from "../client/hashes.js";
import { JoinLinks } from "./seats.js";
import { Status, ConnectionWarning } from "../ui/status.js";
import { memory, saveSeat, savedSeats } from "../client/storage.js";
import {
  Dialog,
  FileButton,
  attempt,
  html,
  linkTo,
  preventingDefault,
  inputValue,
  useConnection,
  useResult,
} from "../ui/common.js";
import { useState } from "../vendor/hooks.js";

/** @typedef {{id: string, title: string, demo: boolean, options: Rule[]}} GameOffer */
/** @typedef {{table: string, system: string, seq: number, seats: string[]}} TableSummary */

/** @param {{token: string, onForget(): void}} props */
export function Lobby({ token, onForget }) {
  const connection = useConnection(token);
  const [open, setOpen] = useState(/** @type {{table: string, made?: Json} | null} */ (null));
  const { result } = useResult(() => connection.host({ type: "overview" }), [open]);
  const [opened, openFile] = useLogFile(connection);
  if (opened)
    return html`<${Replay} key=${opened} ask=${opened.ask} file=${opened.file.name} onFile=${openFile} onLeave=${() => openFile(null)} />`;
  const forget = () => (memory.set("host", null), onForget());
  if (connection.status === "denied") {
    return html`<main class="page"><h1>Rollwright</h1>
      <p role="alert">This GM's link has expired. The server prints a new one each time it starts.</p>
      <button onClick=${forget}>Continue without it</button></main>`;
  }
  /** @type {TableSummary[]} */
  const tables = result?.tables ?? [];
  const listed = tables.find(({ table }) => table === open?.table);
  const titleOf = (/** @type {string} */ id) =>
    titled(result.games.find((/** @type {GameOffer} */ each) => each.id === id)?.title ?? id);

  /** @param {Json} request */
  async function create(request) {
    const made = await connection.host({ type: "create", table: randomHex(6), ...request });
    if (made.tokens.gm) saveSeat({ table: made.table, seat: "gm", token: made.tokens.gm, system: request.system });
    setOpen({ table: made.table, made });
  }

  /** @param {TableSummary} table */
  function row({ table, system, seq, seats }) {
    const saved = savedSeats().filter((each) => each.table === table);
    return html`<li class="row" key=${table}>
      <span class="grow"><strong>${titleOf(system)}</strong><br /><span class="quiet">${seats.join(", ")} · ${seq} ${seq === 1 ? "entry" : "entries"} · ${table}</span></span>
      ${saved.map(({ seat }) => html`<a class="button" href=${linkTo({ table, seat })}>Play as ${seat}</a>`)}
      <button onClick=${() => setOpen({ table })}>Join links</button>
    </li>`;
  }

  return html`
    <header class="bar"><h1>Rollwright</h1><span class="grow"></span><${Status} connection=${connection} /></header>
    <${ConnectionWarning} connection=${connection} />
    <main class="page">
      ${tables.length > 0 && html`<h2>Tables</h2><ul class="cards">${tables.toReversed().map(row)}</ul>`}
      <h2>New table</h2>
      ${result && html`<${NewTable} games=${result.games.toSorted((/** @type {GameOffer} */ a, /** @type {GameOffer} */ b) => Number(b.demo) - Number(a.demo))} onCreate=${(/** @type {Json} */ request) => attempt(create(request))} />`}
      <h2>Replay</h2>
      <${FileButton} label="Open or drop a log file" onFile=${openFile} />
      <h2>On a shared computer</h2>
      <button onClick=${forget}>Forget the GM's link</button>
    </main>
    ${
      open &&
      listed &&
      html`<${Dialog} title="Join links for ${titleOf(listed.system)}" wide onClose=${() => setOpen(null)}>
      <${JoinLinks} connection=${connection} table=${open.table} seats=${listed.seats} made=${open.made} /><//>`
    }
  `;
}

/** @param {{games: GameOffer[], onCreate(request: Json): void}} props */
function NewTable({ games, onCreate }) {
  const [game, setGame] = useState(games[0]);
  const [names, setNames] = useState("");
  const [options, setOptions] = useState(/** @type {Record<string, Json>} */ ({}));
  const players = names
    .split(",")
    .map((name) => name.trim())
    .filter(Boolean);
  const set = (/** @type {string} */ id, /** @type {Json} */ value) => setOptions({ ...options, [id]: value });
  const [core, own] = [true, false].map((wanted) =>
    game.options.filter((rule) => rule.id.startsWith("core.") === wanted),
  );
  return html`<form class="card stack" onSubmit=${preventingDefault(() => onCreate({ system: game.id, players, options }))}>
    <fieldset class="chips"><legend>Game</legend>
      ${games.map((each) => html`<label><input type="radio" name="game" checked=${each.id === game.id} onChange=${() => (setGame(each), setOptions({}))} />${titled(each.title)}</label>`)}
    </fieldset>
    <label class="field">Players, separated by commas
      <input required placeholder="ann, bob" value=${names} onInput=${(/** @type {Event} */ event) => setNames(inputValue(event))} />
    </label>
    <${OptionList} rules=${core} values=${options} onSet=${set} />
    ${own.length > 0 && html`<details><summary>House rules and options (${own.length})</summary><${OptionList} rules=${own} values=${options} onSet=${set} /></details>`}
    <div class="row">
      <button class="primary">Create the table</button>
      ${game.demo && html`<button type="button" onClick=${() => onCreate({ system: game.id, demo: true })}>Or try its demo fight</button>`}
    </div>
  </form>`;
}
