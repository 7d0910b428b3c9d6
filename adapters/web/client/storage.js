// What the browser keeps: tokens, receipts and last choices. A browser that refuses to keeps them for this visit.

/** @type {Map<string, Json>} */
const fallback = new Map();

/** A command that has no answer yet is its tab's, so that another tab does not take it up. @param {string} key */
const shelfFor = (key) => (key.startsWith("unanswered:") ? sessionStorage : localStorage);

/** @type {Memory} */
export const memory = {
  get(key) {
    try {
      return fallback.get(key) ?? JSON.parse(shelfFor(key).getItem(`rollwright:${key}`) ?? "null");
    } catch {
      return null;
    }
  },
  set(key, value) {
    try {
      shelfFor(key).setItem(`rollwright:${key}`, JSON.stringify(value));
    } catch {
      fallback.set(key, value);
    }
  },
};

/** @typedef {{table: string, seat: string, token: string, system: string}} SavedSeat */

/** The newest first. @returns {SavedSeat[]} */
export const savedSeats = () => memory.get("seats") ?? [];

/** @param {string} table @param {string} seat */
export function forgetSeat(table, seat) {
  memory.set(
    "seats",
    savedSeats().filter((each) => each.table !== table || each.seat !== seat),
  );
}

/** @param {SavedSeat} saved */
export function saveSeat(saved) {
  forgetSeat(saved.table, saved.seat);
  memory.set("seats", [saved, ...savedSeats()]);
}
