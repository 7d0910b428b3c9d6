// The entries that the page holds, each with its line and the view after it.
import { patched } from "./patch.js";

const PAGE = 500;

/** Holds an unbroken run of entries, from `first` to `last`. Dispatches `change` as it grows. */
export class Story extends EventTarget {
  /** Those of which the seat can see anything. @type {Told[]} */
  entries = [];
  /** Whether an entry is disputed, upheld, amended or void. @type {Map<number, string>} */
  marks = new Map();
  /** @type {Json[]} */
  #calls = [];
  #queue = Promise.resolve();
  #ask;
  #seat;

  /** @param {Ask} ask @param {number} after @param {string} [seat] another's, for the GM */
  constructor(ask, after, seat) {
    super();
    this.#ask = ask;
    this.#seat = seat;
    this.first = after + 1;
    this.last = after;
  }

  /** @param {number} seq */
  reach(seq) {
    return this.#inTurn(async () => {
      while (this.last < seq) {
        const { told, calls, last } = await this.#page(this.last, seq);
        if (last === this.last) return;
        this.#append(told, calls, last);
      }
    });
  }

  /** @param {number} seq */
  reachBack(seq = this.first - PAGE) {
    return this.#inTurn(async () => {
      while (this.first > Math.max(1, seq)) {
        const after = Math.max(0, this.first - 1 - PAGE);
        const { told, calls } = await this.#page(after, this.first - 1);
        [this.first, this.entries, this.#calls] = [after + 1, [...told, ...this.entries], [...calls, ...this.#calls]];
        this.#append([], [], this.last);
      }
    });
  }

  /** Takes a live entry, with the view after it. @param {EntryFrame} entry @param {View} view */
  add({ seq, headline, patch, parts }, view) {
    if (!patch || seq !== this.last + 1) return;
    const calls = parts.flatMap((part) => part.events).filter((event) => ["disputed", "ruled"].includes(event.type));
    this.#append(headline ? [{ seq, headline, view }] : [], calls, seq);
  }

  /** @param {() => Promise<void>} work */
  #inTurn(work) {
    const done = this.#queue.then(work);
    this.#queue = done.catch(() => {});
    return done;
  }

  /** @param {number} after @param {number} upto */
  async #page(after, upto) {
    let { view, entries } = await this.#ask({ type: "story", after, seat: this.#seat });
    /** @type {{told: Told[], calls: Json[], last: number}} */
    const page = { told: [], calls: [], last: after };
    for (const { seq, headline, patch, calls } of entries.slice(0, upto - after)) {
      view = patched(view, patch);
      if (headline) page.told.push({ seq, headline, view });
      page.calls.push(...calls);
      page.last = seq;
    }
    return page;
  }

  /** @param {Told[]} told @param {Json[]} calls @param {number} last */
  #append(told, calls, last) {
    // A live entry may have come in while its page was on the way.
    this.entries.push(...told.filter(({ seq }) => seq > this.last));
    this.#calls.push(...calls);
    this.last = Math.max(this.last, last);
    this.marks = new Map();
    for (const { type, seq, verdict, entries = [], fell = [], restored = [], changed = [] } of this.#calls) {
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

/** The index of the last entry up to `seq`, or 0. @param {Told[]} entries @param {number} seq */
export const indexOf = (entries, seq) =>
  Math.max(
    0,
    entries.findLastIndex((each) => each.seq <= seq),
  );
