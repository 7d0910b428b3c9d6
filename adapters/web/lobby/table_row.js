// One table in the host's list, with the buttons that open, rename, archive and delete it.
import { seatName } from "../client/names.js";
import { forgetSeats, saveSeat, savedSeats } from "../client/storage.js";
import { downloadLog } from "../history/export.js";
import { attempt, dayOf, html, linkTo } from "../ui/common.js";
import { confirmed } from "../ui/confirm.js";
import { Rename } from "../ui/inputs.js";

/**
 * @typedef {{table: string, system: string, name: string, archived: boolean, played: string, seq: number, seats: string[],
 *   players: string[], retired: string[], seat_names: Record<string, string>}} TableSummary
 */

/** @param {{connection: import("../client/connection.js").Connection, summary: TableSummary, game: string, onLinks(): void, onChange(): void}} props */
export function TableRow({ connection, summary, game, onLinks, onChange }) {
  const { table, name, archived, played, seats } = summary;
  const saved = savedSeats().filter((each) => each.table === table);
  const ask = (/** @type {Json} */ request) => connection.host({ ...request, table });
  const change = (/** @type {Json} */ request) => attempt(ask(request).then(onChange));

  async function takeSeat() {
    const { tokens } = await ask({ type: "further_link", seat: "gm" });
    saveSeat({ table, seat: "gm", token: tokens.gm, system: game, name });
    location.hash = linkTo({ table, seat: "gm" });
  }

  async function remove() {
    const save = () => attempt(downloadLog(({ after }) => ask({ type: "export", after }), name || table));
    const body = html`<p>This erases its whole log and ends every link to it. It cannot be undone, except from a backup or a download.</p>
      <p><button class="primary" onClick=${save}>Download its log first</button></p>`;
    if ((await confirmed(`Delete ${name || game}?`, body, "Delete it")) && (await change({ type: "delete" })))
      forgetSeats((each) => each.table === table);
  }

  const about = [
    name && game,
    seats.map((seat) => seatName(summary, seat)).join(", "),
    played && `last played ${dayOf(played)}`,
  ];
  return html`<li class="stack" aria-label=${name || game}>
    <div class="row">
      <span class="grow"><strong>${name || game}</strong><br /><span class="quiet">${about.filter(Boolean).join(" · ")}</span></span>
      ${saved.map(({ seat }) => html`<a class="button primary" href=${linkTo({ table, seat })}>Play as ${seatName(summary, seat)}</a>`)}
      ${seats.includes("gm") && !saved.some(({ seat }) => seat === "gm") && html`<button class="primary" onClick=${() => attempt(takeSeat())}>Take the GM's seat</button>`}
      <button onClick=${onLinks}>Join links</button>
    </div>
    <details><summary>Rename, archive or delete</summary><div class="row">
      <${Rename} label="Name of ${name || game}" value=${name} onSave=${(/** @type {string} */ name) => change({ type: "edit", name })} />
      <button onClick=${() => change({ type: "edit", archived: !archived })}>${archived ? "Bring it back" : "Archive"}</button>
      <button class="danger" onClick=${remove}>Delete…</button>
    </div></details>
  </li>`;
}
