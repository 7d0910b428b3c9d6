// A what-if beside what happened, and the ruling that makes it so.
import { RealDice, fieldsOf, infoOf, settingOf } from "../ui/command_form.js";
import { Fields } from "../ui/fields.js";
import { OptionList, optionsOf } from "../ui/options.js";
import { mergePatch } from "../client/patch.js";
import { html, ticked, typed, useResult } from "../ui/common.js";
import { useState } from "../vendor/hooks.js";

const FIRST = ["target", "weapon", "choice", "distance", "cover", "modifiers"];

/** @param {{seat: Seat, why: Json, onClose(): void}} props */
export function Ruling({ seat, why: { seq, command: sent, options: then }, onClose }) {
  const { game, send } = seat;
  // With no GM, a player does not see the other's command, and can change only what any attack has.
  const info = infoOf(game, sent?.type) ?? game.commands.find((each) => fieldsOf(each).includes("target"));
  const [command, setCommand] = useState(sent ?? {});
  const [chosen, setChosen] = useState(/** @type {Record<string, Json>} */ ({}));
  const [{ voided, future, reason }, setTerms] = useState({ voided: false, future: false, reason: "" });
  const [dice, setDice] = useState({});
  const term = (/** @type {Json} */ change) => setTerms({ voided, future, reason, ...change });
  const options = Object.fromEntries(Object.entries(chosen).filter(([id, value]) => value !== then[id]));
  const amendment = voided ? {} : { set: mergePatch(sent ?? {}, command), options: future ? {} : options };
  const amends = Object.values(amendment).some((part) => Object.keys(part).length);
  const supposed = useResult(
    () => (amends || voided ? seat.ask({ type: "whatif", seq, void: voided, ...amendment }) : null),
    [JSON.stringify(amendment), seat.view],
    200,
  );
  const verdict = voided ? "void" : amends ? "amend" : "uphold";
  const rule = async () =>
    (await send?.({ type: "ruling", seq, verdict, reason, ...amendment, from_now_on: future ? options : {} }, dice)) &&
    onClose();
  const names = info ? fieldsOf(info) : [];
  const fields = (
    /** @type {boolean} */ first,
  ) => html`<${Fields} schema=${{ ...info?.schema, required: [] }} names=${names.filter((name) => (FIRST.includes(name) || name in (sent ?? {})) === first)}
    value=${command} onChange=${setCommand} setting=${settingOf(seat, command.actor)} />`;

  return html`<section class="stack" aria-label="What if">
    <h3>What if…</h3>
    <label class="check"><input type="checkbox" checked=${voided} onChange=${(/** @type {Event} */ event) => term({ voided: ticked(event) })} />it had never happened</label>
    ${!voided && html`${fields(true)}${sent && html`<details><summary>Its other facts</summary>${fields(false)}</details>`}`}
    <details><summary>Other house rules or readings</summary>
      <label class="check"><input type="checkbox" checked=${future} onChange=${(/** @type {Event} */ event) => term({ future: ticked(event) })} />only from now on, and not from this entry</label>
      <${OptionList} rules=${optionsOf(seat).filter(({ id }) => !id.startsWith("core."))} values=${{ ...then, ...chosen }} onSet=${(/** @type {string} */ id, /** @type {Json} */ value) => setChosen({ ...chosen, [id]: value })} />
    </details>
    <div class=${supposed.stale && "stale"} aria-live="polite" aria-busy=${supposed.stale}>
      ${supposed.error && html`<p class="refused">${supposed.error}</p>`}
      ${supposed.result && html`<${SideBySide} ...${supposed.result} />`}
    </div>
    ${
      send &&
      html`
      ${verdict !== "uphold" && html`<${RealDice} seat=${seat} first=${[]} onChange=${setDice} />`}
      <div class="row tight last">
        <input aria-label="Reason for the ruling" placeholder="Reason" value=${reason} onInput=${(/** @type {Event} */ event) => term({ reason: typed(event) })} />
        <button class="primary" onClick=${rule}>${{ void: "Void it", amend: "Amend it", uphold: "Uphold it" }[verdict]}</button>
      </div>`
    }
  </section>`;
}

/** @param {{changes: Json[], corrections: string[], limits: string[]}} props */
function SideBySide({ changes, corrections, limits }) {
  /** @param {string[]} lines @param {string[]} others @param {string} tag */
  const side = (lines, others, tag) =>
    lines.map((line) =>
      others.includes(line) ? html`<p class="quiet">${line}</p>` : html`<p><${tag}>${line}<//></p>`,
    );
  return html`
    ${
      changes.length
        ? html`<table class="sides lines">
      <thead><tr><th scope="col">#</th><th scope="col">As it is</th><th scope="col">As it would be</th></tr></thead>
      <tbody>${changes.slice(0, 50).map(
        ({ seq, before, after, illegal, unrolled, defaults }) => html`<tr>
        <th scope="row">${seq}</th><td>${side(before, after, "del")}</td>
        <td>${side(after, before, "ins")}${[illegal && `Illegal: ${illegal}`, ...defaults, ...unrolled].filter(Boolean).map((line) => html`<p class="refused">${line}</p>`)}</td>
      </tr>`,
      )}</tbody></table>`
        : html`<p>No entry would go differently.</p>`
    }
    ${changes.length > 50 && html`<p>And ${changes.length - 50} more entries.</p>`}
    ${corrections.length > 0 && html`<div class="card lines"><strong>On the table now</strong>${corrections.map((line) => html`<p>${line}</p>`)}</div>`}
    ${limits.map((line) => html`<p class="refused">${line}</p>`)}
  `;
}
