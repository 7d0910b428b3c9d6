// Browser storage for tokens, receipts and recent choices. If storage is blocked, they last until the page closes.

/** @type {Map<string, Json>} */
const fallback = new Map();

/** Unanswered commands and half-filled forms are stored per tab, so that another tab does not send them. @param {string} key */
const storageFor = (key) => (/^(unanswered|draft):/.test(key) ? sessionStorage : localStorage);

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

/** @typedef {{table: string, seat: string, token: string, system: string, name?: string}} SavedSeat */

/** The seats that this browser has joined, newest first. @returns {SavedSeat[]} */
export const savedSeats = () => memory.get("seats") ?? [];

/** @param {(saved: SavedSeat) => boolean} matches */
export function forgetSeats(matches) {
  memory.set(
    "seats",
    savedSeats().filter((each) => !matches(each)),
  );
}

/** Remove everything that opens or shows a GM's seat: the host's token, GM tokens and half-filled forms. */
export function forgetGm() {
  memory.set("host", null);
  forgetSeats(({ seat }) => seat === "gm");
  for (const key of fallback.keys()) key.startsWith("draft:") && fallback.delete(key);
  try {
    sessionStorage.clear();
  } catch {}
}

/** @param {SavedSeat} saved */
export function saveSeat(saved) {
  forgetSeats(({ table, seat }) => table === saved.table && seat === saved.seat);
  memory.set("seats", [saved, ...savedSeats()]);
}
