// Shows prompts and proposals as dialogs, and closes them once anyone has answered.
import { escaped } from "./markup.js";
import { capitalised, choiceName, commandInWords, pieceName } from "../web/client/names.js";

/** @typedef {{text: string, answers: Record<string, Command>, defaultChoice?: string}} Question */

/** The dialogs that are waiting for this user's answer. */
export class Questions {
  /** @type {Map<string, foundry.applications.api.DialogV2>} */
  #shown = new Map();
  #link;

  /** @param {import("./link.js").Link} link */
  constructor(link) {
    this.#link = link;
  }

  /** Open and close dialogs to match the table. With `again`, reopen those that the user closed without answering. */
  refresh(again = false) {
    const open = this.#open();
    for (const [key, dialog] of this.#shown) {
      if (open.has(key) && (dialog.rendered || !again)) continue;
      this.#shown.delete(key);
      void dialog.close();
    }
    for (const [key, { text, answers, defaultChoice }] of open) {
      if (this.#shown.has(key)) continue;
      const buttons = Object.entries(answers).map(([choice, command], index) => ({
        action: `choice${index}`,
        label: capitalised(choiceName(this.#link.game, choice)),
        default: choice === defaultChoice,
        callback: () => void this.#link.send(command),
      }));
      const dialog = new foundry.applications.api.DialogV2({
        window: { title: "Rollwright" },
        content: `<p>${escaped(text)}</p>`,
        buttons,
      });
      this.#shown.set(key, dialog);
      void dialog.render({ force: true });
    }
  }

  /** The questions for this seat. The GM also answers for players who are offline. */
  #open() {
    const [link, { seat }] = [this.#link, this.#link.connection];
    const present = link.writers.map((user) => link.seatOf(user));
    /** @type {Map<string, Question>} */
    const open = new Map();
    for (const { id, piece, question, choices, default: defaultChoice } of Object.values(link.view.prompts)) {
      const { owner } = link.view.pieces[piece];
      const answers = Object.fromEntries(choices.map((choice) => [choice, { type: "answer", prompt: id, choice }]));
      if (owner === seat || (link.isGm && !present.includes(owner ?? "")))
        open.set(id, { text: `${pieceName(link.view, piece)}: ${question}`, answers, defaultChoice });
    }
    for (const [key, fact] of Object.entries(link.view.facts)) {
      if (!key.startsWith("proposal:") || !link.canRule || fact.agreed.includes(seat)) continue;
      const proposal = Number(key.split(":")[1]);
      const text = `${fact.agreed[0]} proposes: ${commandInWords(link.game, link.view, fact.command)}`;
      open.set(key, { text, answers: { agree: { type: "agree", proposal }, reject: { type: "reject", proposal } } });
    }
    return open;
  }
}
