// The dialog for one piece: its tracks, conditions and sheet, with controls for its owner and the GM.
import { ActionDialog, commandInfo, formContext } from "../ui/command_form.js";
import { Fields } from "../ui/fields.js";
import { isObject, mergePatch } from "../client/patch.js";
import {
  capitalised,
  conditionName,
  inWords,
  itemName,
  pieceName,
  spoken,
  titled,
  trackName,
} from "../client/names.js";
import { Dialog, controls, html, pieceOf, preventingDefault, inputValue, useResult } from "../ui/common.js";
import { useState } from "../vendor/hooks.js";

/** @param {{seat: Seat, id: string, seq?: number, onClose(): void, onAct?(id: string): void, open(dialog: Json, props: Json): void}} props */
export function PieceDialog({ seat, id, seq, onClose, onAct, open }) {
  const { view, game, name, send } = seat;
  const [asked, setAsked] = useState(/** @type {Json} */ (null));
  const [condition, setCondition] = useState("");
  const origin = useResult(() => asked && seat.ask({ type: "why", piece: id, seq, ...asked }), [asked, view]);
  const piece = pieceOf(view, id);
  if (!piece)
    return html`<${Dialog} title=${pieceName(view, id)} onClose=${onClose}><p>This piece is no longer on the table.</p><//>`;
  const [canRule, own] = [send && seat.canRule, send && controls(seat, id)];
  const edit = (/** @type {Json} */ fields) => send?.({ type: "edit_piece", id, ...fields });
  const sendCondition = (/** @type {string} */ condition, /** @type {boolean} */ active) =>
    send?.({ type: "set_condition", piece: id, condition, active });
  const typedCondition = game.conditions.find((each) => conditionName(game, each) === condition) ?? condition;
  const why = (/** @type {Json} */ about, /** @type {string} */ label) =>
    html`<button class="link" aria-label="Why ${label}?" onClick=${() => setAsked(about)}>why?</button>`;
  const form = (/** @type {string} */ type) =>
    html`<button onClick=${() => open(ActionDialog, { action: { label: titled(type), command: { type, piece: id }, needs: ["amount"] } })}>${titled(type)}</button>`;

  return html`<${Dialog} title=${pieceName(view, id)} onClose=${onClose}>
    <div class="row">
      ${own && html`<button class="primary" onClick=${() => (onAct?.(id), onClose())}>Act with it</button>`}
      ${canRule && [form("damage"), form("heal")]}
      ${name === "gm" && send && html`<button onClick=${() => edit({ hidden: !piece.hidden })}>${piece.hidden ? "Reveal" : "Hide"}</button>`}
      ${
        canRule &&
        html`<button onClick=${() => open(EditPiece, { id })}>Edit</button>
        <button onClick=${async () => (await send?.({ type: "remove_piece", id })) && onClose()}>Remove</button>`
      }
    </div>
    <table class="facts"><tbody>
      ${Object.entries(piece.tracks).map(
        ([track, value]) => html`<tr key=${track}><th scope="row">${trackName(game, track)}</th>
        <td>${canRule ? html`<${TrackBox} label=${trackName(game, track)} value=${value} onSet=${(/** @type {string} */ value) => send?.({ type: "set_track", piece: id, track, value })} />` : value}</td>
        <td>${why({ track }, trackName(game, track))}</td></tr>`,
      )}
      ${Object.entries(piece.conditions).map(
        ([each, { level, rounds }]) => html`<tr key=${each}><th scope="row">${conditionName(game, each)}</th>
        <td>${level}${rounds && ` ${rounds} more ${rounds === 1 ? "round" : "rounds"}`} ${canRule && html`<button aria-label="End ${conditionName(game, each)}" onClick=${() => sendCondition(each, false)}>End</button>`}</td>
        <td>${why({ condition: each }, conditionName(game, each))}</td></tr>`,
      )}
    </tbody></table>
    <div aria-live="polite">${origin.result && html`<${Causes} title=${asked.track ? trackName(game, origin.result.name) : conditionName(game, origin.result.name)} ...${origin.result} />`}${origin.error}</div>
    ${
      canRule &&
      html`<form class="row tight" onSubmit=${preventingDefault(async () => (await sendCondition(typedCondition, true)) && setCondition(""))}>
      <input required list="conditions" aria-label="Condition" placeholder="Condition" value=${condition} onInput=${(/** @type {Event} */ event) => setCondition(inputValue(event))} />
      <datalist id="conditions">${game.conditions.map((each) => html`<option value=${conditionName(game, each)} />`)}</datalist><button>Add condition</button>
    </form>`
    }
    ${
      own &&
      game.choices.length > 0 &&
      html`<${Fields} schema=${commandInfo(game, "edit_piece")?.schema} names=${["reactions"]} value=${piece}
      onChange=${(/** @type {Json} */ now) => now.reactions && edit({ reactions: now.reactions })} context=${formContext(seat, { type: "edit_piece" })} />`
    }
    ${piece.unapplied?.length ? html`<p class="banner warn">No rule reads these, so the GM must apply them: ${piece.unapplied.map(spoken).join("; ")}</p>` : null}
    ${piece.sheet ? html`<${Sheet} game=${game} sheet=${piece.sheet} />` : html`<p class="quiet">You cannot see this piece's sheet or tracks.</p>`}
  <//>`;
}

/** The entries that changed a track or a condition. @param {{title: string, causes: Json[], limits: string[]}} props */
function Causes({ title, causes, limits }) {
  return html`<div class="card lines"><strong>${title}</strong>
    ${causes.map(({ seq, change, rule }) => html`<p>Entry ${seq}: ${change}${rule && ` (${rule.title})`}</p>`)}
    ${!causes.length && html`<p>No entry has changed it.</p>`}
    ${limits.map((limit) => html`<p class="quiet">Not shown: ${limit}</p>`)}
  </div>`;
}

/** A track's number box. It keeps what the user is typing when other commands change the table. @param {{label: string, value: number, onSet(text: string): Promise<boolean>}} props */
function TrackBox({ label, value, onSet }) {
  const [draft, setDraft] = useState(/** @type {string | null} */ (null));
  /** @param {string} text */
  const set = (text) => onSet(text).then(() => setDraft((now) => (now === text ? null : now)));
  return html`<input type="number" aria-label=${label} value=${draft ?? value}
    onInput=${(/** @type {Event} */ event) => setDraft(inputValue(event))} onChange=${(/** @type {Event} */ event) => set(inputValue(event))} />`;
}

/** A sheet, without the fields that are empty or off. @param {{game: GameInfo, sheet: Record<string, Json>}} props @returns {Json} */
function Sheet({ game, sheet }) {
  const shown = Object.entries(sheet)
    .filter(([field, value]) => field !== "kind" && value && inWords(game, value))
    .sort(([, a], [, b]) => Number(typeof a === "object") - Number(typeof b === "object"));
  const brief = (/** @type {Json} */ item) =>
    inWords(game, Object.fromEntries(Object.entries(item).filter(([, value]) => value && inWords(game, value))));
  return html`<dl class="sheet">${shown.map(
    ([field, value]) => html`<div class=${typeof value === "object" && "whole"}><dt>${titled(field)}</dt>
    ${isObject(value) && Object.values(value).every(isObject) ? Object.entries(value).map(([key, item]) => html`<dd><strong>${capitalised(itemName(game, key))}:</strong> ${brief(item)}</dd>`) : html`<dd>${inWords(game, value)}</dd>`}
  </div>`,
  )}</dl>`;
}

/** @param {{seat: Seat, id: string, onClose(): void}} props */
function EditPiece({ seat, id, onClose }) {
  const [start] = useState(() => {
    const { name, owner, open, at, sheet } = seat.view.pieces[id];
    return { name, owner: owner ?? "gm", open, at: at?.map((each) => each / seat.game.scale), sheet };
  });
  const [now, setNow] = useState(start);
  const schema = seat.game.sheets[start.sheet?.kind];
  const save = async () => (await seat.send?.({ type: "edit_piece", id, ...mergePatch(start, now) })) && onClose();
  return html`<${Dialog} title="Edit ${pieceName(seat.view, id)}" wide onClose=${onClose}>
    <form class="stack" onSubmit=${preventingDefault(save)}>
      <${Fields} schema=${commandInfo(seat.game, "edit_piece")?.schema} names=${["name", "owner", "at", "open"]} value=${now} onChange=${setNow} context=${formContext(seat, { type: "edit_piece" })} />
      <h3>Sheet</h3>
      <${Fields} schema=${schema} names=${Object.keys(schema.properties ?? {}).filter((field) => field !== "kind")} value=${now.sheet}
        onChange=${(/** @type {Json} */ sheet) => setNow({ ...now, sheet })} context=${{ seat, definitions: seat.game.definitions.sheets }} />
      <div class="last stack"><button class="primary">Save</button></div>
    </form>
  <//>`;
}
