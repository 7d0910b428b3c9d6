// Converts the server's dice into Foundry rolls that are already evaluated.
import { capitalised, checkName } from "../../web/client/names.js";

/** @param {Json[]} events an entry's dice, checks and totals, in order @param {GameInfo | null} info */
export function rollsOf(events, info) {
  const rolls = [];
  /** @type {Json[]} */
  let pending = [];
  const flavor = (/** @type {string} */ purpose) => capitalised(checkName(info, purpose));
  const separateRolls = (/** @type {Json[]} */ each) =>
    each.map((dice) => rollOf([plainTerm(dice)], sum(dice.faces), flavor(dice.purpose)));
  for (const event of events) {
    if (event.faces) {
      pending.push(event);
      continue;
    }
    const own = event.check ? pending.filter((dice) => dice.purpose === event.check) : pending;
    rolls.push(...separateRolls(pending.filter((dice) => !own.includes(dice))));
    pending = [];
    if (!own.length || event.fault) continue;
    if (event.check) {
      const faces = sum(own.flatMap((dice) => dice.faces));
      rolls.push(rollOf(own.map(plainTerm), info?.score === "hits" ? event.score : faces, flavor(event.check)));
      continue;
    }
    /** @type {number[]} */
    const totals = event.terms?.map((/** @type {Json} */ term) => term.total) ?? own.map((dice) => sum(dice.faces));
    const signs = signsIn(event.expr);
    // If the roll is a plain sum, show its constants as one number. The card's text has the original expression.
    const dice = sum(totals.map((total, at) => (signs[at] === "-" ? -total : total)));
    const rest = signs.length === totals.length ? Number((event.total - dice).toFixed(6)) : 0;
    const terms = event.terms?.map(markedTerm) ?? own.map(plainTerm);
    rolls.push(
      rollOf(terms, Number(event.total), event.piece && event.label ? flavor(event.label) : event.label, rest, signs),
    );
  }
  return [...rolls, ...separateRolls(pending)];
}

/** The sign before each dice term, or nothing if the roll is not a plain sum. @param {string} expr */
function signsIn(expr) {
  const bare = `+${expr}`.replace(/\[[^[\]]*\]/g, "");
  return /[*/%({[]|--/.test(bare) ? [] : Array.from(bare.matchAll(/([+-])\d+d/g), ([, sign]) => sign);
}

/** @param {number[]} values */
const sum = (values) => values.reduce((total, value) => total + value, 0);

/** @param {Json} dice */
const plainTerm = ({ sides, faces }) =>
  markedTerm({ sides, dice: faces.map((/** @type {number} */ value) => ({ value })) });

/** @param {{sides: number | string, dice: {value: number, marks?: string[], count?: number}[]}} term */
function markedTerm({ sides, dice }) {
  const results = dice.map(({ value, marks = [], count }) => ({
    result: value,
    active: !["dropped", "rerolled", "compounded"].some((mark) => marks.includes(mark)),
    ...(count === undefined ? {} : { count }),
    ...Object.fromEntries(marks.flatMap((mark) => (FLAGS[mark] ? [[FLAGS[mark], true]] : []))),
  }));
  const [kind, faces] = sides === "F" ? ["FateDie", 3] : sides === "c" ? ["Coin", 2] : ["Die", sides];
  const number = Math.min(results.length, MAX_DICE_IN_TERM);
  const data = { class: kind, number, faces, modifiers: [], results, options: {}, evaluated: true };
  return { data, formula: `${number}d${String(sides).toLowerCase()}` };
}

const MAX_DICE_IN_TERM = 999;
/** @type {Record<string, string>} */
const FLAGS = {
  dropped: "discarded",
  compounded: "discarded",
  rerolled: "rerolled",
  exploded: "exploded",
  success: "success",
  failure: "failure",
};

/**
 * Foundry parses the formula, but does not check the total against it.
 * @param {{data: Json, formula: string}[]} dice @param {number} total @param {string[]} signs
 */
function rollOf(dice, total, flavor = "", rest = 0, signs = []) {
  const operator = (/** @type {string} */ sign) => ({
    data: { class: "OperatorTerm", operator: sign, options: {}, evaluated: true },
    formula: sign,
  });
  const number = (/** @type {number} */ number) => ({
    data: { class: "NumericTerm", number, options: {}, evaluated: true },
    formula: `${number}`,
  });
  const signed = dice.flatMap((term, at) => [operator(signs[at] ?? "+"), term]);
  const parts = [
    ...(signs[0] === "-" ? [number(0), ...signed] : signed.slice(1)),
    ...(rest ? [operator(rest < 0 ? "-" : "+"), number(Math.abs(rest))] : []),
  ];
  const [formula, terms] = [parts.map((part) => part.formula).join(" "), parts.map((part) => part.data)];
  /** @type {Json} */
  const data = { class: "Roll", options: {}, dice: [], formula, terms, total, evaluated: true };
  return { flavor, roll: Roll.fromData(data) };
}
