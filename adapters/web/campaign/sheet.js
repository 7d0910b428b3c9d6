// A character sheet, for reading and for editing. The game gives its sections, and its schema gives the fields.
import { Abilities } from "./abilities.js";
import { Items } from "./items.js";
import { capitalised, fieldName, inWords, itemName } from "../client/names.js";
import { isObject } from "../client/patch.js";
import { html } from "../ui/common.js";
import { variantsOf } from "../ui/field_choices.js";
import { Field, withKey } from "../ui/fields.js";

/**
 * With `onChange` the sheet can be edited. `info` says what its abilities do and what can be rolled.
 * @typedef {{seat: Seat, sheet: Json, info?: SheetInfo, error?: Json, onChange?(sheet: Json): void, onRoll?(command: Command): void,
 *   onUse?(item: string): void, onDefine?(name: string): void}} SheetProps
 */

/** @param {Seat} seat @param {Json} [error] @returns {import("../ui/field_choices.js").FormContext} */
export const sheetContext = (seat, error) => ({
  seat,
  definitions: seat.game.definitions.sheets,
  suggestions: seat.game.forms.suggestions,
  error,
});

/** The game's sections, with only the fields that this schema has. @param {GameInfo} game @param {Schema} schema @returns {Section[]} */
function sectionsOf({ forms }, { properties = {} }) {
  const listed = ["kind", ...forms.sections.flatMap((each) => each.fields)];
  const rest = Object.keys(properties).filter((name) => !listed.includes(name));
  const others = /** @type {Section} */ ({
    title: forms.sections.length ? "Other" : "Sheet",
    fields: rest,
    style: "fields",
  });
  return [...forms.sections, others].map((each) => ({
    ...each,
    fields: each.fields.filter((name) => Object.hasOwn(properties, name)),
  }));
}

/** @param {SheetProps} props */
export function Sheet(props) {
  const { seat, sheet, error, onChange } = props;
  const { game } = seat;
  const schema = game.sheets[sheet.kind] ?? {};
  const isFilled = (/** @type {string} */ name) => sheet[name] && inWords(game, sheet[name]);

  /** @param {string} name */
  function field(name) {
    const shared = {
      key: name,
      name,
      schema: schema.properties?.[name],
      value: sheet[name],
      path: ["sheet", name],
      context: sheetContext(seat, error),
      required: schema.required?.includes(name),
      onChange: onChange && ((/** @type {Json} */ given) => onChange(withKey(sheet, name, given))),
    };
    if (name === game.items) return html`<${Items} ...${props} ...${shared} />`;
    if (game.forms.ability_fields.includes(name)) return html`<${Abilities} ...${props} ...${shared} />`;
    return onChange
      ? html`<${Field} ...${shared} />`
      : html`<${Value} ...${props} key=${name} name=${name} schema=${shared.schema} />`;
  }

  /** @param {Section} section */
  function sectionOf({ title, fields, style }) {
    const shown = onChange || style === "numbers" ? fields : fields.filter(isFilled);
    const isWide = style === "numbers" || fields.includes(game.items);
    return (
      shown.length > 0 &&
      html`<section key=${title} class="part ${style}-style ${isWide ? "whole" : ""} ${fieldName(game, shown[0]) === title ? "self-titled" : ""}" aria-label=${title}>
      <h3 class="caps">${title}</h3><div class="fields">${shown.map(field)}</div>
    </section>`
    );
  }

  return html`<div class="sheet">${sectionsOf(game, schema).map(sectionOf)}</div>`;
}

/** One field as text. It is a button if it can be rolled. @param {SheetProps & {name: string, schema: Schema}} props */
function Value({ seat, sheet, info, name, schema, onRoll }) {
  const { game } = seat;
  const value = sheet[name];
  /** @param {string} label @param {Json} shown @param {string} key */
  function box(label, shown, key) {
    const roll = onRoll && info && Object.hasOwn(info.rolls, key) && info.rolls[key];
    const inside = html`<span class="label">${label}</span> <span class="value">${Array.isArray(shown) || /^[a-z_]+$/.test(shown) ? capitalised(inWords(game, shown)) : inWords(game, shown)}</span>`;
    return roll
      ? html`<button type="button" class="box" title="Roll it" onClick=${() => onRoll(roll)}>${inside}</button>`
      : html`<div class="box ${String(shown).length > 30 ? "whole" : ""}">${inside}</div>`;
  }
  if (!isObject(value)) return box(fieldName(game, name), value, name);
  const parts = variantsOf(schema, sheetContext(seat)).find((each) => each.properties)?.properties;
  const keys = parts ? Object.keys(parts).filter((key) => value[key] !== null) : Object.keys(value).sort();
  return html`<fieldset><legend>${fieldName(game, name)}</legend><div class="fields ${parts ? "parts-of" : ""}">
    ${keys.map((key) => box(parts ? fieldName(game, key) : capitalised(itemName(game, key)), value[key], `${name}.${key}`))}
  </div></fieldset>`;
}
