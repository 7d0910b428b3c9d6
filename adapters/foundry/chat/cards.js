// Posts entries as chat cards. Foundry sends every message to every browser, even whispers, so a stored card holds only
// what is public. Each browser adds what its own seat may see, and shows a private entry as a card that is never stored.
import { memory } from "../../web/client/storage.js";
import { showError, oneAtATime } from "../link.js";
import { ask, chatLog, escaped, input } from "../markup.js";
import { rollsOf } from "./rolls.js";
import { explanation } from "./why.js";

/** How long a user waits for each user ahead of them in `Link.writers` to post a card. */
const POST_DELAY_MS = 2000;
const [MAX_ROLLS, MAX_OWN_CARDS] = [20, 200];

/** Keeps one user's chat up to date with the log. */
export class Cards {
  /** This seat's version of recent cards, for entries where it sees more than the public does. @type {Map<number, string>} */
  #ownCards = new Map();
  #link;
  /** The last entry that this browser has handled. */
  #seen;
  #shown = 0;

  /** @param {import("../link.js").Link} link */
  constructor(link) {
    this.#link = link;
    const newest = link.connection.receipt?.[0] ?? 0;
    this.#seen = Math.min(newest, memory.get(this.#key) ?? this.#posted() ?? newest);
    memory.set(this.#key, this.#seen);
    this.catchUp = oneAtATime("post a chat card", () => this.#catchUp());
  }

  get #key() {
    return `cards:${game.world.id}:${game.user.id}:${this.#link.connection.table}`;
  }

  /** The last entry that a GM posted. It stops old cards from coming back after the chat is cleared. */
  #posted() {
    const [table, seq] = game.settings.get("rollwright", "posted").split(":");
    return table === this.#link.connection.table ? Number(seq) : undefined;
  }

  async #catchUp() {
    const { connection } = this.#link;
    while (this.#seen < (connection.receipt?.[0] ?? 0)) {
      /** @type {{cards: EntryCard[], last: number}} */
      const { cards, last } = await connection.query({ type: "cards", after: this.#seen });
      if (last <= this.#seen) return;
      const due = Date.now() + POST_DELAY_MS * Math.max(0, this.#link.writers.indexOf(game.user));
      for (const card of cards) await this.#show(card);
      for (const card of cards) await this.#post(card, due);
      memory.set(this.#key, (this.#seen = last));
      const newest = cards.findLast((card) => card.public)?.seq ?? 0;
      if (game.user.isGM && newest > (this.#posted() ?? 0))
        await game.settings.set("rollwright", "posted", `${connection.table}:${newest}`);
    }
  }

  /** @param {EntryCard} card */
  async #show({ seq, hash, public: open, own }) {
    if (!own || seq <= this.#shown) return;
    this.#shown = seq;
    const data = await this.#message(seq, hash, own);
    if (open) {
      this.#ownCards.set(seq, data.content);
      if (this.#ownCards.size > MAX_OWN_CARDS) this.#ownCards.delete(this.#ownCards.keys().next().value ?? 0);
      const shown = game.messages.get(data._id);
      return shown && chatLog().updateMessage(shown);
    }
    await chatLog().postOne(new ChatMessage.implementation({ ...data, author: game.user.id, whisper: [game.user.id] }));
  }

  /** A card's id comes from the entry's hash, so two users who post at once still make only one card. @param {EntryCard} card @param {number} due */
  async #post({ seq, hash, public: open }, due) {
    const missing = () => seq > (this.#posted() ?? 0) && !game.messages.has(hash.slice(0, 16));
    while (open && missing() && Date.now() < due) await new Promise((resolve) => setTimeout(resolve, 100));
    if (!open || !missing()) return;
    const data = { ...(await this.#message(seq, hash, open)), whisper: [], blind: false };
    await ChatMessage.create(data, { keepId: true }).catch((error) => (missing() ? Promise.reject(error) : null));
  }

  /** @param {number} seq @param {string} hash @param {CardContent} telling */
  async #message(seq, hash, { headline, lines, rolls: events }) {
    const rolls = rollsOf(events, this.#link.game).slice(0, MAX_ROLLS);
    const drawn = await Promise.all(rolls.map(({ roll, flavor }) => roll.render({ flavor: escaped(flavor) })));
    const breakdown = lines.map((line) => `<p>${escaped(line)}</p>`).join("");
    const details = String(lines) === headline ? "" : `<details><summary>Breakdown</summary>${breakdown}</details>`;
    return {
      _id: hash.slice(0, 16),
      speaker: { alias: "Rollwright" },
      content: `<div class="rollwright-card"><p><strong>${escaped(headline)}</strong></p>${drawn.join("")}${details}</div>`,
      rolls: rolls.map(({ roll }) => roll),
      flags: { rollwright: { card: { table: this.#link.connection.table, seq } } },
    };
  }

  /** @param {ChatMessage.Implementation} message @param {HTMLElement} html */
  decorate(message, html) {
    const [link, flag, body] = [
      this.#link,
      message.getFlag("rollwright", "card"),
      html.querySelector(".message-content"),
    ];
    if (flag?.table !== link.connection.table || !body) return;
    const { seq } = flag;
    body.innerHTML = this.#ownCards.get(seq) ?? body.innerHTML;
    const footer = body.querySelector(".rollwright-card")?.appendChild(document.createElement("footer"));
    const actions = {
      Why: async () => {
        const why = await link.connection.query({ type: "why", seq });
        await ask(`Entry ${Number(seq)}`, explanation(link, why), "Close");
      },
      Undo: () => link.send({ type: "undo", seq }),
      Dispute: async () => {
        const form = await ask("Dispute", input("What is wrong with it?", "reason"));
        if (form) await link.send({ type: "dispute", seq, reason: form.reason });
      },
      Open: async () => open(`${link.page}&entry=${Number(seq)}`, "_blank", "noreferrer"),
    };
    for (const [textContent, action] of Object.entries(actions)) {
      const onclick = () => action().catch(showError);
      footer?.append(Object.assign(document.createElement("button"), { type: "button", textContent, onclick }));
    }
  }
}
