// Form fields from JSON Schema, so that a game that this page has never heard of gets its forms.
// The server reads numbers in quotes and words with commas between, and names any slip, so little is checked here.
import { isObject } from "../client/patch.js";
import { html, pieceOf, spoken, ticked, titled, typed } from "./common.js";
import { useId, useState } from "../vendor/hooks.js";

/** @typedef {{seat: Seat, definitions: Record<string, Schema>, actor?: string}} Setting */
/** @typedef {{name: string, schema: Schema, value: Json, required?: boolean, onChange(value: Json): void, setting: Setting}} FieldProps */

const PIECES = ["actor", "target", "piece", "opponent"];

/** Whether a field names one of the actor's items, as `weapon` does. @param {GameInfo} game @param {string} field */
export const isItem = (game, field) => field === "item" || (field.length > 2 && game.items.startsWith(field));

/** The forms that a value may take, but for null. @param {Schema} schema @param {Setting} setting @returns {Schema[]} */
export function formsOf(schema, setting) {
  if (schema.$ref) return formsOf(setting.definitions[schema.$ref.split("/").at(-1) ?? ""], setting);
  return schema.anyOf?.flatMap((each) => formsOf(each, setting)) ?? (schema.type === "null" ? [] : [schema]);
}

/** @param {{schema: Schema, names?: string[], value: Json, onChange(value: Json): void, setting: Setting}} props */
export function Fields({ schema, names = Object.keys(schema.properties ?? {}), value = {}, onChange, setting }) {
  /** @param {string} name */
  const set = (name) => (/** @type {Json} */ given) => {
    const { [name]: _, ...rest } = value ?? {};
    onChange(given === undefined ? rest : { ...rest, [name]: given });
  };
  return html`<div class="fields">${names.map(
    (name) => html`<${Field} key=${name} name=${name} schema=${schema.properties?.[name]}
    required=${schema.required?.includes(name)} value=${value?.[name] ?? undefined} onChange=${set(name)} setting=${setting} />`,
  )}</div>`;
}

/** @param {FieldProps} props */
function Field(props) {
  const { name, schema, value, required, onChange, setting } = props;
  const forms = formsOf(schema, setting);
  const form = forms.find((each) => isObject(value) && each.type === "object") ?? forms[0];
  const item = form.items && formsOf(form.items, setting)[0];
  const offered =
    form.enum?.map((each) => [each, spoken(String(each))]) ?? (form.type === "string" ? namesFor(name, setting) : null);
  const label = titled(name);

  if (form.type === "boolean" && forms.length === 1) {
    const flip = (/** @type {Event} */ event) => onChange(ticked(event));
    return html`<label class="check"><input type="checkbox" checked=${value ?? schema.default ?? false} onChange=${flip} />${label}</label>`;
  }
  if (offered && forms.length === 1) {
    const pick = (/** @type {Event} */ event) =>
      onChange(offered.find(([each]) => String(each) === typed(event))?.[0] ?? (typed(event) || undefined));
    return html`<label class="field">${label}<select required=${required} value=${String(value ?? "")} onChange=${pick}>
      <option value="">${schema.default ? `${spoken(String(schema.default))} (usual)` : "—"}</option>
      ${value !== undefined && !offered.some(([each]) => each === value) && html`<option>${value}</option>`}
      ${offered.map(([each, text]) => html`<option value=${String(each)}>${text}</option>`)}
    </select></label>`;
  }
  const several =
    item?.enum?.map((each) => [each, spoken(each)]) ??
    (item?.maxLength && !item.description ? pieceNames(setting) : null);
  if (several && name !== "groups" && several.length <= 40) return html`<${Several} ...${props} offered=${several} />`;
  if (item?.properties) return html`<${Rows} ...${props} schema=${item} />`;
  if (form.properties) {
    const inner = (/** @type {Json} */ given) => onChange(Object.keys(given).length ? given : undefined);
    return html`<fieldset><legend>${label}</legend><${Fields} schema=${form} value=${value} onChange=${inner} setting=${setting} /></fieldset>`;
  }
  return html`<${Typed} ...${props} forms=${forms} />`;
}

/** @param {string} field @param {Setting} setting @returns {string[][] | null} */
function namesFor(field, setting) {
  const { game, view } = setting.seat;
  if (PIECES.includes(field)) return pieceNames(setting);
  if (field === "owner") return ["gm", ...view.players].map((each) => [each, each]);
  if (field === "reactions") return ["ask", "auto", "never", ...game.choices].map((each) => [each, spoken(each)]);
  return null;
}

/** @param {Setting} setting */
const pieceNames = ({ seat }) => Object.entries(seat.view.pieces).map(([id, { name }]) => [id, name]);

/** What is likely, where anything may be typed. @param {string} field @param {Schema[]} forms @param {Setting} setting */
function hintsFor(field, forms, setting) {
  const { game, view } = setting.seat;
  const onSheet = pieceOf(view, setting.actor ?? "")?.sheet?.[isItem(game, field) ? game.items : `${field}s`];
  if (isObject(onSheet)) return Object.keys(onSheet);
  if (field === "condition") return game.conditions;
  if (field === "choice") return Object.values(view.prompts).flatMap((prompt) => prompt.choices);
  if (game.catalogue[`${field}s`]) return game.catalogue[`${field}s`];
  const isName = forms[0].maxLength === 100 && !forms[0].description;
  return [...forms.flatMap((each) => each.enum ?? []), ...(isName ? Object.keys(view.pieces) : [])];
}

/** The text stays as it is typed, and is JSON if it starts like that. @param {FieldProps & {forms: Schema[]}} props */
function Typed({ name, schema, forms, value, required, onChange, setting }) {
  const list = useId();
  const shown =
    Array.isArray(value) && !value.some((each) => typeof each === "object")
      ? value.join(", ")
      : typeof value === "object"
        ? JSON.stringify(value, null, 1)
        : String(value ?? "");
  const [draft, setDraft] = useState({ text: shown, value });
  const isText = forms.every((each) => each.type === "string");

  /** @param {Event} event */
  function read(event) {
    const [input, text] = [/** @type {HTMLInputElement} */ (event.currentTarget), typed(event)];
    /** @type {Json} */
    let given = text.trim() ? text : undefined;
    try {
      if (!isText && /^\s*([[{]|-?\d{1,15}\s*$)/.test(text) && !(forms[0].type === "array" && /^[\s\d-]*$/.test(text)))
        given = JSON.parse(text);
      if (forms.some((each) => each.type === "boolean") && ["true", "false"].includes(text)) given = text === "true";
      input.setCustomValidity("");
    } catch {
      input.setCustomValidity("This is not JSON yet.");
    }
    setDraft({ text, value: given });
    onChange(given);
  }

  const usual = schema.default === undefined || typeof schema.default === "object" ? "" : String(schema.default);
  const shared = {
    required,
    value: JSON.stringify(draft.value) === JSON.stringify(value) ? draft.text : shown,
    onInput: read,
  };
  if (forms.every((each) => each.type === "object")) {
    return html`<label class="field whole">${titled(name)}, as JSON<textarea rows=${Math.min(12, shown.split("\n").length)} spellcheck=${false} ...${shared} /></label>`;
  }
  const isPosition = forms[0].items?.pattern !== undefined;
  return html`<label class="field">${titled(name)}
    <input list=${list} autocomplete="off" autocapitalize="off" placeholder=${isPosition ? "x, y" : usual} ...${shared} />
    <datalist id=${list}>${hintsFor(name, forms, setting).map((each) => html`<option value=${each} />`)}</datalist>
  </label>`;
}

/** @param {FieldProps & {offered: string[][]}} props */
function Several({ name, value = [], offered, onChange }) {
  const chosen = Array.isArray(value) ? value : [value];
  /** @param {string} each */
  function flip(each) {
    const now = chosen.includes(each) ? chosen.filter((other) => other !== each) : [...chosen, each];
    onChange(now.length ? now : undefined);
  }
  return html`<fieldset class="chips"><legend>${titled(name)}</legend>
    ${offered.map(([each, text]) => html`<label><input type="checkbox" checked=${chosen.includes(each)} onChange=${() => flip(each)} />${text}</label>`)}
  </fieldset>`;
}

/** @param {FieldProps} props */
function Rows({ name, schema, value = [], onChange, setting }) {
  /** @type {Json[]} */
  const rows = value;
  const set = (/** @type {Json[]} */ now) => onChange(now.length ? now : undefined);
  const names = Object.keys(schema.properties ?? {}).filter((each) => each !== "type");
  return html`<fieldset><legend>${titled(name)}</legend>
    ${rows.map(
      (row, index) => html`<div class="row tight">
      <${Fields} schema=${schema} names=${names} value=${row} onChange=${(/** @type {Json} */ given) => set(rows.with(index, given))} setting=${setting} />
      <button type="button" class="plain" aria-label="Remove this one" onClick=${() => set(rows.toSpliced(index, 1))}>×</button>
    </div>`,
    )}
    <button type="button" onClick=${() => set([...rows, {}])}>Add to ${spoken(name)}</button>
  </fieldset>`;
}
