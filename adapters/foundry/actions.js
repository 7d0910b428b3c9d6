// Handles what a user asks for: a roll, an attack on their target, or any other command.
import { memory } from "../web/client/storage.js";
import { ask, escaped, select } from "./markup.js";
import { capitalised, inWords, itemName, pieceName } from "./names.js";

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

/** Attack the user's target. If no weapon is given, ask for one. @param {Link} link */
export async function attack(link, weapon = "", mode = "") {
  const [aimed, info] = [measureTarget(link), /** @type {GameInfo} */ (link.game)];
  const attacks = info.attacks.flatMap((type) => info.commands.filter((each) => each.type === type));
  if (!attacks.length) throw new Error("This game has no attack command. Roll the dice instead, as in /rw 1d20.");
  if (!aimed.actor || !aimed.target)
    throw new Error("Select a token and target another. Both must be pieces at the table.");
  const items = Object.keys(link.view.pieces[aimed.actor].sheet?.[info.items] ?? {});
  if (!weapon && items.length) {
    const key = `attack:${link.connection.table}:${aimed.actor}`;
    const [last, field] = [memory.get(key) ?? {}, attacks[0].schema.properties?.mode];
    const kind = (field?.anyOf?.[0] ?? field)?.$ref?.split("/").at(-1) ?? "";
    const modes = info.definitions.commands[kind]?.enum;
    const form = await ask(
      "Attack",
      `<p>${escaped(pieceName(link.view, aimed.target))}, ${aimed.distance} ${escaped(info.unit)} away</p>` +
        select(
          "Weapon",
          "weapon",
          items.map((each) => [each, capitalised(itemName(info, each))]),
          last.weapon,
        ) +
        (modes
          ? select(
              "Mode",
              "mode",
              [["", "Usual"], ...modes.map((each) => [each, capitalised(inWords(info, each))])],
              last.mode,
            )
          : ""),
    );
    if (!form) return;
    memory.set(key, form);
    ({ weapon, mode } = form);
  }
  let refusal;
  for (const each of attacks) {
    try {
      return void (await link.connection.send(commandOf(each, { ...aimed, weapon, item: weapon, mode })));
    } catch (error) {
      refusal ??= error;
    }
  }
  throw refusal;
}

/** Run the text after `/rw`: `attack [WEAPON [MODE]]`, `COMMAND field=value …` or a dice expression. @param {Link} link @param {string} line */
export async function runChatCommand(link, line) {
  const [word, ...rest] = line.split(/\s+/);
  if (word === "attack" && !line.includes("=")) return attack(link, rest[0], rest[1]);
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
