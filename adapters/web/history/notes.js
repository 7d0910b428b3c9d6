// Writing a note, alone or on an entry.
import { Dialog, html, preventingDefault } from "../ui/common.js";
import { useDraft } from "../ui/draft.js";
import { Checkbox, TextBox } from "../ui/inputs.js";

/** @param {{seat: Seat, seq?: number, onSent?(): void}} props */
export function NoteForm({ seat, seq, onSent }) {
  const draft = useDraft(seat, `note:${seq}`, { text: "", isPrivate: false });
  const { text, isPrivate } = draft.value;
  const send = async () =>
    (await seat.send?.({ type: "note", text, seq, audience: isPrivate ? "gm" : "all" })) &&
    (draft.discard(), onSent?.());
  return html`<form class="stack" onSubmit=${preventingDefault(send)}>
    <${TextBox} long required label="Note" value=${text} onChange=${(/** @type {string} */ text = "") => draft.set({ text, isPrivate })} />
    <div class="row"><span class="grow">
      ${!seat.view.options["core.no-gm"] && html`<${Checkbox} label=${seat.name === "gm" ? "Only for me" : "Only for me and the GM"} value=${isPrivate} onChange=${(/** @type {boolean} */ isPrivate) => draft.set({ text, isPrivate })} />`}
    </span><button class="primary">Save the note</button></div>
  </form>`;
}

/** @param {{seat: Seat, onClose(): void}} props */
export const NoteDialog = ({ seat, onClose }) =>
  html`<${Dialog} title="Add a note" onClose=${onClose}><${NoteForm} seat=${seat} onSent=${onClose} /><//>`;
