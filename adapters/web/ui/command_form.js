// Any command, as a form, with its odds and a place for real dice.
import { Preview } from "./breakdown.js";
import { Fields } from "./fields.js";
import { Dialog, html, submits, titled, typed, useResult } from "./common.js";
import { useState } from "../vendor/hooks.js";

/** @param {GameInfo} game @param {string} type */
export const infoOf = (game, type) => game.commands.find((each) => each.type === type);
/** @param {CommandInfo} info */
export const fieldsOf = (info) =>
  Object.keys(info.schema.properties ?? {})
    .filter((name) => name !== "type")
    .sort((a, b) => Number(a === "modifiers") - Number(b === "modifiers"));
/** @param {Seat} seat @param {string} [actor] */
export const settingOf = (seat, actor) => ({ seat, definitions: seat.game.definitions.commands, actor });

/** @param {{seat: Seat, start: Command, onClose(): void}} props */
export function CommandDialog({ seat, start, onClose }) {
  const info = /** @type {CommandInfo} */ (infoOf(seat.game, start.type));
  const [command, setCommand] = useState(() =>
    Object.fromEntries(Object.entries(start).filter(([name, value]) => info.schema.properties?.[name] && value !== "")),
  );
  const [dice, setDice] = useState(/** @type {Dice} */ ({}));
  const whole = (info.schema.required ?? []).every((name) => name in command);
  const previews = whole && (!info.core || start.type === "answer") && !info.gm_only;
  const preview = useResult(
    () => (previews ? seat.ask({ type: "preview", command }) : null),
    [command, seat.view],
    150,
  );
  const send = async () => (await seat.send?.({ ...command, type: start.type }, dice)) && onClose();
  return html`<${Dialog} title=${titled(start.type)} onClose=${onClose}>
    <form class="stack" onSubmit=${submits(send)}>
      <p class="quiet">${info.schema.description?.replaceAll("`", "")}</p>
      <${Fields} schema=${info.schema} names=${fieldsOf(info)} value=${command} onChange=${setCommand} setting=${settingOf(seat, command.actor)} />
      <${RealDice} seat=${seat} first=${info.checks} onChange=${setDice} />
      <${Preview} preview=${preview} score=${seat.game.score} />
      <div class="last stack"><button class="primary">${titled(start.type)}</button></div>
    </form>
  <//>`;
}

/** @param {{seat: Seat, first: string[], onChange(dice: Dice): void}} props */
export function RealDice({ seat: { view, name, game }, first, onChange }) {
  const [texts, setTexts] = useState(/** @type {Record<string, string>} */ ({}));
  if (
    ![name, "all"].includes(view.options["core.entered-dice"] ?? "gm") ||
    view.options["core.entered-dice"] === "none"
  )
    return null;
  /** @param {string} purpose */
  const set = (purpose) => (/** @type {Event} */ event) => {
    const now = { ...texts, [purpose]: typed(event) };
    const faces = Object.entries(now).map(([each, text]) => [
      each,
      (text.match(/\d+/g) ?? []).map((face) => (face === "00" ? 100 : Number(face))),
    ]);
    setTexts(now);
    onChange(Object.fromEntries(faces.filter(([, given]) => given.length)));
  };
  return html`<details><summary>Real dice</summary>
    <p class="quiet small">Type the faces with spaces between. The server rolls whatever you leave empty.</p>
    <div class="fields">${[...new Set([...first, "damage", ...game.purposes])].map(
      (purpose) => html`<label class="field">${titled(purpose)} dice
      <input autocomplete="off" pattern="[\\d\\s,]*" value=${texts[purpose] ?? ""} onInput=${set(purpose)} /></label>`,
    )}</div>
  </details>`;
}
