// The contents of a card's Why dialog.
import { sectionsOf } from "../markup.js";
import { choiceName, ruleTitle } from "../../web/client/names.js";

/** The answer to a `why` query, as HTML. @param {import("../link.js").Link} link @param {Json} why */
export function explanation({ game: info, view }, { story, checks, rules, options, changed_options, since, limits }) {
  const odds = (/** @type {Json} */ check) =>
    [...check.odds.map((/** @type {Json} */ { of, percent }) => `${of} ${percent}`), check.caveat].filter(Boolean);
  /** @type {Record<string, string[]>} */
  const sections = {
    "What happened": story,
    Odds: checks.flatMap((/** @type {Json} */ check) =>
      odds(check).length ? [`${check.title}: ${odds(check).join("; ")}`] : [],
    ),
    Rules: rules.flatMap((/** @type {Rule} */ { title, origin, text, corrected = [] }) => [
      `${title} (${origin}): ${text}`,
      ...corrected.map((change) => `Corrected since: ${change}`),
    ]),
    "Options that were not at their defaults": changed_options.map(
      (/** @type {string} */ id) => `${ruleTitle(info, view, id)}: ${choiceName(info, options[id])}`,
    ),
    "Since then": since,
    "Not shown": limits,
  };
  return sectionsOf(Object.entries(sections));
}
