// Copies public conditions and the turn order into Foundry's documents. Only the active GM's browser does this.
import { escaped } from "./markup.js";
import { conditionName } from "./names.js";

/** @typedef {import("./link.js").Link} Link */

/** Marks this module's own writes, so that its hooks ignore them. @type {Json} */
const OWN_WRITE = { rollwright: true };
/** @type {Record<string, string>} */
const FOUNDRY_STATUSES = {
  stunned: "stun",
  blinded: "blind",
  deafened: "deaf",
  on_fire: "burning",
  destroyed: "dead",
  out: "dead",
};

/** @param {Link} link */
export async function mirror(link) {
  if (!game.user.isGM || link.writers[0] !== game.user) return;
  for (const token of link.tokens()) await mirrorConditions(link, token, link.view.pieces[link.pieceOf(token) ?? ""]);
  await mirrorCombat(link);
}

/** @param {Link} link @param {TokenDocument.Implementation} token @param {Piece | undefined} piece */
async function mirrorConditions(link, token, piece) {
  if (!piece || piece.hidden || !token.actor) return;
  const wanted = [...new Set(Object.keys(piece.conditions).map(statusFor))].sort();
  const given = token.getFlag("rollwright", "statuses") ?? [];
  for (const id of new Set([...wanted, ...given])) {
    const active = wanted.includes(id);
    if (active !== token.actor.statuses.has(id)) await token.actor.toggleStatusEffect(register(link, id), { active });
  }
  if (String(wanted) !== String(given)) await token.setFlag("rollwright", "statuses", wanted);
}

/** @param {string} id */
const isKnown = (id) => Object.values(CONFIG.statusEffects).some((each) => each.id === id);

/** @param {string} condition */
function statusFor(condition) {
  const [name] = condition.split(":");
  return [name, FOUNDRY_STATUSES[name]].find(isKnown) ?? `rollwright-${name.replace(/[^\p{L}\p{N}]+/gu, "_")}`;
}

/** Add a status effect if Foundry lacks it. The list is an array in v13, and keyed by id in v14. @param {Link} link @param {string} id */
function register(link, id) {
  const effect = {
    id,
    name: escaped(conditionName(link.game, id.replace("rollwright-", ""))),
    img: "icons/svg/aura.svg",
    hud: false,
  };
  if (!isKnown(id))
    game.release.generation >= 14
      ? Object.assign(CONFIG.statusEffects, { [id]: effect })
      : CONFIG.statusEffects.push(effect);
  return id;
}

/** A combatant's initiative is just its place in the order, because the real roll may be secret. @param {Link} link */
async function mirrorCombat(link) {
  const { combat: ours, pieces, table } = link.view;
  const found = game.combats.find((each) => each.getFlag("rollwright", "table") === table);
  if (!ours) return found?.delete(OWN_WRITE);
  const scene = found?.scene ?? canvas.scene;
  const combat =
    found ?? (await Combat.create({ scene: scene?.id, active: true, flags: { rollwright: { table } } }, OWN_WRITE));
  if (!combat) return;
  const order = ours.order.filter((id) => !pieces[id].hidden);
  const wanted = order.flatMap((id, place) => {
    const token = scene?.tokens.find((each) => link.pieceOf(each) === id);
    return token
      ? [{ tokenId: token.id, sceneId: scene?.id, actorId: token.actorId, initiative: order.length - place }]
      : [];
  });
  const listed = (/** @type {string | null} */ tokenId) => combat.combatants.find((each) => each.tokenId === tokenId);
  const gone = combat.combatants
    .filter((each) => !wanted.some(({ tokenId }) => tokenId === each.tokenId))
    .map((each) => each.id ?? "");
  const added = wanted.filter(({ tokenId }) => !listed(tokenId));
  const moved = wanted.flatMap(({ tokenId, initiative }) => {
    const combatant = listed(tokenId);
    return combatant && combatant.initiative !== initiative ? [{ _id: combatant.id, initiative }] : [];
  });
  if (gone.length) await combat.deleteEmbeddedDocuments("Combatant", gone);
  if (added.length) await combat.createEmbeddedDocuments("Combatant", added);
  if (moved.length) await combat.updateEmbeddedDocuments("Combatant", moved);
  const acting = combat.turns.findIndex((each) => ours.acting.includes(link.pieceOf(each.token ?? undefined) ?? ""));
  const turn = acting < 0 ? null : acting;
  if (combat.round !== ours.round || combat.turn !== turn) await combat.update({ round: ours.round, turn }, OWN_WRITE);
}

/** Make the combat tracker's Next Turn button end the turn at the table. @param {Link} link @param {Combat.Implementation} combat @param {Json} options */
export function interceptTurn(link, combat, options) {
  if (options.rollwright || combat.getFlag("rollwright", "table") !== link.connection.table || !options.direction)
    return true;
  if (options.direction > 0) void link.send({ type: "end_turn" });
  else ui.notifications.warn("To go back a turn, undo its card.");
  return false;
}
