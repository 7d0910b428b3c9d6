// What can be claimed about an entry, in a player's words. Each claim fills in the terms of a ruling.
import { EditPiece } from "../campaign/edit_piece.js";
import { RuleEditor } from "../campaign/rule_editor.js";
import { checkName, choiceName, commandInWords, pieceName } from "../client/names.js";
import { ActionFields, commandInfo, fieldsOf, formContext } from "../ui/command_form.js";
import { controls, html, pieceOf, useResult } from "../ui/common.js";
import { labelled } from "../ui/field_choices.js";
import { Fields, withKey } from "../ui/fields.js";
import { Checkbox, Select, TextBox } from "../ui/inputs.js";
import { OptionList, optionsOf } from "../ui/options.js";
import { useState } from "../vendor/hooks.js";

/**
 * `set` and `choices` amend the entry, `action` is a command to insert before it, and `options` apply from it on.
 * @typedef {{set?: Json, choices?: Json, action?: Action, options?: Json, fromNowOn?: boolean, isVoid?: boolean}} Terms
 * @typedef {{seat: Seat, why: Json, pieces: string[], terms: Terms, onChange(terms: Terms): void}} FormProps
 * @typedef {{label: string, start?: Terms, form?: Json, names?: string[]}} Claim
 */

/** The entry's kind of command. A player cannot see another seat's, and is offered the fields of an attack. @param {Seat} seat @param {Json} why */
const infoFor = ({ game }, why) => commandInfo(game, why.amended_command?.type ?? game.attacks[0]);

/** @param {Seat} seat @param {Json} why @param {{claims: Action[], pieces: string[]}} offered @returns {Claim[]} */
export function claimsFor(seat, why, { claims, pieces }) {
  const info = infoFor(seat, why);
  const names = info ? fieldsOf(info) : [];
  const withRole = (/** @type {string[]} */ ...roles) =>
    names.filter((name) => roles.includes(info.roles[name]) && name !== "actor");
  const isShared = new Set(claims.map((each) => each.group)).size > 1;
  const amending = [
    { label: "The distance was…", names: withRole("distance", "measured") },
    { label: "The target was…", names: withRole("piece").filter((name) => name in (why.amended_command ?? {})) },
    { label: "There was a bonus or penalty…", names: names.filter((name) => name === "modifiers") },
    { label: "Something else was different…", names: why.amended_command ? names : [] },
  ];
  /** @type {(Claim | false)[]} */
  const all = [
    ...claims.map((action) => ({
      label: isShared ? `${action.group}: ${action.label}` : action.label,
      start: { action },
      form: Inserted,
    })),
    ...amending.filter((each) => each.names.length).map((each) => ({ ...each, form: Changed })),
    why.dice.some((/** @type {Thrown} */ each) => each.source === "entered") && { label: "I rolled…", form: Rolled },
    seat.game.choices.length > 0 && pieces.length > 1 && { label: "I would have chosen…", form: Chosen },
    seat.canRule && pieces.length > 0 && { label: "Another action came first…", form: AnotherAction },
    seat.name === "gm" && pieces.length > 0 && { label: "A sheet was wrong…", form: WrongSheet },
    seat.canRule && { label: "A rule applied from here…", form: Rules },
    { label: "It had never happened", start: { isVoid: true } },
  ];
  return all.filter((each) => each !== false);
}

/** @param {FormProps} props */
export function Inserted({ seat, terms: { action }, onChange }) {
  if (!action || !commandInfo(seat.game, action.command.type)) return null;
  const names = [...new Set([...action.needs, ...(action.fields ?? [])])];
  if (!names.length)
    return html`<p>Put before it: ${commandInWords(seat.game, seat.view, action.command).slice(0, 300)}</p>`;
  return html`<${ActionFields} seat=${seat} action=${action} names=${names} command=${action.command} onChange=${(/** @type {Command} */ command) => onChange({ action: { ...action, command } })} />`;
}

/** @param {FormProps & {names: string[]}} props */
export function Changed({ seat, why, names, terms, onChange }) {
  const [info, sent] = [infoFor(seat, why), why.amended_command ?? {}];
  const shown = names.filter((name) => Object.hasOwn(info?.schema.properties ?? {}, name));
  const now = Object.fromEntries(Object.entries({ ...sent, ...terms.set }).filter(([, value]) => value !== null));
  /** @param {Json} command */
  function change(command) {
    const differing = shown.filter((name) => JSON.stringify(command[name]) !== JSON.stringify(sent[name]));
    onChange({ set: Object.fromEntries(differing.map((name) => [name, command[name] ?? null])) });
  }
  return (
    info &&
    html`<${Fields} schema=${{ ...info.schema, required: [] }} names=${shown} value=${now} onChange=${change} context=${formContext(seat, { type: info.type, ...sent })} />`
  );
}

/** Only dice that were typed in can be corrected. @param {FormProps} props */
export function Rolled({ seat, why, terms, onChange }) {
  /** @type {Thrown[]} */
  const typed = why.dice.filter((/** @type {Thrown} */ each) => each.source === "entered");
  const read = (/** @type {string} */ text) =>
    (text.match(/\d+/g) ?? []).map((face) => (face === "00" ? 100 : Number(face)));
  /** @param {string} purpose */
  function box(purpose) {
    const was =
      why.amended_command?.dice?.[purpose] ??
      typed.filter((each) => each.purpose === purpose).flatMap((each) => each.faces);
    const value = terms.set?.dice?.[purpose];
    /** @param {number[] | undefined} faces */
    function change(faces) {
      const dice = withKey(terms.set?.dice, purpose, faces);
      onChange(Object.keys(dice).length ? { set: { dice } } : {});
    }
    return html`<${TextBox} label="Dice for ${checkName(seat.game, purpose)}" value=${value} shown=${value?.join(" ") ?? ""} read=${read} attributes=${{ placeholder: was.join(" ") }} onChange=${change} />`;
  }
  return html`<div class="fields">${[...new Set(typed.map((each) => each.purpose))].map(box)}</div>`;
}

/** @param {FormProps} props */
export function Chosen({ seat, pieces, terms, onChange }) {
  const choices = labelled([...seat.game.choices, "decline"], (each) => choiceName(seat.game, each));
  return html`<div class="fields">${pieces
    .filter((id) => seat.canRule || controls(seat, id))
    .map(
      (id) =>
        html`<${Select} label="${pieceName(seat.view, id)} chooses" choices=${choices} value=${terms.choices?.[id]} onChange=${(/** @type {string} */ choice) => onChange({ choices: withKey(terms.choices, id, choice) })} />`,
    )}</div>`;
}

/** Any action that a piece could have taken just before the entry. @param {FormProps} props */
function AnotherAction(props) {
  const { seat, why, pieces, terms, onChange } = props;
  const [piece, setPiece] = useState(pieces[0]);
  const { result } = useResult(() => (piece ? seat.ask({ type: "actions", piece, before: why.seq }) : null), [piece]);
  /** @type {Action[]} */
  const actions = result?.actions.filter((/** @type {Action} */ each) => !each.refused) ?? [];
  const pick = (/** @type {string} */ label) => onChange({ action: actions.find((each) => each.label === label) });
  return html`<div class="fields">
    <${Select} label="Who" choices=${labelled(Object.keys(seat.view.pieces), (id) => pieceName(seat.view, id))} value=${piece} onChange=${(/** @type {string} */ id) => (setPiece(id), onChange({}))} />
    <${Select} label="Action" choices=${actions.map(({ label }) => ({ value: label, label }))} value=${terms.action?.label} onChange=${pick} />
  </div><${Inserted} ...${props} />`;
}

/** A seat whose commands become the one to insert, so that another screen's form can be used here. @param {FormProps} props @returns {Seat} */
const inserting = ({ seat, onChange }) => ({
  ...seat,
  send: async (command) => (onChange({ action: { label: "", command, needs: [] } }), true),
});

/** @param {FormProps} props */
function WrongSheet(props) {
  const { seat, why, pieces } = props;
  const [editing, setEditing] = useState(/** @type {Json} */ (null));
  const edit = async (/** @type {string} */ id) =>
    setEditing({ id, ...(await seat.ask({ type: "sheet", piece: id, seq: why.seq - 1 })) });
  return html`<div class="row">${pieces.filter((id) => pieceOf(seat.view, id)).map((id) => html`<button type="button" onClick=${() => edit(id)}>Correct ${pieceName(seat.view, id)}'s sheet</button>`)}</div>
    ${editing && html`<${EditPiece} seat=${inserting(props)} id=${editing.id} sheet=${editing.sheet} draftKey=${why.seq} onClose=${() => setEditing(null)} />`}`;
}

/** @param {FormProps} props */
function Rules(props) {
  const { seat, why, terms, onChange } = props;
  const [isWriting, setWriting] = useState(false);
  const set = (/** @type {string} */ id, /** @type {Json} */ value) =>
    onChange({
      fromNowOn: terms.fromNowOn,
      options: withKey(terms.options, id, value === why.options[id] ? undefined : value),
    });
  return html`<p><button type="button" onClick=${() => setWriting(true)}>Write a new house rule</button></p>
    <details><summary>Or change an option</summary>
      <${Checkbox} label="Only from now on, not from this entry" value=${terms.fromNowOn} onChange=${(/** @type {boolean} */ fromNowOn) => onChange({ options: terms.options, fromNowOn })} />
      <${OptionList} game=${seat.game} rules=${optionsOf(seat).filter(({ id }) => !id.startsWith("core."))} values=${{ ...why.options, ...terms.options }} onSet=${set} />
    </details>
    ${isWriting && html`<${RuleEditor} seat=${inserting(props)} start=${{}} onClose=${() => setWriting(false)} />`}`;
}
