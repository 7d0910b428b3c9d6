// Prompts and proposals as dialogs, which close by themselves once anyone has answered.
import { escaped, spoken } from "./markup.js";

/** @typedef {{text: string, answers: Record<string, Command>, usual?: string}} Question */

export class Questions {
  /** @type {Map<string, foundry.applications.api.DialogV2>} */
  #shown = new Map();
  #link;

  /** @param {import("./link.js").Link} link */
  constructor(link) {
    this.#link = link;
  }

  /** With `again`, those that were closed unanswered come back. */
  refresh(again = false) {
    const open = this.#open();
    for (const [key, dialog] of this.#shown) {
      if (open.has(key) && (dialog.rendered || !again)) continue;
      this.#shown.delete(key);
      void dialog.close();
    }
    for (const [key, { text, answers, usual }] of open) {
      if (this.#shown.has(key)) continue;
      const buttons = Object.entries(answers).map(([choice, command], index) => ({
        action: `choice${index}`,
        label: spoken(choice),
        default: choice === usual,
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

  /** The GM is asked for its own pieces, and for those of players who are away. */
  #open() {
    const [link, { seat }] = [this.#link, this.#link.connection];
    const present = link.writers.map((user) => link.seatOf(user));
    /** @type {Map<string, Question>} */
    const open = new Map();
    for (const { id, piece, question, choices, default: usual } of Object.values(link.view.prompts)) {
      const { name, owner } = link.view.pieces[piece];
      const answers = Object.fromEntries(choices.map((choice) => [choice, { type: "answer", prompt: id, choice }]));
      if (owner === seat || (link.isGm && !present.includes(owner ?? "")))
        open.set(id, { text: `${name}: ${question}`, answers, usual });
    }
    for (const [key, fact] of Object.entries(link.view.facts)) {
      if (!key.startsWith("proposal:") || !link.rules || fact.agreed.includes(seat)) continue;
      const [{ type, ...fields }, proposal] = [fact.command, Number(key.split(":")[1])];
      const text = `${fact.agreed[0]} proposes: ${spoken(type)} ${Object.keys(fields).length ? JSON.stringify(fields) : ""}`;
      open.set(key, { text, answers: { agree: { type: "agree", proposal }, reject: { type: "reject", proposal } } });
    }
    return open;
  }
}
