// The list of pieces, in turn order, with their tracks and conditions.
import { conditionName, pieceName, trackName } from "../client/names.js";
import { html } from "../ui/common.js";

/** @param {{game: GameInfo, piece: Piece}} props */
function Conditions({ game, piece }) {
  return Object.entries(piece.conditions).map(
    ([name, { level, rounds }]) =>
      html`<span class="tag">${conditionName(game, name)}${level && ` ${level}`}${rounds && ` (${rounds} more ${rounds === 1 ? "round" : "rounds"})`}</span> `,
  );
}

/** The CSS class for a piece's colour: by side if it has one, otherwise by owner. @param {View} view @param {Piece} piece */
export function hueOf(view, piece) {
  const side = piece.facts.shape?.side;
  const sides = [...new Set(Object.values(view.pieces).flatMap((each) => each.facts.shape?.side ?? []))].sort();
  const index = side ? sides.indexOf(side) : piece.owner ? [0, 2, 3, 4, 5][view.players.indexOf(piece.owner) % 5] : 1;
  return `hue${index % 6}`;
}

/** @param {Piece} piece */
export const isScenery = (piece) => piece.facts.shape?.depth !== undefined;

/** @param {{seat: Seat, actor?: string, target?: string, onPick?(id: string): void, onOpen(id: string): void}} props */
export function PieceList({ seat: { game, view }, actor, target, onPick, onOpen }) {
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
      id === actor && "selected",
      combat?.acting.includes(id) && "acting now",
    ];
    return html`<li key=${id} class="${hueOf(view, piece)} ${combat?.acting.includes(id) ? "acting" : ""} ${piece.hidden ? "hidden" : ""}">
      <button class="face" aria-pressed=${onPick && id === target} onClick=${() => (onPick ?? onOpen)(id)}>
        <strong>${pieceName(view, id)}</strong> <span class="quiet">${notes.filter(Boolean).join(" · ")}</span>
        <span class="tracks">${Object.entries(piece.tracks).map(([name, value]) => html`<span>${trackName(game, name)} <b>${value}</b></span> `)}</span>
        <${Conditions} game=${game} piece=${piece} />
      </button>
      ${onPick && html`<button class="plain" aria-label="About ${pieceName(view, id)}" onClick=${() => onOpen(id)}>⋯</button>`}
    </li>`;
  }

  return html`
    <ul class="cast">${figures.map(card)}</ul>
    ${!ids.length && html`<p class="quiet">There are no pieces yet.</p>`}
    ${scenery.length > 0 && html`<details><summary>Terrain (${scenery.length})</summary><ul class="cast">${scenery.map(card)}</ul></details>`}
  `;
}
