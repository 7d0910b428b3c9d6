// What the board draws besides the pieces: the grid with its scale, ranges and blasts.
import { html } from "../ui/common.js";

/** @typedef {import("./camera.js").Projection} Projection */

const MIN_SQUARE = 36;

/** A grid whose squares are 1, 2 or 5 times a power of ten. @param {{game: GameInfo, view: Projection}} props */
export function Grid({ game, view: { pixel, scale, size } }) {
  const least = MIN_SQUARE / (scale * game.scale);
  const step = Math.max(
    1,
    [1, 2, 5, 10].map((each) => each * 10 ** Math.floor(Math.log10(least))).find((each) => each >= least) ?? 1,
  );
  const square = step * game.scale * scale;
  const [xs, ys] = pixel([0, 0]).map((origin, axis) =>
    Array.from({ length: Math.ceil(size[axis] / square) + 2 }, (_, index) => (origin % square) + index * square),
  );
  const [corner, bottom] = [game.board && pixel([0, game.board[1]]), size[1] - 14];
  return html`<g aria-hidden="true">
    ${game.board && corner && html`<rect class="ground" x=${corner[0]} y=${corner[1]} width=${game.board[0] * scale} height=${game.board[1] * scale} />`}
    <path class="grid" d=${xs.map((x) => `M${x} 0V${size[1]}`).join("") + ys.map((y) => `M0 ${y}H${size[0]}`).join("")} />
    <g class="scale"><path d="M14 ${bottom - 5}v5h${square}v-5" /><text x=${20 + square} y=${bottom}>${step} ${game.unit}</text></g>
  </g>`;
}

/** Labelled circles around a position. @param {{view: Projection, at: number[], rings: Record<string, number>}} props */
export function Rings({ view: { pixel, scale }, at, rings }) {
  const [x, y] = pixel(at);
  return Object.entries(rings).map(
    ([label, radius]) =>
      html`<circle class="ring" cx=${x} cy=${y} r=${radius * scale} />${radius * scale > 30 && html`<text x=${x} y=${y - radius * scale - 3}>${label.replaceAll("_", " ")}</text>`}`,
  );
}

/** @param {{view: Projection, from: number[], to: number[], kind?: string}} props */
export const Line = ({ view: { pixel }, from, to, kind }) =>
  html`<path class=${kind} d="M${pixel(from).join(" ")}L${pixel(to).join(" ")}" />`;

/** A blast. If it scattered, a line leads to it from where it was aimed. @param {{view: Projection, area?: Area | null, kind: string}} props */
export function Blast({ view, area, kind }) {
  const circle = (/** @type {number[]} */ at, name = "") =>
    html`<circle class=${name} cx=${view.pixel(at)[0]} cy=${view.pixel(at)[1]} r=${Math.max(4, (area?.radius ?? 0) * view.scale)} />`;
  return (
    area?.at &&
    html`<g class=${kind}>${circle(area.at)}${area.aimed_at && html`${circle(area.aimed_at, "aimed")}<${Line} view=${view} from=${area.aimed_at} to=${area.at} />`}</g>`
  );
}
