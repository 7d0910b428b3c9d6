// The pieces, in turn order, with their tracks and conditions.
import { html, spoken } from "../ui/common.js";

/** @param {{piece: Piece}} props */
export function Conditions({ piece }) {
  return Object.entries(piece.conditions).map(
    ([name, { level, rounds }]) =>
      html`<span class="tag">${spoken(name)}${level && ` ${level}`}${rounds && ` (${rounds} more)`}</span> `,
  );
}

/** A colour for each side, or else each owner. @param {View} view @param {Piece} piece */
export function hueOf(view, piece) {
  const side = piece.facts.shape?.side;
  const sides = [...new Set(Object.values(view.pieces).flatMap((each) => each.facts.shape?.side ?? []))].sort();
  const index = side ? sides.indexOf(side) : piece.owner ? [0, 2, 3, 4, 5][view.players.indexOf(piece.owner) % 5] : 1;
  return `hue${index % 6}`;
}

/** @param {Piece} piece */
export const isScenery = (piece) => piece.facts.shape?.depth !== undefined;

/** @param {{view: View, actor?: string, target?: string, onPick?(id: string): void, onOpen(id: string): void}} props */
export function Pieces({ view, actor, target, onPick, onOpen }) {
  const { pieces, combat } = view;
  const rest = Object.keys(pieces).sort(
    (a, b) => Number(!pieces[a].owner) - Number(!pieces[b].owner) || a.localeCompare(b, "en", { numeric: true }),
  );
  const ids = [...new Set([...(combat?.order ?? []), ...rest])];
  const [scenery, figures] = [true, false].map((wanted) => ids.filter((id) => isScenery(pieces[id]) === wanted));

  /** @param {string} id */
  function card(id) {
    const piece = pieces[id];
    const notes = [
      piece.owner,
      piece.hidden && "hidden",
      id === actor && "in hand",
      combat?.acting.includes(id) && "to act",
    ];
    return html`<li key=${id} class="${hueOf(view, piece)} ${combat?.acting.includes(id) ? "acting" : ""} ${piece.hidden ? "hidden" : ""}">
      <button class="face" aria-pressed=${onPick && id === target} onClick=${() => (onPick ?? onOpen)(id)}>
        <strong>${piece.name}</strong> <span class="quiet">${notes.filter(Boolean).join(" · ")}</span>
        <span class="tracks">${Object.entries(piece.tracks).map(([name, value]) => html`<span>${spoken(name.replace(":", " "))} <b>${value}</b></span> `)}</span>
        <${Conditions} piece=${piece} />
      </button>
      ${onPick && html`<button class="plain" aria-label="About ${piece.name}" onClick=${() => onOpen(id)}>⋯</button>`}
    </li>`;
  }

  return html`
    <ul class="cast">${figures.map(card)}</ul>
    ${!ids.length && html`<p class="quiet">There are no pieces yet.</p>`}
    ${scenery.length > 0 && html`<details><summary>Terrain (${scenery.length})</summary><ul class="cast">${scenery.map(card)}</ul></details>`}
  `;
}
