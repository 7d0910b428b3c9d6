// The attack panel: pick a target, pick a weapon and fire. Every other command opens as a form from here.
import { Preview } from "../ui/breakdown.js";
import { fieldsOf, commandInfo, formContext } from "../ui/command_form.js";
import { Fields, variantsOf, isItem } from "../ui/fields.js";
import { ownPieces } from "./selection.js";
import { capitalised, itemName, pieceName, titled } from "../client/names.js";
import { memory } from "../client/storage.js";
import { html, itemsOf, pieceOf, inputValue, useResult } from "../ui/common.js";
import { useRef, useState } from "../vendor/hooks.js";

/** Fields that are remembered from one attack to the next. */
const REMEMBERED = ["mode"];
/** Fields that the user fills in when a piece has no position. They are kept for that attacker and target only. */
const MEASURED = ["distance", "cover"];

/**
 * @param {{seat: Seat, actor: string, target: string, item: string, onActor(id: string): void,
 *   onItem(item: string): void, onMore(command: Command): void}} props
 */
export function AttackPanel({ seat, actor, target, item, onActor, onItem, onMore }) {
  const { view, game } = seat;
  const own = ownPieces(seat);
  const items = itemsOf(seat, actor);
  const aimed = pieceOf(view, target) && target !== actor ? target : "";
  const itemField = (/** @type {CommandInfo} */ info) => fieldsOf(info).find((field) => isItem(game, field));
  const attacks = game.attacks.flatMap((type) => commandInfo(game, type) ?? []);
  const key = `choices:${view.table}:${actor}:${item}`;
  const [measured, setMeasured] = useState(/** @type {Record<string, Json>} */ ({}));
  const pair = JSON.stringify([actor, aimed]);
  const needsDistance = aimed && !(pieceOf(view, actor)?.at && view.pieces[aimed].at);
  const asking = useRef(false);
  const context = formContext(seat, actor);
  const choices = { ...memory.get(key), ...(needsDistance && measured[pair]) };

  /** @param {CommandInfo} info @returns {Command} */
  function commandFor(info) {
    const fields = Object.entries({ ...choices, actor, target: aimed, [itemField(info) ?? ""]: item });
    return {
      type: info.type,
      ...Object.fromEntries(fields.filter(([field, value]) => value !== "" && fieldsOf(info).includes(field))),
    };
  }

  /** Preview the first kind of attack that the rules allow, for example a strike when a shot is refused. */
  async function firstAllowed() {
    let refusal;
    for (const info of attacks) {
      // If the weapon lacks the default mode, use the first mode that it has.
      const offered =
        info.schema.properties?.mode && !choices.mode && variantsOf(info.schema.properties.mode, context)[0];
      for (const mode of [choices.mode, ...((offered && offered.enum) || [])]) {
        const command = { ...commandFor(info), ...(mode && offered ? { mode } : {}) };
        try {
          return { info, command, ...(await seat.ask({ type: "preview", command })) };
        } catch (error) {
          refusal ??= error;
          if (!/mode/.test(/** @type {Json} */ (error).rule ?? "")) break;
        }
      }
    }
    throw refusal;
  }

  const preview = useResult(
    () => (actor && aimed && attacks.length ? firstAllowed() : null),
    [view, actor, aimed, item, JSON.stringify(choices)],
    60,
  );
  /** @type {CommandInfo | undefined} */
  const info = preview.result?.info ?? attacks[0];
  const shownFields = [...REMEMBERED, ...(needsDistance ? MEASURED : [])];

  /** @param {Record<string, Json>} now */
  function choose(now) {
    const [kept, rest] = [true, false].map((wanted) =>
      Object.entries(now).filter(([field, value]) => value !== undefined && REMEMBERED.includes(field) === wanted),
    );
    memory.set(key, Object.fromEntries(kept));
    setMeasured({ ...measured, [pair]: Object.fromEntries(rest) });
  }

  async function fire() {
    let allowed = preview.stale ? null : preview.result;
    // Offline, do not wait for a preview. The command must be queued now to survive a reload.
    if (preview.stale && seat.online) {
      if (asking.current) return;
      asking.current = true;
      allowed = await firstAllowed().catch(() => null);
      asking.current = false;
    }
    seat.send?.(allowed?.command ?? commandFor(attacks[0]));
  }

  const others = game.commands.filter((each) => seat.canRule || !each.gm_only);
  /** @param {Event} event */
  function openOther(event) {
    const other = /** @type {CommandInfo} */ (others.find((each) => each.type === inputValue(event)));
    onMore({ ...commandFor(other), ...(fieldsOf(other).includes("piece") ? { piece: aimed || actor } : {}) });
    /** @type {HTMLSelectElement} */ (event.currentTarget).value = "";
  }

  return html`<div class="stack aiming">
    <div class="row">
      ${
        own.length > 1
          ? html`<select class="strong" aria-label="Act with" value=${actor} onChange=${(/** @type {Event} */ event) => onActor(inputValue(event))}>
          ${own.map((id) => html`<option value=${id}>${pieceName(view, id)}</option>`)}</select>`
          : html`<strong>${actor ? pieceName(view, actor) : "You have no piece yet"}</strong>`
      }
      <span class="grow">${actor && attacks.length > 0 && (aimed ? html`at <strong>${pieceName(view, aimed)}</strong>` : html`<span class="quiet">Pick a target</span>`)}</span>
      <select aria-label="Another action" onChange=${openOther}>
        <option value="">Another action…</option>
        ${[false, true].map(
          (core) => html`<optgroup label=${core ? "Any game" : titled(game.title)}>
          ${others.filter((each) => each.core === core).map((each) => html`<option value=${each.type}>${titled(each.type)}</option>`)}
        </optgroup>`,
        )}
      </select>
    </div>
    ${
      actor &&
      info &&
      html`
      ${
        items.length > 0 &&
        html`<fieldset class="chips"><legend class="unseen">${titled(game.items)}</legend>
        ${items.map((each) => html`<label><input type="radio" name="item" checked=${each === item} onChange=${() => onItem(each)} />${capitalised(itemName(game, each))}</label>`)}
      </fieldset>`
      }
      <div class="row bottom">
        <${Fields} schema=${info.schema} names=${shownFields.filter((field) => fieldsOf(info).includes(field))} value=${{ mode: preview.result?.command.mode, ...choices }} onChange=${choose} context=${context} />
        <button onClick=${() => onMore((!preview.stale && preview.result?.command) || commandFor(info))}>More options</button>
        <button class="primary fire" disabled=${!aimed} onClick=${fire}>${titled(info.type)}</button>
      </div>
      <${Preview} preview=${preview} />`
    }
  </div>`;
}
