// The buttons above the live log: the record, a note, and an undo that names its entry.
import { UndoDialog } from "./consequences.js";
import { NoteDialog } from "./notes.js";
import { RecordDialog } from "./record.js";
import { IconButton, REACTION_MS, html } from "../ui/common.js";
import { Icon } from "../ui/icon.js";
import { useEffect, useState } from "../vendor/hooks.js";

/** @param {{cache: import("../client/entry_cache.js").EntryCache, open: Open, onEntry(seq: number): void}} props */
export function LogHeader({ cache, open, onEntry }) {
  const newest = cache.entries.findLast(
    (each) => each.is_action && each.card.kind !== "ruling" && cache.marks.get(each.seq)?.mark !== "void",
  );
  // A press that comes just after a new entry was meant for the one before it.
  const [named, setNamed] = useState(newest);
  useEffect(() => void setTimeout(() => setNamed(newest), REACTION_MS), [newest]);
  return html`<div class="row tight"><h2 class="caps grow">Log</h2>
    ${named && html`<button class="plain small" title=${cache.headlineOf(named)} onClick=${() => open(UndoDialog, { seq: named.seq })}><${Icon} name="undo" />Undo ${named.seq}</button>`}
    <${IconButton} icon="note" label="Add a note" onClick=${() => open(NoteDialog)} />
    <${IconButton} icon="search" label="Search, rulings and statistics" onClick=${() => open(RecordDialog, { onEntry })} />
  </div>`;
}
