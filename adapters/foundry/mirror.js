// Copies public conditions and the turn order into Foundry's documents. Only the active GM's browser does this.
import { escaped } from "./markup.js";
import { conditionName } from "../web/client/names.js";

/** @typedef {import("./link.js").Link} Link */

/** Other ids for a condition's status effect, best first: a game system's own, then Foundry's. @type {Record<string, string[]>} */
const STATUSES = {
  stunned: ["stun"],
  blinded: ["blind"],
  deafened: ["deaf"],
  on_fire: ["fire", "burning"],
  blood_loss: ["bleeding"],
  running: ["sr5run"],
  sprinting: ["sr5sprint"],
  destroyed: ["dead"],
  out: ["dead"],
};

/** @param {Link} link */
const isMirroring = (link) => game.user.isGM && link.writers[0] === game.user;

/** @param {Link} link */
export async function mirrorConditions(link) {
  if (!isMirroring(link)) return;
  for (const token of link.tokens()) await setStatuses(link, token, link.view.pieces[link.pieceOf(token) ?? ""]);
}

/** @param {Link} link @param {TokenDocument.Implementation} token @param {Piece | undefined} piece */
async function setStatuses(link, token, piece) {
  if (!piece || piece.hidden || !token.actor) return;
  const statuses = new Set(Object.keys(piece.conditions).map(statusFor));
  // A sprinting piece is also running, but Shadowrun 5e would take dice off for both.
  if (statuses.has("sr5sprint")) statuses.delete("sr5run");
  const wanted = [...statuses].sort();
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
  return (
    [name, ...(Object.hasOwn(STATUSES, name) ? STATUSES[name] : [])].find(isKnown) ??
    `rollwright-${name.replace(/[^\p{L}\p{N}]+/gu, "_")}`
  );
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
export async function mirrorCombat(link) {
  if (!isMirroring(link)) return;
  const { combat: ours, pieces, table } = link.view;
  const found = game.combats.find((each) => each.getFlag("rollwright", "table") === table);
  if (!ours) return found?.delete();
  const scene = found?.scene ?? canvas.scene;
  const combat = found ?? (await Combat.create({ scene: scene?.id, active: true, flags: { rollwright: { table } } }));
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
  if (combat.round !== ours.round || combat.turn !== turn) await combat.update({ round: ours.round, turn });
}
