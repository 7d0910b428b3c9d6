// The board, seen from above: picking, dragging and moving pieces with a pointer or the keyboard.
import { cameraToFit, projection, useSize } from "./camera.js";
import { Blast, Grid, Line, Rings } from "./guides.js";
import { Captions, TokenShape, layOut, tokenAt } from "./tokens.js";
import { IconButton, controls, html, pieceOf, statusOf, useResult } from "../ui/common.js";
import { useRef, useState } from "../vendor/hooks.js";

/** @typedef {import("./camera.js").Camera} Camera */

const STEPS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };
const DRAG_PIXELS = 5;

/** @param {Seat} seat */
export const hasBoard = ({ view, game }) =>
  Object.values(view.pieces).some((piece) => piece.at) || (game.board !== null && !view.combat);

/**
 * `item` has its ranges drawn, and `area` is the blast that is being aimed. `onDrop` and `onGround` get a position in the
 * units that commands use.
 * @param {{seat: Seat, actor?: string, target?: string, point?: number[], item?: string, area?: Area, hint?: string,
 *   onPick(id: string): void, onDrop?(id: string, to: number[]): void, onGround?(at: number[]): void}} props
 */
export function Board({ seat, actor = "", target = "", point, item, area, hint, onPick, onDrop, onGround }) {
  const { view, game, ask, status } = seat;
  const svg = useRef(/** @type {SVGSVGElement | null} */ (null));
  const size = useSize(svg);
  const [chosen, setCamera] = useState(/** @type {Camera | null} */ (null));
  const [ghost, setGhost] = useState(/** @type {{id: string, to: number[]} | null} */ (null));
  const held = useRef(/** @type {{id: string, start: number[], camera: Camera, moved: boolean} | null} */ (null));
  const positions = Object.values(view.pieces).flatMap(({ at }) => (at ? [at] : []));
  const camera = chosen ?? cameraToFit(game.board ? [[0, 0], game.board] : positions, size, game.scale);
  const screen = projection(camera, size);
  const tokens = layOut(seat, screen);
  const { result: ranges } = useResult(
    () => (item && pieceOf(view, actor)?.sheet ? ask({ type: "reach", piece: actor, item }) : null),
    [actor, item],
  );

  const typed = (/** @type {number[]} */ at) => at.map((each) => each / game.scale);
  const movable = (/** @type {string} */ id) =>
    Boolean(onDrop && pieceOf(view, id)) &&
    (controls(seat, id) || seat.canRule || tokens.some((each) => each.status.inside === id && each.status.controlled));

  /** Zoom in or out, keeping what is under the pixel `[left, top]` where it is. @param {number} by */
  function zoom(by, [left, top] = size.map((each) => each / 2)) {
    const scale = Math.min(200, Math.max(0.001, camera.scale * by));
    const shift = 1 / camera.scale - 1 / scale;
    setCamera({ x: camera.x + (left - size[0] / 2) * shift, y: camera.y - (top - size[1] / 2) * shift, scale });
  }

  /** @param {MouseEvent} event */
  function pixelOf(event) {
    const { left = 0, top = 0 } = svg.current?.getBoundingClientRect() ?? {};
    return [event.clientX - left, event.clientY - top];
  }

  /** @param {PointerEvent} event */
  function press(event) {
    const start = pixelOf(event);
    held.current = { id: tokenAt(tokens, start)?.id ?? "", start, camera, moved: false };
    svg.current?.setPointerCapture(event.pointerId);
  }

  /** @param {PointerEvent} event */
  function drag(event) {
    const [now, [x, y]] = [held.current, pixelOf(event)];
    if (!now || !(now.moved ||= Math.hypot(x - now.start[0], y - now.start[1]) > DRAG_PIXELS)) return;
    if (movable(now.id)) return setGhost({ id: now.id, to: screen.position([x, y]) });
    setCamera({
      ...now.camera,
      x: now.camera.x - (x - now.start[0]) / camera.scale,
      y: now.camera.y + (y - now.start[1]) / camera.scale,
    });
  }

  /** @param {PointerEvent} event */
  function release(event) {
    const [now, at] = [held.current, typed(screen.position(pixelOf(event)))];
    held.current = null;
    setGhost(null);
    if (!now || event.type === "pointercancel") return;
    if (now.moved) return movable(now.id) && onDrop?.(now.id, at);
    return now.id && !hint ? onPick(now.id) : onGround?.(at);
  }

  /** @param {string} id @param {number[]} at */
  const keys = (id, at) => (/** @type {KeyboardEvent} */ event) => {
    const step = STEPS[/** @type {keyof typeof STEPS} */ (event.key)];
    const from = ghost?.id === id ? ghost.to : at;
    if (step && movable(id))
      setGhost({ id, to: step.map((way, axis) => from[axis] + way * game.scale * (event.shiftKey ? 5 : 1)) });
    else if (["Enter", " "].includes(event.key)) ghost?.id === id ? onDrop?.(id, typed(ghost.to)) : onPick(id);
    else if (event.key !== "Escape") return;
    if (!step) setGhost(null);
    event.preventDefault();
  };

  const mover = ghost?.id ?? actor;
  const atOf = (/** @type {string} */ id) => tokens.find((each) => each.id === id)?.at;
  const [from, to] = [atOf(mover), ghost?.to ?? point?.map((each) => each * game.scale) ?? atOf(target)];
  const length = from && to && `${(Math.hypot(from[0] - to[0], from[1] - to[1]) / game.scale).toFixed(1)} ${game.unit}`;
  const rings =
    !ghost && to ? (ranges ?? {}) : ghost || view.combat?.acting.includes(actor) ? statusOf(seat, mover).paces : {};
  const shapes = (/** @type {boolean} */ isCover) =>
    tokens
      .filter((each) => (each.status.role === "cover") === isCover)
      .map(
        (
          token,
        ) => html`<${TokenShape} key=${token.id} seat=${seat} token=${token} isActor=${token.id === actor} isTarget=${token.id === target}
        onKeyDown=${keys(token.id, token.at)} onBlur=${() => held.current || setGhost(null)} />`,
      );
  const named = tokens.filter(({ piece, status }) => !piece.facts.shape?.depth && !status.inside).toReversed();
  const [endX, endY] = to ? screen.pixel(to) : [];
  return html`
    <svg ref=${svg} class="map" role="group" aria-label="Pieces on the board. Arrow keys move your own, and Enter confirms."
      onPointerDown=${press} onPointerMove=${drag} onPointerUp=${release} onPointerCancel=${release}
      onWheel=${(/** @type {WheelEvent} */ event) => (event.preventDefault(), zoom(event.deltaY < 0 ? 1.15 : 1 / 1.15, pixelOf(event)))}>
      <${Grid} game=${game} view=${screen} />
      ${shapes(true)}
      <g class="guides" aria-hidden="true">
        ${from && html`<${Rings} view=${screen} at=${from} rings=${rings} />`}
        ${from && to && html`<${Line} view=${screen} from=${from} to=${to} kind=${ghost ? "path" : "aim"} />`}
        <${Blast} view=${screen} area=${status.area} kind="template" /><${Blast} view=${screen} area=${area} kind="planned" />
      </g>
      ${shapes(false)}
      <g class="guides names" aria-hidden="true">
        <${Captions} view=${view} tokens=${named} />
        ${(ghost || point) && html`<circle class="ghost" cx=${endX} cy=${endY} r="9" />`}
        ${length && from && html`<text class="length" x=${(screen.pixel(from)[0] + endX) / 2} y=${(screen.pixel(from)[1] + endY) / 2}>${length}</text>`}
      </g>
    </svg>
    <span class="unseen" aria-live="polite">${ghost && `To ${typed(ghost.to).join(", ")}, ${length}`}</span>
    ${hint && html`<p class="hint" role="status">${hint}</p>`}
    <div class="zoom repeats">
      <${IconButton} icon="add" label="Zoom in" onClick=${() => zoom(1.5)} />
      <${IconButton} icon="minus" label="Zoom out" onClick=${() => zoom(1 / 1.5)} />
      <${IconButton} icon="fit" label="Fit everything" onClick=${() => setCamera(null)} />
    </div>
  `;
}
