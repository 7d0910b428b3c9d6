// The log entries that the page has loaded, each with its headline and its card.
import { patched } from "./patch.js";

const PAGE_SIZE = 500;

/** A cache of consecutive entries, from `first` to `last`. It dispatches `change` when it grows. */
export class EntryCache extends EventTarget {
  /** The entries that the seat can see at least part of. @type {CachedEntry[]} */
  entries = [];
  /** Whether an entry is disputed, upheld, amended or void. @type {Map<number, string>} */
  marks = new Map();
  /** @type {Json[]} */
  #disputesAndRulings = [];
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
      while (this.last < seq) {
        const { visible, calls, last } = await this.#fetchPage(this.last, this.#options.views ? seq : Infinity);
        if (last === this.last) return;
        this.#append(visible, calls, last);
      }
    });
  }

  /** @param {number} seq */
  loadEarlier(seq = this.first - PAGE_SIZE) {
    return this.#enqueue(async () => {
      while (this.first > Math.max(1, seq)) {
        const after = Math.max(0, this.first - 1 - PAGE_SIZE);
        const { visible, calls } = await this.#fetchPage(after, this.first - 1);
        [this.first, this.entries, this.#disputesAndRulings] = [
          after + 1,
          [...visible, ...this.entries],
          [...calls, ...this.#disputesAndRulings],
        ];
        this.#append([], [], this.last);
      }
    });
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
    /** @type {{visible: CachedEntry[], calls: Json[], last: number}} */
    const page = { visible: [], calls: [], last: after };
    for (const { seq, headline, card, patch, calls } of entries.slice(0, upto - after)) {
      view = patched(view, patch);
      if (headline) page.visible.push({ seq, headline, card, view });
      page.calls.push(...calls);
      page.last = seq;
    }
    return page;
  }

  /** @param {CachedEntry[]} visible @param {Json[]} calls @param {number} last */
  #append(visible, calls, last) {
    this.entries.push(...visible);
    this.#disputesAndRulings.push(...calls);
    this.last = Math.max(this.last, last);
    this.marks = new Map();
    for (const { type, seq, verdict, entries = [], fell = [], restored = [], changed = [] } of this
      .#disputesAndRulings) {
      if (type === "disputed") this.marks.set(seq, "disputed");
      for (const each of changed) this.marks.set(each, "changed");
      for (const each of entries)
        this.marks.set(each, { uphold: "upheld", amend: "amended" }[String(verdict)] ?? "void");
      for (const each of fell) this.marks.set(each, "void");
      for (const each of restored) this.marks.delete(each);
    }
    this.dispatchEvent(new Event("change"));
  }
}

/** The index of the last entry up to `seq`, or 0. @param {CachedEntry[]} entries @param {number} seq */
export const indexOf = (entries, seq) =>
  Math.max(
    0,
    entries.findLastIndex((each) => each.seq <= seq),
  );
