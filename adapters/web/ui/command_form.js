// A form for any command, with a preview of its odds and fields for real dice.
import { JudgementCalls, Preview } from "./breakdown.js";
import { Fields } from "./fields.js";
import { checkName, spoken, titled } from "../client/names.js";
import { Dialog, html, preventingDefault, inputValue, useResult } from "./common.js";
import { useState } from "../vendor/hooks.js";

/** @param {GameInfo} game @param {string} type */
export const commandInfo = (game, type) => game.commands.find((each) => each.type === type);
/** @param {CommandInfo} info */
export const fieldsOf = (info) =>
  Object.keys(info.schema.properties ?? {})
    .filter((name) => name !== "type" && name !== "using_abilities")
    .sort((a, b) => Number(a === "modifiers") - Number(b === "modifiers"));
/** @param {Seat} seat @param {string} [actor] */
export const formContext = (seat, actor) => ({ seat, definitions: seat.game.definitions.commands, actor });

/** A command's description, with its field names written like the form's labels. @param {Schema} schema */
const helpText = ({ description = "", properties = {} }) =>
  description.replace(/`([^`]*)`/g, (_, word) => (Object.hasOwn(properties, word) ? titled(word) : spoken(word)));

/** @param {{seat: Seat, start: Command, onClose(): void}} props */
export function CommandDialog({ seat, start, onClose }) {
  const info = /** @type {CommandInfo} */ (commandInfo(seat.game, start.type));
  const [command, setCommand] = useState(() =>
    Object.fromEntries(Object.entries(start).filter(([name, value]) => info.schema.properties?.[name] && value !== "")),
  );
  const [dice, setDice] = useState(/** @type {Dice} */ ({}));
  const isComplete = (info.schema.required ?? []).every((name) => name in command);
  const hasPreview = isComplete && (!info.core || start.type === "answer") && !info.gm_only;
  const preview = useResult(
    () => (hasPreview ? seat.ask({ type: "preview", command }) : null),
    [command, seat.view],
    150,
  );
  const send = async () => (await seat.send?.({ ...command, type: start.type }, dice)) && onClose();
  return html`<${Dialog} title=${titled(start.type)} onClose=${onClose}>
    <form class="stack" onSubmit=${preventingDefault(send)}>
      <p class="quiet">${helpText(info.schema)}</p>
      <${Fields} schema=${info.schema} names=${fieldsOf(info)} value=${command} onChange=${setCommand} context=${formContext(seat, command.actor ?? command.piece)} />
      <${JudgementCalls} offered=${preview.result?.abilities} chosen=${command.using_abilities} onChange=${(/** @type {string[]} */ using_abilities) => setCommand({ ...command, using_abilities })} />
      <${RealDice} seat=${seat} first=${info.checks} onChange=${setDice} />
      <${Preview} preview=${preview} />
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
    const now = { ...texts, [purpose]: inputValue(event) };
    const faces = Object.entries(now).map(([each, text]) => [
      each,
      (text.match(/\d+/g) ?? []).map((face) => (face === "00" ? 100 : Number(face))),
    ]);
    setTexts(now);
    onChange(Object.fromEntries(faces.filter(([, given]) => given.length)));
  };
  return html`<details><summary>Real dice</summary>
    <p class="quiet small">Type the numbers you rolled, separated by spaces. The server rolls any that you leave empty.</p>
    <div class="fields">${[...new Set([...first, "damage", ...game.purposes])].map(
      (purpose) => html`<label class="field">Dice for ${checkName(game, purpose)}
      <input autocomplete="off" pattern="[\\d\\s,]*" value=${texts[purpose] ?? ""} onInput=${set(purpose)} /></label>`,
    )}</div>
  </details>`;
}
