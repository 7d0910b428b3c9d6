// Lets the GM make pieces from the selected tokens, or link a token to an existing piece.
import { canConvert, convertActor } from "./actors.js";
import { showError } from "./link.js";
import { ask, escaped, input, scrolling, sectionsOf, select } from "./markup.js";
import { pieceName, titled } from "../web/client/names.js";

/** @typedef {import("./link.js").Link} Link */

/** @param {Link} link */
export async function makePieces(link) {
  const tokens = canvas.tokens?.controlled.map((token) => token.document) ?? [];
  if (!game.user.isGM || !link.canRule) throw new Error("Only the GM can make pieces.");
  if (!tokens.length) throw new Error("Select some tokens first.");
  const own = Object.keys(link.view.defined).flatMap((key) => key.match(/^roster:(.*)/)?.[1] ?? []);
  const converts = canConvert(link);
  const sources = [
    ...(converts ? [["actor:", "The token's actor"]] : []),
    ["like:", "A blank sheet"],
    ...[...new Set([...own, ...(link.game?.catalogue.roster ?? [])])].map((name) => [`like:${name}`, titled(name)]),
    ...Object.keys(tokens.length > 1 ? {} : link.view.pieces).map((id) => [
      `is:${id}`,
      `Existing piece: ${pieceName(link.view, id)}`,
    ]),
  ];
  const fields = input(
    "Fields, as in wounds = system.wounds.max, agility = …",
    "mapping",
    game.settings.get("rollwright", "mapping"),
  );
  const form = await ask("Make pieces", select("Start from", "source", sources) + (converts ? "" : fields));
  if (!form) return;
  if (!converts) await game.settings.set("rollwright", "mapping", form.mapping);
  const [, how, what] = form.source.match(/^(\w+):(.*)/s);
  if (how === "is") return linkToken(link, tokens[0], what);
  return how === "actor" ? fromActors(link, tokens) : fromMapping(link, tokens, what, form.mapping ?? "");
}

/** An actor that cannot be converted does not stop the others. @param {Link} link @param {TokenDocument.Implementation[]} tokens */
async function fromActors(link, tokens) {
  /** @type {[string, string[]][]} */
  const notes = [];
  for (const token of tokens) {
    const id = ownPiece(link, token);
    try {
      if (id) await offerUpdate(link, token, id);
      else notes.push([token.name, await addActor(link, token)]);
    } catch (error) {
      showError(new Error(`${token.name}: ${/** @type {Error} */ (error).message}`));
    }
  }
  const shown = sectionsOf(notes);
  if (shown) await ask("What was left out or guessed", scrolling(shown), "Close");
}

/** Resolves to the converter's notes. @param {Link} link @param {TokenDocument.Implementation} token */
async function addActor(link, token) {
  const { command, notes } = await convertActor(link, token);
  const piece = { ...command.pieces[0], ...tokenFields(link, token) };
  await link.connection.send({ ...command, pieces: [piece] });
  await linkToken(link, token, piece.id);
  return notes;
}

/** @param {Link} link @param {TokenDocument.Implementation} token @param {string} id */
async function offerUpdate(link, token, id) {
  const { command, notes, changes = [] } = await convertActor(link, token, id);
  const [piece, { name, owner }] = [link.view.pieces[id], tokenFields(link, token)];
  const lines = [
    ...(name === piece.name ? [] : [`Its name becomes ${name}`]),
    ...(!owner || owner === piece.owner ? [] : [`Its owner becomes ${owner}`]),
    ...changes,
  ];
  if (!lines.length) return void ui.notifications.info(escaped(`${name} is already up to date.`));
  const shown = sectionsOf([
    [`Changes to ${piece.name}, who keeps any wounds and conditions`, lines],
    ["What was left out or guessed", notes],
  ]);
  if (await ask("Update the piece", scrolling(shown))) await link.connection.send({ ...command, name, owner });
}

/** @param {Link} link @param {TokenDocument.Implementation[]} tokens @param {string} like @param {string} mapping */
async function fromMapping(link, tokens, like, mapping) {
  // Build every sheet before sending any, so that a mistake in the mapping adds no pieces.
  const sheets = tokens.map((token) => ({ ...(like && { like }), ...sheetFromMapping(mapping, token) }));
  for (const [index, token] of tokens.entries()) {
    const known = ownPiece(link, token);
    const fields = { id: known ?? freeId(link, token.name), sheet: sheets[index], ...tokenFields(link, token) };
    if (await link.send({ type: known ? "edit_piece" : "add_piece", ...fields }))
      await linkToken(link, token, fields.id);
  }
}

/** A copied token has the same flags as the original, but needs a piece of its own. @param {Link} link @param {TokenDocument.Implementation} token */
function ownPiece(link, token) {
  const id = link.pieceOf(token);
  const sharing = link.tokens().filter((each) => link.pieceOf(each) === id && each.parent === token.parent);
  return sharing.length === 1 ? id : undefined;
}

/** What a piece takes from its token. @param {Link} link @param {TokenDocument.Implementation} token */
function tokenFields(link, token) {
  const owners = game.users.filter((user) => !user.isGM && Boolean(token.actor?.testUserPermission(user, "OWNER")));
  return { name: token.name, hidden: token.hidden, owner: owners.map((user) => link.seatOf(user)).find(Boolean) };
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
