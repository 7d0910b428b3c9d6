// Builds form fields from JSON Schema, so that a new game gets its forms without any JavaScript.
// There is little validation here: the server accepts quoted numbers and comma-separated lists, and explains mistakes.
import { isObject } from "../client/patch.js";
import {
  checkName,
  choiceName,
  conditionName,
  inWords,
  itemName,
  pieceName,
  spoken,
  titled,
  trackName,
} from "../client/names.js";
import { html, pieceOf, isChecked, inputValue } from "./common.js";
import { optionsOf } from "./options.js";
import { useId, useState } from "../vendor/hooks.js";

/** @typedef {{seat: Seat, definitions: Record<string, Schema>, actor?: string}} FormContext */
/** @typedef {{name: string, schema: Schema, value: Json, required?: boolean, onChange(value: Json): void, context: FormContext}} FieldProps */

const PIECE_FIELDS = ["actor", "target", "piece", "opponent"];
/** In these fields, text that happens to be the name of a piece must not be replaced by its id. */
const FREE_TEXT_FIELDS = ["name", "rename", "title", "label", "who", "player"];

/** Whether a field names one of the actor's items, as `weapon` does. @param {GameInfo} game @param {string} field */
export const isItem = (game, field) => field === "item" || (field.length > 2 && game.items.startsWith(field));

/** The alternatives that a schema allows, except null. @param {Schema} schema @param {FormContext} context @returns {Schema[]} */
export function variantsOf(schema, context) {
  if (schema.$ref) return variantsOf(context.definitions[schema.$ref.split("/").at(-1) ?? ""], context);
  return schema.anyOf?.flatMap((each) => variantsOf(each, context)) ?? (schema.type === "null" ? [] : [schema]);
}

/** @param {{schema: Schema, names?: string[], value: Json, onChange(value: Json): void, context: FormContext}} props */
export function Fields({ schema, names = Object.keys(schema.properties ?? {}), value = {}, onChange, context }) {
  /** @param {string} name */
  const set = (name) => (/** @type {Json} */ given) => {
    const { [name]: _, ...rest } = value ?? {};
    onChange(given === undefined ? rest : { ...rest, [name]: given });
  };
  return html`<div class="fields">${names.map(
    (name) => html`<${Field} key=${name} name=${name} schema=${schema.properties?.[name]}
    required=${schema.required?.includes(name)} value=${value?.[name] ?? undefined} onChange=${set(name)} context=${context} />`,
  )}</div>`;
}

/** @param {FieldProps} props */
function Field(props) {
  const { name, schema, value, required, onChange, context } = props;
  const variants = variantsOf(schema, context);
  const variant = variants.find((each) => isObject(value) && each.type === "object") ?? variants[0];
  const item = variant.items && variantsOf(variant.items, context)[0];
  const words = (/** @type {Json} */ each) => inWords(context.seat.game, each);
  const offered =
    variant.enum?.map((each) => [each, words(each)]) ?? (variant.type === "string" ? choicesFor(name, context) : null);
  const label = titled(name);

  if (variant.type === "boolean" && variants.length === 1) {
    const toggle = (/** @type {Event} */ event) => onChange(isChecked(event));
    return html`<label class="check"><input type="checkbox" checked=${value ?? schema.default ?? false} onChange=${toggle} />${label}</label>`;
  }
  if (offered && variants.length === 1) {
    const pick = (/** @type {Event} */ event) =>
      onChange(offered.find(([each]) => String(each) === inputValue(event))?.[0] ?? (inputValue(event) || undefined));
    return html`<label class="field">${label}<select required=${required} value=${String(value ?? "")} onChange=${pick}>
      <option value="">${schema.default ? `${words(schema.default)} (usual)` : "—"}</option>
      ${value !== undefined && !offered.some(([each]) => each === value) && html`<option value=${String(value)}>${words(value)}</option>`}
      ${offered.map(([each, text]) => html`<option value=${String(each)}>${text}</option>`)}
    </select></label>`;
  }
  const checkboxes =
    item?.enum?.map((each) => [each, words(each)]) ??
    (item?.maxLength && !item.description ? pieceNames(context) : null);
  if (checkboxes && name !== "groups" && checkboxes.length <= 40)
    return html`<${CheckboxGroup} ...${props} offered=${checkboxes} />`;
  if (item?.properties) return html`<${ListField} ...${props} schema=${item} />`;
  if (variant.properties) {
    const inner = (/** @type {Json} */ given) => onChange(Object.keys(given).length ? given : undefined);
    return html`<fieldset><legend>${label}</legend><${Fields} schema=${variant} value=${value} onChange=${inner} context=${context} /></fieldset>`;
  }
  return html`<${TextField} ...${props} variants=${variants} />`;
}

/** @param {string} field @param {FormContext} context @returns {string[][] | null} */
function choicesFor(field, context) {
  const { game, view } = context.seat;
  if (PIECE_FIELDS.includes(field)) return pieceNames(context);
  if (field === "owner") return ["gm", ...view.players].map((each) => [each, each]);
  if (field === "reactions")
    return ["ask", "auto", "never", ...game.choices].map((each) => [each, choiceName(game, each)]);
  return null;
}

/** @param {FormContext} context */
const pieceNames = ({ seat }) => Object.keys(seat.view.pieces).map((id) => [id, pieceName(seat.view, id)]);

/** Suggestions for a text box, as pairs of an id and its name. @param {string} field @param {Schema[]} variants @param {FormContext} context @returns {string[][]} */
function suggestionsFor(field, variants, context) {
  const { game, view } = context.seat;
  /** @param {string[]} ids @param {(game: GameInfo, id: string) => string} nameOf */
  const named = (ids, nameOf) => ids.map((id) => [id, nameOf(game, id)]);
  const [actor, prompts] = [pieceOf(view, context.actor ?? ""), Object.values(view.prompts)];
  const onSheet = actor?.sheet?.[isItem(game, field) ? game.items : `${field}s`];
  if (isObject(onSheet)) return named(Object.keys(onSheet), itemName);
  if (field === "condition") return named(game.conditions, conditionName);
  if (field === "check") return named(game.purposes, checkName);
  if (field === "track") return named(Object.keys(actor?.tracks ?? {}), trackName);
  if (field === "option") return optionsOf(context.seat).map(({ id, title }) => [id, title]);
  if (field === "prompt")
    return prompts.map(({ id, piece, question }) => [id, `${pieceName(view, piece)}: ${question}`]);
  if (field === "choice") return named([...new Set(prompts.flatMap((prompt) => prompt.choices))], choiceName);
  if (game.catalogue[`${field}s`]) return named(game.catalogue[`${field}s`], itemName);
  const mayBePiece = variants[0].maxLength === 100 && !variants[0].description && !FREE_TEXT_FIELDS.includes(field);
  const values = variants.flatMap((each) => each.enum ?? []);
  return [...named(values, inWords), ...(mayBePiece ? pieceNames(context) : [])];
}

/** A name that two suggestions share cannot be turned back into an id, so those show their ids. @param {string[][]} pairs */
const unambiguous = (pairs) =>
  pairs.map(([id, text]) => [id, pairs.some((other) => other[0] !== id && other[1] === text) ? id : text]);

/** A text box that keeps the text as typed. Text that starts like JSON is parsed as JSON. @param {FieldProps & {variants: Schema[]}} props */
function TextField({ name, schema, variants, value, required, onChange, context }) {
  const list = useId();
  const suggestions = unambiguous(suggestionsFor(name, variants, context));
  const shown =
    Array.isArray(value) && !value.some((each) => typeof each === "object")
      ? value.join(", ")
      : typeof value === "object"
        ? JSON.stringify(value, null, 1)
        : (suggestions.find(([id]) => id === value)?.[1] ?? String(value ?? ""));
  const [draft, setDraft] = useState({ text: shown, value });
  const isText = variants.every((each) => each.type === "string");

  /** @param {Event} event */
  function read(event) {
    const [input, text] = [/** @type {HTMLInputElement} */ (event.currentTarget), inputValue(event)];
    /** @type {Json} */
    let given = text.trim() ? (suggestions.find(([, words]) => words === text)?.[0] ?? text) : undefined;
    try {
      if (
        !isText &&
        /^\s*([[{]|-?\d{1,15}\s*$)/.test(text) &&
        !(variants[0].type === "array" && /^[\s\d-]*$/.test(text))
      )
        given = JSON.parse(text);
      if (variants.some((each) => each.type === "boolean") && ["true", "false"].includes(text)) given = text === "true";
      input.setCustomValidity("");
    } catch {
      input.setCustomValidity("This is not valid JSON.");
    }
    setDraft({ text, value: given });
    onChange(given);
  }

  const defaultText =
    schema.default === undefined || typeof schema.default === "object" ? "" : spoken(String(schema.default));
  const shared = {
    required,
    value: JSON.stringify(draft.value) === JSON.stringify(value) ? draft.text : shown,
    onInput: read,
  };
  if (variants.every((each) => each.type === "object")) {
    return html`<label class="field whole">${titled(name)}, as JSON<textarea rows=${Math.min(12, shown.split("\n").length)} spellcheck=${false} ...${shared} /></label>`;
  }
  const isPosition = variants[0].items?.pattern !== undefined;
  return html`<label class="field">${titled(name)}
    <input list=${list} autocomplete="off" autocapitalize="off" placeholder=${isPosition ? "x, y" : defaultText} ...${shared} />
    <datalist id=${list}>${suggestions.map(([, words]) => html`<option value=${words} />`)}</datalist>
  </label>`;
}

/** @param {FieldProps & {offered: string[][]}} props */
function CheckboxGroup({ name, value = [], offered, onChange }) {
  const chosen = Array.isArray(value) ? value : [value];
  /** @param {string} each */
  function toggle(each) {
    const now = chosen.includes(each) ? chosen.filter((other) => other !== each) : [...chosen, each];
    onChange(now.length ? now : undefined);
  }
  return html`<fieldset class="chips"><legend>${titled(name)}</legend>
    ${offered.map(([each, text]) => html`<label><input type="checkbox" checked=${chosen.includes(each)} onChange=${() => toggle(each)} />${text}</label>`)}
  </fieldset>`;
}

/** @param {FieldProps} props */
function ListField({ name, schema, value = [], onChange, context }) {
  /** @type {Json[]} */
  const rows = value;
  const set = (/** @type {Json[]} */ now) => onChange(now.length ? now : undefined);
  const names = Object.keys(schema.properties ?? {}).filter((each) => each !== "type");
  return html`<fieldset><legend>${titled(name)}</legend>
    ${rows.map(
      (row, index) => html`<div class="row tight">
      <${Fields} schema=${schema} names=${names} value=${row} onChange=${(/** @type {Json} */ given) => set(rows.with(index, given))} context=${context} />
      <button type="button" class="plain" aria-label="Remove this one" onClick=${() => set(rows.toSpliced(index, 1))}>×</button>
    </div>`,
    )}
    <button type="button" onClick=${() => set([...rows, {}])}>Add to ${spoken(name)}</button>
  </fieldset>`;
}
