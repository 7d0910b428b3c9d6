// Stand-ins for the Foundry documents that the module uses. Names and signatures follow the published types.
const channel = new BroadcastChannel("world");
const waiting = new Map();
const randomId = () => crypto.randomUUID().replaceAll("-", "").slice(0, 16);

export class Collection extends Map {
  get contents() {
    return [...this.values()];
  }
  filter = (test) => this.contents.filter(test);
  find = (test) => this.contents.find(test);
}

function merge(target, changes) {
  for (const [key, value] of Object.entries(changes)) {
    if (value?.constructor === Object) merge((target[key] ??= {}), value);
    else target[key] = value;
  }
}

export function write(action, kind, id, data, options = {}) {
  const gmOnly = !["ChatMessage", "User"].includes(kind);
  if (gmOnly && !game.user.isGM) throw new Error(`${game.user.name} lacks permission to ${action} ${kind}`);
  const change = { request: randomId(), action, kind, id, data, options, userId: game.user.id };
  channel.postMessage(JSON.parse(JSON.stringify(change)));
  return new Promise((resolve, reject) => waiting.set(change.request, { resolve, reject }));
}

class Document {
  flags = {};
  static get implementation() {
    return this;
  }
  static async create(data, options = {}) {
    return write("create", this.name, options.keepId ? data._id : randomId(), data, options);
  }
  take(data) {
    merge(this, data);
    return this;
  }
  get id() {
    return this._id;
  }
  get documentName() {
    return Object.keys(kinds).find((kind) => this instanceof kinds[kind]);
  }
  getFlag = (scope, key) => this.flags[scope]?.[key];
  setFlag = (scope, key, value) => this.update({ flags: { [scope]: { [key]: value } } });
  unsetFlag = (scope, key) => this.setFlag(scope, key, null);
  delete = (options) => write("delete", this.documentName, this.id, {}, options);
  async update(changes, options = {}) {
    if (Hooks.call(`preUpdate${this.documentName}`, this, changes, options, game.user.id))
      return write("update", this.documentName, this.id, changes, options);
  }
}

export class User extends Document {}
export class Setting extends Document {}
export class Actor extends Document {}

export class ChatMessage extends Document {
  speaker = {};
  whisper = [];
  rolls = [];
  content = "";
  constructor(data = {}) {
    super();
    this.take(data);
  }
  take({ author, rolls = [], ...data }) {
    this.author = game.users.get(author);
    this.rolls = rolls.map((roll) => Roll.fromData(JSON.parse(JSON.stringify(roll))));
    return super.take(data);
  }
  static create(data, options) {
    return super.create({ author: game.user.id, ...data }, options);
  }
}

export class Token extends Document {
  hidden = false;
  elevation = 0;
  displayBars = 0;
  statuses = [];
  get parent() {
    return canvas.scene;
  }
  get actor() {
    return {
      system: this.system,
      toObject: () => structuredClone({ _stats: { systemId: null }, items: [], effects: [], ...this.source }),
      statuses: new Set(this.statuses),
      getRollData: () => this.system,
      testUserPermission: (user) => user.id === this.owner,
      toggleStatusEffect: (id, { active }) => {
        if (!Object.values(CONFIG.statusEffects).some((each) => each.id === id)) throw new Error("Invalid status ID");
        return this.update({ statuses: [...this.statuses.filter((each) => each !== id), ...(active ? [id] : [])] });
      },
    };
  }
  getCenterPoint() {
    return { x: this.x, y: this.y, elevation: this.elevation };
  }
  getBarAttribute() {
    return null;
  }
}

export class Combatant extends Document {
  get token() {
    return all.Token.get(this.tokenId);
  }
}

export class Combat extends Document {
  round = 0;
  turn = null;
  take({ scene, ...data }) {
    this.scene = canvas.scene;
    return super.take(data);
  }
  get combatants() {
    return new Collection(all.Combatant.filter((each) => each.combat === this.id).map((each) => [each.id, each]));
  }
  get turns() {
    return this.combatants.contents.sort((a, b) => b.initiative - a.initiative);
  }
  get combatant() {
    return this.turns[this.turn];
  }
  nextTurn() {
    return this.turn + 1 < this.turns.length
      ? this.update({ turn: this.turn + 1 }, { direction: 1 })
      : this.nextRound();
  }
  nextRound() {
    return this.update({ round: this.round + 1, turn: 0 }, { direction: 1 });
  }
  previousTurn() {
    return this.update({ turn: this.turn - 1 }, { direction: -1 });
  }
  createEmbeddedDocuments = (_, list) =>
    Promise.all(list.map((data) => Combatant.create({ ...data, combat: this.id })));
  updateEmbeddedDocuments = (_, list) => Promise.all(list.map((data) => all.Combatant.get(data._id).update(data)));
  deleteEmbeddedDocuments = (_, ids) => Promise.all(ids.map((id) => all.Combatant.get(id).delete()));
}

const kinds = { User, Setting, Actor, ChatMessage, Token, Combat, Combatant };
export const all = Object.fromEntries(Object.keys(kinds).map((kind) => [kind, new Collection()]));

export function apply({ action, kind, id, data }) {
  const found = all[kind].get(id) ?? new (CONFIG[kind]?.documentClass ?? kinds[kind])();
  all[kind].set(id, found.take({ ...data, _id: id }));
  if (action === "delete") all[kind].delete(id);
  return found;
}

export function join() {
  const joins = randomId();
  channel.postMessage({ joins });
  return new Promise((joined) => {
    let ready = false;
    channel.onmessage = ({ data: change }) => {
      if (change.to === joins) (change.history.forEach(apply), (ready = true), joined());
      if (!ready || !("error" in change)) return;
      if (change.error) return waiting.get(change.request)?.reject(new Error("The _id already exists"));
      const found = apply(change);
      const rest = [...(change.action === "update" ? [change.data] : []), change.options, change.userId];
      Hooks.callAll(change.action + change.kind, found, ...rest);
      if (change.kind === "User" && "active" in change.data) Hooks.callAll("userConnected", found, found.active);
      waiting.get(change.request)?.resolve(found);
    };
  });
}
