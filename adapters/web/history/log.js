// The log, one line an entry. Only the rows in sight exist, so its length does not matter.
import { html, useChanges } from "../ui/common.js";
import { useLayoutEffect, useRef, useState } from "../vendor/hooks.js";

const SPARE = 8;

/**
 * Without `current` it follows the newest entry, unless the reader has scrolled away.
 * @param {{story: import("../client/entry_cache.js").Story, current?: number, onPick(seq: number): void, onEarlier?(): void}} props
 */
export function Log({ story, current, onPick, onEarlier }) {
  useChanges(story);
  const { entries, marks } = story;
  const box = useRef(/** @type {HTMLElement | null} */ (null));
  const place = useRef({ atEnd: true, first: entries[0]?.seq });
  const [{ top, height }, setSight] = useState({ top: 0, height: 0 });
  const row = 3 * parseFloat(getComputedStyle(document.documentElement).fontSize);

  function measure() {
    const { scrollTop = 0, clientHeight = 0, scrollHeight = 0 } = box.current ?? {};
    if (clientHeight) place.current.atEnd = scrollTop + clientHeight > scrollHeight - row;
    setSight({ top: scrollTop, height: clientHeight });
  }

  function follow() {
    const element = /** @type {HTMLElement} */ (box.current);
    const added = Math.max(
      0,
      entries.findIndex(({ seq }) => seq === place.current.first),
    );
    place.current.first = entries[0]?.seq;
    if (current !== undefined) {
      element.scrollTop = Math.min(
        Math.max(element.scrollTop, (current + 2) * row - element.clientHeight),
        current * row,
      );
    } else if (place.current.atEnd && !added) element.scrollTop = element.scrollHeight;
    else element.scrollTop += added * row;
    measure();
  }

  useLayoutEffect(() => {
    const watcher = new ResizeObserver(follow);
    follow();
    watcher.observe(/** @type {HTMLElement} */ (box.current));
    return () => watcher.disconnect();
  }, [entries.length, current]);

  const from = Math.max(0, Math.floor(top / row) - SPARE);
  /** @param {Told} entry @param {number} offset */
  const line = (
    { seq, headline },
    offset,
  ) => html`<li key=${seq} aria-posinset=${from + offset + 1} aria-setsize=${entries.length} style=${{ top: `${(from + offset) * row}px` }}>
    <button class=${marks.get(seq)} aria-current=${from + offset === current || undefined} onClick=${() => onPick(seq)}>
      <span class="seq">${seq}</span> <span class="line">${headline}</span>
      ${marks.has(seq) && html` <span class="tag ${marks.get(seq)}">${marks.get(seq)}</span>`}
    </button>
  </li>`;
  return html`
    ${onEarlier && story.first > 1 && top < row && html`<button onClick=${onEarlier}>Show earlier entries</button>`}
    <div class="log repeats" ref=${box} onScroll=${measure}>
      <ol aria-label="Entries" style=${{ height: `${entries.length * row}px` }}>
        ${entries.slice(from, Math.ceil((top + height) / row) + SPARE).map(line)}
      </ol>
    </div>
  `;
}
