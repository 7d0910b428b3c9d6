// The layout of both the table and the replay: three columns, which become three tabs on a phone.
import { html } from "./common.js";
import { Icon } from "./icon.js";
import { useEffect, useState } from "../vendor/hooks.js";

const ICONS = { Play: "pieces", Board: "board", Log: "log" };

/** While `needsBoard` is true, a phone shows the board. @param {{pieces: Json, board: Json, action: Json, log: Json, needsBoard?: boolean}} props */
export function Panes({ pieces, board, action, log, needsBoard }) {
  const [chosen, setChosen] = useState("Play");
  const tabs = Object.entries(ICONS).filter(([name]) => board || name !== "Board");
  const tab = chosen === "Board" && !board ? "Play" : chosen;
  useEffect(() => void (needsBoard && setChosen("Board")), [needsBoard]);
  return html`
    <main class="panes ${board ? "" : "boardless"}" data-tab=${tab}>
      <section class="pieces" aria-label="Pieces">${pieces}</section>
      ${board && html`<section class="board" aria-label="Board">${board}</section>`}
      <section class="action" aria-label="Actions">${action}</section>
      <section class="record" aria-label="Log">${log}</section>
    </main>
    <nav class="tabs" aria-label="Parts of the table">
      ${tabs.map(([name, icon]) => html`<button aria-pressed=${name === tab} onClick=${() => setChosen(name)}><${Icon} name=${icon} />${name}</button>`)}
    </nav>
  `;
}
