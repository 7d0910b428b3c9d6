// Records Foundry's own rolls in the log, marked as unverified.
import { parseHtml } from "../markup.js";

/** The GM's browser records every roll. With no GM online, each user records their own. @param {import("../link.js").Link} link @param {ChatMessage.Implementation} message */
export async function recordNative(link, message) {
  const gmIsHere = link.writers.some((user) => link.seatOf(user) === "gm");
  if (message.getFlag("rollwright", "card") || !(link.isGm || (!gmIsHere && message.author === game.user))) return;
  const inline = [...parseHtml(message.content).querySelectorAll("a.inline-result[data-roll]")];
  const test = shadowrunTest(message);
  const rolls = [
    ...(test?.rolls ?? message.rolls),
    ...inline.map((each) => Roll.fromJSON(unescape(each.getAttribute("data-roll") ?? ""))),
  ];
  const [isPrivate, gmKnows] = [
    message.whisper.length > 0,
    [...message.whisper, message.author?.id].some((id) => game.users.get(id ?? "")?.isGM),
  ];
  // The GM can read the whole log, so leave out rolls that Foundry hides from the GM.
  if (!rolls.length || (isPrivate && (!gmKnows || link.view.options["core.no-gm"]))) return;
  const command = {
    type: "record",
    origin: "foundry",
    who: rollerOf(message).slice(0, 100).toWellFormed(),
    text: (parseHtml(message.flavor || test?.title || "").textContent ?? "").slice(0, 500).toWellFormed(),
    audience: !isPrivate ? "all" : message.blind ? "blind" : "gm",
    rolls: rolls.map((roll) => ({
      expr: roll.formula,
      total: Number((roll.total ?? 0).toFixed(6)),
      dice: roll.dice.flatMap(diceOf),
    })),
  };
  // With a fixed id, the roll is recorded once even if two GMs or two tabs send it.
  await link.send(command, `foundry:${message.id}`);
}

/** Shadowrun 5e keeps a test's dice in a flag, and gives the message an empty roll. @param {ChatMessage.Implementation} message */
function shadowrunTest(message) {
  const test = /** @type {Json} */ (message.flags).shadowrun5e?.TestData;
  if (!Array.isArray(test?.rolls)) return;
  // Spending Edge on a test that is already in the chat posts all of its rolls again. Only the last is new.
  /** @type {Json[]} */
  const fresh = test.data?.messageUuid ? test.rolls.slice(-1) : test.rolls;
  return {
    title: game.i18n.localize(test.data?.title ?? ""),
    rolls: fresh.map((roll) => Roll.fromJSON(JSON.stringify(roll))),
  };
}

/** Who a message speaks for. Shadowrun 5e makes its alias the user's name, and names no scene. @param {ChatMessage.Implementation} message */
function rollerOf({ speaker, author }) {
  if (speaker.alias && speaker.alias !== author?.name) return speaker.alias;
  const scene =
    game.scenes.get(speaker.scene ?? "") ?? game.scenes.find((each) => each.tokens.has(speaker.token ?? ""));
  const character = scene?.tokens.get(speaker.token ?? "") ?? game.actors.get(speaker.actor ?? "");
  return character?.name || author?.name || "Someone";
}

/** The log numbers faces from 1, so Fate dice and coins are shifted. @param {foundry.dice.terms.DiceTerm} term */
function diceOf(term) {
  const { FateDie, Coin } = foundry.dice.terms;
  const [sides, shift] = [term.faces ?? 0, term instanceof FateDie ? 2 : term instanceof Coin ? 1 : 0];
  const faces = term.results.map(({ result }) => result + shift);
  return faces.length && faces.every((face) => Number.isInteger(face) && face >= 1 && face <= sides)
    ? [{ sides, faces }]
    : [];
}
