// The dialog that opens when a piece is dragged. It offers the moves that the rules allow.
import { CommandDialog, fieldsOf } from "../ui/command_form.js";
import { pieceName, titled } from "../client/names.js";
import { Dialog, html, useResult } from "../ui/common.js";

/** @param {{seat: Seat, id: string, to: number[], item: string, target: string, onClose(): void, open(dialog: Json, props: Json): void}} props */
export function MoveDialog({ seat, id, to, item, target, onClose, open }) {
  const { game, view } = seat;
  const at = to.map((each) => each / game.scale);
  const moves = game.commands.filter(
    (info) => !info.core && fieldsOf(info).includes("to") && fieldsOf(info).includes("actor"),
  );
  /** @param {CommandInfo} info @returns {Command} */
  function commandFor(info) {
    const needs = info.schema.required ?? [];
    const aimed = needs.includes("target") || needs.includes("weapon");
    return {
      type: info.type,
      actor: id,
      to: at,
      ...(aimed && target ? { target } : {}),
      ...(needs.includes("weapon") ? { weapon: item } : {}),
    };
  }
  const tryMove = async (/** @type {CommandInfo} */ info) => ({
    info,
    refusal: await seat.ask({ type: "preview", command: commandFor(info) }).then(
      () => "",
      (error) => error.message,
    ),
  });
  const { result = [] } = useResult(() => Promise.all(moves.map(tryMove)), [view]);
  const [allowed, refused] = [false, true].map((wanted) =>
    result.filter((/** @type {Json} */ each) => Boolean(each.refusal) === wanted),
  );
  const send = async (/** @type {Command} */ command) => (await seat.send?.(command)) && onClose();
  /** @param {CommandInfo} info */
  const more = (info) =>
    html`<button class="plain" aria-label="${titled(info.type)} with more options" onClick=${() => open(CommandDialog, { start: commandFor(info) })}>⋯</button>`;
  return html`<${Dialog} title="${pieceName(view, id)} to ${at.join(", ")}" onClose=${onClose}>
    <div class="row">
      ${allowed.map((/** @type {Json} */ { info }) => html`<span><button class="primary" onClick=${() => send(commandFor(info))}>${titled(info.type)}</button>${more(info)}</span>`)}
      ${seat.canRule && html`<button onClick=${() => send({ type: "edit_piece", id, at })}>Just place it</button>`}
    </div>
    ${
      refused.length > 0 &&
      html`<details open=${!allowed.length}><summary>Not allowed</summary>
      <ul>${refused.map((/** @type {Json} */ { info, refusal }) => html`<li><strong>${titled(info.type)}:</strong> ${refusal} ${more(info)}</li>`)}</ul>
    </details>`
    }
  <//>`;
}
