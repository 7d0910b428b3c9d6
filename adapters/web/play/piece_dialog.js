// One piece in full, with what its owner or the GM may do to it.
import { CommandDialog, infoOf, settingOf } from "../ui/command_form.js";
import { Fields } from "../ui/fields.js";
import { isObject, mergePatch } from "../client/patch.js";
import { Dialog, controls, html, inWords, pieceOf, spoken, submits, titled, typed, useResult } from "../ui/common.js";
import { useState } from "../vendor/hooks.js";

/** @param {{seat: Seat, id: string, seq?: number, onClose(): void, onAct?(id: string): void, open(dialog: Json, props: Json): void}} props */
export function PieceDialog({ seat, id, seq, onClose, onAct, open }) {
  const { view, game, name, send } = seat;
  const [asked, setAsked] = useState(/** @type {Json} */ (null));
  const [condition, setCondition] = useState("");
  const origin = useResult(() => asked && seat.ask({ type: "why", piece: id, seq, ...asked }), [asked, view]);
  const piece = pieceOf(view, id);
  if (!piece) return html`<${Dialog} title=${id} onClose=${onClose}><p>It is no longer on the table.</p><//>`;
  const [rules, own] = [send && seat.rules, send && controls(seat, id)];
  const edit = (/** @type {Json} */ fields) => send?.({ type: "edit_piece", id, ...fields });
  const mark = (/** @type {string} */ condition, /** @type {boolean} */ active) =>
    send?.({ type: "set_condition", piece: id, condition, active });
  const why = (/** @type {Json} */ about) =>
    html`<button class="link" aria-label="Why ${Object.values(about)[0]}?" onClick=${() => setAsked(about)}>why?</button>`;
  const form = (/** @type {string} */ type) =>
    html`<button onClick=${() => open(CommandDialog, { start: { type, piece: id } })}>${titled(type)}</button>`;

  return html`<${Dialog} title=${piece.name} onClose=${onClose}>
    <div class="row">
      ${own && html`<button class="primary" onClick=${() => (onAct?.(id), onClose())}>Act with it</button>`}
      ${rules && [form("damage"), form("heal")]}
      ${name === "gm" && send && html`<button onClick=${() => edit({ hidden: !piece.hidden })}>${piece.hidden ? "Reveal" : "Hide"}</button>`}
      ${
        rules &&
        html`<button onClick=${() => open(EditPiece, { id })}>Edit</button>
        <button onClick=${async () => (await send?.({ type: "remove_piece", id })) && onClose()}>Remove</button>`
      }
    </div>
    <table class="facts"><tbody>
      ${Object.entries(piece.tracks).map(
        ([track, value]) => html`<tr key=${track}><th scope="row">${spoken(track)}</th>
        <td>${rules ? html`<${TrackBox} label=${spoken(track)} value=${value} onSet=${(/** @type {string} */ value) => send?.({ type: "set_track", piece: id, track, value })} />` : value}</td>
        <td>${why({ track })}</td></tr>`,
      )}
      ${Object.entries(piece.conditions).map(
        ([each, { level, rounds }]) => html`<tr key=${each}><th scope="row">${spoken(each)}</th>
        <td>${level}${rounds && ` ${rounds} more rounds`} ${rules && html`<button aria-label="End ${spoken(each)}" onClick=${() => mark(each, false)}>End</button>`}</td>
        <td>${why({ condition: each })}</td></tr>`,
      )}
    </tbody></table>
    <div aria-live="polite">${origin.result && html`<div class="card lines">${origin.result.lines.map((/** @type {string} */ line) => html`<p>${line}</p>`)}</div>`}${origin.error}</div>
    ${
      rules &&
      html`<form class="row tight" onSubmit=${submits(async () => (await mark(condition, true)) && setCondition(""))}>
      <input required list="conditions" aria-label="Condition" placeholder="Condition" value=${condition} onInput=${(/** @type {Event} */ event) => setCondition(typed(event))} />
      <datalist id="conditions">${game.conditions.map((each) => html`<option value=${each} />`)}</datalist><button>Give it</button>
    </form>`
    }
    ${
      own &&
      game.choices.length > 0 &&
      html`<${Fields} schema=${infoOf(game, "edit_piece")?.schema} names=${["reactions"]} value=${piece}
      onChange=${(/** @type {Json} */ now) => now.reactions && edit({ reactions: now.reactions })} setting=${settingOf(seat)} />`
    }
    ${piece.sheet ? html`<${Sheet} sheet=${piece.sheet} />` : html`<p class="quiet">Its sheet and tracks are the GM's.</p>`}
  <//>`;
}

/** What is being typed stays while others play on. @param {{label: string, value: number, onSet(text: string): Promise<boolean>}} props */
function TrackBox({ label, value, onSet }) {
  const [draft, setDraft] = useState(/** @type {string | null} */ (null));
  /** @param {string} text */
  const set = (text) => onSet(text).then(() => setDraft((now) => (now === text ? null : now)));
  return html`<input type="number" aria-label=${label} value=${draft ?? value}
    onInput=${(/** @type {Event} */ event) => setDraft(typed(event))} onChange=${(/** @type {Event} */ event) => set(typed(event))} />`;
}

/** What is empty or off is left out. @param {{sheet: Record<string, Json>}} props @returns {Json} */
function Sheet({ sheet }) {
  const said = Object.entries(sheet)
    .filter(([field, value]) => field !== "kind" && value && inWords(value))
    .sort(([, a], [, b]) => Number(typeof a === "object") - Number(typeof b === "object"));
  const brief = (/** @type {Json} */ item) =>
    inWords(Object.fromEntries(Object.entries(item).filter(([, value]) => value && inWords(value))));
  return html`<dl class="sheet">${said.map(
    ([field, value]) => html`<div class=${typeof value === "object" && "whole"}><dt>${spoken(field)}</dt>
    ${isObject(value) && Object.values(value).every(isObject) ? Object.entries(value).map(([key, item]) => html`<dd><strong>${spoken(key)}:</strong> ${brief(item)}</dd>`) : html`<dd>${inWords(value)}</dd>`}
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
  return html`<${Dialog} title="Edit ${start.name}" wide onClose=${onClose}>
    <form class="stack" onSubmit=${submits(save)}>
      <${Fields} schema=${infoOf(seat.game, "edit_piece")?.schema} names=${["name", "owner", "at", "open"]} value=${now} onChange=${setNow} setting=${settingOf(seat)} />
      <h3>Sheet</h3>
      <${Fields} schema=${schema} names=${Object.keys(schema.properties ?? {}).filter((field) => field !== "kind")} value=${now.sheet}
        onChange=${(/** @type {Json} */ sheet) => setNow({ ...now, sheet })} setting=${{ seat, definitions: seat.game.definitions.sheets }} />
      <div class="last stack"><button class="primary">Save</button></div>
    </form>
  <//>`;
}
