// Whether the server can be reached, and whether it can be believed.
import { html } from "./common.js";

/** @typedef {import("../client/connection.js").Connection} Connection */

export const KEPT = "The server cannot be reached. What you do is kept, and sent once it is back.";

/** @param {{connection: Connection}} props */
export function Status({ connection: { status, unanswered } }) {
  const waiting = unanswered.length && status !== "online" ? `, ${unanswered.length} to send` : "";
  const words = { online: "Online", offline: "Offline", connecting: "Connecting" }[/** @type {string} */ (status)];
  return html`<span role="status" class="status ${status}">${words ?? "Stopped"}${waiting}</span>`;
}

/** @param {{connection: Connection}} props */
export function Trouble({ connection }) {
  if (connection.status === "denied") {
    return html`<div role="alert" class="banner bad">
      <p>This link no longer opens a seat. Ask the GM for a new one. <a href="#">Back to the start</a></p>
    </div>`;
  }
  if (connection.status === "contradicted") {
    return html`<div role="alert" class="banner bad">
      <p><strong>The record has changed.</strong> ${connection.cause} Either the GM has restored an older backup, or the
        log was rewritten. Copy that receipt if you want proof, and ask the GM before you go on.</p>
      <button onClick=${() => connection.trustAgain()}>Give up my receipt and go on</button>
    </div>`;
  }
  return connection.status === "offline" && html`<div class="banner warn"><p>${KEPT}</p></div>`;
}
