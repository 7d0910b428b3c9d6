// The controls for a game's options and house rules.
import { choiceName } from "../client/names.js";
import { html, isChecked, inputValue } from "./common.js";

/** The table's own house rules, followed by the game's options. @param {Seat} seat @returns {Rule[]} */
export function optionsOf({ game, view }) {
  const own = Object.entries(view.rules).map(([id, rule]) => ({
    id,
    ...rule,
    origin: "house rule",
    values: [true, false],
  }));
  return [...own, ...game.rules.filter((rule) => rule.values.length)];
}

/** The list is read-only without `onSet`. @param {{game?: GameInfo, rules: Rule[], values: Record<string, Json>, onSet?(id: string, value: Json): void}} props */
export function OptionList({ game, rules, values, onSet }) {
  /** @param {Rule} rule */
  function control({ id, values: offered }) {
    const value = values[id] ?? offered[0];
    if (typeof offered[0] === "boolean") {
      return html`<input type="checkbox" disabled=${!onSet} checked=${value} onChange=${(/** @type {Event} */ event) => onSet?.(id, isChecked(event))} />`;
    }
    const pick = (/** @type {Event} */ event) =>
      onSet?.(
        id,
        offered.find((each) => String(each) === inputValue(event)),
      );
    return html`<select disabled=${!onSet} value=${String(value)} onChange=${pick}>
      ${offered.map((each) => html`<option value=${String(each)}>${choiceName(game ?? null, each)}</option>`)}
    </select>`;
  }
  return html`<ul class="options">${rules.map(
    (rule) => html`<li key=${rule.id}>
    <label><strong>${rule.title}</strong>${control(rule)}</label>
    <span class="quiet">${rule.text}${rule.id.startsWith("core.") ? "" : ` (${rule.origin})`}</span>
  </li>`,
  )}</ul>`;
}
