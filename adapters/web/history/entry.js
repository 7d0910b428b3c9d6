// The dialog for one entry: how it stands, its breakdown and its notes, with the ways to dispute or undo it.
import { UndoDialog } from "./consequences.js";
import { NoteForm } from "./notes.js";
import { Ruling } from "./ruling.js";
import { choiceName, ruleTitle, seatName } from "../client/names.js";
import { Check, Hit } from "../ui/breakdown.js";
import { Copyable, Dialog, Pending, html, linkTo, useResult } from "../ui/common.js";
import { useState } from "../vendor/hooks.js";

/** An answer such as a dodge is part of an earlier action. This explains each part of it, from its start. @param {Ask} ask @param {number} seq */
async function explain(ask, seq) {
  const parts = [await ask({ type: "why", seq })];
  while (parts[0].action < parts[0].seq) parts.unshift(await ask({ type: "why", seq: parts[0].action }));
  return parts;
}

const lines = (/** @type {string[]} */ texts, kind = "") => texts.map((text) => html`<p class=${kind}>${text}</p>`);

/** @param {{why: Json}} props */
const Played = ({ why }) => html`
  <div class="lines">${lines(why.story)}</div>
  ${why.checks.map((/** @type {Json} */ check) => html`<${Check} check=${check} />`)}
  ${why.hits.map((/** @type {Json} */ hit) => html`<${Hit} hit=${hit} />`)}
  ${lines(
    why.limits.map((/** @type {string} */ line) => `${line}.`),
    "quiet small",
  )}`;

/** @param {{seat: Seat, seq: number, linked?: boolean, latest?: string, open: Open, onClose(): void}} props */
export function EntryDialog({ seat, seq, linked = true, latest, open, onClose }) {
  const { view, game, name, canRule, send } = seat;
  const { result: parts, error } = useResult(() => explain(seat.ask, seq), [view.disputes, latest]);
  const [isRuling, setRuling] = useState(
    () => canRule && Boolean(send) && view.disputes.some((each) => each.seq === seq),
  );
  if (!parts) return html`<${Dialog} title="Entry ${seq}" onClose=${onClose}><${Pending} error=${error} /><//>`;
  const [first, why] = [parts[0], parts.at(-1)];
  const isRetold = parts.some((/** @type {Json} */ each) => each.now.length);
  /** @type {Rule[]} */
  const rules = [
    ...new Map(
      parts.flatMap((/** @type {Json} */ each) => each.rules).map((/** @type {Rule} */ rule) => [rule.id, rule]),
    ).values(),
  ];

  return html`<${Dialog} title="Entry ${seq}" wide=${isRuling && canRule} onClose=${onClose}>
    ${lines(
      why.since.map((/** @type {string} */ line) => `Since then, ${line}.`),
      "banner",
    )}
    ${isRetold && html`<div class="card lines"><strong>As it stands now</strong>${lines(parts.flatMap((/** @type {Json} */ each) => (each.now.length ? each.now : each.story)))}</div>`}
    <details open=${!isRuling && !isRetold}><summary>${isRetold ? "As it was played" : "What happened"}</summary>
      ${parts.map((/** @type {Json} */ each) => html`<${Played} why=${each} />`)}
    </details>
    <details><summary>Rules and options used</summary>
      <dl>${rules.map((rule) => html`<dt>${rule.title} <span class="quiet small">${rule.origin}</span></dt><dd>${rule.text}${rule.corrected?.map((text) => html`<p class="quiet">Corrected since: ${text}</p>`)}</dd>`)}</dl>
      <p class="quiet">${why.changed_options.map((/** @type {string} */ id) => `${ruleTitle(game, view, id)}: ${choiceName(game, why.options[id])}. `)}Other options were at their defaults.</p>
    </details>
    ${why.notes.length > 0 && html`<div class="card notes">${why.notes.map((/** @type {Json} */ note) => html`<p><strong>${seatName(view, note.seat)}:</strong> ${note.text}</p>`)}</div>`}
    ${
      isRuling
        ? html`<${Ruling} seat=${seat} why=${first} shown=${seq} onClose=${onClose} />`
        : html`<div class="row">
        ${send && name !== "gm" && html`<button onClick=${() => setRuling(true)}>Dispute…</button>`}
        ${canRule && html`<button onClick=${() => setRuling(true)}>What if…</button>`}
        ${send && why.is_action && html`<button onClick=${() => open(UndoDialog, { seq })}>Undo…</button>`}
      </div>
      ${send && html`<details><summary>Add a note</summary><${NoteForm} seat=${seat} seq=${seq} /></details>`}
      ${linked && html`<${Copyable} label="Link to this entry" text=${new URL(linkTo({ table: view.table, entry: String(seq) }), location.href).href} />`}`
    }
  <//>`;
}
