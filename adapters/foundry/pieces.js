// Lets the GM make pieces from the selected tokens, or link a token to an existing piece.
import { ask, input, select } from "./markup.js";
import { pieceName, titled } from "./names.js";

/** @typedef {import("./link.js").Link} Link */

/** @param {Link} link */
export async function makePieces(link) {
  const tokens = canvas.tokens?.controlled.map((token) => token.document) ?? [];
  if (!game.user.isGM || !link.canRule) throw new Error("Only the GM can make pieces.");
  if (!tokens.length) throw new Error("Select some tokens first.");
  const own = Object.keys(link.view.defined).flatMap((key) => key.match(/^roster:(.*)/)?.[1] ?? []);
  const sources = [
    ["like:", "A blank sheet"],
    ...[...new Set([...own, ...(link.game?.catalogue.roster ?? [])])].map((name) => [`like:${name}`, titled(name)]),
    ...Object.keys(tokens.length > 1 ? {} : link.view.pieces).map((id) => [
      `is:${id}`,
      `Existing piece: ${pieceName(link.view, id)}`,
    ]),
  ];
  const form = await ask(
    "Make pieces",
    select("Start from", "source", sources) +
      input(
        "Fields, as in wounds = system.wounds.max, agility = …",
        "mapping",
        game.settings.get("rollwright", "mapping"),
      ),
  );
  if (!form) return;
  await game.settings.set("rollwright", "mapping", form.mapping);
  const [, how, what] = form.source.match(/^(\w+):(.*)/s);
  if (how === "is") return linkToken(link, tokens[0], what);
  // Build every sheet before sending any, so that a mistake in the mapping adds no pieces.
  const sheets = tokens.map((token) => ({ ...(what && { like: what }), ...sheetFromMapping(form.mapping, token) }));
  for (const [index, token] of tokens.entries()) {
    const known = link.pieceOf(token);
    // A copied token has the same flags as the original, but needs a piece of its own.
    const isOwn =
      known &&
      link.tokens().filter((each) => link.pieceOf(each) === known && each.parent === token.parent).length === 1;
    const id = isOwn ? known : freeId(link, token.name);
    const owners = game.users.filter((user) => !user.isGM && Boolean(token.actor?.testUserPermission(user, "OWNER")));
    const owner = owners.map((user) => link.seatOf(user)).find(Boolean);
    const fields = { id, name: token.name, hidden: token.hidden, sheet: sheets[index], ...(owner && { owner }) };
    if (await link.send({ type: isOwn ? "edit_piece" : "add_piece", ...fields })) await linkToken(link, token, id);
  }
}

/** @param {string} mapping @param {TokenDocument.Implementation} token */
function sheetFromMapping(mapping, token) {
  const sheet = {};
  for (const pair of mapping.split(/[,;\n]/).filter((each) => each.trim())) {
    const [field, path = ""] = pair.split("=").map((each) => each.trim());
    const value = path && token.actor ? foundry.utils.getProperty(token.actor, path) : undefined;
    if (value === undefined)
      throw new Error(
        `${token.name} has no value for "${pair.trim()}". Write FIELD = PATH, as in wounds = system.wounds.max.`,
      );
    foundry.utils.setProperty(sheet, field, value instanceof Set ? [...value] : value);
  }
  return sheet;
}

/** @param {Link} link @param {string} name */
function freeId(link, name) {
  const stem =
    name
      .toLowerCase()
      .replace(/[^\p{L}\p{N}]+/gu, "_")
      .slice(0, 60) || "piece";
  let id = stem;
  for (let number = 2; Object.hasOwn(link.view.pieces, id); number++) id = `${stem}_${number}`;
  return id;
}

/** @param {Link} link @param {TokenDocument.Implementation} token @param {string} piece */
async function linkToken(link, token, piece) {
  const displayBars = token.displayBars || CONST.TOKEN_DISPLAY_MODES.OWNER;
  await token.update({ displayBars, flags: { rollwright: { table: link.connection.table, piece } } });
}
