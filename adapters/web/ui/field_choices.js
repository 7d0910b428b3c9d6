// What a form offers for a field. A game says what its own fields hold, so only the core's field names appear here.
import {
  capitalised,
  checkName,
  choiceName,
  conditionName,
  inWords,
  itemName,
  pieceName,
  seatName,
  trackName,
} from "../client/names.js";
import { activePlayers, pieceOf } from "./common.js";

/**
 * `roles` and `choices` are by field name, and come from the server. `error` is the last refusal of the form.
 * @typedef {{seat: Seat, definitions: Record<string, Schema>, actor?: string, roles?: CommandInfo["roles"],
 *   choices?: Record<string, Choice[]>, suggestions?: Record<string, Choice[]>, error?: Json}} FormContext
 */

/** The alternatives that a schema allows, except null. @param {Schema} schema @param {FormContext} context @returns {Schema[]} */
export function variantsOf(schema, context) {
  if (schema.$ref) return variantsOf(context.definitions[schema.$ref.split("/").at(-1) ?? ""], context);
  return schema.anyOf?.flatMap((each) => variantsOf(each, context)) ?? (schema.type === "null" ? [] : [schema]);
}

/** @param {Json[]} values @param {(value: Json) => string} nameOf @returns {Choice[]} */
export const labelled = (values, nameOf) => values.map((value) => ({ value, label: capitalised(nameOf(value)) }));

/** The only values that the field takes, or null if it takes others too. @param {string} field @param {Schema} schema @param {FormContext} context */
export function choicesFor(field, schema, { seat: { game, view }, actor = "", roles, choices }) {
  if (choices && Object.hasOwn(choices, field)) return choices[field];
  if (schema.enum) return labelled(schema.enum, (each) => inWords(game, each));
  if (schema.type !== "string") return null;
  const items = Object.keys(pieceOf(view, actor)?.sheet?.[game.items] ?? {});
  if (roles?.[field] === "piece" || field === "piece")
    return labelled(Object.keys(view.pieces), (id) => pieceName(view, id));
  if (roles?.[field] === "item" && items.length) return labelled(items, (id) => itemName(game, id));
  if (field === "owner") return labelled(["gm", ...activePlayers(view)], (seat) => seatName(view, seat));
  if (field === "reactions")
    return labelled(["ask", "auto", "never", ...game.choices], (each) => choiceName(game, each));
  return null;
}

/** Values to suggest in a text box. @param {string} field @param {FormContext} context @returns {Choice[]} */
export function suggestionsFor(field, { seat: { game, view }, actor = "", suggestions }) {
  if (suggestions && Object.hasOwn(suggestions, field)) return suggestions[field];
  if (field === "condition") return labelled(game.conditions, (id) => conditionName(game, id));
  if (field === "check") return labelled(game.purposes, (id) => checkName(game, id));
  if (field === "track") return labelled(Object.keys(pieceOf(view, actor)?.tracks ?? {}), (id) => trackName(game, id));
  return [];
}
