// What a ruling or an undo would change, and the dialog that shows that before one is made.
import { capitalised } from "../client/names.js";
import { RealDice } from "../ui/command_form.js";
import { Dialog, Pending, html, useResult } from "../ui/common.js";
import { Checkbox } from "../ui/inputs.js";
import { useState } from "../vendor/hooks.js";

const MOST_ROWS = 50;

/** The what-if for a `ruling` or an `undo` command. It is not asked for one that changes nothing. @param {Seat} seat @param {Command} command */
export function useWhatIf(seat, { type, seq, verdict = "void", set, options, choices, command, keep_turns }) {
  const query = {
    type: "whatif",
    seq,
    void: verdict === "void",
    set,
    options,
    choices,
    insert: command,
    keep_turns: keep_turns ?? verdict !== "void",
  };
  const isAsked = seat.canRule && ["ruling", "undo"].includes(type) && verdict !== "uphold";
  const whatIf = useResult(() => (isAsked ? seat.ask(query) : null), [JSON.stringify(query), isAsked, seat.view], 150);
  return { ...whatIf, isAsked };
}

/** @param {{value: boolean, onChange(value: boolean): void}} props */
export const KeepTurns = (props) =>
  html`<${Checkbox} label="Keep later actions in the turns they were taken in" ...${props} />`;

/** @param {{seat: Seat, whatIf: ReturnType<typeof useWhatIf>, onDice?(dice: Dice): void}} props */
export function Consequences({ seat, whatIf: { result, error, stale, isAsked }, onDice }) {
  if (!isAsked) return null;
  return html`<div class="stack ${stale ? "stale" : ""}" aria-live="polite" aria-busy=${stale}>
    ${result ? html`<${SideBySide} ...${result} />` : html`<${Pending} error=${error} />`}
    ${onDice && result?.needs_dice.length > 0 && html`<${RealDice} seat=${seat} first=${result.needs_dice} onChange=${onDice} />`}
  </div>`;
}

/** @param {{changes: Json[], corrections: string[], limits: string[]}} props */
function SideBySide({ changes, corrections, limits }) {
  /** @param {string[]} lines @param {string[]} others @param {string} tag */
  const side = (lines, others, tag) =>
    lines.map((line) =>
      others.includes(line) ? html`<p class="quiet">${line}</p>` : html`<p><${tag}>${line}<//></p>`,
    );
  const fallen = changes.filter((each) => each.illegal).map((each) => each.seq);
  const row = (/** @type {Json} */ { seq, before, after, illegal, unrolled, defaults, inserted }) => html`<tr>
    <th scope="row">${inserted ? "New" : seq}</th><td>${side(before, after, "del")}</td>
    <td>${side(after, before, "ins")}${[illegal && `It would stop counting: ${illegal}`, ...defaults, ...unrolled].filter(Boolean).map((line) => html`<p class="refused">${capitalised(line)}</p>`)}</td>
  </tr>`;
  return html`
    ${fallen.length > 0 && html`<p class="banner bad">${fallen.length > 1 ? "Entries" : "Entry"} ${fallen.join(", ")} would stop counting.</p>`}
    ${limits.map((line) => html`<p class="banner warn">${capitalised(line)}.</p>`)}
    ${corrections.length > 0 && html`<div class="card lines"><strong>Changes to the current table</strong>${corrections.map((line) => html`<p>${line}</p>`)}</div>`}
    ${
      changes.length
        ? html`<table class="sides lines">
      <thead><tr><th scope="col">#</th><th scope="col">What happened</th><th scope="col">What would happen</th></tr></thead>
      <tbody>${changes.slice(0, MOST_ROWS).map(row)}</tbody></table>`
        : html`<p>No entry would change.</p>`
    }
    ${changes.length > MOST_ROWS && html`<p>And ${changes.length - MOST_ROWS} more entries.</p>`}
  `;
}

/**
 * Asks before an entry is undone. With a `proposal`, it asks before agreeing to that undo or ruling instead.
 * @param {{seat: Seat, seq: number, reason?: string, proposal?: TableStatus["proposals"][0], onClose(): void}} props
 */
export function UndoDialog({ seat, seq, reason = "", proposal, onClose }) {
  const [keepTurns, setKeepTurns] = useState(true);
  const [dice, setDice] = useState({});
  const command = proposal?.command ?? { type: "undo", seq, reason, keep_turns: keepTurns };
  const whatIf = useWhatIf(seat, command);
  const { result: why } = useResult(() => seat.ask({ type: "why", seq }), []);
  const send = async () =>
    (await seat.send?.(proposal ? { type: "agree", proposal: proposal.number } : command, dice)) && onClose();
  return html`<${Dialog} title=${proposal ? `Agree to change entry ${seq}?` : `Undo entry ${seq}?`} wide=${seat.canRule} onClose=${onClose}>
    ${why ? !whatIf.result && html`<div class="lines">${why.story.map((/** @type {string} */ line) => html`<p>${line}</p>`)}</div>` : !whatIf.isAsked && html`<${Pending} />`}
    <${Consequences} seat=${seat} whatIf=${whatIf} onDice=${setDice} />
    <div class="last row">
      <span class="grow">${seat.canRule && !proposal && html`<${KeepTurns} value=${keepTurns} onChange=${setKeepTurns} />`}</span>
      <button class="primary" disabled=${whatIf.isAsked && whatIf.stale} onClick=${send}>${proposal ? "Agree to it" : seat.name === "gm" ? "Undo it" : "Ask to undo it"}</button>
    </div>
  <//>`;
}
