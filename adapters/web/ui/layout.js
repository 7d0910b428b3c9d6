// The layout of both the table and the replay: three columns, which become three tabs on a phone.
import { html } from "./common.js";
import { useState } from "../vendor/hooks.js";

/** @param {{pieces: Json, board: Json, action: Json, log: Json}} props */
export function Panes({ pieces, board, action, log }) {
  const [chosen, setChosen] = useState("Play");
  const tabs = board ? ["Play", "Board", "Log"] : ["Play", "Log"];
  const tab = tabs.includes(chosen) ? chosen : "Play";
  return html`
    <main class="panes ${board ? "" : "boardless"}" data-tab=${tab}>
      <section class="pieces" aria-label="Pieces">${pieces}</section>
      ${board && html`<section class="board" aria-label="Board">${board}</section>`}
      <section class="action" aria-label="Actions">${action}</section>
      <section class="record" aria-label="Log">${log}</section>
    </main>
    <nav class="tabs" aria-label="Parts of the table">
      ${tabs.map((each) => html`<button aria-pressed=${each === tab} onClick=${() => setChosen(each)}>${each}</button>`)}
    </nav>
  `;
}
