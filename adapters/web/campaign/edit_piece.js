// The dialog that edits a piece's sheet. A player's changes may become a proposal.
import { RuleEditor } from "./rule_editor.js";
import { Sheet } from "./sheet.js";
import { pieceName } from "../client/names.js";
import { isObject, mergePatch } from "../client/patch.js";
import { commandInfo, formContext } from "../ui/command_form.js";
import { Dialog, FileButton, attempt, html, pieceOf, preventingDefault, useResult } from "../ui/common.js";
import { useDraft } from "../ui/draft.js";
import { Fields } from "../ui/fields.js";
import { useState } from "../vendor/hooks.js";

/** Whether the seat's changes to a sheet wait for the GM or the other players. @param {Seat} seat */
export const needsApproval = ({ name, view }) => name !== "gm" && !view.options["core.own-sheets"];

/** The server's check of a sheet as it is being typed. @param {Seat} seat @param {Json} query */
export function useSheetCheck(seat, query) {
  const { result, refusal, stale } = useResult(
    () => query && seat.ask({ type: "sheet", ...query }),
    [JSON.stringify(query), seat.view.rules],
    250,
  );
  const [last, setLast] = useState(/** @type {SheetInfo | undefined} */ (undefined));
  if (result && result !== last) setLast(result);
  return { info: result ?? last, refusal: stale ? undefined : refusal };
}

/** Lets the GM define an ability in a dialog on top of the sheet. @param {Seat} seat */
export function useDefining(seat) {
  const [title, setTitle] = useState("");
  const editor =
    title &&
    html`<${RuleEditor} seat=${seat} start=${{ title: title.replace(/\s*\(.*\)$/, ""), ability: {} }} onClose=${() => setTitle("")} />`;
  return { editor, onDefine: seat.send && seat.canRule ? setTitle : undefined };
}

/** The notes of an import. @param {{notes: string[]}} props */
export const ImportNotes = ({ notes }) =>
  notes.length > 0 &&
  html`<details class="card"><summary>What the import left out or guessed (${notes.length})</summary><ul>${notes.map((note) => html`<li>${note}</li>`)}</ul></details>`;

/** `sheet` is the piece's sheet, written out in full. @param {{seat: Seat, id: string, sheet: Json, draftKey?: number, onClose(): void}} props */
export function EditPiece({ seat, id, sheet, draftKey, onClose }) {
  const { game, view } = seat;
  const piece = pieceOf(view, id);
  const opening = {
    name: pieceName(view, id),
    owner: piece?.owner ?? "gm",
    open: piece?.open,
    at: piece?.at?.map((each) => each / game.scale),
    sheet,
  };
  const draft = useDraft(seat, `edit:${id}:${draftKey}`, { start: opening, now: opening, notes: [], data: {} });
  const { start, now, notes, data } = draft.value;
  const setNow = (/** @type {Json} */ now) => draft.set({ ...draft.value, now });
  const [refused, setRefused] = useState(null);
  const { sheet: changed = {}, ...face } = mergePatch(start, now);
  // The form writes out what the sheet may store as one number, so such a field is sent whole.
  for (const name of Object.keys(changed)) if (!isObject(piece?.sheet?.[name])) changed[name] = now.sheet[name] ?? null;
  const { info, refusal } = useSheetCheck(seat, { piece: id, sheet: changed });
  const { editor, onDefine } = useDefining(seat);
  const isGm = seat.name === "gm";
  const isProposal = needsApproval(seat) && String([...Object.keys(face), ...Object.keys(changed)]) !== "notes";

  async function save() {
    const command = isGm ? { type: "edit_piece", id, follow_tracks: true } : { type: "save_sheet", piece: id };
    const isSame = !Object.keys({ ...face, ...changed }).length;
    if (isGm && Object.keys(data).length) await seat.send?.({ type: "load", data });
    if (isSame || (await seat.send?.({ ...command, ...face, sheet: changed }, undefined, setRefused)))
      (draft.discard(), onClose());
  }

  /** @param {File} file */
  async function update(file) {
    const { command, notes, data } = await seat.askAbout?.(file, { type: "convert", piece: id });
    const updated = await seat.ask({ type: "sheet", piece: id, sheet: command.sheet });
    draft.set({ start, now: { ...now, sheet: updated.sheet }, notes, data });
  }

  return html`<${Dialog} title="Edit ${pieceName(view, id)}" wide onClose=${onClose}>
    <form class="stack" novalidate onSubmit=${preventingDefault(save)}>
      ${draft.banner}
      <${Fields} schema=${commandInfo(game, "edit_piece").schema} names=${isGm ? ["name", "owner", "at", "open"] : ["name"]} value=${now} onChange=${setNow} context=${formContext(seat, { type: "edit_piece" }, { error: refused })} />
      <${ImportNotes} notes=${notes} />
      <${Sheet} seat=${seat} sheet=${now.sheet} info=${info} error=${refusal} onDefine=${onDefine} onChange=${(/** @type {Json} */ sheet) => setNow({ ...now, sheet })} />
      <div class="last row">
        <span class="grow quiet small changes" aria-live="polite">${info?.changes.join(" · ")}</span>
        <${FileButton} label="Update from a file" onFile=${(/** @type {File} */ file) => attempt(update(file))} />
        <button class="primary">${isProposal ? "Propose the changes" : "Save"}</button>
      </div>
    </form>
  <//>${editor}`;
}
