// The form for a house rule or an ability. The server reads it back as a sentence while it is being filled in.
import { fieldName, plainKey } from "../client/names.js";
import { Dialog, IconButton, html, preventingDefault, useResult } from "../ui/common.js";
import { useDraft } from "../ui/draft.js";
import { labelled } from "../ui/field_choices.js";
import { Field, Fields, withKey } from "../ui/fields.js";
import { Radios, Select, TextBox } from "../ui/inputs.js";
import { useState } from "../vendor/hooks.js";

/** @typedef {import("../ui/field_choices.js").FormContext} FormContext */

const PREFIX = "house.";
const RARE_FIELDS = [
  "set",
  "multiply",
  "divide",
  "round",
  "at_most",
  "at_least",
  "cancels",
  "grant",
  "judgement",
  "opponent",
];
const KINDS = [
  { value: false, label: "A house rule, for everyone" },
  { value: true, label: "An ability, for sheets that list it" },
];
/** A condition's fields read differently from the same names on a sheet. @type {Record<string, string>} */
const LABELS = {
  tags: "The piece counts as",
  weapon: "The weapon is",
  range: "The range is",
  modifiers: "This rule applies",
  score: "The attack scores at least",
};

/** A rule's id may have only plain letters and digits. @param {string} title @param {HouseRule[]} rules */
function idFor(title, rules) {
  const stem =
    title
      .toLowerCase()
      .normalize("NFD")
      .match(/[a-z0-9]+/g)
      ?.join("-")
      .slice(0, 60)
      .replace(/-$/, "") ?? "rule";
  let id = stem;
  for (let number = 2; rules.some((each) => each.id === PREFIX + id); number++) id = `${stem}-${number}`;
  return id;
}

/** `start` is a rule to edit, or the first values of a new one. @param {{seat: Seat, start: Partial<HouseRule>, onClose(): void}} props */
export function RuleEditor({ seat, start, onClose }) {
  const draft = useDraft(seat, `rule:${start.id ?? start.title}`, {
    title: "",
    text: "",
    ability: null,
    effects: [{}],
    ...start,
  });
  const { title, text, ability, effects } = draft.value;
  const update = (/** @type {Json} */ change) => draft.set({ ...draft.value, ...change });
  const { result: known } = useResult(() => seat.ask({ type: "house_rules" }), []);
  /** @type {HouseRule | undefined} */
  const old = known?.rules.find((/** @type {HouseRule} */ each) =>
    start.id ? each.id === start.id : plainKey(each.title) === plainKey(title),
  );
  const name = old?.id.slice(PREFIX.length) ?? (ability ? title || "new" : idFor(title, known?.rules ?? []));
  /** @param {string} text @returns {Command} */
  const commandWith = (text) =>
    ability
      ? { type: "load", abilities: { [name]: { ...ability, title: title || undefined, text, effects } } }
      : { type: "add_rule", id: name, title: title || undefined, text, effects };
  const isBegun = effects.every(
    (each) => each.grant || (each.check && Object.keys(each).some((key) => ["value", ...RARE_FIELDS].includes(key))),
  );
  const tried = useResult(
    () => (isBegun ? seat.ask({ type: "house_rules", draft: commandWith(".") }) : null),
    [JSON.stringify(commandWith("."))],
    150,
  );
  const [refused, setRefused] = useState(null);
  /** @type {HouseRule | undefined} */
  const reading = tried.result?.rules[0];
  const context = {
    seat,
    definitions: seat.game.definitions.commands,
    suggestions: known?.words,
    choices: known && { range: known.words.range },
    error: tried.refusal ?? refused,
  };

  async function save() {
    const command = commandWith(text || (reading?.sentences.join(" ").slice(0, 500) ?? "."));
    if (!(await seat.send?.(command, undefined, setRefused))) return;
    if (old && !old.on && !start.id) await seat.send?.({ type: "set_option", option: old.id, value: true });
    (draft.discard(), onClose());
  }

  const effect = (/** @type {Json} */ value, /** @type {number} */ index) =>
    html`<div class="item row tight top">
      <${Effect} value=${value} path=${[...(ability ? ["abilities", name] : []), "effects", index]} context=${context} onChange=${(/** @type {Json} */ now) => update({ effects: effects.with(index, now) })} />
      ${effects.length > 1 && html`<${IconButton} icon="remove" label="Remove this effect" onClick=${() => update({ effects: effects.toSpliced(index, 1) })} />`}
    </div>`;
  return html`<${Dialog} title=${start.id ? `Edit ${start.title}` : "New rule or ability"} onClose=${onClose}>
    <form class="stack" onSubmit=${preventingDefault(save)}>
      ${draft.banner}
      ${!start.id && html`<${Radios} hideLabel label="Kind" choices=${KINDS} value=${Boolean(ability)} onChange=${(/** @type {boolean} */ is) => update({ ability: is ? {} : null })} />`}
      <${TextBox} label="Name" required value=${title} attributes=${{ maxLength: 90 }} onChange=${(/** @type {string} */ title = "") => update({ title })} />
      ${old && !start.id && html`<p class="caution">This replaces the ${old.title} that the table has${old.on ? "" : ", and switches it back on"}.</p>`}
      ${known && effects.map(effect)}
      <p><button type="button" onClick=${() => update({ effects: [...effects, {}] })}>Add another effect</button></p>
      <${TextBox} label="What the players read, if not the sentence below" value=${text} attributes=${{ maxLength: 500 }} onChange=${(/** @type {string} */ text = "") => update({ text })} />
      <div class="last stack">
        <div role="status" aria-label="How it reads">${tried.error ? html`<p class="refused">${tried.error}</p>` : reading ? html`<${Reading} rule=${reading} />` : html`<p class="quiet">Choose what it changes, and by how much.</p>`}</div>
        <button class="primary" disabled=${tried.stale || !isBegun}>Save the ${ability ? "ability" : "rule"}</button>
      </div>
    </form>
  <//>`;
}

/** @param {{rule: HouseRule}} props */
export const Reading = ({ rule }) =>
  html`${rule.sentences.map((sentence) => html`<p>${sentence}</p>`)}${rule.warnings.map((warning) => html`<p class="caution small">${warning}</p>`)}`;

/** @param {{value: Json, path: Json[], context: FormContext, onChange(value: Json): void}} props */
function Effect({ value, path, context, onChange }) {
  const schema = context.definitions.Effect;
  const set = (/** @type {string} */ name) => (/** @type {Json} */ given) => onChange(withKey(value, name, given));
  const [first, ...others] = value.check ?? [];
  return html`<div class="stack grow">
    <div class="fields">
      <${Select} label="It changes" choices=${context.suggestions?.check} value=${first} onChange=${(/** @type {string} */ check) => set("check")(check && [check, ...others])} />
      <${Field} name="value" schema=${schema.properties?.value} value=${value.value} path=${[...path, "value"]} context=${context} onChange=${set("value")} />
    </div>
    <${Conditions} label="Only when" value=${value.when} path=${[...path, "when"]} context=${context} onChange=${set("when")} />
    <${Conditions} label="Except when" value=${value.unless} path=${[...path, "unless"]} context=${context} onChange=${set("unless")} />
    <details open=${others.length > 0 || RARE_FIELDS.some((name) => name in value)}><summary>Other kinds of change</summary>
      <${Fields} schema=${schema} names=${["check", ...RARE_FIELDS]} value=${value} path=${path} context=${context} onChange=${onChange} /></details>
  </div>`;
}

/** @param {{label: string, value: Json, path: Json[], context: FormContext, onChange(value: Json): void}} props */
function Conditions({ label, value = {}, path, context, onChange }) {
  const properties = context.definitions.When.properties ?? {};
  const [picked, setPicked] = useState(/** @type {string[]} */ ([]));
  const shown = Object.keys(properties).filter((name) => name in value || picked.includes(name));
  const labelOf = (/** @type {string} */ name) => LABELS[name] ?? fieldName(context.seat.game, name);
  const others = Object.keys(properties).filter(
    (name) => !shown.includes(name) && context.choices?.[name]?.length !== 0,
  );
  return html`<div class="stack" role="group" aria-label=${label}>
    <${Select} key=${shown.length} label=${label} blank="Add a condition…" choices=${labelled(others, labelOf)} onChange=${(/** @type {string} */ name) => setPicked([...picked, name])} />
    ${shown.map((name) => html`<${Field} key=${name} name=${name} label=${labelOf(name)} schema=${properties[name]} value=${value[name]} path=${[...path, name]} context=${context} onChange=${(/** @type {Json} */ given) => onChange(withKey(value, name, given))} />`)}
  </div>`;
}
