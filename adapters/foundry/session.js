// Keeps one user's Foundry in step with the table, from the first welcome on.
import { Cards } from "./cards.js";
import { inTurn } from "./link.js";
import { ask, escaped } from "./markup.js";
import { mirror } from "./mirror.js";
import { Questions } from "./questions.js";

export class Session {
  /** @type {Bars} */
  bars = {};

  /** @param {import("./link.js").Link} link one that has been welcomed */
  constructor(link) {
    this.link = link;
    this.cards = new Cards(link);
    this.questions = new Questions(link);
    const steps = [this.cards.catchUp, inTurn(() => mirror(link)), inTurn(() => this.#fetchBars())];
    this.refresh = () => {
      if (link.connection.status !== "online") return;
      this.questions.refresh();
      for (const step of steps) void step();
    };
    for (const kind of ["change", "entry"]) link.connection.addEventListener(kind, this.refresh);
  }

  /** Bars are drawn from the seat's own view and stored nowhere, so a closed piece's stay the GM's. */
  async #fetchBars() {
    this.bars = await this.link.connection.query({ type: "bars" });
    for (const token of canvas.tokens?.placeables ?? []) token.renderFlags.set({ refreshBars: true });
  }
}

/** @param {import("../web/client/connection.js").Connection} connection */
export async function trustsAgain(connection) {
  const text = `${connection.cause} Either the GM has restored an older backup, or the log was rewritten.`;
  if (!(await ask("The record has changed", `<p>${escaped(text)}</p>`, "Give up my receipt and go on"))) return false;
  // Entries will come again under numbers that have been posted.
  if (game.user.isGM) await game.settings.set("rollwright", "posted", "");
  connection.trustAgain();
  return true;
}
