// The log entries that the page has loaded, each with its headline and the view after it.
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
  #seat;

  /** @param {Ask} ask @param {number} after @param {string} [seat] lets the GM load another seat's view */
  constructor(ask, after, seat) {
    super();
    this.#ask = ask;
    this.#seat = seat;
    this.first = after + 1;
    this.last = after;
  }

  /** @param {number} seq */
  loadUpTo(seq) {
    return this.#enqueue(async () => {
      while (this.last < seq) {
        const { visible, calls, last } = await this.#fetchPage(this.last, seq);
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

  /** Add an entry that has just arrived, with the view after it. @param {EntryFrame} entry @param {View} view */
  add({ seq, headline, patch, parts }, view) {
    if (!patch || seq !== this.last + 1) return;
    const calls = parts.flatMap((part) => part.events).filter((event) => ["disputed", "ruled"].includes(event.type));
    this.#append(headline ? [{ seq, headline, view }] : [], calls, seq);
  }

  /** @param {() => Promise<void>} work */
  #enqueue(work) {
    const done = this.#queue.then(work);
    this.#queue = done.catch(() => {});
    return done;
  }

  /** @param {number} after @param {number} upto */
  async #fetchPage(after, upto) {
    let { view, entries } = await this.#ask({ type: "story", after, seat: this.#seat });
    /** @type {{visible: CachedEntry[], calls: Json[], last: number}} */
    const page = { visible: [], calls: [], last: after };
    for (const { seq, headline, patch, calls } of entries.slice(0, upto - after)) {
      view = patched(view, patch);
      if (headline) page.visible.push({ seq, headline, view });
      page.calls.push(...calls);
      page.last = seq;
    }
    return page;
  }

  /** @param {CachedEntry[]} visible @param {Json[]} calls @param {number} last */
  #append(visible, calls, last) {
    // A live entry may have arrived while this page of entries was loading.
    this.entries.push(...visible.filter(({ seq }) => seq > this.last));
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
