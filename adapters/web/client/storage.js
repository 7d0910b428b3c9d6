// Browser storage for tokens, receipts and recent choices. If storage is blocked, they last until the page closes.

/** @type {Map<string, Json>} */
const fallback = new Map();

/** Unanswered commands are stored per tab, so that another tab does not resend them. @param {string} key */
const storageFor = (key) => (key.startsWith("unanswered:") ? sessionStorage : localStorage);

/** @type {Memory} */
export const memory = {
  get(key) {
    try {
      return fallback.get(key) ?? JSON.parse(storageFor(key).getItem(`rollwright:${key}`) ?? "null");
    } catch {
      return null;
    }
  },
  set(key, value) {
    try {
      storageFor(key).setItem(`rollwright:${key}`, JSON.stringify(value));
    } catch {
      fallback.set(key, value);
    }
  },
};

/** @typedef {{table: string, seat: string, token: string, system: string}} SavedSeat */

/** The seats that this browser has joined, newest first. @returns {SavedSeat[]} */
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
