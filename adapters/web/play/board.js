// The board, seen from above. Positions are in the game's stored units, with y running up the screen.
import { hueOf, isScenery } from "./piece_list.js";
import { conditionName, pieceName, spoken } from "../client/names.js";
import { html, pieceOf, useResult } from "../ui/common.js";
import { useLayoutEffect, useRef, useState } from "../vendor/hooks.js";

/** @typedef {{x: number, y: number, scale: number}} Camera  the centre of the view, and its pixels per unit */

const STEPS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };
const [MIN_RADIUS, LINE_HEIGHT] = [8, 13];

/** @param {Seat} seat */
export const hasBoard = ({ view, game }) =>
  Object.values(view.pieces).some((piece) => piece.at) || (game.board !== null && !view.combat);

/**
 * @param {{seat: Seat, actor?: string, target?: string, item?: string, onPick(id: string): void,
 *   onDrop?(id: string, to: number[]): void}} props
 */
export function Board({ seat: { view, game, name, ask, canRule }, actor = "", target, item, onPick, onDrop }) {
  const svg = useRef(/** @type {SVGSVGElement | null} */ (null));
  const size = useSize(svg);
  const [chosen, setCamera] = useState(/** @type {Camera | null} */ (null));
  const [ghost, setGhost] = useState(/** @type {{id: string, to: number[]} | null} */ (null));
  const dragStart = useRef(
    /** @type {{id: string, x: number, y: number, camera: Camera, moved: boolean} | null} */ (null),
  );
  const placed = Object.entries(view.pieces).flatMap(([id, piece]) => (piece.at ? [{ id, piece, at: piece.at }] : []));
  const camera =
    chosen ?? cameraToFit(game.board ? [[0, 0], game.board] : placed.map(({ at }) => at), size, game.scale);
  const measuredFrom = ghost?.id ?? actor;
  const { result: rings } = useResult(
    () =>
      pieceOf(view, measuredFrom)?.sheet
        ? ask({ type: "reach", piece: measuredFrom, item: ghost ? null : item || null })
        : null,
    [measuredFrom, !ghost, item, pieceOf(view, measuredFrom)?.sheet],
  );

  const X = (/** @type {number[]} */ at) => size[0] / 2 + (at[0] - camera.x) * camera.scale;
  const Y = (/** @type {number[]} */ at) => size[1] / 2 - (at[1] - camera.y) * camera.scale;
  const movable = (/** @type {string} */ id) =>
    Boolean(onDrop) && (name === "gm" || view.pieces[id].owner === name || (canRule && !view.pieces[id].owner));
  const zoom = (/** @type {number} */ by) => setCamera({ ...camera, scale: camera.scale * by });

  /** @param {PointerEvent} event */
  function positionOf(event) {
    const { left = 0, top = 0 } = svg.current?.getBoundingClientRect() ?? {};
    return [
      camera.x + (event.clientX - left - size[0] / 2) / camera.scale,
      camera.y - (event.clientY - top - size[1] / 2) / camera.scale,
    ].map(Math.round);
  }

  /** @param {PointerEvent} event */
  function press(event) {
    const id = /** @type {Element} */ (event.target).closest("[data-id]")?.getAttribute("data-id") ?? "";
    dragStart.current = { id, x: event.clientX, y: event.clientY, camera, moved: false };
    svg.current?.setPointerCapture(event.pointerId);
  }

  /** @param {PointerEvent} event */
  function drag(event) {
    const held = dragStart.current;
    if (!held || !(held.moved ||= Math.hypot(event.clientX - held.x, event.clientY - held.y) > 5)) return;
    if (pieceOf(view, held.id) && movable(held.id)) return setGhost({ id: held.id, to: positionOf(event) });
    setCamera({
      ...held.camera,
      x: held.camera.x - (event.clientX - held.x) / camera.scale,
      y: held.camera.y + (event.clientY - held.y) / camera.scale,
    });
  }

  /** @param {PointerEvent} event */
  function release(event) {
    const held = dragStart.current;
    dragStart.current = null;
    setGhost(null);
    if (!held || event.type === "pointercancel") return;
    if (held.moved && pieceOf(view, held.id) && movable(held.id)) onDrop?.(held.id, positionOf(event));
    else if (!held.moved && held.id) onPick(held.id);
    // A piece with no position cannot be dragged, so a click places it.
    else if (!held.moved && pieceOf(view, actor)?.at === null) onDrop?.(actor, positionOf(event));
  }

  /** @param {string} id @param {number[]} at */
  const keys = (id, at) => (/** @type {KeyboardEvent} */ event) => {
    const step = STEPS[/** @type {keyof typeof STEPS} */ (event.key)];
    const from = ghost?.id === id ? ghost.to : at;
    if (step && movable(id))
      setGhost({ id, to: step.map((way, axis) => from[axis] + way * game.scale * (event.shiftKey ? 5 : 1)) });
    else if (["Enter", " "].includes(event.key)) ghost?.id === id ? onDrop?.(id, ghost.to) : onPick(id);
    else if (event.key !== "Escape") return;
    if (!step) setGhost(null);
    event.preventDefault();
  };

  /** @type {number[][]} */
  const taken = [];
  /** @param {{id: string, piece: Piece, at: number[]}} each */
  function token({ id, piece, at }) {
    const { width = 0, depth, label, solid } = piece.facts.shape ?? {};
    const radius = Math.max(MIN_RADIUS, (width * camera.scale) / 2);
    const marks = Object.keys(piece.conditions).map((each) => conditionName(game, each));
    const about = [
      pieceName(view, id),
      label && spoken(label),
      `at ${at.map((each) => each / game.scale).join(", ")}`,
      ...marks,
    ]
      .filter(Boolean)
      .join(", ");
    const states = [
      hueOf(view, piece),
      piece.hidden && "hidden",
      view.combat?.acting.includes(id) && "acting",
      solid && "solid",
      game.fallen.some((each) => each in piece.conditions) && "fallen",
    ];
    const [w, h] = [width * camera.scale, (depth ?? 0) * camera.scale];
    return html`<g key=${id} data-id=${id} class="token ${states.filter(Boolean).join(" ")}" transform="translate(${X(at)} ${Y(at)})"
        role="button" tabindex="0" aria-label=${about} aria-pressed=${id === target} onKeyDown=${keys(id, at)} onBlur=${() => dragStart.current || setGhost(null)}>
      <title>${about}</title>
      ${
        depth === undefined
          ? html`<circle class="touch" r=${radius + 8} /><circle r=${radius} />${marks.length > 0 && html`<circle class="mark" cx=${radius * 0.8} cy=${-radius * 0.8} r="3.5" />`}`
          : html`<rect x=${-w / 2} y=${-h / 2} width=${w} height=${h} />`
      }
    </g>`;
  }

  /** Put a piece's name where it overlaps nothing. If there is no room, only the tooltip shows it. @param {{id: string, piece: Piece, at: number[]}} each */
  function caption({ id, piece, at }) {
    const fullName = pieceName(view, id);
    const text = fullName.length > 18 ? `${fullName.slice(0, 17)}…` : fullName;
    const [half, gap] = [
      3.2 * text.length + 2,
      Math.max(MIN_RADIUS, ((piece.facts.shape?.width ?? 0) * camera.scale) / 2) + 8,
    ];
    const spots = [
      [0, gap],
      [0, -gap],
      [half + gap - 6, 0],
      [6 - half - gap, 0],
    ].map(([dx, dy]) => [X(at) + dx, Y(at) + dy, half]);
    const spot = spots.find(([x, y]) =>
      taken.every(([ox, oy, other]) => Math.abs(x - ox) > half + other || Math.abs(y - oy) >= LINE_HEIGHT),
    );
    return spot && taken.push(spot) && html`<text x=${spot[0]} y=${spot[1] + 4}>${text}</text>`;
  }

  const figures = placed
    .filter(({ piece }) => !isScenery(piece))
    .sort((a, b) => Number(!!a.piece.owner) - Number(!!b.piece.owner));
  taken.push(...figures.map(({ at }) => [X(at), Y(at), MIN_RADIUS]));
  const [from, mark] = [pieceOf(view, measuredFrom)?.at, view.facts.mark];
  const to = ghost?.to ?? (target !== measuredFrom && pieceOf(view, target ?? "")?.at);
  const line = (/** @type {number[]} */ a, /** @type {number[]} */ b) => `M${X(a)} ${Y(a)}L${X(b)} ${Y(b)}`;
  const ring = (/** @type {number[]} */ at, /** @type {number} */ radius, kind = "") =>
    html`<circle class=${kind} cx=${X(at)} cy=${Y(at)} r=${radius * camera.scale} />`;
  const length =
    from &&
    ghost &&
    `${(Math.hypot(from[0] - ghost.to[0], from[1] - ghost.to[1]) / game.scale).toFixed(1)} ${game.unit}`;
  return html`
    <svg ref=${svg} role="group" aria-label="Pieces on the board. Arrow keys move your own, and Enter confirms."
      onPointerDown=${press} onPointerMove=${drag} onPointerUp=${release} onPointerCancel=${release}
      onWheel=${(/** @type {WheelEvent} */ event) => (event.preventDefault(), zoom(event.deltaY < 0 ? 1.15 : 1 / 1.15))}>
      ${game.board && html`<rect class="ground" x=${X([0, 0])} y=${Y(game.board)} width=${game.board[0] * camera.scale} height=${game.board[1] * camera.scale} />`}
      ${placed.filter(({ piece }) => isScenery(piece)).map(token)}
      <g class="guides" aria-hidden="true">
        ${from && Object.entries(rings ?? {}).map(([band, radius]) => html`${ring(from, radius)}<text x=${X(from)} y=${Y(from) - radius * camera.scale - 3}>${spoken(band)}</text>`)}
        ${from && to && html`<path class="aim" d=${line(from, to)} />`}
        ${mark && html`<g class="template">${ring(mark.from, mark.width / 2, "aimed")}${ring(mark.at, mark.width / 2)}<path d=${line(mark.from, mark.at)} /></g>`}
      </g>
      ${figures.map(token)}
      <g class="guides names" aria-hidden="true">
        ${figures
          .toSorted((a, b) => Number([actor, target].includes(b.id)) - Number([actor, target].includes(a.id)))
          .slice(0, 100)
          .map(caption)}
        ${ghost && html`<circle class="ghost" cx=${X(ghost.to)} cy=${Y(ghost.to)} r=${MIN_RADIUS} /><text x=${X(ghost.to)} y=${Y(ghost.to) - 14}>${length}</text>`}
      </g>
    </svg>
    <span class="unseen" aria-live="polite">${ghost && `To ${ghost.to.map((each) => each / game.scale).join(", ")}, ${length}`}</span>
    ${onDrop && pieceOf(view, actor)?.at === null && html`<p class="hint">Click the board to put ${pieceName(view, actor)} there.</p>`}
    <div class="zoom repeats">
      <button aria-label="Zoom in" onClick=${() => zoom(1.5)}>+</button>
      <button aria-label="Zoom out" onClick=${() => zoom(1 / 1.5)}>−</button>
      <button onClick=${() => setCamera(null)}>Fit</button>
    </div>
  `;
}

/** @param {number[][]} points @param {number[]} size @param {number} unit @returns {Camera} */
function cameraToFit(points, size, unit) {
  const [xs, ys] = [0, 1].map((axis) => [Math.min, Math.max].map((bound) => bound(...points.map((at) => at[axis]))));
  const scale = Math.min(
    ...[xs, ys].map(([low, high], axis) => Math.max(20, size[axis] - 60) / Math.max(high - low, 10 * unit)),
  );
  return { x: (xs[0] + xs[1]) / 2, y: (ys[0] + ys[1]) / 2, scale };
}

/** @param {{current: Element | null}} element */
function useSize(element) {
  const [size, setSize] = useState([300, 300]);
  useLayoutEffect(() => {
    const watcher = new ResizeObserver(
      ([{ contentRect }]) => contentRect.width && setSize([contentRect.width, contentRect.height]),
    );
    watcher.observe(/** @type {Element} */ (element.current));
    return () => watcher.disconnect();
  }, []);
  return size;
}
