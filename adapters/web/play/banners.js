// What is waiting for someone: questions, chances such as a free attack, proposals and disputes.
import { UndoDialog } from "../history/consequences.js";
import { ActionDialog } from "../ui/command_form.js";
import { capitalised, choiceName, commandInWords, pieceName, seatName } from "../client/names.js";
import { IconButton, controls, html, pieceOf, useResult } from "../ui/common.js";
import { useState } from "../vendor/hooks.js";

/** @typedef {import("./action_button.js").Perform} Perform */

/** The chance that a command's first roll succeeds. @param {{seat: Seat, command: Command}} props */
function Odds({ seat, command }) {
  const { result } = useResult(() => seat.ask({ type: "preview", command }), [JSON.stringify(command)]);
  const [odds] = result?.checks[0]?.odds ?? [];
  return odds && html`<span class="odds" title=${odds.of}>${odds.percent}</span>`;
}

/** @param {{seat: Seat, prompt: Prompt, open: Open}} props */
function Question({ seat, prompt: { id, piece, question, choices, default: usual }, open }) {
  const { game, view, name, send } = seat;
  const [isMine, owner] = [controls(seat, piece), pieceOf(view, piece)?.owner ?? "gm"];
  const answer = (/** @type {string} */ choice) => ({ type: "answer", prompt: id, choice });
  const labelled = choices.map((value) => ({ value, label: capitalised(choiceName(game, value)) }));
  const action = { label: question, command: answer(usual), needs: ["choice"], choices: { choice: labelled } };
  return html`<div class="banner ${isMine ? "ask" : ""}">
    <p><strong>${pieceName(view, piece)}:</strong> ${question}${owner !== name && html` <span class="quiet">Waiting for ${seatName(view, owner)}.</span>`}</p>
    ${isMine && labelled.map(({ value, label }) => html`<button class=${value === usual && "primary"} onClick=${() => send?.(answer(value))}>${label} <${Odds} seat=${seat} command=${answer(value)} /></button>`)}
    ${isMine && html`<${IconButton} icon="options" label="Answer with modifiers or real dice" onClick=${() => open(ActionDialog, { action })} />`}
    ${name === "gm" && html`<button class="plain" onClick=${() => send?.({ type: "cancel_prompt", prompt: id })}>Cancel it</button>`}
  </div>`;
}

/** @param {{seat: Seat, actions: Action[], perform: Perform}} props */
function Chances({ seat, actions, perform }) {
  const [dismissed, setDismissed] = useState({ view: seat.view, texts: /** @type {string[]} */ ([]) });
  const hidden = dismissed.view === seat.view ? dismissed.texts : [];
  const texts = [...new Set(actions.flatMap((each) => each.banner ?? []))].filter((text) => !hidden.includes(text));
  const button = (/** @type {Action} */ action) =>
    html`<button onClick=${() => perform(action)}>${action.label} ${!action.needs.length && html`<${Odds} seat=${seat} command=${action.command} />`}</button>`;
  return texts.map(
    (text) => html`<div key=${text} class="banner chance"><p>${text}</p>
    ${actions.filter((each) => each.banner === text).map(button)}
    <${IconButton} icon="close" label="Not now" onClick=${() => setDismissed({ view: seat.view, texts: [...hidden, text] })} />
  </div>`,
  );
}

/** @param {{seat: Seat, proposal: TableStatus["proposals"][0], onEntry(seq: number): void, open: Open}} props */
function Proposal({ seat: { game, view, name, canRule, send }, proposal, onEntry, open }) {
  const { number, command, agreed, changes } = proposal;
  const isRuling = ["undo", "ruling"].includes(command.type);
  const isMine = canRule && !agreed.includes(name);
  const whose = command.id ? `changes to ${pieceName(view, command.id)}` : `a new character, ${command.name}`;
  const sheet = html`${whose}<span class="changes small">${changes?.map((line) => html`<span>${line}</span>`)}</span>`;
  const agree = { type: "agree", proposal: number };
  return html`<div class="banner ${isMine ? "ask" : ""}">
    <p><strong>${seatName(view, agreed[0])} proposes:</strong> ${changes ? sheet : commandInWords(game, view, command)}</p>
    ${command.seq && html`<button onClick=${() => onEntry(command.seq)}>See entry ${command.seq}</button>`}
    ${
      isMine &&
      html`<button class="primary" onClick=${() => (isRuling ? open(UndoDialog, { seq: command.seq, proposal }) : send?.(agree))}>Agree</button>
      ${!isRuling && !changes && html`<${IconButton} icon="dice" label="Agree with real dice" onClick=${() => open(ActionDialog, { action: { label: "Agree", command: agree, needs: [] } })} />`}`
    }
    ${(canRule || agreed[0] === name) && html`<button onClick=${() => send?.({ type: "reject", proposal: number })}>${agreed[0] === name ? "Withdraw" : "Reject"}</button>`}
  </div>`;
}

/** @param {{seat: Seat, actions: Action[], perform: Perform, onEntry(seq: number): void, open: Open}} props */
export function Banners({ seat, actions, perform, onEntry, open }) {
  const { view, status, canRule } = seat;
  return html`<div class="waiting" aria-live="polite">
    ${Object.values(view.prompts).map((prompt) => html`<${Question} key=${prompt.id} seat=${seat} prompt=${prompt} open=${open} />`)}
    <${Chances} seat=${seat} actions=${actions} perform=${perform} />
    ${status.proposals.map((proposal) => html`<${Proposal} key=${proposal.number} seat=${seat} proposal=${proposal} onEntry=${onEntry} open=${open} />`)}
    ${view.disputes.map(
      ({ seq, seat: by, reason }) => html`<div class="banner warn">
      <p><strong>${seatName(view, by)} disputes entry ${seq}</strong>${reason && `: ${reason}`}</p>
      <button onClick=${() => onEntry(seq)}>${canRule ? "Settle it" : "See it"}</button>
    </div>`,
    )}
  </div>`;
}
