// A thin stand-in for Foundry's client: `?user=` names the user, `?v=` the generation and `?system=` the game system.
import { ChatMessage, Collection, Combat, Token, all, apply, join, write } from "./documents.js";
import { SYSTEMS } from "./systems.js";

const query = new URLSearchParams(location.search);
const generation = Number(query.get("v"));
const system = SYSTEMS[query.get("system")];
const element = (tag, properties) => Object.assign(document.createElement(tag), properties);
const hooks = {};
const on = (name, hook) => (hooks[name] ??= []).push(hook);
const note = (innerHTML) => document.querySelector("#notes").append(element("li", { innerHTML }));

class Die {}
class FateDie {}
class Coin {}
class SR5Die extends Die {}

class Roll {
  static fromJSON = (json) => Roll.fromData(JSON.parse(json));
  static fromData(data) {
    if (!/^(\d{1,3}d(\d+|f|c|s)\w*|\d+)( [+-] (\d{1,3}d(\d+|f|c)|[\d.]+))*$/.test(data.formula))
      throw new Error(`Unparsed: ${data.formula}`);
    if (!data.terms.every((term) => term.evaluated)) throw new Error("Some terms are not evaluated");
    return Object.assign(new Roll(), { formula: data.formula, terms: data.terms, total: data.total });
  }
  static replaceFormulaData = (formula, data, { missing }) =>
    formula.replace(/@([\w.-]+)/g, (_, path) => getProperty(data, path) ?? missing);
  get dice() {
    const kinds = { Die, FateDie, Coin, SR5Die };
    return this.terms.filter((term) => term.results).map((term) => Object.assign(new kinds[term.class](), term));
  }
  async render({ flavor }) {
    return `<div class="dice-roll">${flavor} <span class="dice-formula">${this.formula}</span> <h4 class="dice-total">${this.total}</h4></div>`;
  }
}

class DialogV2 {
  rendered = false;
  constructor(options) {
    this.options = options;
  }
  static input = ({ ok, ...options }) =>
    new Promise((resolve) => {
      const callback = (_, button) => resolve(Object.fromEntries(new FormData(button.form)));
      new DialogV2({
        ...options,
        buttons: [
          { ...ok, callback },
          { label: "Dismiss", callback: () => resolve(null) },
        ],
      }).render({ force: true });
    });
  async render() {
    const form = element("form", { innerHTML: this.options.content });
    for (const { label, callback } of this.options.buttons) {
      const onclick = (event) => (callback(event, event.target, this), this.close());
      form.append(element("button", { type: "button", textContent: label, onclick }));
    }
    this.element = document.body.appendChild(element("dialog", { open: true }));
    this.element.append(form);
    this.rendered = true;
  }
  async close() {
    this.element.remove();
    this.rendered = false;
  }
}

const getProperty = (object, path) => path.split(".").reduce((value, key) => value?.[key], object);
const setProperty = (object, path, value) => {
  const keys = path.split(".");
  keys.slice(0, -1).reduce((inner, key) => (inner[key] ??= {}), object)[keys.at(-1)] = value;
};

async function draw(message) {
  if (message.whisper.length && !message.whisper.includes(game.user.id)) return;
  const html = element("li", {
    id: `m${message.id}`,
    innerHTML: `<div class="message-content">${message.content}</div>`,
  });
  Hooks.callAll("renderChatMessageHTML", message, html, {});
  return html;
}

const registered = {};
// On some builds of v14, the old setting reads back as null.
const core = generation >= 14 ? { messageMode: "public", rollMode: null } : { rollMode: "publicroll" };
const settings = {
  register: (scope, key, config) => (registered[key] = config),
  get(scope, key) {
    if (scope === "core") return core[key];
    return (
      (registered[key].scope === "client" ? localStorage.getItem(key) : all.Setting.get(key)?.value) ??
      registered[key].default
    );
  },
  async set(scope, key, value) {
    if (scope === "core") core[key] = value;
    else if (registered[key].scope === "client") localStorage.setItem(key, value);
    else await write("update", "Setting", key, { value });
  },
};

const placeable = (document) => ({ document, actor: document.actor, renderFlags: { set() {} } });
const scene = { id: "scene", tokens: all.Token };
const effects = system.statuses.map((id) => ({ id }));
Object.defineProperty(all.User, "activeGM", { get: () => all.User.find((user) => user.active && user.isGM) ?? null });
Object.assign(globalThis, {
  ChatMessage,
  Combat,
  Roll,
  Hooks: {
    on,
    once: on,
    call: (name, ...args) => (hooks[name] ?? []).every((hook) => hook(...args) !== false),
    callAll: (name, ...args) => hooks[name]?.forEach((hook) => hook(...args)),
  },
  CONFIG: {
    Token: { documentClass: Token },
    Combat: { documentClass: system.Combat },
    statusEffects: generation >= 14 ? Object.fromEntries(effects.map((each) => [each.id, each])) : effects,
  },
  CONST: { TOKEN_DISPLAY_MODES: { OWNER: 40 } },
  foundry: {
    applications: { api: { DialogV2 } },
    dice: { terms: { FateDie, Coin } },
    utils: { getProperty, setProperty },
  },
  game: {
    release: { generation },
    world: { id: "world" },
    system: { id: query.get("system") },
    i18n: { localize: (key) => system.words?.[key] ?? key },
    actors: all.Actor,
    users: all.User,
    messages: all.ChatMessage,
    combats: all.Combat,
    scenes: new Collection([["scene", scene]]),
    settings,
  },
  canvas: {
    scene,
    grid: {
      units: generation >= 14 ? "Feet" : "ft.",
      measurePath: ([a, b]) => ({ distance: Math.hypot(a.x - b.x, a.y - b.y) / 20 }),
    },
    tokens: {
      controlled: [],
      get placeables() {
        return all.Token.contents.map(placeable);
      },
    },
  },
  ui: {
    notifications: { info: note, warn: note, error: note },
    chat: {
      postOne: async (message) => document.querySelector("#chat").append((await draw(message)) ?? ""),
      updateMessage: async (message) =>
        ((html) => document.getElementById(`m${message.id}`)?.replaceWith(html))(await draw(message)),
    },
  },
  system,
  token: (id) => all.Token.get(id),
  pick(own, target) {
    canvas.tokens.controlled = own.map((id) => placeable(token(id)));
    game.user.targets = { first: () => target && placeable(token(target)) };
  },
});

for (const id of ["gm1", "gm2", "ann"]) apply({ kind: "User", id, data: { name: id, isGM: id !== "ann" } });
apply({ kind: "Token", id: "kara", data: { name: "Kara", owner: "ann", x: 0, y: 0, system: { bs: 47, hp: 14 } } });
apply({
  kind: "Token",
  id: "ork",
  data: { name: "<img src=x onerror=hacked=1>", x: 2000, y: 0, system: { bs: 25, hp: 7654 } },
});
apply({ kind: "Actor", id: "karaActor", data: { name: "Kara Voss" } });
await join();
game.user = all.User.get(query.get("user"));
pick([]);
await game.user.update({ active: true });

const manifest = await (await fetch("module/module.json")).json();
for (const path of manifest.esmodules) await import(`./module/${path}`);
Hooks.callAll("init");
Hooks.callAll("setup");
const controls = { tokens: { tools: {} } };
Hooks.callAll("getSceneControlButtons", controls);
for (const { title, visible, onChange } of Object.values(controls.tokens.tools))
  if (visible)
    document
      .querySelector("nav")
      .append(element("button", { textContent: title, onclick: (event) => onChange(event, true) }));
for (const message of game.messages.contents) await ui.chat.postOne(message);
on("createChatMessage", ui.chat.postOne);
document.querySelector("#say").onsubmit = (event) => {
  event.preventDefault();
  const [{ value }] = event.target;
  const content = generation >= 14 ? element("p", { textContent: value }).outerHTML : value;
  if (Hooks.call("chatMessage", ui.chat, content, { user: game.user.id })) ChatMessage.create({ content });
};
Hooks.callAll("ready");
document.body.className = "ready";
