// The page's icons, which are from the Lucide set. They are decoration, so each goes with a text or a label.
import { icons } from "../vendor/icons.js";
import { h } from "../vendor/preact.js";

/** An icon's lines, on a grid of 24 by 24. A name that the page does not know gives a dot. @param {string} [name] */
export const iconShapes = (name = "") =>
  (Object.hasOwn(icons, name) ? icons[name] : icons.action).map(([tag, attributes]) => h(tag, attributes));

/** @param {{name?: string}} props */
export const Icon = ({ name }) =>
  h("svg", { class: "icon", viewBox: "0 0 24 24", "aria-hidden": "true" }, iconShapes(name));
