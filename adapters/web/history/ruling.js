// Disputing an entry or ruling on it. Both start from a claim, and the GM sees what it would change before ruling.
import { Changed, Chosen, Inserted, Rolled, claimsFor } from "./claims.js";
import { Consequences, KeepTurns, useWhatIf } from "./consequences.js";
import { EarlierRulings } from "./record.js";
import { seatName } from "../client/names.js";
import { isObject } from "../client/patch.js";
import { isComplete } from "../ui/command_form.js";
import { html, inputValue, useResult } from "../ui/common.js";
import { useDraft } from "../ui/draft.js";
import { Radios } from "../ui/inputs.js";
import { useState } from "../vendor/hooks.js";

/** @typedef {import("./claims.js").Terms} Terms */

const AS_ASKED = "As the player asks";
const VERBS = { void: "Void it", amend: "Amend it", insert: "Insert it", uphold: "Uphold it" };

/** The fields of the ruling that these terms come to. @param {Terms} terms @returns {Json} */
function rulingFor({ set = {}, choices = {}, action, options = {}, fromNowOn, isVoid }) {
  const changes = Object.entries({ set, choices, options: fromNowOn ? {} : options }).filter(
    ([, part]) => Object.keys(part).length,
  );
  if (isVoid) return { verdict: "void" };
  if (action && isComplete(action, action.command)) return { verdict: "insert", command: action.command };
  return {
    verdict: changes.length ? "amend" : "uphold",
    ...Object.fromEntries(changes),
    ...(fromNowOn && { from_now_on: options }),
  };
}

/** The claim that a dispute makes, which the GM can still adjust. @param {Json} asks @returns {import("./claims.js").Claim} */
function askedClaim({ verdict, command, set, choices }) {
  if (isObject(command))
    return { label: AS_ASKED, start: { action: { label: "", command, needs: [] } }, form: Inserted };
  const form = set?.dice ? Rolled : set ? Changed : choices && Chosen;
  return { label: AS_ASKED, start: { set, choices, isVoid: verdict === "void" }, form, names: Object.keys(set ?? {}) };
}

/** `why` is about the start of the action. `shown` is the entry that was opened. @param {{seat: Seat, why: Json, shown: number, onClose(): void}} props */
export function Ruling({ seat, why, shown, onClose }) {
  const { view, name, canRule, send } = seat;
  const { seq } = why;
  const dispute = view.disputes.findLast((each) => [seq, shown].includes(each.seq));
  const asked = dispute?.asks && askedClaim(dispute.asks);
  const draft = useDraft(seat, `ruling:${seq}`, {
    label: asked?.label ?? "",
    terms: asked?.start ?? {},
    reason: "",
    keepTurns: true,
  });
  const { label, terms, reason, keepTurns } = draft.value;
  const update = (/** @type {Json} */ change) => draft.set({ ...draft.value, ...change });
  const [dice, setDice] = useState({});
  const { result: offered, error } = useResult(() => seat.ask({ type: "claims", seq }), []);
  // The game's own claims come first, so none is shown until they arrive. Otherwise a click could land on another.
  const claims = [
    ...(asked ? [asked] : []),
    ...(why.is_action && (offered || error) ? claimsFor(seat, why, offered ?? { claims: [], pieces: [] }) : []),
  ];
  const isUnfinished = Boolean(terms.action && !isComplete(terms.action, terms.action.command));
  const claim = claims.find((each) => each.label === label);
  const fields = rulingFor(terms);
  const ruling = { type: "ruling", seq, reason, keep_turns: keepTurns, ...fields };
  const whatIf = useWhatIf(seat, ruling);
  const sendAndClose = async (/** @type {Command} */ command, /** @type {Dice} */ dice) =>
    (await send?.(command, dice)) && (draft.discard(), onClose());
  const pick = (/** @type {string} */ label) =>
    update({ label, terms: claims.find((each) => each.label === label)?.start ?? {} });

  return html`<section class="stack" aria-label="Dispute">
    ${dispute && html`<p class="banner warn"><strong>${seatName(view, dispute.seat)} disputes this</strong>${dispute.reason && `: ${dispute.reason}`}</p>`}
    ${claims.length > 0 && html`<${Radios} label="What should have happened?" choices=${claims.map(({ label }) => ({ value: label, label }))} value=${label} onChange=${pick} />`}
    ${claim?.form && html`<${claim.form} key=${label} seat=${seat} why=${why} pieces=${offered?.pieces ?? []} names=${claim.names} terms=${terms} onChange=${(/** @type {Terms} */ terms) => update({ terms })} />`}
    <${Consequences} seat=${seat} whatIf=${whatIf} onDice=${send && setDice} />
    ${whatIf.isAsked && html`<${KeepTurns} value=${keepTurns} onChange=${(/** @type {boolean} */ keepTurns) => update({ keepTurns })} />`}
    <${EarlierRulings} seat=${seat} rules=${why.rules.map((/** @type {Rule} */ each) => each.id)} about=${seq} />
    ${
      send &&
      html`<div class="row last">
      <input class="grow reason" aria-label="Reason" placeholder="Reason" maxlength="500" value=${reason} onInput=${(/** @type {Event} */ event) => update({ reason: inputValue(event) })} />
      ${name !== "gm" && html`<button class=${!canRule && "primary"} disabled=${isUnfinished} onClick=${() => sendAndClose({ type: "dispute", seq, reason: reason || label.replace(/^.*: |…$/g, ""), asks: fields.verdict === "uphold" ? {} : fields }, {})}>Dispute it</button>`}
      ${canRule && html`<button class="primary" disabled=${isUnfinished || (whatIf.isAsked && whatIf.stale)} onClick=${() => sendAndClose({ ...ruling, seq: fields.verdict === "uphold" ? (dispute?.seq ?? seq) : seq }, dice)}>${VERBS[isUnfinished ? "insert" : /** @type {keyof typeof VERBS} */ (fields.verdict)]}</button>`}
    </div>`
    }
  </section>`;
}
