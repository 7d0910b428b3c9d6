// A piece's tracks and conditions, with the GM's controls for them and the entries that caused each.
import { conditionName, trackName } from "../client/names.js";
import { html, inputValue, preventingDefault, statusOf, useResult } from "../ui/common.js";
import { confirmed } from "../ui/confirm.js";
import { useState } from "../vendor/hooks.js";

/** @param {{seat: Seat, id: string, seq?: number}} props */
export function PieceState({ seat, id, seq }) {
  const { view, game, send } = seat;
  const [asked, setAsked] = useState(/** @type {Json} */ (null));
  const [condition, setCondition] = useState("");
  const origin = useResult(() => asked && seat.ask({ type: "why", piece: id, seq, ...asked }), [asked, view]);
  const [piece, canRule] = [view.pieces[id], send && seat.canRule];
  const sendCondition = (/** @type {string} */ condition, /** @type {boolean} */ active) =>
    send?.({ type: "set_condition", piece: id, condition, active });
  const typedCondition = game.conditions.find((each) => conditionName(game, each) === condition) ?? condition;
  const why = (/** @type {Json} */ about, /** @type {string} */ label) =>
    html`<button class="link" aria-label="Why ${label}?" onClick=${() => setAsked(about)}>why?</button>`;

  /** @param {string} track @param {string} value */
  async function setTrack(track, value) {
    const [least, most] = statusOf(seat, id).ranges[track] ?? [];
    const limit =
      Number(value) < (least ?? -Infinity)
        ? `below ${least}`
        : Number(value) > (most ?? Infinity)
          ? `above ${most}`
          : "";
    if (
      !limit ||
      (await confirmed(
        `Set it to ${value}?`,
        `${trackName(game, track)} does not usually go ${limit}.`,
        "Set it anyway",
      ))
    )
      await send?.({ type: "set_track", piece: id, track, value });
  }

  const tracks = Object.keys(piece.tracks).sort(
    (a, b) => Number(a.includes(":")) - Number(b.includes(":")) || a.localeCompare(b),
  );
  return html`
    <table class="facts"><tbody>
      ${tracks.map(
        (track) => html`<tr key=${track}><th scope="row">${trackName(game, track)}</th>
        <td>${canRule ? html`<${TrackBox} label=${trackName(game, track)} value=${piece.tracks[track]} onSet=${(/** @type {string} */ value) => setTrack(track, value)} />` : piece.tracks[track]}</td>
        <td>${why({ track }, trackName(game, track))}</td></tr>`,
      )}
      ${Object.entries(piece.conditions).map(
        ([each, { level, rounds }]) => html`<tr key=${each}><th scope="row">${conditionName(game, each)}</th>
        <td>${level}${rounds && ` ${rounds} more ${rounds === 1 ? "round" : "rounds"}`} ${canRule && html`<button aria-label="End ${conditionName(game, each)}" onClick=${() => sendCondition(each, false)}>End</button>`}</td>
        <td>${why({ condition: each }, conditionName(game, each))}</td></tr>`,
      )}
    </tbody></table>
    ${asked && html`<div aria-live="polite">${origin.result && html`<${Causes} title=${asked.track ? trackName(game, origin.result.name) : conditionName(game, origin.result.name)} ...${origin.result} />`}${origin.error}</div>`}
    ${
      canRule &&
      html`<form class="row tight" onSubmit=${preventingDefault(async () => (await sendCondition(typedCondition, true)) && setCondition(""))}>
      <input required list="conditions" aria-label="Condition" placeholder="Condition" value=${condition} onInput=${(/** @type {Event} */ event) => setCondition(inputValue(event))} />
      <datalist id="conditions">${game.conditions.map((each) => html`<option value=${conditionName(game, each)} />`)}</datalist><button>Add condition</button>
    </form>`
    }
  `;
}

/** The entries that changed a track or a condition. @param {{title: string, causes: Json[], limits: string[]}} props */
function Causes({ title, causes, limits }) {
  return html`<div class="card lines"><strong>${title}</strong>
    ${causes.map(({ seq, change, rule }) => html`<p>Entry ${seq}: ${change.replace(" -> ", " to ")}${rule && ` (${rule.title})`}</p>`)}
    ${!causes.length && html`<p>No entry has changed it.</p>`}
    ${limits.map((limit) => html`<p class="quiet">Not shown: ${limit}</p>`)}
  </div>`;
}

/** A track's number box. It keeps what the user is typing when other commands change the table. @param {{label: string, value: number, onSet(text: string): Promise<void>}} props */
function TrackBox({ label, value, onSet }) {
  const [draft, setDraft] = useState(/** @type {string | null} */ (null));
  /** @param {string} text */
  const set = (text) => onSet(text).then(() => setDraft((now) => (now === text ? null : now)));
  return html`<input type="number" aria-label=${label} value=${draft ?? value}
    onInput=${(/** @type {Event} */ event) => setDraft(inputValue(event))} onChange=${(/** @type {Event} */ event) => set(inputValue(event))} />`;
}
