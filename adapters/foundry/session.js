// Keeps one user's Foundry up to date with the table, once they have connected.
import { Cards } from "./chat/cards.js";
import { oneAtATime } from "./link.js";
import { ask, escaped } from "./markup.js";
import { mirrorCombat, mirrorConditions } from "./mirror.js";
import { Questions } from "./questions.js";

/** The cards, dialogs and token bars of a connected user. */
export class Session {
  /** @type {Bars} */
  bars = {};

  /** @param {import("./link.js").Link} link a link that has received its `welcome` frame */
  constructor(link) {
    this.link = link;
    this.cards = new Cards(link);
    this.questions = new Questions(link);
    const steps = [
      this.cards.catchUp,
      oneAtATime("show the conditions", () => mirrorConditions(link)),
      oneAtATime("update the combat tracker", () => mirrorCombat(link)),
      oneAtATime("update the token bars", () => this.#fetchBars()),
    ];
    this.refresh = () => {
      if (link.connection.status !== "online") return;
      this.questions.refresh();
      for (const step of steps) void step();
    };
    for (const kind of ["change", "entry"]) link.connection.addEventListener(kind, this.refresh);
  }

  /** Bars come from the seat's own view and are never stored, so players cannot see those of a closed piece. */
  async #fetchBars() {
    this.bars = await this.link.connection.query({ type: "bars" });
    for (const token of canvas.tokens?.placeables ?? []) token.renderFlags.set({ refreshBars: true });
  }
}

/** @param {import("../web/client/connection.js").Connection} connection */
export async function offerToDiscardReceipt(connection) {
  const text = `${connection.cause} Either the GM has restored an older backup, or the log was rewritten.`;
  if (!(await ask("The log has changed", `<p>${escaped(text)}</p>`, "Discard my receipt and continue"))) return false;
  // New entries will reuse numbers that have already been posted.
  if (game.user.isGM) await game.settings.set("rollwright", "posted", "");
  connection.trustAgain();
  return true;
}
