// The form for an action, with a preview of its odds and fields for real dice.
import { JudgementCalls, Preview } from "./breakdown.js";
import { useDraft } from "./draft.js";
import { Fields } from "./fields.js";
import { checkName, fieldName, spoken } from "../client/names.js";
import { Dialog, html, pieceOf, preventingDefault, inputValue, useResult } from "./common.js";
import { useState } from "../vendor/hooks.js";

/** @param {GameInfo} game @param {string} type */
export const commandInfo = (game, type) =>
  /** @type {CommandInfo} */ (game.commands.find((each) => each.type === type));
/** @param {CommandInfo} info */
export const fieldsOf = (info) =>
  Object.keys(info.schema.properties ?? {})
    .filter((name) => name !== "type" && name !== "using_abilities")
    .sort((a, b) => Number(a === "modifiers") - Number(b === "modifiers"));

/** @param {Seat} seat @param {Command} command @param {Json} [more] @returns {import("./field_choices.js").FormContext} */
export const formContext = (seat, command, more) => ({
  seat,
  definitions: seat.game.definitions.commands,
  actor: command.actor ?? command.piece,
  roles: commandInfo(seat.game, command.type)?.roles,
  ...more,
});

/** Whether every field that the action needs has been filled in. @param {Action} action @param {Command} command */
export const isComplete = (action, command) => action.needs.every((name) => command[name] !== undefined);

/** Some fields of an action's command. @param {{seat: Seat, action: Action, names: string[], command: Command, error?: Json, onChange(command: Command): void}} props */
export function ActionFields({ seat, action, names, command, error, onChange }) {
  const schema = { ...commandInfo(seat.game, command.type).schema, required: action.needs };
  const context = formContext(seat, command, { choices: action.choices, error });
  return (
    names.length > 0 &&
    html`<${Fields} schema=${schema} names=${names} value=${command} onChange=${onChange} context=${context} />`
  );
}

/** A command's description, with its field names written like the form's labels. @param {GameInfo} game @param {Schema} schema */
const helpText = (game, { description = "", properties = {} }) =>
  description.replace(/`([^`]*)`/g, (_, word) =>
    Object.hasOwn(properties, word) ? `“${fieldName(game, word)}”` : spoken(word),
  );

/** @param {{seat: Seat, action: Action, onClose(): void}} props */
export function ActionDialog({ seat, action, onClose }) {
  const info = commandInfo(seat.game, action.command.type);
  const draft = useDraft(seat, JSON.stringify(action.command), action.command);
  const { value: command, set: setCommand } = draft;
  const [dice, setDice] = useState(/** @type {Dice} */ ({}));
  const [error, setError] = useState(null);
  const hasPreview = isComplete(action, command) && (!info.core || info.type === "answer") && !info.gm_only;
  const preview = useResult(
    () => (hasPreview ? seat.ask({ type: "preview", command }) : null),
    [command, seat.view],
    150,
  );
  const send = async () => (await seat.send?.(command, dice, setError)) && (draft.discard(), onClose());
  const withRole = (/** @type {string} */ role) => fieldsOf(info).filter((name) => info.roles[name] === role);
  const isOffBoard = ["actor", ...withRole("piece")].some((name) => pieceOf(seat.view, command[name])?.at === null);
  const first = [...new Set([...action.needs, ...(action.fields ?? []), ...(isOffBoard ? withRole("distance") : [])])];
  const rest = fieldsOf(info).filter((name) => !first.includes(name) && !(name in action.command));
  const form = { seat, action, command, error, onChange: setCommand };
  return html`<${Dialog} title=${action.label} onClose=${onClose}>
    <form class="stack" onSubmit=${preventingDefault(send)}>
      ${draft.banner}<${ActionFields} ...${form} names=${first} />
      <${JudgementCalls} offered=${preview.result?.abilities} chosen=${command.using_abilities} onChange=${(/** @type {string[]} */ using_abilities) => setCommand({ ...command, using_abilities })} />
      ${
        rest.length > 0 &&
        html`<details><summary>Modifiers and other options</summary>
        <div class="stack"><p class="quiet small">${helpText(seat.game, info.schema)}</p><${ActionFields} ...${form} names=${rest} /></div>
      </details>`
      }
      <${RealDice} seat=${seat} first=${info.checks} onChange=${setDice} />
      ${action.warning && html`<p class="caution">${action.warning}</p>`}
      <${Preview} preview=${preview} />
      <div class="last row"><span class="grow quiet">${action.cost}</span><button class="primary">Confirm</button></div>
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
