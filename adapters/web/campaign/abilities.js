// A list of abilities on a sheet or a weapon. Each says what it does, or that the referee does not apply it.
import { capitalised, fieldName, plainKey, spoken } from "../client/names.js";
import { IconButton, causeOf, html } from "../ui/common.js";
import { suggestionsFor } from "../ui/field_choices.js";
import { Adder, Problem } from "../ui/inputs.js";

/** What the server says of a name, in whichever spelling it stores it. @param {SheetInfo | undefined} info @param {string} name */
export const abilityOf = (info, name) =>
  Object.entries(info?.abilities ?? {}).find(([each]) => plainKey(each) === plainKey(name))?.[1];

/** @param {import("./sheet.js").SheetProps & Omit<import("../ui/fields.js").FieldProps, "onChange">} props */
export function Abilities({ seat, info, name, value, path, context, onChange, onDefine }) {
  /** @type {string[]} */
  const names = value ?? [];
  const label = fieldName(seat.game, name);
  const isHere = String(context.error?.field?.slice(0, path.length)) === String(path);

  /** @param {string} written @param {number} index */
  function row(written, index) {
    const { title: known = spoken(written), text = "", applied = true } = abilityOf(info, written) ?? {};
    const title = capitalised(known);
    return html`<li class="row tight">
      <span class="grow"><strong>${title}</strong> ${!applied && html`<span class="tag">Not applied by the referee</span>`} <span class="quiet small">${capitalised(text)}</span></span>
      ${!applied && onDefine && html`<button type="button" aria-label="Define ${title}" onClick=${() => onDefine(title)}>Define</button>`}
      ${onChange && html`<${IconButton} icon="remove" label="Remove ${title}" onClick=${() => onChange(names.toSpliced(index, 1))} />`}
    </li>`;
  }

  return html`<fieldset class="stack abilities"><legend>${label}</legend>
    ${names.length > 0 && html`<ul>${names.map(row)}</ul>`}
    ${onChange && html`<${Adder} label="Add to ${label.toLowerCase()}" suggestions=${suggestionsFor(name, context)} onAdd=${(/** @type {string[]} */ more) => onChange([...names, ...more])} />`}
    <${Problem} problem=${isHere && causeOf(context.error)} />
  </fieldset>`;
}
