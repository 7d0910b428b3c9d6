// The list of pieces, in turn order, with their bars, conditions and whereabouts.
import { capitalised, conditionName, pieceName, seatName, trackName } from "../client/names.js";
import { IconButton, html, statusOf } from "../ui/common.js";
import { Icon } from "../ui/icon.js";

/** The CSS class for a piece's colour: by side if it has one, otherwise by owner. @param {View} view @param {Piece} piece */
export function hueOf(view, piece) {
  const side = piece.facts.shape?.side;
  const sides = side
    ? [...new Set(Object.values(view.pieces).flatMap((each) => each.facts.shape?.side ?? []))].sort()
    : [];
  const index = side ? sides.indexOf(side) : piece.owner ? [0, 2, 3, 4, 5][view.players.indexOf(piece.owner) % 5] : 1;
  return `hue${index % 6}`;
}

/** "First ork" gives "FO", and "Ork 12" gives "O12". @param {string} name */
export function initials(name) {
  const words = name.match(/\p{L}+|\d+/gu) ?? ["?"];
  const last = /** @type {string} */ (words.at(-1));
  return words.length === 1
    ? capitalised([...last].slice(0, 2).join(""))
    : ([...words[0]][0] + (/\d/.test(last) ? last.slice(-2) : [...last][0])).toUpperCase();
}

/** A bar shows what is left, so "Stun damage 10 / 10" would say the opposite. @param {GameInfo} game @param {string} track */
const barName = (game, track) => trackName(game, track).replace(/\s*damage$/i, "");

/** @param {{game: GameInfo, bars: PieceStatus["bars"]}} props */
export const Bars = ({ game, bars }) =>
  bars.map(
    ({ track, value, max }) => html`<span class="gauge ${3 * value <= max ? "low" : ""}">
    <span class="fill"><span style=${{ width: `${Math.min(100, (100 * value) / max)}%` }}></span></span>
    <span>${barName(game, track)} <b>${value}</b> / ${max}</span>
  </span>`,
  );

/** @param {{seat: Seat, actor?: string, target?: string, onPick?(id: string): void, onOpen(id: string): void}} props */
export function PieceList({ seat, actor, target, onPick, onOpen }) {
  const { game, view } = seat;
  const { pieces, combat } = view;
  const rest = Object.keys(pieces).sort(
    (a, b) => Number(!pieces[a].owner) - Number(!pieces[b].owner) || a.localeCompare(b, "en", { numeric: true }),
  );
  const ids = [...new Set([...(combat?.order ?? []), ...rest])];
  const [scenery, figures] = [true, false].map((wanted) =>
    ids.filter((id) => (statusOf(seat, id).role === "cover") === wanted),
  );

  /** @param {string} id */
  function card(id) {
    const [piece, status, name] = [pieces[id], statusOf(seat, id), pieceName(view, id)];
    const isActing = combat?.acting.includes(id);
    const states = [
      hueOf(view, piece),
      status.role,
      isActing && "acting",
      piece.hidden && "hidden",
      status.fallen && "fallen",
      id === actor && "selected",
    ];
    const notes = [piece.owner && seatName(view, piece.owner), piece.hidden && "hidden", ...status.where];
    return html`<li key=${id} class=${states.filter(Boolean).join(" ")}>
      <button class="face" aria-pressed=${onPick && id === target} onClick=${() => (onPick ?? onOpen)(id)}>
        <span class="avatar" aria-hidden="true">${status.role === "character" ? initials(name) : html`<${Icon} name=${status.role} />`}</span>
        <span class="grow">
          <strong>${name}</strong> <span class="quiet small">${notes.filter(Boolean).join(" · ")}</span>
          <${Bars} game=${game} bars=${status.bars} />
          <span class="tracks">${status.tracks.map((track) => html`<span>${trackName(game, track)} <b>${piece.tracks[track]}</b></span> `)}</span>
          ${isActing && html`<span class="tag ${status.has_acted ? "plain" : "ok"}">${status.has_acted ? "has acted" : "to act"}</span> `}
          ${status.may_spend && piece.owner && html`<span class="tag luck">may spend ${status.may_spend}</span> `}
          ${Object.entries(piece.conditions).map(
            ([each, { level, rounds }]) =>
              html`<span class="tag">${conditionName(game, each)}${level && ` ${level}`}${rounds && ` (${rounds} more ${rounds === 1 ? "round" : "rounds"})`}</span> `,
          )}
        </span>
      </button>
      ${onPick && html`<${IconButton} icon="sheet" label="About ${name}" onClick=${() => onOpen(id)} />`}
    </li>`;
  }

  return html`
    <ul class="cast">${figures.map(card)}</ul>
    ${!ids.length && html`<p class="quiet">There are no pieces yet.</p>`}
    ${scenery.length > 0 && html`<details open=${scenery.length < 4}><summary>Cover and terrain (${scenery.length})</summary><ul class="cast">${scenery.map(card)}</ul></details>`}
  `;
}
