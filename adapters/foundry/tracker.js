// Makes the combat tracker's buttons end turns at the table.

/** @typedef {import("./link.js").Link} Link */
/** @typedef {NonNullable<View["combat"]>} TableCombat */

let isAdvancing = false;

/** The methods of a combat that the buttons call. Only Shadowrun 5e has passes. @type {Record<string, (link: Link) => unknown>} */
const BUTTONS = {
  nextTurn: (link) => endTurns(link, () => false),
  nextPass: (link) => endTurns(link, (now, start) => now.round === start.round && now.phase === start.phase),
  nextRound: (link) => endTurns(link, (now, start) => now.round === start.round),
  previousTurn: adviseUndo,
  previousPass: adviseUndo,
  previousRound: adviseUndo,
};

/**
 * Replace those methods for the combat that shows the table's turn order. Refusing the combat's update would not be
 * enough, because a game system may carry on after it, for example to roll initiative again.
 * @param {() => Link | undefined} currentLink
 */
export function takeOverTracker(currentLink) {
  const prototype = /** @type {Json} */ (CONFIG.Combat.documentClass.prototype);
  for (const [name, press] of Object.entries(BUTTONS)) {
    const original = prototype[name];
    if (!original) continue;
    prototype[name] = async function (/** @type {unknown[]} */ ...args) {
      const link = currentLink();
      if (!link || this.getFlag("rollwright", "table") !== link.connection.table) return original.apply(this, args);
      await press(link);
      return this;
    };
  }
}

/**
 * End one turn, and more for as long as `goOn` says so. A refusal, such as for an open prompt, stops it.
 * @param {Link} link @param {(now: TableCombat, start: TableCombat) => boolean} goOn
 */
async function endTurns(link, goOn) {
  const start = link.view.combat && { ...link.view.combat };
  // A second press would run on into the next round.
  if (!start || isAdvancing) return;
  isAdvancing = true;
  try {
    while (await link.send({ type: "end_turn" })) if (!link.view.combat || !goOn(link.view.combat, start)) break;
  } finally {
    isAdvancing = false;
  }
}

function adviseUndo() {
  ui.notifications.warn("To go back a turn, undo its card.");
}
