// The log. An attack is a card with its dice, and a run of set-up entries is folded into one row.
import { DiceFaces } from "../ui/breakdown.js";
import { html, useChanges } from "../ui/common.js";
import { useLayoutEffect, useRef, useState } from "../vendor/hooks.js";

const [ROWS, ROWS_AROUND, FEWEST_FOLDED] = [60, 20, 3];

/** @param {{entry: CachedEntry, standing?: Mark, isCurrent?: boolean, onPick(seq: number): void}} props */
function LogRow({ entry, standing, isCurrent, onPick }) {
  const { seq, headline, card } = entry.card.kind === "ruling" ? entry : { ...entry, ...standing };
  const { mark = "", by, disputed } = standing ?? {};
  // An older ruling did not record the new dice, so the old ones are left out.
  const isOutdated = mark === "void" || (["amended", "changed"].includes(mark) && !standing?.card);
  const { rolls = [], hits = [], dice = [] } = isOutdated ? {} : card;
  return html`<button class="entry ${card.kind} ${mark} ${rolls.length + hits.length + dice.length ? "rolled" : ""}" aria-current=${isCurrent || undefined} onClick=${() => onPick(seq)}>
    <span class="head"><span class="seq">${seq}</span> <span class="line">${headline}${mark && html` <span class="tag ${mark}">${mark} in ${by}</span>`}${disputed && html` <span class="tag">disputed</span>`}</span></span>
    ${rolls.map(
      (roll) => html`<span class="roll"><span class="quiet small">${roll.title}</span>
      <span class="grow"><${DiceFaces} thrown=${roll.dice} /><span class="small">on <b>${roll.value}</b></span></span>
      <span class="result ${roll.success === null ? "" : roll.success ? "good" : "bad"}">${roll.result}</span></span>`,
    )}
    ${hits.map((hit) => html`<span class="roll"><span class="grow small">${hit.title}</span><span class="result wound">${hit.total} ${hit.is_final ? "damage" : "before armour"}</span></span>`)}
    ${dice.length > 0 && html`<span class="roll"><span><${DiceFaces} thrown=${dice} /></span></span>`}
  </button>`;
}

/** Split entries into runs of set-up entries, and single others. @param {CachedEntry[]} entries */
function runsOf(entries) {
  /** @type {CachedEntry[][]} */
  const runs = [];
  for (const entry of entries) {
    const last = runs.at(-1);
    if (last && entry.card.kind === "setup" && last[0].card.kind === "setup") last.push(entry);
    else runs.push([entry]);
  }
  return runs;
}

/**
 * A replay gives the index of the `current` entry, and only those around it are shown. Otherwise the list follows the
 * newest entry, unless the reader has scrolled up.
 * @param {{cache: import("../client/entry_cache.js").EntryCache, current?: number, onPick(seq: number): void, onEarlier?(): void}} props
 */
export function Log({ cache, current, onPick, onEarlier }) {
  useChanges(cache);
  const { entries, marks } = cache;
  const box = useRef(/** @type {HTMLElement | null} */ (null));
  const isAtEnd = useRef(true);
  const [rows, setRows] = useState(ROWS);
  const shown =
    current === undefined
      ? entries.slice(-rows)
      : entries.slice(Math.max(0, current - ROWS_AROUND), current + ROWS_AROUND);

  function follow() {
    const element = /** @type {HTMLElement} */ (box.current);
    const row = /** @type {HTMLElement | null} */ (element.querySelector("[aria-current]"));
    if (row) element.scrollTop = row.offsetTop - element.clientHeight / 2;
    else if (isAtEnd.current) element.scrollTop = element.scrollHeight;
  }

  function scrolled() {
    const { scrollTop = 0, clientHeight = 0, scrollHeight = 0 } = box.current ?? {};
    if (clientHeight) isAtEnd.current = scrollTop + clientHeight > scrollHeight - 48;
  }

  useLayoutEffect(() => {
    const watcher = new ResizeObserver(follow);
    follow();
    watcher.observe(/** @type {HTMLElement} */ (box.current));
    return () => watcher.disconnect();
  }, [entries.at(-1)?.seq, current]);

  const row = (/** @type {CachedEntry} */ entry) =>
    html`<${LogRow} entry=${entry} standing=${marks.get(entry.seq)} isCurrent=${entry === entries[current ?? -1]} onPick=${onPick} />`;
  const item = (/** @type {CachedEntry} */ entry) => html`<li key=${entry.seq}>${row(entry)}</li>`;
  const fold = (/** @type {CachedEntry[]} */ run) =>
    run.length < FEWEST_FOLDED || current !== undefined
      ? run.map(item)
      : html`<li key="setup ${run[0].seq}"><details><summary>${run.length} set-up entries</summary>${run.map(row)}</details></li>`;
  const earlier = () => (setRows(rows + ROWS), rows + ROWS > entries.length && onEarlier?.());
  return html`<div class="log repeats" ref=${box} onScroll=${scrolled}>
    ${onEarlier && (cache.first > 1 || rows < entries.length) && html`<button class="plain" onClick=${earlier}>Show earlier entries</button>`}
    <ol aria-label="Entries">${runsOf(shown).flatMap(fold)}</ol>
  </div>`;
}
