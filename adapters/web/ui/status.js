// Shows the connection's status, and warns if the server's history contradicts the seat's receipt.
import { forgetSeats } from "../client/storage.js";
import { html } from "./common.js";

/** @typedef {import("../client/connection.js").Connection} Connection */

export const OFFLINE_NOTICE = "The server cannot be reached. Your commands are saved and will be sent when it is back.";

const shownStatus = (/** @type {Connection} */ { status, isSilent }) =>
  status === "online" && isSilent ? "offline" : status;

/** @param {{connection: Connection}} props */
export function Status({ connection }) {
  const [status, { unanswered }] = [shownStatus(connection), connection];
  const waiting = unanswered.length && status !== "online" ? `, ${unanswered.length} to send` : "";
  const words = { online: "Online", offline: "Offline", connecting: "Connecting" }[/** @type {string} */ (status)];
  return html`<span role="status" class="status ${status}">${words ?? "Stopped"}${waiting}</span>`;
}

/** Forget a link that no longer works, wherever it is kept, and show the start page. @param {Connection} connection */
function leave(connection) {
  forgetSeats(({ token }) => connection.uses(token));
  history.replaceState(null, "", "#");
  dispatchEvent(new Event("hashchange"));
}

/** @param {{connection: Connection}} props */
export function ConnectionWarning({ connection }) {
  if (connection.status === "denied") {
    return html`<div role="alert" class="banner bad">
      <p>This link no longer works. Ask the GM for a new one.</p>
      <button onClick=${() => leave(connection)}>Back to the start</button>
    </div>`;
  }
  if (connection.status === "contradicted") {
    return html`<div role="alert" class="banner bad">
      <p><strong>The log has changed.</strong> ${connection.cause} Either the GM has restored an older backup, or the
        log was rewritten. Copy that receipt if you want proof, and ask the GM before you continue.</p>
      <button onClick=${() => connection.trustAgain()}>Discard my receipt and continue</button>
    </div>`;
  }
  return shownStatus(connection) === "offline" && html`<div class="banner warn"><p>${OFFLINE_NOTICE}</p></div>`;
}
