// A button for one of the actions that the server lists.
import { html } from "../ui/common.js";
import { Icon } from "../ui/icon.js";

/** @typedef {(action: Action, withForm?: boolean) => unknown} Perform  sends an action, or first asks for what it still needs */

/** What the user should know before choosing an action. @param {Action} action */
export const cautionsOf = ({ warning, overrides = [] }) =>
  [warning, ...overrides.map((each) => `As the GM, you would override this: ${each}`)].filter(Boolean);

/** A refused action stays in the tab order, so that pressing it tells why. @param {{action: Action, kind?: string, perform: Perform}} props */
export const ActionButton = ({ action, kind = "", perform }) =>
  html`<button type="button" class="${kind} ${action.refused ? "greyed" : ""}" title=${action.refused?.message ?? [action.cost, ...cautionsOf(action)].filter(Boolean).join(". ")}
    onClick=${() => perform(action)}><${Icon} name=${action.icon} />${action.label}</button>`;

/** An action as a row, with its cost and anything that speaks against it. @param {{action: Action, isFirst?: boolean, perform: Perform}} props */
export const ActionRow = ({ action, isFirst, perform }) =>
  html`<button type="button" class="offer ${isFirst ? "first" : ""}" disabled=${Boolean(action.refused)} onClick=${() => perform(action)}>
    <${Icon} name=${action.icon} />
    <span class="grow"><strong>${action.label}</strong>
      ${action.refused ? html`<span class="small">${action.refused.message}</span>` : cautionsOf(action).map((text) => html`<span class="caution small">${text}</span>`)}
    </span>
    <span class="quiet small">${action.cost}</span>
  </button>`;
