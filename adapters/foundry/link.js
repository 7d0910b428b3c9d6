// This user's seat at the table, and which of the users at that table does the work that only one may do.
import { Connection } from "../web/client/connection.js";
import { memory } from "../web/client/storage.js";
import { escaped } from "./markup.js";

export class Link {
  /** @type {GameInfo | null} */
  game = null;

  /** @param {string} link a join link */
  constructor(link) {
    const url = new URL(link);
    const token = new URLSearchParams(url.hash.slice(1)).get("token");
    if (!token || !/^https?:$/.test(url.protocol)) throw new Error("A join link has #token= in it.");
    if (location.protocol === "https:" && url.protocol === "http:" && !/^(localhost|127\.0\.0\.1)$/.test(url.hostname))
      throw new Error("This Foundry page is on https, so the browser allows only an https join link.");
    this.page = link;
    this.connection = new Connection(new URL("ws", url).href.replace(/^http/, "ws"), token, memory);
  }

  get view() {
    return /** @type {View} */ (this.connection.view);
  }

  get isGm() {
    return this.connection.seat === "gm";
  }

  /** Whether it may send the GM's commands, if only as proposals. */
  get rules() {
    return this.isGm || this.view.options["core.no-gm"] === true;
  }

  /** The active users with a seat at this table, in the order in which they take on shared work. */
  get writers() {
    const rank = (/** @type {User.Stored} */ user) => (user === game.users.activeGM ? 0 : user.isGM ? 1 : 2);
    return game.users
      .filter((user) => user.active && this.seatOf(user) !== undefined)
      .sort((a, b) => rank(a) - rank(b) || (a.id < b.id ? -1 : 1));
  }

  /** @param {User.Implementation} user */
  seatOf(user) {
    return user.getFlag("rollwright", "table") === this.connection.table
      ? user.getFlag("rollwright", "seat")
      : undefined;
  }

  /** The id of a token's piece, if this seat can see it. @param {TokenDocument.Implementation | undefined} token */
  pieceOf(token) {
    const id = token?.getFlag("rollwright", "table") === this.connection.table && token.getFlag("rollwright", "piece");
    return id && Object.hasOwn(this.view.pieces, id) ? id : undefined;
  }

  /** Every scene's tokens that stand for a piece. */
  tokens() {
    return game.scenes.contents.flatMap((scene) => scene.tokens.filter((token) => Boolean(this.pieceOf(token))));
  }

  /** Whether it went through. If not, the user is told why. @param {Command} command @param {string} [id] */
  send(command, id) {
    if (this.connection.status !== "online" && !id)
      ui.notifications.warn("Rollwright is offline. This is sent once it is back.");
    return this.connection.send(command, undefined, id).then(() => true, complain);
  }
}

/** @param {Error} error */
export function complain(error) {
  ui.notifications.error(escaped(error.message), { console: false });
  return false;
}

/** The setting is shared by all worlds and users in this browser, so each has its own key. @param {string} [link] */
export async function savedLink(link) {
  const [links, key] = [JSON.parse(game.settings.get("rollwright", "links")), `${game.world.id}:${game.user.id}`];
  if (link !== undefined) await game.settings.set("rollwright", "links", JSON.stringify({ ...links, [key]: link }));
  return /** @type {string} */ (link ?? links[key] ?? "");
}

/** Runs `work` once at a time, and again if it was asked for meanwhile. @param {() => Promise<unknown>} work */
export function inTurn(work) {
  let [running, due] = [false, false];
  return async () => {
    due = true;
    if (running) return;
    for (running = true; due;) {
      due = false;
      await work().catch((error) => console.warn("Rollwright:", error));
    }
    running = false;
  };
}
