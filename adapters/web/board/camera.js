// Which part of the board is on screen. Positions are in the game's stored units, with y running up the screen.
import { useLayoutEffect, useState } from "../vendor/hooks.js";

/** @typedef {{x: number, y: number, scale: number}} Camera  the centre of the view, and its pixels per unit */

const MARGIN = 70;

/** @param {number[][]} points @param {number[]} size @param {number} unit @returns {Camera} */
export function cameraToFit(points, size, unit) {
  const [xs, ys] = [0, 1].map((axis) => [Math.min, Math.max].map((bound) => bound(...points.map((at) => at[axis]))));
  const scale = Math.min(
    ...[xs, ys].map(([low, high], axis) => Math.max(20, size[axis] - MARGIN) / Math.max(high - low, 16 * unit)),
  );
  return { x: (xs[0] + xs[1]) / 2, y: (ys[0] + ys[1]) / 2, scale };
}

/** Converts between positions and pixels. @param {Camera} camera @param {number[]} size */
export function projection({ x, y, scale }, size) {
  return {
    scale,
    size,
    pixel: (/** @type {number[]} */ at) => [size[0] / 2 + (at[0] - x) * scale, size[1] / 2 - (at[1] - y) * scale],
    position: (/** @type {number[]} */ [left, top]) =>
      [x + (left - size[0] / 2) / scale, y - (top - size[1] / 2) / scale].map(Math.round),
  };
}

/** @typedef {ReturnType<typeof projection>} Projection */

/** @param {{current: Element | null}} element */
export function useSize(element) {
  const [size, setSize] = useState([300, 300]);
  useLayoutEffect(() => {
    const watcher = new ResizeObserver(
      ([{ contentRect }]) => contentRect.width && setSize([contentRect.width, contentRect.height]),
    );
    watcher.observe(/** @type {Element} */ (element.current?.parentElement));
    return () => watcher.disconnect();
  }, []);
  return size;
}
