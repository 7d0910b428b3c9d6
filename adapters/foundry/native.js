// Rolls that Foundry made itself, put on the record as unverified.
import { parsed } from "./markup.js";

/** The GM's browser records all. With no GM online, each records its own. @param {import("./link.js").Link} link @param {ChatMessage.Implementation} message */
export async function recordNative(link, message) {
  const gmIsHere = link.writers.some((user) => link.seatOf(user) === "gm");
  if (message.getFlag("rollwright", "card") || !(link.isGm || (!gmIsHere && message.author === game.user))) return;
  const inline = [...parsed(message.content).querySelectorAll("a.inline-result[data-roll]")];
  const rolls = [
    ...message.rolls,
    ...inline.map((each) => Roll.fromJSON(unescape(each.getAttribute("data-roll") ?? ""))),
  ];
  const [isPrivate, gmKnows] = [
    message.whisper.length > 0,
    [...message.whisper, message.author?.id].some((id) => game.users.get(id ?? "")?.isGM),
  ];
  // The GM can read the whole log, so what Foundry keeps from the GM stays out of it.
  if (!rolls.length || (isPrivate && (!gmKnows || link.view.options["core.no-gm"]))) return;
  const command = {
    type: "record",
    origin: "foundry",
    who: (message.author?.name || "Someone").slice(0, 100).toWellFormed(),
    text: (parsed(message.flavor ?? "").textContent ?? "").slice(0, 500).toWellFormed(),
    audience: !isPrivate ? "all" : message.blind ? "blind" : "gm",
    rolls: rolls.map((roll) => ({
      expr: roll.formula,
      total: Number((roll.total ?? 0).toFixed(6)),
      dice: roll.dice.flatMap(diceOf),
    })),
  };
  // The same id from two GMs, or two tabs, is applied once.
  await link.send(command, `foundry:${message.id}`);
}

/** Fate dice and coins are counted from 1. @param {foundry.dice.terms.DiceTerm} term */
function diceOf(term) {
  const { FateDie, Coin } = foundry.dice.terms;
  const [sides, shift] = [term.faces ?? 0, term instanceof FateDie ? 2 : term instanceof Coin ? 1 : 0];
  const faces = term.results.map(({ result }) => result + shift);
  return faces.length && faces.every((face) => Number.isInteger(face) && face >= 1 && face <= sides)
    ? [{ sides, faces }]
    : [];
}
