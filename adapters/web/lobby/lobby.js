// The host's screen: create tables and hand out their join links.
import { Replay, useLogFile } from "../history/replay.js";
import { titled } from "../client/names.js";
import { randomHex } from "../client/hashes.js";
import { NewTable } from "./new_table.js";
import { JoinLinks } from "./seats.js";
import { TableRow } from "./table_row.js";
import { Status, ConnectionWarning } from "../ui/status.js";
import { forgetGm, memory, saveSeat } from "../client/storage.js";
import { Dialog, FileButton, attempt, html, useConnection, useResult } from "../ui/common.js";
import { confirmed } from "../ui/confirm.js";
import { useState } from "../vendor/hooks.js";

/** @typedef {import("./new_table.js").GameOffer} GameOffer */
/** @typedef {import("./table_row.js").TableSummary} TableSummary */

/** @param {{token: string, onForget(): void}} props */
export function Lobby({ token, onForget }) {
  const connection = useConnection(token);
  const [open, setOpen] = useState(/** @type {{table: string, made?: Json} | null} */ (null));
  const [changes, setChanges] = useState({});
  const { result } = useResult(() => connection.host({ type: "overview" }), [open, changes]);
  const [opened, openFile] = useLogFile(connection);
  if (opened)
    return html`<${Replay} key=${opened} ask=${opened.ask} file=${opened.file.name} onFile=${openFile} onLeave=${() => openFile(null)} />`;
  const warning = "This browser will no longer open this screen or any GM's seat. The links keep working elsewhere.";
  const forget = async () =>
    (await confirmed("Forget the GM's link?", warning, "Forget it")) && (forgetGm(), onForget());
  if (connection.status === "denied") {
    return html`<main class="page"><h1>Rollwright</h1>
      <p role="alert">This GM's link has expired. The server prints a new one each time it starts.</p>
      <button onClick=${() => (memory.set("host", null), onForget())}>Continue without it</button></main>`;
  }
  /** @type {TableSummary[]} */
  const tables = result?.tables ?? [];
  const listed = tables.find(({ table }) => table === open?.table);
  const titleOf = (/** @type {string} */ id) =>
    titled(result.games.find((/** @type {GameOffer} */ each) => each.id === id)?.title ?? id);

  /** @param {Json} request */
  async function create(request) {
    const made = await connection.host({ type: "create", table: randomHex(6), ...request });
    if (made.tokens.gm)
      saveSeat({
        table: made.table,
        seat: "gm",
        token: made.tokens.gm,
        system: titleOf(request.system),
        name: request.name,
      });
    setOpen({ table: made.table, made });
  }

  const row = (/** @type {TableSummary} */ summary) =>
    html`<${TableRow} key=${summary.table} connection=${connection} summary=${summary} game=${titleOf(summary.system)}
      onLinks=${() => setOpen({ table: summary.table })} onChange=${() => setChanges({})} />`;
  const newestFirst = tables.toReversed().sort((a, b) => b.played.localeCompare(a.played));
  const [archived, current] = [true, false].map((wanted) => newestFirst.filter((each) => each.archived === wanted));

  return html`
    <header class="bar"><h1>Rollwright</h1><span class="grow"></span><${Status} connection=${connection} /></header>
    <${ConnectionWarning} connection=${connection} />
    <main class="page">
      ${current.length > 0 && html`<h2>Tables</h2><ul class="cards">${current.map(row)}</ul>`}
      ${archived.length > 0 && html`<details><summary>Archived tables (${archived.length})</summary><ul class="cards">${archived.map(row)}</ul></details>`}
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
      html`<${Dialog} title="Join links for ${listed.name || titleOf(listed.system)}" wide onClose=${() => setOpen(null)}>
      <${JoinLinks} connection=${connection} table=${open.table} seats=${[...listed.seats.filter((seat) => seat === "gm"), ...listed.players]} retired=${listed.retired} names=${listed} made=${open.made} /><//>`
    }
  `;
}
