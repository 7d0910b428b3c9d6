// The inputs that forms are made of. Each takes a `value`, and calls `onChange` with undefined when it is emptied.
import { IconButton, html, inputValue, isChecked, preventingDefault } from "./common.js";
import { useId, useRef, useState } from "../vendor/hooks.js";

/** @typedef {{label: string, value: Json, required?: boolean, problem?: string, onChange(value: Json): void}} InputProps */

const same = (/** @type {Json} */ one, /** @type {Json} */ other) => JSON.stringify(one) === JSON.stringify(other);

/** @param {{problem?: string}} props */
export const Problem = ({ problem }) => problem && html`<span class="problem">${problem}</span>`;

/** @param {InputProps} props */
export const Checkbox = ({ label, value, onChange }) =>
  html`<label class="check"><input type="checkbox" checked=${Boolean(value)} onChange=${(/** @type {Event} */ event) => onChange(isChecked(event))} />${label}</label>`;

/** `blank` is the label for choosing nothing. @param {InputProps & {choices: Choice[], blank?: string}} props */
export function Select({ label, value, required, problem, choices, blank = "—", onChange }) {
  const [id, index] = [useId(), choices.findIndex((each) => same(each.value, value))];
  const isUnlisted = index < 0 && value !== undefined && value !== null;
  const pick = (/** @type {Event} */ event) =>
    onChange(inputValue(event) ? choices[Number(inputValue(event))].value : undefined);
  return html`<div class="field"><label for=${id}>${label}</label>
    <select id=${id} required=${required && !isUnlisted} aria-invalid=${Boolean(problem)} value=${index < 0 ? "" : String(index)} onChange=${pick}>
      <option value="">${isUnlisted ? String(value).replaceAll("_", " ") : blank}</option>
      ${choices.map((each, at) => html`<option value=${String(at)}>${each.label}</option>`)}
    </select><${Problem} problem=${problem} /></div>`;
}

/**
 * A box that keeps the text as typed. `read` turns the text into the value, and `shown` is the value as text.
 * @param {InputProps & {shown?: string, read?(text: string): Json, suggestions?: Choice[], long?: boolean, attributes?: Json}} props
 */
export function TextBox({ label, value, required, problem, onChange, suggestions = [], long, attributes, ...text }) {
  const id = useId();
  const shown = suggestions.find((each) => each.value === value)?.label ?? text.shown ?? String(value ?? "");
  const [draft, setDraft] = useState({ text: shown, value });
  /** @param {Event} event */
  function typed(event) {
    const now = inputValue(event);
    const given = now.trim()
      ? (suggestions.find((each) => each.label === now)?.value ?? text.read?.(now) ?? now)
      : undefined;
    setDraft({ text: now, value: given });
    onChange(given);
  }
  const shared = {
    id,
    required,
    "aria-invalid": Boolean(problem),
    value: same(draft.value, value) ? draft.text : shown,
    onInput: typed,
  };
  return html`<div class="field ${long ? "whole" : ""}"><label for=${id}>${label}</label>
    ${long ? html`<textarea rows="3" ...${shared} ...${attributes} />` : html`<input list="${id}-list" autocomplete="off" autocapitalize="off" ...${attributes} ...${shared} />`}
    ${suggestions.length > 0 && html`<datalist id="${id}-list">${suggestions.map((each) => html`<option value=${each.label} />`)}</datalist>`}
    <${Problem} problem=${problem} /></div>`;
}

/** Tick boxes for choosing several values. @param {InputProps & {choices: Choice[]}} props */
export function Chips({ label, value, problem, choices, onChange }) {
  /** @type {Json[]} */
  const chosen = [value ?? []].flat();
  /** @param {Json} each */
  function toggle(each) {
    const now = chosen.includes(each) ? chosen.filter((other) => other !== each) : [...chosen, each];
    onChange(now.length ? now : undefined);
  }
  return html`<fieldset class="chips"><legend>${label}</legend>
    ${choices.map((each) => html`<label><input type="checkbox" checked=${chosen.includes(each.value)} onChange=${() => toggle(each.value)} />${each.label}</label>`)}
    <${Problem} problem=${problem} /></fieldset>`;
}

/** Radio buttons, shown as a row of chips. @param {InputProps & {choices: Choice[], hideLabel?: boolean}} props */
export function Radios({ label, value, choices, hideLabel, onChange }) {
  const name = useId();
  return html`<fieldset class="chips"><legend class=${hideLabel && "unseen"}>${label}</legend>
    ${choices.map((each) => html`<label><input type="radio" name=${name} checked=${each.value === value} onChange=${() => onChange(each.value)} />${each.label}</label>`)}
  </fieldset>`;
}

/**
 * A search box that adds a suggestion or any other text. Several can be typed at once, with commas between them.
 * Text that is still in the box when the user leaves it is added too, so that nothing typed is lost.
 * @param {{label: string, suggestions?: Choice[], onAdd(values: string[]): void}} props
 */
export function Adder({ label, suggestions = [], onAdd }) {
  const [id, [text, setText]] = [useId(), useState("")];
  const box = useRef(/** @type {HTMLInputElement | null} */ (null));
  const isListed = (/** @type {string} */ typed) => suggestions.some((each) => each.label === typed);
  /** A pick from the list is added at once. It is told from typing by its event. @param {InputEvent} event */
  const onInput = (event) =>
    [undefined, "insertReplacementText"].includes(event.inputType) && isListed(inputValue(event))
      ? add(inputValue(event))
      : setText(inputValue(event));
  /** @param {string} typed */
  function add(typed) {
    const names = typed
      .split(/,(?![^(]*\))/)
      .map((each) => each.trim())
      .filter(Boolean);
    setText("");
    if (box.current) box.current.value = "";
    if (names.length)
      onAdd(
        names.map((name) => suggestions.find((each) => each.label.toLowerCase() === name.toLowerCase())?.value ?? name),
      );
  }
  const onKeyDown = (/** @type {KeyboardEvent} */ event) =>
    event.key === "Enter" && (event.preventDefault(), add(inputValue(event)));
  return html`<input class="adder" list=${id} autocomplete="off" aria-label=${label} placeholder="${label}…" value=${text} onKeyDown=${onKeyDown}
      ref=${box} onInput=${onInput} onChange=${(/** @type {Event} */ event) => add(inputValue(event))} />
    <datalist id=${id}>${suggestions.map((each) => html`<option value=${each.label} />`)}</datalist>`;
}

/** A row of buttons that switch between the parts of a dialog. @param {{tabs: string[], value: string, onChange(tab: string): void}} props */
export const Tabs = ({ tabs, value, onChange }) =>
  html`<nav class="parts" aria-label="Parts of this screen">${tabs.map((tab) => html`<button type="button" aria-pressed=${tab === value} onClick=${() => onChange(tab)}>${tab}</button>`)}</nav>`;

/** A list of words. @param {InputProps & {suggestions?: Choice[], nameOf(value: Json): string}} props */
export function Tags({ label, value, problem, suggestions = [], nameOf, onChange }) {
  /** @type {Json[]} */
  const words = [value ?? []].flat();
  const set = (/** @type {Json[]} */ now) => onChange(now.length ? now : undefined);
  const titleOf = (/** @type {Json} */ word) => suggestions.find((each) => each.value === word)?.label ?? nameOf(word);
  return html`<fieldset class="chips"><legend>${label}</legend>
    ${words.map((word, index) => html`<span class="chip">${titleOf(word)}<${IconButton} icon="close" label="Remove ${titleOf(word)}" onClick=${() => set(words.toSpliced(index, 1))} /></span>`)}
    <${Adder} label="Add to ${label.toLowerCase()}" suggestions=${suggestions} onAdd=${(/** @type {string[]} */ more) => set([...words, ...more])} />
    <${Problem} problem=${problem} /></fieldset>`;
}

/** A one-line form that changes a name. @param {{label: string, value: string, verb?: string, onSave(name: string): unknown}} props */
export function Rename({ label, value, verb = "Rename", onSave }) {
  const [typed, setTyped] = useState(/** @type {string | null} */ (null));
  const save = async () => (await onSave((typed ?? value).trim())) && setTyped(null);
  return html`<form class="row tight grow" onSubmit=${preventingDefault(save)}>
    <input aria-label=${label} placeholder=${label} maxlength="100" value=${typed ?? value} onInput=${(/** @type {Event} */ event) => setTyped(inputValue(event))} />
    <button disabled=${typed === null}>${verb}</button>
  </form>`;
}
