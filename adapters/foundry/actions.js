// Handles what a user asks for: a roll, an attack on their target, or any other command.
import { memory } from "../web/client/storage.js";
import { ask, escaped, input, select } from "./markup.js";
import { fieldName, pieceName } from "../web/client/names.js";

/** @typedef {import("./link.js").Link} Link */

/** Metres per unit. A scene's unit is free text, so each is matched by a pattern. @type {[string, number][]} */
const UNITS = [
  ["m|met(er|re)s?", 1],
  ["cm|centimet(er|re)s?", 0.01],
  ["km|kilomet(er|re)s?", 1000],
  ["ft|feet|foot|'", 0.3048],
  ['in|inch(es)?|"', 0.0254],
  ["yds?|yards?", 0.9144],
  ["mi|miles?", 1609.344],
];

const metres = (unit = "") => UNITS.find(([names]) => RegExp(`^(${names})\\.?$`, "i").test(unit.trim()))?.[1];

/** Who may see a roll, from the chat's mode. An unknown mode, as on some builds of v14, counts as private. */
function audience() {
  const settings = /** @type {Json} */ (game.settings);
  const mode = settings.get("core", game.release.generation >= 14 ? "messageMode" : "rollMode");
  return ["public", "publicroll", "ic"].includes(mode) ? "all" : ["blind", "blindroll"].includes(mode) ? "blind" : "gm";
}

/** @param {Link} link @param {string} typed */
export async function roll(link, typed) {
  const data = canvas.tokens?.controlled[0]?.actor?.getRollData() ?? {};
  const dialect = link.view.options["core.dialect"] === "roll20" ? "roll20" : "foundry";
  const expr = dialect === "foundry" ? Roll.replaceFormulaData(typed, data, { missing: "0" }) : typed;
  const command = { type: "roll", expr, dialect, audience: audience() };
  if ((await link.send(command)) && command.audience === "blind" && !link.isGm)
    ui.notifications.info("Only the GM can see this roll.");
}

/** @param {Link} link */
function measureTarget(link) {
  const [own, other] = [canvas.tokens?.controlled[0]?.document, game.user.targets.first()?.document];
  const [actor, target] = [link.pieceOf(own), link.pieceOf(other)];
  if (!own || !other || !canvas.grid) return { actor, target };
  const { distance } = canvas.grid.measurePath(
    [own.getCenterPoint(), other.getCenterPoint()].map(({ x, y }) => ({ x, y })),
    {},
  );
  const [from, to] = [metres(canvas.grid.units), metres(link.game?.unit)];
  const measured = Math.hypot(distance, own.elevation - other.elevation) * (from && to ? from / to : 1);
  return { actor, target, distance: Math.round(10 * measured) / 10 };
}

/** Build a command, leaving out the values that it has no field for. @param {CommandInfo} info @param {Record<string, Json>} fields @returns {Command} */
function commandOf(info, fields) {
  const fitting = Object.entries(fields).filter(
    ([name, value]) => info.schema.properties?.[name] && (value ?? "") !== "",
  );
  return { ...Object.fromEntries(fitting), type: info.type };
}

/** The selected piece's actions, with the grid's distance filled in where they take one. @param {Link} link @returns {Promise<Action[]>} */
async function actionsOf(link) {
  const { actor, target, distance } = measureTarget(link);
  if (!actor) throw new Error("Select a token that is a piece at the table.");
  const { actions } = await link.connection.query({ type: "actions", piece: actor, target });
  return actions.map((/** @type {Action} */ action) => {
    const field = target && action.command.target === target && fieldWith(link, action, "distance");
    const needs = action.needs.filter((each) => each !== field);
    return field ? { ...action, command: { ...action.command, [field]: distance }, needs } : action;
  });
}

/** The field of an action's command that has this role. @param {Link} link @param {Action} action @param {string} role */
function fieldWith(link, { command }, role) {
  const roles = link.game?.commands.find((each) => each.type === command.type)?.roles ?? {};
  return Object.keys(roles).find((name) => roles[name] === role);
}

/** Ask which action to take, and for anything that it still needs, and send it. @param {Link} link @param {string} title @param {Action[]} actions */
async function choose(link, title, actions, intro = "") {
  const key = `action:${link.connection.table}:${title}:${actions[0].command.actor}`;
  const form = await ask(
    title,
    intro +
      select(
        "Action",
        "label",
        actions.map(({ label }) => [label, label]),
        memory.get(key) ?? "",
      ),
  );
  const action = actions.find(({ label }) => label === form?.label);
  if (!action) return;
  memory.set(key, action.usual && action.icon !== "blast" ? action.label : null);
  /** @param {string} name */
  function control(name) {
    const [label, choices] = [fieldName(link.game, name), action?.choices?.[name]];
    return choices
      ? select(
          label,
          name,
          choices.map((each) => [each.value ?? "", each.label]),
        )
      : input(label, name);
  }
  const given = action.needs.length ? await ask(escaped(action.label), action.needs.map(control).join(""), "Send") : {};
  if (given) await link.connection.send({ ...action.command, ...given });
}

/** List everything that the selected piece can do now. @param {Link} link */
export async function anyAction(link) {
  const actions = (await actionsOf(link)).filter((each) => !each.refused);
  if (!actions.length) throw new Error("This piece can do nothing just now.");
  await choose(link, "Act", actions);
}

/** Attack the user's target. If no weapon is given, ask which to use. @param {Link} link */
export async function attack(link, weapon = "", mode = "") {
  const { actor, target, distance } = measureTarget(link);
  if (!actor || !target) throw new Error("Select a token and target another. Both must be pieces at the table.");
  const attacks = (await actionsOf(link)).filter((each) => each.item);
  if (!attacks.length) throw new Error("This piece has nothing to attack with. Roll the dice instead, as in /rw 1d20.");
  if (!weapon) {
    const intro = `<p>${escaped(pieceName(link.view, target))}, ${distance} ${escaped(link.game?.unit)} away</p>`;
    return choose(link, "Attack", attacks, intro);
  }
  const modes = attacks.filter((each) => each.item === weapon.toLowerCase());
  const action = modes.find((each) => !each.refused) ?? modes[0] ?? attacks[0];
  // The mode goes in whichever field tells the attacks with one item apart.
  const differs = (/** @type {string} */ name) =>
    attacks.some((one) =>
      attacks.some(
        (other) => one.item === other.item && name in other.command && one.command[name] !== other.command[name],
      ),
    );
  const fields = [
    [modes.length ? "" : fieldWith(link, action, "item"), weapon],
    [Object.keys(action.command).find(differs), mode],
  ];
  await link.connection.send({
    ...action.command,
    ...Object.fromEntries(fields.filter(([name, value]) => name && value)),
  });
}

/** Run the text after `/rw`: `attack [WEAPON [MODE]]`, `actions`, `COMMAND field=value …` or a dice expression. @param {Link} link @param {string} line */
export async function runChatCommand(link, line) {
  const [word, ...rest] = line.split(/\s+/);
  if (word === "attack" && !line.includes("=")) return attack(link, rest[0], rest[1]);
  if (line === "actions") return anyAction(link);
  const info = word !== "roll" && link.game?.commands.find((each) => each.type === word);
  if (!info) return roll(link, word === "roll" ? rest.join(" ") : line);
  const [before, ...pairs] = ` ${rest.join(" ")}`.split(/\s(\w+)=/);
  if (before.trim()) throw new Error(`Write the fields as in /rw ${word} field=value`);
  const typed = Object.fromEntries(
    pairs.flatMap((name, at) => (at % 2 ? [] : [[name, valueOf(pairs[at + 1].trim())]])),
  );
  const aimed = measureTarget(link);
  const needed = Object.entries({ ...aimed, piece: aimed.actor }).filter(
    ([name]) =>
      info.schema.required?.includes(name) ||
      (name === "distance" && info.schema.required?.includes("target") && !typed.target && !typed.actor),
  );
  await link.send({ ...commandOf(info, Object.fromEntries(needed)), ...typed });
}

/** @param {string} text */
const valueOf = (text) => (/^[[{]|^(true|false)$/.test(text) ? JSON.parse(text) : text);
