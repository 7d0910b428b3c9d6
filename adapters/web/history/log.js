// The log, with one row per entry. Only the visible rows are rendered, so a long log stays fast.
import { html, useChanges } from "../ui/common.js";
import { useLayoutEffect, useRef, useState } from "../vendor/hooks.js";

const EXTRA_ROWS = 8;

/**
 * Without `current` the list follows the newest entry, unless the reader has scrolled up.
 * @param {{cache: import("../client/entry_cache.js").EntryCache, current?: number, onPick(seq: number): void, onEarlier?(): void}} props
 */
export function Log({ cache, current, onPick, onEarlier }) {
  useChanges(cache);
  const { entries, marks } = cache;
  const box = useRef(/** @type {HTMLElement | null} */ (null));
  const scrollState = useRef({ atEnd: true, first: entries[0]?.seq });
  const [{ top, height }, setViewport] = useState({ top: 0, height: 0 });
  const rowHeight = 3 * parseFloat(getComputedStyle(document.documentElement).fontSize);

  function measure() {
    const { scrollTop = 0, clientHeight = 0, scrollHeight = 0 } = box.current ?? {};
    if (clientHeight) scrollState.current.atEnd = scrollTop + clientHeight > scrollHeight - rowHeight;
    setViewport({ top: scrollTop, height: clientHeight });
  }

  function follow() {
    const element = /** @type {HTMLElement} */ (box.current);
    const added = Math.max(
      0,
      entries.findIndex(({ seq }) => seq === scrollState.current.first),
    );
    scrollState.current.first = entries[0]?.seq;
    if (current !== undefined) {
      element.scrollTop = Math.min(
        Math.max(element.scrollTop, (current + 2) * rowHeight - element.clientHeight),
        current * rowHeight,
      );
    } else if (scrollState.current.atEnd && !added) element.scrollTop = element.scrollHeight;
    else element.scrollTop += added * rowHeight;
    measure();
  }

  useLayoutEffect(() => {
    const watcher = new ResizeObserver(follow);
    follow();
    watcher.observe(/** @type {HTMLElement} */ (box.current));
    return () => watcher.disconnect();
  }, [entries.length, current]);

  const from = Math.max(0, Math.floor(top / rowHeight) - EXTRA_ROWS);
  /** @param {CachedEntry} entry @param {number} offset */
  const line = (
    { seq, headline },
    offset,
  ) => html`<li key=${seq} aria-posinset=${from + offset + 1} aria-setsize=${entries.length} style=${{ top: `${(from + offset) * rowHeight}px` }}>
    <button class=${marks.get(seq)} aria-current=${from + offset === current || undefined} onClick=${() => onPick(seq)}>
      <span class="seq">${seq}</span> <span class="line">${headline}</span>
      ${marks.has(seq) && html` <span class="tag ${marks.get(seq)}">${marks.get(seq)}</span>`}
    </button>
  </li>`;
  return html`
    ${onEarlier && cache.first > 1 && top < rowHeight && html`<button onClick=${onEarlier}>Show earlier entries</button>`}
    <div class="log repeats" ref=${box} onScroll=${measure}>
      <ol aria-label="Entries" style=${{ height: `${entries.length * rowHeight}px` }}>
        ${entries.slice(from, Math.ceil((top + height) / rowHeight) + EXTRA_ROWS).map(line)}
      </ol>
    </div>
  `;
}
