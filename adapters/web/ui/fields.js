// Builds form fields from JSON Schema, so that a new game gets its forms without any JavaScript.
// The server checks the values, and its refusal is shown at the field that it names.
import { isObject } from "../client/patch.js";
import { capitalised, fieldName, inWords, itemName, plainKey } from "../client/names.js";
import { IconButton, causeOf, html } from "./common.js";
import { choicesFor, suggestionsFor, variantsOf } from "./field_choices.js";
import { Adder, Checkbox, Chips, Problem, Select, Tags, TextBox } from "./inputs.js";

/** @typedef {import("./field_choices.js").FormContext} FormContext */
/**
 * `path` leads to the value within the command.
 * @typedef {{name: string, label?: string, schema: Schema, value: Json, required?: boolean, path: Json[],
 *   onChange(value: Json): void, context: FormContext}} FieldProps
 */

const MOST_CHIPS = 40;
const LONG_TEXT = 2000;

/** A copy of an object with one key changed, or removed if it is given undefined. @param {Json} object @param {string} key @param {Json} given */
export function withKey(object, key, given) {
  const entries = Object.entries({ ...object, [key]: given }).filter(([, value]) => value !== undefined);
  return Object.fromEntries(entries);
}

/** @param {{schema: Schema, names?: string[], value: Json, path?: Json[], onChange(value: Json): void, context: FormContext}} props */
export function Fields({ schema, names = Object.keys(schema.properties ?? {}), value, path = [], onChange, context }) {
  return html`<div class="fields">${names.map(
    (name) => html`<${Field} key=${name} name=${name} schema=${schema.properties?.[name]} path=${[...path, name]}
    required=${schema.required?.includes(name)} value=${value?.[name]} context=${context}
    onChange=${(/** @type {Json} */ given) => onChange(withKey(value, name, given))} />`,
  )}</div>`;
}

/** @param {FieldProps} props @returns {Json} */
export function Field(props) {
  const { name, schema, value, required, path, onChange, context } = props;
  const { game } = context.seat;
  const variants = variantsOf(schema, context);
  const variant = variants.find((each) => isObject(value) && each.type === "object") ?? variants[0];
  const item = variant.items && variantsOf(variant.items, context)[0];
  const isHere = (/** @type {Json[]} */ field) =>
    String(variant.items && !item?.properties ? field.slice(0, path.length) : field) === String(path);
  const problem = context.error && isHere(context.error.field) ? causeOf(context.error) : "";
  const label = props.label ?? fieldName(game, name);
  const input = { label, value, required, problem, onChange };
  const words = (/** @type {Json} */ each) => capitalised(inWords(game, each));
  const choices = choicesFor(name, item ?? variant, context);
  const usual =
    ["string", "number"].includes(typeof schema.default) && schema.default !== "" ? words(schema.default) : "";

  if (variant.type === "boolean") return html`<${Checkbox} ...${input} value=${value ?? schema.default} />`;
  if (choices && !item)
    return html`<${Select} ...${input} choices=${choices} blank=${(!input.required && usual) || undefined} />`;
  if (choices && choices.length <= MOST_CHIPS) return html`<${Chips} ...${input} choices=${choices} />`;
  if (item?.properties || item?.items)
    return html`<${ListField} ...${props} label=${label} schema=${item} problem=${problem} />`;
  if (item?.type === "string")
    return html`<${Tags} ...${input} suggestions=${choices ?? suggestionsFor(name, context)} nameOf=${words} />`;
  if (item) {
    const read = (/** @type {string} */ text) =>
      text
        .split(/[\s,;]+/)
        .filter(Boolean)
        .map(asNumber);
    return html`<${TextBox} ...${input} shown=${[value ?? []].flat().join(", ")} read=${read} attributes=${{ placeholder: "x, y" }} />`;
  }
  if (variant.properties) {
    const inner = (/** @type {Json} */ given) => onChange(Object.keys(given).length ? given : undefined);
    return html`<fieldset><legend>${label}</legend>
      <${Fields} schema=${variant} value=${value} path=${path} onChange=${inner} context=${context} /><${Problem} problem=${problem} /></fieldset>`;
  }
  if (variant.type === "object")
    return (
      isObject(variant.additionalProperties) &&
      html`<${MapField} ...${props} label=${label} schema=${variant} problem=${problem} />`
    );
  const isNumber = variants.every((each) => each.type === "integer");
  const attributes = {
    placeholder: usual,
    ...(isNumber && { type: "number", min: variant.minimum, max: variant.maximum }),
  };
  return html`<${TextBox} ...${input} attributes=${attributes} long=${(variant.maxLength ?? 0) > LONG_TEXT} suggestions=${suggestionsFor(name, context)}
    read=${variants.every((each) => each.type === "string") ? undefined : asNumber} />`;
}

/** @param {string} text */
const asNumber = (text) => (/^\s*[-+]?\d{1,15}\s*$/.test(text) ? Number(text) : text);

/** A list with one row for each item. @param {FieldProps & {label: string, problem: string}} props */
function ListField({ name, label, schema, value, path, problem, onChange, context }) {
  /** @type {Json[]} */
  const rows = value ?? [];
  const set = (/** @type {Json[]} */ now) => onChange(now.length ? now : undefined);
  const names = Object.keys(schema.properties ?? {}).filter((each) => each !== "type");
  /** @param {Json} row @param {number} index */
  function rowOf(row, index) {
    const shared = {
      schema,
      value: row,
      path: [...path, index],
      context,
      onChange: (/** @type {Json} */ given) => set(rows.with(index, given)),
    };
    return html`<div class="row tight item">
      ${schema.properties ? html`<${Fields} ...${shared} names=${names} />` : html`<${Field} ...${shared} name=${name} label="${label} ${index + 1}" />`}
      <${IconButton} icon="remove" label="Remove this one" onClick=${() => set(rows.toSpliced(index, 1))} />
    </div>`;
  }
  return html`<fieldset class="stack"><legend>${label}</legend>${rows.map(rowOf)}
    <button type="button" onClick=${() => set([...rows, schema.properties ? {} : []])}>Add to ${label.toLowerCase()}</button><${Problem} problem=${problem} />
  </fieldset>`;
}

/** Named values, such as skills with their bonuses. Typing "Dodge +10" gives both at once. @param {FieldProps & {label: string, problem: string}} props */
function MapField({ name, label, schema, value, path, problem, onChange, context }) {
  const inner = /** @type {Schema} */ (schema.additionalProperties);
  const [kind] = variantsOf(inner, context);
  const keys = schema.propertyNames && choicesFor("", variantsOf(schema.propertyNames, context)[0], context);
  const offered = keys || suggestionsFor(name, context);
  const blank = kind.type === "integer" ? Math.max(0, kind.minimum ?? 0) : kind.type === "object" ? {} : "";
  /** @param {string} typed */
  function entry(typed) {
    const [, key, number] = (kind.type === "integer" && typed.match(/^(.*?)[\s:]+([-+]?\d+)$/)) || [];
    const known = [...Object.keys(value ?? {}), ...offered.map((each) => each.value)];
    const name = known.find((each) => plainKey(each) === plainKey(key || typed)) ?? (key || typed);
    return [name, key ? Number(number) : (value?.[name] ?? blank)];
  }
  /** @param {[string, Json]} row */
  function rowOf([key, each]) {
    const title = capitalised(itemName(context.seat.game, key));
    return html`<div key=${key} class="row tight named ${kind.properties ? "whole item" : ""}">
      <${Field} name="" label=${title} schema=${inner} value=${each} path=${[...path, key]} context=${context}
        onChange=${(/** @type {Json} */ given) => onChange({ ...value, [key]: given ?? blank })} />
      <${IconButton} icon="remove" label="Remove ${title}" onClick=${() => onChange(withKey(value, key, undefined))} />
    </div>`;
  }
  return html`<fieldset class="stack"><legend>${label}</legend>
    <div class="fields">${Object.entries(value ?? {}).map(rowOf)}</div>
    <${Adder} label="Add to ${label.toLowerCase()}" suggestions=${offered}
      onAdd=${(/** @type {string[]} */ typed) => onChange({ ...value, ...Object.fromEntries(typed.map(entry)) })} />
    <${Problem} problem=${problem} /></fieldset>`;
}
