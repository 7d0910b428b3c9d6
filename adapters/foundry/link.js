// This user's connection to the table, and the choice of which user does work that must be done only once.
import { Connection } from "../web/client/connection.js";
import { memory } from "../web/client/storage.js";
import { escaped } from "./markup.js";

/** One Foundry user's seat at a table. */
export class Link {
  /** @type {GameInfo | null} */
  game = null;

  /** @param {string} link a join link */
  constructor(link) {
    const url = new URL(link);
    const token = new URLSearchParams(url.hash.slice(1)).get("token");
    if (!token || !/^https?:$/.test(url.protocol))
      throw new Error("That is not a join link. Paste the whole link, including #token=.");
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

  /** Whether this seat may send GM commands. At a table with no GM, they become proposals. */
  get canRule() {
    return this.isGm || this.view.options["core.no-gm"] === true;
  }

  /** The active users with a seat at this table, in order of priority for shared work such as posting cards. */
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

  /** The tokens in every scene that are linked to a piece. */
  tokens() {
    return game.scenes.contents.flatMap((scene) => scene.tokens.filter((token) => Boolean(this.pieceOf(token))));
  }

  /** Resolves to whether the command was accepted. If it was refused, the user is shown why. @param {Command} command @param {string} [id] */
  send(command, id) {
    if (this.connection.status !== "online" && !id)
      ui.notifications.warn("Rollwright is offline. Your command will be sent when it is back.");
    return this.connection.send(command, undefined, id).then(() => true, showError);
  }
}

/** @param {Error} error */
export function showError(error) {
  ui.notifications.error(escaped(error.message), { console: false });
  return false;
}

/** Read or save this user's join link. All worlds and users in a browser share the setting, so each has a key in it. @param {string} [link] */
export async function savedLink(link) {
  const [links, key] = [JSON.parse(game.settings.get("rollwright", "links")), `${game.world.id}:${game.user.id}`];
  if (link !== undefined) await game.settings.set("rollwright", "links", JSON.stringify({ ...links, [key]: link }));
  return /** @type {string} */ (link ?? links[key] ?? "");
}

/**
 * Wrap background work so that runs never overlap. A call during a run makes it run once more afterwards. If it fails,
 * the user is told once, and not again until it has worked in between.
 * @param {string} task what the work does, to follow "could not" @param {() => Promise<unknown>} work
 */
export function oneAtATime(task, work) {
  let [running, due, failing] = [false, false, false];
  return async () => {
    due = true;
    if (running) return;
    for (running = true; due;) {
      due = false;
      try {
        await work();
        failing = false;
      } catch (error) {
        console.warn("Rollwright:", error);
        const cause = error instanceof Error ? error.message : error;
        if (!failing) showError(new Error(`Rollwright could not ${task}: ${cause}`));
        failing = true;
      }
    }
    running = false;
  };
}
