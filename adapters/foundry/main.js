// The Foundry module: its settings, hooks and controls.
import { anyAction, attack, runChatCommand, roll } from "./actions.js";
import { Link, showError, savedLink } from "./link.js";
import { ask, chatLog, input, parseHtml } from "./markup.js";
import { recordNative } from "./chat/native.js";
import { makePieces } from "./pieces.js";
import { Session, offerToDiscardReceipt } from "./session.js";
import { takeOverTracker } from "./tracker.js";

/** @type {Link | null} */
let link = null;
/** @type {Session | null} */
let session = null;

/** Foundry stores this flag, and other users leave shared work to whoever has it. So clear it when not connected. */
async function clearSeatFlag() {
  if (game.user.getFlag("rollwright", "table")) await game.user.unsetFlag("rollwright", "table");
}

/** @param {string} address */
function connect(address) {
  link?.connection.close();
  [link, session] = [null, null];
  const flagCleared = clearSeatFlag();
  if (!address) return;
  const own = (link = new Link(address));
  let [started, status] = [false, ""];
  own.connection.addEventListener("orphan", (/** @type {Json} */ event) => showError(event.detail));
  own.connection.addEventListener("change", () => void onChange().catch(showError));

  async function onChange() {
    const { connection } = own;
    if (status !== connection.status) announceStatus(own, status);
    status = connection.status;
    if (started || status !== "online") return;
    started = true;
    if (!connection.view)
      return showError(new Error("That link is not for a seat. Type /rw link and paste a join link."));
    own.game = await connection.query({ type: "game" });
    await flagCleared;
    await game.user.update({ flags: { rollwright: { table: connection.table, seat: connection.seat } } });
    if (link !== own) return;
    session = new Session(own);
    session.refresh();
    for (const message of game.messages.contents.slice(-100))
      if (message.getFlag("rollwright", "card")) void chatLog().updateMessage(message);
  }
}

/** @param {Link} link @param {string} before */
function announceStatus({ connection, page }, before) {
  const { status } = connection;
  if (status === "denied" || status === "contradicted") void clearSeatFlag().catch(showError);
  if (status === "contradicted")
    void offerToDiscardReceipt(connection)
      .then((agreed) => agreed && connect(page))
      .catch(showError);
  if (status === "offline")
    ui.notifications.warn(
      `Rollwright cannot be reached. ${before === "online" ? "" : localNetworkAdvice()}Trying again…`,
    );
  if (status === "online" && before === "offline") ui.notifications.info("Rollwright is back.");
  if (status === "denied")
    showError(new Error("Your Rollwright link no longer works. Ask for a new one, then type /rw link."));
}

/** A script cannot tell that the browser blocked a connection. Only an `https` page may ask for the permission. */
function localNetworkAdvice() {
  const remedy = location.protocol === "https:" ? "Allow local network access for this site, or use" : "Use";
  return `If it runs on your own computer or network, the browser may be blocking it. ${remedy} a link through a tunnel. `;
}

async function askForLink() {
  const form = await ask("Join", input("Your own join link (leave empty to disconnect)", "link", "", "password"));
  if (!form) return;
  if (form.link.trim() && !URL.canParse(form.link.trim()))
    throw new Error("Paste the whole join link, starting with http.");
  connect(form.link.trim());
  await savedLink(form.link.trim());
}

/** @param {(link: Link) => Promise<unknown>} work */
function whenConnected(work) {
  session?.questions.refresh(true);
  void (
    session ? work(session.link) : link ? Promise.reject(new Error("Rollwright is not connected yet.")) : askForLink()
  ).catch(showError);
}

Hooks.once("init", () => {
  game.settings.register("rollwright", "links", { scope: "client", config: false, type: String, default: "{}" });
  game.settings.register("rollwright", "mapping", { scope: "world", config: false, type: String, default: "" });
  game.settings.register("rollwright", "posted", { scope: "world", config: false, type: String, default: "" });
});

// At `setup`, the game system has installed its own token and combat classes, and no scene has been drawn yet.
Hooks.once("setup", () => {
  takeOverTracker(() => session?.link);
  const { prototype } = CONFIG.Token.documentClass;
  const original = prototype.getBarAttribute;
  prototype.getBarAttribute = function (name, options) {
    const id = session?.link.pieceOf(this);
    const bar = id && !options?.alternative && session?.bars[id]?.[["bar1", "bar2"].indexOf(name)];
    return bar
      ? { type: "bar", attribute: bar.track, value: bar.value, max: bar.max, editable: false }
      : original.call(this, name, options);
  };
});

Hooks.once("ready", () => void savedLink().then(connect).catch(showError));

// This hook must return synchronously. In v14 the typed message arrives as HTML.
Hooks.on("chatMessage", (_, message) => {
  const typed = /^\s*<p[\s>]/.test(message) ? (parseHtml(message).textContent ?? "") : message;
  const line = typed.match(/^\s*\/rw(?:\s+([^]*))?$/i);
  if (!line && typed.includes("#token="))
    return showError(
      new Error("Foundry sends chat to every browser, even whispers. Send the join link some other way."),
    );
  if (!line) return true;
  const rest = line[1]?.trim() ?? "";
  if (/^link\b|#token=/.test(rest)) void askForLink().catch(showError);
  else whenConnected(async (link) => rest && runChatCommand(link, rest));
  return false;
});

Hooks.on("getSceneControlButtons", (controls) => {
  /** @type {[string, string, boolean, (link: Link) => Promise<unknown>][]} */
  const tools = [
    ["Rollwright: attack the target", "crosshairs", true, attack],
    ["Rollwright: other actions", "list", true, anyAction],
    [
      "Rollwright: roll",
      "dice",
      true,
      (link) => ask("Roll", input("Dice", "expr", "1d20")).then((form) => form && roll(link, form.expr)),
    ],
    ["Rollwright: make pieces", "chess-pawn", game.user.isGM, makePieces],
  ];
  for (const [index, [title, icon, visible, work]] of tools.entries()) {
    const name = `rollwright-${icon}`;
    controls.tokens.tools[name] = {
      name,
      title,
      visible,
      icon: `fa-solid fa-${icon}`,
      order: 100 + index,
      button: true,
      onChange: () => whenConnected(work),
    };
  }
});

Hooks.on("renderChatMessageHTML", (message, html) => session?.cards.decorate(message, html));
Hooks.on("createChatMessage", (message) => void (session && recordNative(session.link, message).catch(showError)));
Hooks.on("userConnected", () => session?.refresh());
Hooks.on("updateUser", () => session?.refresh());
Hooks.on("updateToken", (token, changes, _, userId) => {
  const id = session?.link.pieceOf(token);
  if (id && "hidden" in changes && userId === game.user.id && session?.link.isGm)
    void session.link.send({ type: "edit_piece", id, hidden: token.hidden });
  if (id && "flags" in changes) session?.refresh();
});
