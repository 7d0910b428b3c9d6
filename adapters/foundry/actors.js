// Sends a token's actor to the server, which converts it as it would a character file.

/** @typedef {import("./link.js").Link} Link */

/** The Foundry systems whose actors the server can read, and the game that each is for. @type {Record<string, string>} */
const GAMES = { shadowrun5e: "sr5", "dark-heresy": "onlywar", "only-war": "onlywar" };

/** @type {Promise<unknown>} */
let lastConversion = Promise.resolve();

/** @param {Link} link */
export const canConvert = (link) => GAMES[game.system.id] === link.view.system;

/**
 * The answer's `command` adds the actor as a new piece or, with `piece`, updates that one.
 * @param {Link} link @param {TokenDocument.Implementation} token @param {string} [piece]
 * @returns {Promise<{command: Command, notes: string[], changes?: string[]}>}
 */
export async function convertActor({ connection }, token, piece) {
  if (!token.actor) throw new Error("This token has no actor.");
  const actor = token.actor.toObject();
  // The piece's id comes from this name, and players may not be meant to know the actor's own.
  const file = { ...actor, name: token.name, _stats: { ...actor._stats, systemId: game.system.id } };
  // The server holds one file for each connection, so conversions must not overlap.
  const conversion = lastConversion.then(async () => {
    await connection.upload(new Blob([JSON.stringify(file)]));
    return connection.query({ type: "convert", piece });
  });
  lastConversion = conversion.catch(() => {});
  return conversion;
}
