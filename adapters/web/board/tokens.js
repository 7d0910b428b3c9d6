// Where each piece is drawn, and how: a character as a disc, a vehicle as a box, and cover as a low wall or its own outline.
import { hueOf, initials } from "../play/piece_list.js";
import { conditionName, pieceName, spoken } from "../client/names.js";
import { html, statusOf } from "../ui/common.js";
import { iconShapes } from "../ui/icon.js";

/** @typedef {{id: string, piece: Piece, status: PieceStatus, at: number[], x: number, y: number, w: number, h: number}} Token  `w` and `h` are half its size, in pixels */

const [MIN_RADIUS, MAX_RADIUS, CREW_RADIUS, TOUCH, LINE_HEIGHT] = [9, 18, 8, 10, 13];
const LAYERS = ["cover", "vehicle", "character"];

/** The pieces that have a position, from the bottom up. @param {Seat} seat @param {import("./camera.js").Projection} view @returns {Token[]} */
export function layOut(seat, { pixel, scale }) {
  const usual = Math.max(MIN_RADIUS, Math.min(MAX_RADIUS, 0.5 * seat.game.scale * scale));
  /** @type {Map<string, number>} */
  const aboard = new Map();
  const tokens = Object.entries(seat.view.pieces).flatMap(([id, piece]) => {
    const [status, { width = 0, depth }] = [statusOf(seat, id), piece.facts.shape ?? {}];
    const carrier = status.inside && seat.view.pieces[status.inside]?.at;
    const at = carrier || piece.at;
    if (!at) return [];
    const [x, y] = pixel(at);
    if (carrier) {
      const place = aboard.get(String(status.inside)) ?? 0;
      aboard.set(String(status.inside), place + 1);
      const [column, row] = [(place % 3) - 1, Math.floor(place / 3)];
      return [
        {
          id,
          piece,
          status,
          at,
          x: x + 2 * column * CREW_RADIUS,
          y: y - 1.4 * usual - (2 * row + 1) * CREW_RADIUS,
          w: CREW_RADIUS,
          h: CREW_RADIUS,
        },
      ];
    }
    const radius = Math.max(width ? MIN_RADIUS : usual, (width * scale) / 2);
    const [w, h] = depth
      ? [(width * scale) / 2, (depth * scale) / 2]
      : { character: [radius, radius], vehicle: [2.2 * usual, 1.4 * usual], cover: [1.9 * usual, 0.75 * usual] }[
          status.role
        ];
    return [{ id, piece, status, at, x, y, w, h }];
  });
  const height = (/** @type {Token} */ { status, piece }) =>
    4 * LAYERS.indexOf(status.role) + 2 * Number(!status.fallen) + Number(Boolean(piece.owner));
  return tokens.sort((a, b) => height(a) - height(b));
}

/** The token that a press means. Where tokens overlap or are close, it is the one whose centre is nearest. @param {Token[]} tokens @param {number[]} pixel */
export function tokenAt(tokens, [x, y]) {
  const distance = (/** @type {Token} */ token) => Math.hypot(token.x - x, token.y - y);
  const within = (/** @type {number} */ slack) =>
    tokens.filter((each) => Math.abs(each.x - x) <= each.w + slack && Math.abs(each.y - y) <= each.h + slack);
  const isFigure = (/** @type {Token} */ each) => each.piece.facts.shape?.depth === undefined;
  const found = [within(0).filter(isFigure), within(TOUCH).filter(isFigure), within(0)].find((each) => each.length);
  return found?.toSorted((a, b) => distance(a) - distance(b))[0];
}

/** @param {{seat: Seat, token: Token, isActor: boolean, isTarget: boolean, onKeyDown(event: KeyboardEvent): void, onBlur(): void}} props */
export function TokenShape({
  seat: { game, view },
  token: { id, piece, status, at, x, y, w, h },
  isActor,
  isTarget,
  ...handlers
}) {
  const { label, solid, depth } = piece.facts.shape ?? {};
  const [name, marks] = [pieceName(view, id), Object.keys(piece.conditions).map((each) => conditionName(game, each))];
  const about = [
    name,
    label && spoken(label),
    `at ${at.map((each) => each / game.scale).join(", ")}`,
    ...status.where,
    ...marks,
  ]
    .filter(Boolean)
    .join(", ");
  const states = [
    hueOf(view, piece),
    status.role,
    piece.hidden && "hidden",
    view.combat?.acting.includes(id) && "acting",
    solid && "solid",
    status.fallen && "fallen",
    isActor && "selected",
  ];
  const outline = (/** @type {string} */ kind, margin = 0) =>
    status.role === "character"
      ? html`<circle class=${kind} r=${w + margin} />`
      : html`<rect class=${kind} x=${-w - margin} y=${-h - margin} width=${2 * (w + margin)} height=${2 * (h + margin)} rx="4" />`;
  const [bar, icon] = [status.bars[0], Math.min(w, h) / 15];
  return html`<g data-id=${id} class="token ${states.filter(Boolean).join(" ")}" transform="translate(${x} ${y})" role="button" tabindex="0" aria-label=${about} aria-pressed=${isTarget} ...${handlers}>
    <title>${about}</title>
    ${outline("halo", 3.5)}${outline("body")}
    ${status.role !== "character" && !depth && html`<g class="glyph" transform="scale(${icon}) translate(-12 -12)">${iconShapes(status.role)}</g>`}
    ${bar && bar.value < bar.max && html`<rect class="hurt" x=${-w} y=${h + 2} width=${2 * w} height="3" /><rect class="health" x=${-w} y=${h + 2} width=${(2 * w * bar.value) / bar.max} height="3" />`}
    ${marks.length > 0 && html`<circle class="mark" cx=${w * 0.8} cy=${-h * 0.8} r="3.5" />`}
  </g>
  ${status.role === "character" && html`<text class="initials" aria-hidden="true" x=${x} y=${y} dy="0.35em" font-size=${Math.min(13, w)}>${initials(name)}</text>`}`;
}

/** Each name goes where it overlaps nothing. If there is no room, only the tooltip shows it. @param {{view: View, tokens: Token[]}} props */
export function Captions({ view, tokens }) {
  const taken = tokens.map(({ x, y, w }) => [x, y, w]);
  return tokens.slice(0, 100).map(({ id, x, y, w, h }) => {
    const name = pieceName(view, id);
    const text = name.length > 18 ? `${name.slice(0, 17)}…` : name;
    const half = 3.2 * text.length + 2;
    const spots = [
      [0, h + 13],
      [half + w + 4, 0],
      [-half - w - 4, 0],
      [0, -h - 9],
    ].map(([dx, dy]) => [x + dx, y + dy, half]);
    const spot = spots.find(([sx, sy]) =>
      taken.every(([ox, oy, other]) => Math.abs(sx - ox) > half + other || Math.abs(sy - oy) >= LINE_HEIGHT + 2),
    );
    return spot && taken.push(spot) && html`<text x=${spot[0]} y=${spot[1] + 4}>${text}</text>`;
  });
}
