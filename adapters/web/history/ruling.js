// The what-if form. It compares a change with what really happened, and can apply the change as a ruling.
import { RealDice, fieldsOf, commandInfo, formContext } from "../ui/command_form.js";
import { Fields } from "../ui/fields.js";
import { OptionList, optionsOf } from "../ui/options.js";
import { mergePatch } from "../client/patch.js";
import { html, isChecked, inputValue, useResult } from "../ui/common.js";
import { useState } from "../vendor/hooks.js";

const MAIN_FIELDS = ["target", "weapon", "choice", "distance", "cover", "modifiers"];

/** @param {{seat: Seat, why: Json, onClose(): void}} props */
export function Ruling({ seat, why: { seq, command: sent, options: optionsThen }, onClose }) {
  const { game, send } = seat;
  // At a table with no GM, a player cannot see the opponent's command, so offer the fields of a typical attack.
  const info = commandInfo(game, sent?.type) ?? game.commands.find((each) => fieldsOf(each).includes("target"));
  const [command, setCommand] = useState(sent ?? {});
  const [chosen, setChosen] = useState(/** @type {Record<string, Json>} */ ({}));
  const [{ voided, future, reason }, setTerms] = useState({ voided: false, future: false, reason: "" });
  const [dice, setDice] = useState({});
  const update = (/** @type {Json} */ change) => setTerms({ voided, future, reason, ...change });
  const options = Object.fromEntries(Object.entries(chosen).filter(([id, value]) => value !== optionsThen[id]));
  const amendment = voided ? {} : { set: mergePatch(sent ?? {}, command), options: future ? {} : options };
  const amends = Object.values(amendment).some((part) => Object.keys(part).length);
  const whatIf = useResult(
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
  ) => html`<${Fields} schema=${{ ...info?.schema, required: [] }} names=${names.filter((name) => (MAIN_FIELDS.includes(name) || name in (sent ?? {})) === first)}
    value=${command} onChange=${setCommand} context=${formContext(seat, command)} />`;

  return html`<section class="stack" aria-label="What if">
    <h3>What if…</h3>
    <label class="check"><input type="checkbox" checked=${voided} onChange=${(/** @type {Event} */ event) => update({ voided: isChecked(event) })} />it had never happened</label>
    ${!voided && html`${fields(true)}${sent && html`<details><summary>Other fields</summary>${fields(false)}</details>`}`}
    <details><summary>Different house rules or options</summary>
      <label class="check"><input type="checkbox" checked=${future} onChange=${(/** @type {Event} */ event) => update({ future: isChecked(event) })} />apply these only from now on, not from this entry</label>
      <${OptionList} game=${game} rules=${optionsOf(seat).filter(({ id }) => !id.startsWith("core."))} values=${{ ...optionsThen, ...chosen }} onSet=${(/** @type {string} */ id, /** @type {Json} */ value) => setChosen({ ...chosen, [id]: value })} />
    </details>
    <div class=${whatIf.stale && "stale"} aria-live="polite" aria-busy=${whatIf.stale}>
      ${whatIf.error && html`<p class="refused">${whatIf.error}</p>`}
      ${whatIf.result && html`<${SideBySide} ...${whatIf.result} />`}
    </div>
    ${
      send &&
      html`
      ${verdict !== "uphold" && html`<${RealDice} seat=${seat} first=${[]} onChange=${setDice} />`}
      <div class="row tight last">
        <input aria-label="Reason for the ruling" placeholder="Reason" value=${reason} onInput=${(/** @type {Event} */ event) => update({ reason: inputValue(event) })} />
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
      <thead><tr><th scope="col">#</th><th scope="col">What happened</th><th scope="col">What would happen</th></tr></thead>
      <tbody>${changes.slice(0, 50).map(
        ({ seq, before, after, illegal, unrolled, defaults }) => html`<tr>
        <th scope="row">${seq}</th><td>${side(before, after, "del")}</td>
        <td>${side(after, before, "ins")}${[illegal && `Illegal: ${illegal}`, ...defaults, ...unrolled].filter(Boolean).map((line) => html`<p class="refused">${line}</p>`)}</td>
      </tr>`,
      )}</tbody></table>`
        : html`<p>No entry would change.</p>`
    }
    ${changes.length > 50 && html`<p>And ${changes.length - 50} more entries.</p>`}
    ${corrections.length > 0 && html`<div class="card lines"><strong>Changes to the current table</strong>${corrections.map((line) => html`<p>${line}</p>`)}</div>`}
    ${limits.map((line) => html`<p class="refused">${line}</p>`)}
  `;
}
