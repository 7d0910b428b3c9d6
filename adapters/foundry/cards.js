// Entries as chat cards. Foundry sends every message to every browser, whispers too, so a stored card holds only what
// is public. Each browser adds its own seat's share, and shows a wholly private entry as a card that is never stored.
import { memory } from "../web/client/storage.js";
import { complain, inTurn } from "./link.js";
import { ask, chatLog, escaped, input } from "./markup.js";
import { rollsOf } from "./rolls.js";

/** How long each writer leaves a card to those before it. */
const GRACE = 2000;
const [MOST_ROLLS, MOST_KEPT] = [20, 200];

export class Cards {
  /** This seat's share of the latest entries, where that is more than the public one. @type {Map<number, string>} */
  #shares = new Map();
  #link;
  /** The last entry that this browser has dealt with. */
  #seen;
  #shown = 0;

  /** @param {import("./link.js").Link} link */
  constructor(link) {
    this.#link = link;
    const newest = link.connection.receipt?.[0] ?? 0;
    this.#seen = Math.min(newest, memory.get(this.#key) ?? this.#posted() ?? newest);
    memory.set(this.#key, this.#seen);
    this.catchUp = inTurn(() => this.#catchUp());
  }

  get #key() {
    return `cards:${game.world.id}:${game.user.id}:${this.#link.connection.table}`;
  }

  /** How far a GM has posted, so that a cleared chat stays clear. */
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
      const due = Date.now() + GRACE * Math.max(0, this.#link.writers.indexOf(game.user));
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
      this.#shares.set(seq, data.content);
      if (this.#shares.size > MOST_KEPT) this.#shares.delete(this.#shares.keys().next().value ?? 0);
      const shown = game.messages.get(data._id);
      return shown && chatLog().updateMessage(shown);
    }
    await chatLog().postOne(new ChatMessage.implementation({ ...data, author: game.user.id, whisper: [game.user.id] }));
  }

  /** The id comes from the entry's hash, so that even two writers at once make one card. @param {EntryCard} card @param {number} due */
  async #post({ seq, hash, public: open }, due) {
    const missing = () => seq > (this.#posted() ?? 0) && !game.messages.has(hash.slice(0, 16));
    while (open && missing() && Date.now() < due) await new Promise((resolve) => setTimeout(resolve, 100));
    if (!open || !missing()) return;
    const data = { ...(await this.#message(seq, hash, open)), whisper: [], blind: false };
    await ChatMessage.create(data, { keepId: true }).catch((error) => (missing() ? Promise.reject(error) : null));
  }

  /** @param {number} seq @param {string} hash @param {Telling} telling */
  async #message(seq, hash, { headline, lines, rolls: events }) {
    const rolls = rollsOf(events, this.#link.game).slice(0, MOST_ROLLS);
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
    body.innerHTML = this.#shares.get(seq) ?? body.innerHTML;
    const footer = body.querySelector(".rollwright-card")?.appendChild(document.createElement("footer"));
    const actions = {
      Why: async () => {
        const { lines } = await link.connection.query({ type: "why", seq });
        await ask(
          `Entry ${Number(seq)}`,
          lines.map((/** @type {string} */ line) => `<p>${escaped(line)}</p>`).join(""),
          "Close",
        );
      },
      Undo: () => link.send({ type: "undo", seq }),
      Dispute: async () => {
        const form = await ask("Dispute", input("What is wrong with it?", "reason"));
        if (form) await link.send({ type: "dispute", seq, reason: form.reason });
      },
      Open: async () => open(`${link.page}&entry=${Number(seq)}`, "_blank", "noreferrer"),
    };
    for (const [textContent, action] of Object.entries(actions)) {
      const onclick = () => action().catch(complain);
      footer?.append(Object.assign(document.createElement("button"), { type: "button", textContent, onclick }));
    }
  }
}
