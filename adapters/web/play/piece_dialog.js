// The screen for one piece: its state and its sheet. A click on a skill or a weapon rolls it.
import { PieceState } from "./piece_state.js";
import { EditPiece, useDefining } from "../campaign/edit_piece.js";
import { Sheet } from "../campaign/sheet.js";
import { capitalised, pieceName, spoken, titled } from "../client/names.js";
import { ActionDialog, commandInfo, formContext } from "../ui/command_form.js";
import { Dialog, attempt, controls, html, pieceOf, useResult } from "../ui/common.js";
import { confirmed } from "../ui/confirm.js";
import { Fields } from "../ui/fields.js";
import { useState } from "../vendor/hooks.js";

/**
 * `latest` is the newest entry's headline, which shows the result of a roll.
 * @param {{seat: Seat, id: string, seq?: number, target?: string, latest?: string, onClose(): void, onAct?(id: string): void, open: Open}} props
 */
export function PieceDialog({ seat, id, seq, target, latest, onClose, onAct, open }) {
  const { view, game, name, send } = seat;
  const piece = pieceOf(view, id);
  /** @type {{result?: SheetInfo, stale: boolean}} */
  const { result: info, stale } = useResult(
    () => (piece?.sheet ? seat.ask({ type: "sheet", piece: id, seq }) : null),
    [piece?.sheet, piece?.facts, view.rules],
  );
  const [action, setAction] = useState(/** @type {Action | null} */ (null));
  const [hasRolled, setRolled] = useState(false);
  const { editor, onDefine } = useDefining(seat);
  const title = pieceName(view, id);
  if (!piece)
    return html`<${Dialog} title=${title} onClose=${onClose}><p>This piece is no longer on the table.</p><//>`;
  const [canRule, own] = [send && seat.canRule, send && controls(seat, id)];
  const edit = (/** @type {Json} */ fields) => send?.({ type: "edit_piece", id, ...fields });
  const form = (/** @type {string} */ type, label = titled(type), fields = /** @type {string[]} */ ([])) =>
    html`<button onClick=${() => setAction({ label, command: { type, piece: id }, needs: ["amount"], fields })}>${label}</button>`;
  const roll = async (/** @type {Command} */ command) => setRolled(Boolean(await send?.({ ...command, actor: id })));
  const remove = async () =>
    (await confirmed(`Remove ${title}?`, "It leaves the table with its sheet.", "Remove it")) &&
    (await send?.({ type: "remove_piece", id })) &&
    onClose();

  /** @param {string} item */
  async function use(item) {
    /** @type {Action[]} */
    const listed = (await seat.ask({ type: "actions", piece: id, target })).actions.filter(
      (/** @type {Action} */ each) => each.item === item,
    );
    const best = listed.find((each) => each.usual && !each.refused) ?? listed.find((each) => !each.refused);
    if (!best) throw new Error(listed[0]?.refused?.message ?? "It cannot be used now.");
    open(ActionDialog, { action: best });
  }

  const unlisted = Object.entries(info?.abilities ?? {}).filter(([, each]) => !each.applied);
  return html`<${Dialog} title=${title} wide=${Boolean(piece.sheet)} onClose=${onClose}>
    <div class="row">
      ${own && html`<button class="primary" onClick=${() => (onAct?.(id), onClose())}>Act with it</button>`}
      ${(own || (canRule && name === "gm")) && html`<button disabled=${stale || !info} onClick=${() => open(EditPiece, { id, sheet: info?.sheet })}>Edit</button>`}
      ${canRule && [form("damage"), form("heal")]}
      ${name === "gm" && send && html`<button onClick=${() => edit({ hidden: !piece.hidden })}>${piece.hidden ? "Reveal" : "Hide"}</button>`}
      ${canRule && html`<button onClick=${remove}>Remove</button>`}
    </div>
    <section class="part stack" aria-label="Now"><h3 class="caps">Now</h3>
      <${PieceState} seat=${seat} id=${id} seq=${seq} />
      ${
        own &&
        game.choices.length > 0 &&
        html`<${Fields} schema=${commandInfo(game, "edit_piece").schema} names=${["reactions"]} value=${piece}
        onChange=${(/** @type {Json} */ now) => now.reactions && edit({ reactions: now.reactions })} context=${formContext(seat, { type: "edit_piece" })} />`
      }
    </section>
    ${unlisted.length > 0 && html`<p class="banner warn">No rule reads these, so the GM must apply them: ${unlisted.map(([each]) => spoken(each)).join("; ")}</p>`}
    ${info && html`<${Sheet} seat=${seat} sheet=${info.sheet} info=${info} onDefine=${onDefine} onRoll=${own ? roll : undefined} onUse=${own ? (/** @type {string} */ item) => attempt(use(item)) : undefined} />`}
    ${
      info?.experience &&
      (piece.owner || info.experience.records.length > 0) &&
      html`<section class="part stack" aria-label="Awards and spending"><h3 class="caps">Awards and spending</h3>
      <div class="row"><p class="grow">${capitalised(game.forms.experience)} to spend: <strong>${info.experience.left}</strong></p>${own && form("spend_experience", `Spend ${game.forms.experience}`, ["reason"])}</div>
      <table class="sum"><tbody>${info.experience.records.map(({ amount, reason, session }) => html`<tr><td>${amount > 0 ? "+" : "−"}${Math.abs(amount)}</td><td>${reason}</td><td class="quiet">Session ${session}</td></tr>`)}</tbody></table>
    </section>`
    }
    ${!piece.sheet && html`<p class="quiet">You cannot see this piece's sheet or tracks.</p>`}
    <p class=${hasRolled ? "last strong" : "unseen"} role="status">${hasRolled && latest}</p>
  <//>${editor}${action && html`<${ActionDialog} seat=${seat} action=${action} onClose=${() => setAction(null)} />`}`;
}
