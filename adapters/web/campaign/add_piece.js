// The dialog that adds pieces: from the roster, a copy, a blank sheet or a file. The sheet can be adjusted first.
import { ImportNotes, needsApproval, useDefining, useSheetCheck } from "./edit_piece.js";
import { groupsOf } from "./encounters.js";
import { catalogued } from "./items.js";
import { Sheet } from "./sheet.js";
import { fieldName, freeId, pieceName, spoken, titled } from "../client/names.js";
import { isObject } from "../client/patch.js";
import { commandInfo, formContext } from "../ui/command_form.js";
import { Dialog, FileButton, attempt, html, inputValue, preventingDefault, useResult } from "../ui/common.js";
import { useDraft } from "../ui/draft.js";
import { Fields } from "../ui/fields.js";
import { Select, TextBox } from "../ui/inputs.js";
import { useState } from "../vendor/hooks.js";

/** @typedef {{key: string, label: string, name: string, query: Json, isOpen?: boolean}} Source  `query` gets its sheet */

/** What a new piece can start from, by heading. @param {Seat} seat @param {{name: string, sheet: Json}[]} imported @returns {Record<string, Source[]>} */
function sourcesFor(seat, imported) {
  const { game, view } = seat;
  const copies = Object.keys(view.pieces).filter((id) => view.pieces[id].sheet);
  const roster = [...new Set([...game.forms.characters, ...(seat.canRule ? catalogued(seat, "roster") : [])])];
  return {
    "The file": imported.map(({ name, sheet }, index) => ({
      key: `file:${index}`,
      label: name,
      name,
      query: { sheet },
      isOpen: true,
    })),
    "The roster": roster.map((like) => ({
      key: `like:${like}`,
      label: titled(like),
      name: titled(like),
      query: { sheet: { like } },
    })),
    "A blank sheet": Object.keys(game.sheets).map((kind) => ({
      key: `kind:${kind}`,
      label: `New ${spoken(kind)}`,
      name: titled(kind),
      query: { sheet: { kind } },
      isOpen: true,
    })),
    "A copy": copies.map((piece) => ({
      key: `copy:${piece}`,
      label: `Copy of ${pieceName(view, piece)}`,
      name: pieceName(view, piece),
      query: { piece },
    })),
  };
}

/** The command for the GM's form. @param {View} view @param {Json} fields @param {string} given */
function addCommand(view, { group, ...fields }, given) {
  const taken = [...Object.keys(view.pieces), ...(fields.count ? [] : Object.keys(groupsOf(view)))];
  // Hidden pieces are numbered separately, because a gap in the visible pieces' numbers would give them away.
  const id = freeId(fields.hidden ? `${given} reserve` : given, taken);
  const isNameUsed = Object.values(view.pieces).some((each) => !each.hidden && each.name.startsWith(given));
  const name = fields.hidden && fields.count && (isNameUsed || !group) ? `${given} reserve` : given;
  return {
    type: "add_piece",
    id,
    ...fields,
    name,
    spread: fields.spread ?? Boolean(fields.count),
    groups: group && [group],
  };
}

/** With `group`, the pieces join that encounter. @param {{seat: Seat, group?: string, onClose(): void}} props */
export function AddPiece({ seat, group, onClose }) {
  const { game, view, canRule } = seat;
  const preset = group ? { group, hidden: seat.name === "gm", spread: true } : {};
  const draft = useDraft(
    seat,
    `add:${group}`,
    /** @type {Json} */ ({ fields: preset, asked: {}, file: { pieces: [], notes: [], data: {} } }),
  );
  const { fields, asked, file, from, edited } = draft.value;
  const update = (/** @type {Json} */ change) => draft.set({ ...draft.value, ...change });
  const sources = sourcesFor(seat, file.pieces);
  const all = Object.values(sources).flat();
  const source = all.find((each) => each.key === from) ?? all[0];
  const start = useResult(() => seat.ask({ type: "sheet", ...source.query }), [JSON.stringify(source.query)]);
  // A blank sheet with a required field is refused until that is filled in.
  const sheet = edited ?? (start.stale ? null : (start.result?.sheet ?? source.query.sheet));
  const { info, refusal } = useSheetCheck(seat, edited && { sheet: edited });
  const [refused, setRefused] = useState(null);
  const { editor, onDefine } = useDefining(seat);
  const [isAdjusting, setAdjusting] = useState(false);
  const isGms = seat.name === "gm" && (fields.owner ?? "gm") === "gm";
  const questions = Object.keys(game.forms.ask_the_gm).filter((name) => isGms && sheet && name in sheet);
  const usual = Object.values(game.sheets)[0].properties ?? {};
  const answerTo = (/** @type {string} */ name) =>
    asked[name] ?? (sheet[name] === usual[name]?.default ? undefined : sheet[name]);
  const [isMissing, setMissing] = useState(false);

  async function add() {
    if (questions.some((name) => !answerTo(name))) return setMissing(true);
    const name = fields.name ?? source.name;
    const command = canRule ? addCommand(view, fields, name) : { type: "save_sheet", name };
    if (seat.name === "gm" && Object.keys(file.data).length) await seat.send?.({ type: "load", data: file.data });
    const whole = { ...sheet, ...Object.fromEntries(questions.map((name) => [name, answerTo(name)])) };
    if (await seat.send?.({ ...command, sheet: whole }, undefined, setRefused)) (draft.discard(), onClose());
  }

  /** @param {File} given */
  async function read(given) {
    const ask = /** @type {NonNullable<Seat["askAbout"]>} */ (seat.askAbout);
    try {
      update({ file: await ask(given, { type: "convert" }), from: "file:0", edited: undefined });
    } catch (refusal) {
      if (!(canRule && /\.(ya?ml|json)$/i.test(given.name))) throw refusal;
      const parsed = await ask(given, { type: "parse", name: given.name });
      if (!isObject(parsed) || "name" in parsed) throw refusal;
      if (await seat.send?.({ ...parsed, type: "load" })) onClose();
    }
  }

  const dropped = (/** @type {DragEvent} */ event) =>
    event.defaultPrevented || (event.dataTransfer?.files[0] && attempt(read(event.dataTransfer.files[0])));
  const names = canRule ? ["name", "count", "owner", "at", ...(seat.name === "gm" ? ["hidden"] : [])] : ["name"];
  const isOpen = isAdjusting || source.isOpen || Boolean(edited) || !canRule;
  return html`<${Dialog} title=${canRule ? "Add pieces" : "New character"} wide=${isOpen} onClose=${onClose}>
    <form class="stack" novalidate onSubmit=${preventingDefault(add)} onDrop=${dropped}>
      ${draft.banner}
      <div class="row bottom">
        <label class="field grow">Start from<select value=${source.key} onChange=${(/** @type {Event} */ event) => update({ from: inputValue(event), edited: undefined, asked: {} })}>
          ${Object.entries(sources).map(([heading, list]) => list.length > 0 && html`<optgroup label=${heading}>${list.map(({ key, label }) => html`<option value=${key}>${label}</option>`)}</optgroup>`)}
        </select></label>
        <${FileButton} label="Or open a file" onFile=${(/** @type {File} */ file) => attempt(read(file))} />
      </div>
      <${Fields} schema=${{ ...commandInfo(game, "add_piece").schema, required: [] }} names=${names} value=${fields} onChange=${(/** @type {Json} */ fields) => update({ fields })} context=${formContext(seat, { type: "add_piece" }, { error: refused })} />
      <div class="fields asks">
        ${seat.name === "gm" && html`<${TextBox} label="Encounter" value=${fields.group} suggestions=${Object.keys(groupsOf(view)).map((value) => ({ value, label: titled(value) }))} onChange=${(/** @type {string} */ group) => update({ fields: { ...fields, group } })} />`}
        ${questions.map(
          (
            name,
          ) => html`<${Select} label="Its ${fieldName(game, name).toLowerCase()}" choices=${game.forms.ask_the_gm[name]} value=${answerTo(name)} blank="Choose one"
          problem=${isMissing && !answerTo(name) && "The rules treat these differently, so choose one."} onChange=${(/** @type {string} */ value) => update({ asked: { ...asked, [name]: value } })} />`,
        )}
      </div>
      <${ImportNotes} notes=${source.key.startsWith("file:") ? file.notes : []} />
      ${isOpen ? sheet && html`<${Sheet} seat=${seat} sheet=${sheet} info=${info ?? start.result} error=${refusal ?? refused} onDefine=${onDefine} onChange=${(/** @type {Json} */ edited) => update({ edited })} />` : html`<p><button type="button" onClick=${() => setAdjusting(true)}>Adjust its sheet</button></p>`}
      <div class="last row"><span class="grow"></span><button class="primary" disabled=${!sheet}>${needsApproval(seat) && !canRule ? "Propose it" : "Add"}</button></div>
    </form>
  <//>${editor}`;
}
