// The dialog for one entry: its breakdown, and buttons to dispute it, undo it or try a what-if.
import { Check, Hit } from "../ui/breakdown.js";
import { Ruling } from "./ruling.js";
import { choiceName, ruleTitle } from "../client/names.js";
import { Copyable, Dialog, html, linkTo, preventingDefault, inputValue, useResult } from "../ui/common.js";
import { useState } from "../vendor/hooks.js";

/** @param {{seat: Seat, seq: number, linked?: boolean, onClose(): void}} props */
export function EntryDialog({ seat, seq, linked = true, onClose }) {
  const { view, game, name, canRule, send } = seat;
  const { result: why, error } = useResult(() => seat.ask({ type: "why", seq }), [view.disputes]);
  const [reason, setReason] = useState("");
  const [whatIfOpen, setWhatIfOpen] = useState(
    () => canRule && Boolean(send) && view.disputes.some((each) => each.seq === seq),
  );
  const sendAndClose = async (/** @type {Command} */ command) => (await send?.(command)) && onClose();
  const lines = (/** @type {string[]} */ texts, kind = "") => texts.map((text) => html`<p class=${kind}>${text}</p>`);

  return html`<${Dialog} title="Entry ${seq}" wide=${whatIfOpen} onClose=${onClose}>
    ${error && html`<p class="refused">${error}</p>`}
    ${
      why &&
      html`
      ${lines(
        why.since.map((/** @type {string} */ line) => `Since then, ${line}.`),
        "banner",
      )}
      <details open=${!whatIfOpen}><summary>What happened</summary>
        <div class="lines">${lines(why.story)}</div>
        ${why.checks.map((/** @type {Json} */ check) => html`<${Check} check=${check} />`)}
        ${why.hits.map((/** @type {Json} */ hit) => html`<${Hit} hit=${hit} />`)}
        ${lines(
          why.limits.map((/** @type {string} */ line) => `${line}.`),
          "quiet small",
        )}
      </details>
      <details><summary>Rules and options used</summary>
        <dl>${why.rules.map((/** @type {Rule} */ rule) => html`<dt>${rule.title} <span class="quiet small">${rule.origin}</span></dt><dd>${rule.text}${rule.corrected?.map((text) => html`<p class="quiet">Corrected since: ${text}</p>`)}</dd>`)}</dl>
        <p class="quiet">${why.changed_options.map((/** @type {string} */ id) => `${ruleTitle(game, view, id)}: ${choiceName(game, why.options[id])}. `)}Other options were at their defaults.</p>
      </details>
      ${
        whatIfOpen
          ? html`<${Ruling} seat=${seat} why=${why} onClose=${onClose} />`
          : html`
        ${
          send &&
          html`<form class="row tight" onSubmit=${preventingDefault(() => sendAndClose({ type: "dispute", seq, reason }))}>
          <input aria-label="What is wrong with it?" placeholder="What is wrong with it?" value=${reason} onInput=${(/** @type {Event} */ event) => setReason(inputValue(event))} />
          <button>Dispute</button>
        </form>`
        }
        <div class="row">
          ${send && html`<button onClick=${() => sendAndClose({ type: "undo", seq, reason })}>${name === "gm" ? "Undo it" : "Ask to undo it"}</button>`}
          ${canRule && html`<button onClick=${() => setWhatIfOpen(true)}>What if…</button>`}
        </div>
        ${linked && html`<${Copyable} label="Link to this entry" text=${new URL(linkTo({ table: view.table, entry: String(seq) }), location.href).href} />`}`
      }
    `
    }
  <//>`;
}
