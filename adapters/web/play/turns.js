// Shows whose turn it is, and the prompts, proposals and disputes that are waiting for an answer.
import { CommandDialog } from "../ui/command_form.js";
import { capitalised, choiceName, commandInWords, inWords, pieceName, spoken, titled } from "../client/names.js";
import { controls, html, pieceOf } from "../ui/common.js";

/** @param {{seat: Seat}} props */
export function TurnPanel({ seat: { game, view, name, canRule, send } }) {
  const { combat, facts } = view;
  const button = (/** @type {string} */ type, kind = "") =>
    html`<button class=${kind} onClick=${() => send?.({ type })}>${titled(type)}</button>`;
  const mine = name === "gm" || combat?.acting.some((id) => pieceOf(view, id)?.owner === name);
  const shown = Object.entries(facts).filter(([key]) => ["actions", "winner", "environment"].includes(key));
  return html`<div class="turn">
    <p aria-live="polite"><strong>${combat ? `Round ${combat.round}` : "No combat"}</strong>${combat?.phase && `, ${spoken(combat.phase)}`}
      ${combat && mine && name !== "gm" && html` <span class="tag ok">your turn</span>`}</p>
    ${shown.map(([key, value]) => html`<p class="quiet">${titled(key)}: ${inWords(game, value)}</p>`)}
    ${
      send &&
      html`<div class="row">
      ${combat && mine && button("end_turn", "primary")}${canRule && button(combat ? "end_combat" : "start_combat")}
    </div>`
    }
  </div>`;
}

/** @param {{seat: Seat, onEntry(seq: number): void, open(dialog: Json, props: Json): void}} props */
export function PendingBanners({ seat, onEntry, open }) {
  const { game, view, name, canRule, send } = seat;
  /** @param {Prompt} prompt */
  function question({ id, piece, question, choices, default: defaultChoice }) {
    const mine = controls(seat, piece);
    return html`<div key=${id} class="banner ${mine ? "ask" : ""}">
      <p><strong>${pieceName(view, piece)}:</strong> ${question}${!mine && html` <span class="quiet">Waiting for ${pieceOf(view, piece)?.owner ?? "the GM"}.</span>`}</p>
      ${mine && choices.map((choice) => html`<button class=${choice === defaultChoice && "primary"} onClick=${() => send?.({ type: "answer", prompt: id, choice })}>${capitalised(choiceName(game, choice))}</button>`)}
      ${mine && html`<button aria-label="Answer with modifiers or real dice" onClick=${() => open(CommandDialog, { start: { type: "answer", prompt: id, choice: defaultChoice } })}>…</button>`}
      ${name === "gm" && html`<button onClick=${() => send?.({ type: "cancel_prompt", prompt: id })}>Cancel it</button>`}
    </div>`;
  }

  /** @param {[string, {command: Command, agreed: string[]}]} fact */
  function proposal([key, { command, agreed }]) {
    const number = Number(key.split(":")[1]);
    const mine = canRule && !agreed.includes(name);
    return html`<div key=${key} class="banner ${mine ? "ask" : ""}">
      <p><strong>${agreed[0]} proposes:</strong> ${commandInWords(game, view, command)}</p>
      ${command.seq && html`<button onClick=${() => onEntry(command.seq)}>See entry ${command.seq}</button>`}
      ${mine && html`<button class="primary" onClick=${() => send?.({ type: "agree", proposal: number })}>Agree</button>`}
      ${mine && html`<button aria-label="Agree with real dice" onClick=${() => open(CommandDialog, { start: { type: "agree", proposal: number } })}>…</button>`}
      ${(canRule || agreed[0] === name) && html`<button onClick=${() => send?.({ type: "reject", proposal: number })}>${agreed[0] === name ? "Withdraw" : "Reject"}</button>`}
    </div>`;
  }

  return html`<div class="waiting" aria-live="polite">
    ${Object.values(view.prompts).map(question)}
    ${Object.entries(view.facts)
      .filter(([key]) => key.startsWith("proposal:"))
      .map(proposal)}
    ${view.disputes.map(
      ({ seq, seat: by, reason }) => html`<div class="banner warn">
      <p><strong>${by} disputes entry ${seq}</strong>${reason && `: ${reason}`}</p>
      <button onClick=${() => onEntry(seq)}>${canRule ? "Settle it" : "See it"}</button>
    </div>`,
    )}
  </div>`;
}
