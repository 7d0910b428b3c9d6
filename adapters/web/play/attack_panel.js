// The usual attack, in three clicks: target, weapon, fire. Everything else is one step further, as a form.
import { Preview } from "../ui/breakdown.js";
import { fieldsOf, infoOf, settingOf } from "../ui/command_form.js";
import { Fields, formsOf, isItem } from "../ui/fields.js";
import { figuresOf } from "./selection.js";
import { memory } from "../client/storage.js";
import { html, itemsOf, nameOf, pieceOf, spoken, titled, typed, useResult } from "../ui/common.js";
import { useRef, useState } from "../vendor/hooks.js";

/** What is worth keeping from one attack to the next. */
const REMEMBERED = ["mode"];
/** What has to be stated where a position is missing, and holds only between those two pieces. */
const MEASURED = ["distance", "cover"];

/**
 * @param {{seat: Seat, actor: string, target: string, item: string, onActor(id: string): void,
 *   onItem(item: string): void, onMore(command: Command): void}} props
 */
export function Action({ seat, actor, target, item, onActor, onItem, onMore }) {
  const { view, game } = seat;
  const own = figuresOf(seat);
  const items = itemsOf(seat, actor);
  const aimed = pieceOf(view, target) && target !== actor ? target : "";
  const itemField = (/** @type {CommandInfo} */ info) => fieldsOf(info).find((field) => isItem(game, field));
  const attacks = game.attacks.flatMap((type) => infoOf(game, type) ?? []);
  const key = `choices:${view.table}:${actor}:${item}`;
  const [measured, setMeasured] = useState(/** @type {Record<string, Json>} */ ({}));
  const pair = JSON.stringify([actor, aimed]);
  const taped = aimed && !(pieceOf(view, actor)?.at && view.pieces[aimed].at);
  const asking = useRef(false);
  const setting = settingOf(seat, actor);
  const choices = { ...memory.get(key), ...(taped && measured[pair]) };

  /** @param {CommandInfo} info @returns {Command} */
  function commandFor(info) {
    const fields = Object.entries({ ...choices, actor, target: aimed, [itemField(info) ?? ""]: item });
    return {
      type: info.type,
      ...Object.fromEntries(fields.filter(([field, value]) => value !== "" && fieldsOf(info).includes(field))),
    };
  }

  /** The first of the game's attacks that the rules allow, such as a strike where a shot is not. */
  async function firstAllowed() {
    let refusal;
    for (const info of attacks) {
      // A weapon may lack the usual mode, and then the simplest that it has is taken.
      const offered = info.schema.properties?.mode && !choices.mode && formsOf(info.schema.properties.mode, setting)[0];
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
  const upFront = [...REMEMBERED, ...(taped ? MEASURED : [])];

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
    // Offline there is nobody to ask, and only what has been sent is kept.
    if (preview.stale && seat.online) {
      if (asking.current) return;
      asking.current = true;
      allowed = await firstAllowed().catch(() => null);
      asking.current = false;
    }
    seat.send?.(allowed?.command ?? commandFor(attacks[0]));
  }

  const others = game.commands.filter((each) => seat.rules || !each.gm_only);
  /** @param {Event} event */
  function openOther(event) {
    const other = /** @type {CommandInfo} */ (others.find((each) => each.type === typed(event)));
    onMore({ ...commandFor(other), ...(fieldsOf(other).includes("piece") ? { piece: aimed || actor } : {}) });
    /** @type {HTMLSelectElement} */ (event.currentTarget).value = "";
  }

  return html`<div class="stack aiming">
    <div class="row">
      ${
        own.length > 1
          ? html`<select class="strong" aria-label="Act with" value=${actor} onChange=${(/** @type {Event} */ event) => onActor(typed(event))}>
          ${own.map((id) => html`<option value=${id}>${nameOf(view, id)}</option>`)}</select>`
          : html`<strong>${actor ? nameOf(view, actor) : "You have no piece yet"}</strong>`
      }
      <span class="grow">${actor && attacks.length > 0 && (aimed ? html`at <strong>${nameOf(view, aimed)}</strong>` : html`<span class="quiet">Pick a target</span>`)}</span>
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
        ${items.map((each) => html`<label><input type="radio" name="item" checked=${each === item} onChange=${() => onItem(each)} />${spoken(each)}</label>`)}
      </fieldset>`
      }
      <div class="row bottom">
        <${Fields} schema=${info.schema} names=${upFront.filter((field) => fieldsOf(info).includes(field))} value=${{ mode: preview.result?.command.mode, ...choices }} onChange=${choose} setting=${setting} />
        <button onClick=${() => onMore((!preview.stale && preview.result?.command) || commandFor(info))}>More options</button>
        <button class="primary fire" disabled=${!aimed} onClick=${fire}>${titled(info.type)}</button>
      </div>
      <${Preview} preview=${preview} score=${game.score} />`
    }
  </div>`;
}
