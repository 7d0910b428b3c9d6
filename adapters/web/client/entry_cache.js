// The log entries that the page has loaded, each with its headline and its card.
import { patched } from "./patch.js";

const PAGE_SIZE = 500;

/** A cache of consecutive entries, from `first` to `last`. It dispatches `change` when it grows. */
export class EntryCache extends EventTarget {
  /** The entries that the seat can see at least part of. @type {CachedEntry[]} */
  entries = [];
  /** @type {Map<number, Mark>} */
  marks = new Map();
  #queue = Promise.resolve();
  #ask;
  #options;

  /** With `views`, each entry has the view after it. `seat` lets the GM load another's. @param {Ask} ask @param {number} after @param {{views: boolean, seat?: string}} options */
  constructor(ask, after, options) {
    super();
    this.#ask = ask;
    this.#options = options;
    this.first = after + 1;
    this.last = after;
  }

  /** @param {number} seq */
  loadUpTo(seq) {
    return this.#enqueue(async () => {
      let areMarksOld = this.last < this.first;
      while (this.last < seq) {
        const { visible, hasCalls, last } = await this.#fetchPage(this.last, this.#options.views ? seq : Infinity);
        if (last === this.last) break;
        this.entries.push(...visible);
        [this.last, areMarksOld] = [last, areMarksOld || hasCalls];
        this.dispatchEvent(new Event("change"));
      }
      if (areMarksOld) await this.#loadMarks();
    });
  }

  loadEarlier() {
    return this.#enqueue(async () => {
      const after = Math.max(0, this.first - 1 - PAGE_SIZE);
      const { visible } = await this.#fetchPage(after, this.first - 1);
      [this.first, this.entries] = [after + 1, [...visible, ...this.entries]];
      await this.#loadMarks();
    });
  }

  /** An entry's headline as the rulings have left it. @param {CachedEntry} entry */
  headlineOf({ seq, headline, card }) {
    return (card.kind !== "ruling" && this.marks.get(seq)?.headline) || headline;
  }

  /** @param {() => Promise<void>} work */
  #enqueue(work) {
    const done = this.#queue.then(work);
    this.#queue = done.catch(() => {});
    return done;
  }

  /** @param {number} after @param {number} upto */
  async #fetchPage(after, upto) {
    let { view, entries } = await this.#ask({ type: "story", after, ...this.#options });
    const page = { visible: /** @type {CachedEntry[]} */ ([]), hasCalls: false, last: after };
    for (const { patch, calls, ...entry } of entries.slice(0, upto - after)) {
      view = patched(view, patch);
      if (entry.headline) page.visible.push({ ...entry, view });
      [page.hasCalls, page.last] = [page.hasCalls || calls.length > 0, entry.seq];
    }
    return page;
  }

  /** They come from the whole rest of the log, because a ruling can be in a later session. */
  async #loadMarks() {
    const { marks } = await this.#ask({ type: "marks", after: this.first - 1, seat: this.#options.seat });
    this.marks = new Map(marks.map((/** @type {Mark} */ each) => [each.seq, each]));
    this.dispatchEvent(new Event("change"));
  }
}

/** The index of the last entry up to `seq`, or 0. @param {CachedEntry[]} entries @param {number} seq */
export const indexOf = (entries, seq) =>
  Math.max(
    0,
    entries.findLastIndex((each) => each.seq <= seq),
  );
