// The bar that always shows whose turn it is, what is left of it, and the button that ends it.
import { ActionButton } from "./action_button.js";
import { pieceName, spoken } from "../client/names.js";
import { html, pieceOf, statusOf } from "../ui/common.js";

/** `actions` are the table's own. A replay has none. @param {{seat: Seat, actor?: string, actions?: Action[], perform?: import("./action_button.js").Perform}} props */
export function TurnBar({ seat, actor = "", actions = [], perform }) {
  const { view, name, status } = seat;
  const { combat } = view;
  const acting = combat?.acting ?? [];
  const names = acting.map((id) => pieceName(view, id));
  const whose = names.length > 2 ? `${names[0]} and ${names.length - 1} others` : names.join(" and ");
  const isMine = acting.some((id) => (pieceOf(view, id)?.owner ?? "gm") === name);
  const { left } = statusOf(seat, acting.includes(actor) ? actor : (acting[0] ?? ""));
  const buttons = actions.filter(
    (each) => !each.banner && !each.refused && (each.usual || each.command.type === "start_combat"),
  );
  return html`<section class="turn ${isMine ? "mine" : ""}" aria-label="Turn">
    <p class="grow" aria-live="polite">
      <span class="round">${combat ? [`Round ${combat.round}`, combat.phase && spoken(combat.phase)].filter(Boolean).join(", ") : "No combat"}</span>
      ${combat && html` <strong>${whose ? `${whose} to act` : "Waiting for the GM"}</strong>`}
      ${left && html` <span class="tag plain">${left} left</span>`}
      ${status.lines.map((line) => html` <span class="tag">${line}</span>`)}
    </p>
    ${perform && buttons.map((action) => html`<${ActionButton} key=${action.command.type} action=${action} kind=${action.usual ? "primary" : ""} perform=${perform} />`)}
  </section>`;
}
