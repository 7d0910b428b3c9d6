// The list of a table's own house rules and abilities, followed by the game's options.
import { Reading, RuleEditor } from "./rule_editor.js";
import { IconButton, html, useResult } from "../ui/common.js";
import { confirmed } from "../ui/confirm.js";
import { Checkbox } from "../ui/inputs.js";
import { OptionList } from "../ui/options.js";
import { useState } from "../vendor/hooks.js";

/** @param {{seat: Seat}} props */
export function HouseRules({ seat }) {
  const { game, view, canRule, send } = seat;
  const [editing, setEditing] = useState(/** @type {Partial<HouseRule> | null} */ (null));
  const { result } = useResult(() => seat.ask({ type: "house_rules" }), [view.rules, view.options]);
  const set = (/** @type {string} */ option, /** @type {Json} */ value) =>
    send?.({ type: "set_option", option, value });

  /** @param {HouseRule} rule */
  function row(rule) {
    const { id, title, text, ability, on, sentences } = rule;
    const isWorded = text !== sentences.join(" ");
    const remove = async () =>
      (await confirmed(`Remove ${title}?`, "Earlier rolls keep their results.", "Remove it")) &&
      send?.({ type: "remove_rule", id });
    return html`<li key=${id} aria-label=${title}>
      <div class="row tight">
        <span class="grow"><strong>${title}</strong> <span class="tag plain">${ability ? "ability" : "house rule"}</span> ${!on && html`<span class="tag void">off</span>`}</span>
        ${
          canRule &&
          html`<${Checkbox} label="On" value=${view.options[id] ?? true} onChange=${(/** @type {boolean} */ value) => set(id, value)} />
          <${IconButton} icon="edit" label="Edit ${title}" onClick=${() => setEditing({ ...rule, text: isWorded ? text : "" })} />
          <${IconButton} icon="remove" label="Remove ${title}" onClick=${remove} />`
        }
      </div>
      ${isWorded && html`<p class="quiet">${text}</p>`}<${Reading} rule=${rule} />
    </li>`;
  }

  return html`
    <div class="row"><h3 class="grow">This table's own</h3>${canRule && html`<button class="primary" onClick=${() => setEditing({})}>Add a rule or an ability</button>`}</div>
    ${result?.rules.length ? html`<ul class="cards">${result.rules.map(row)}</ul>` : html`<p class="quiet">There are none yet.</p>`}
    <h3>The game's options</h3>
    <${OptionList} game=${game} rules=${game.rules.filter((rule) => rule.values.length)} values=${view.options} onSet=${canRule ? set : undefined} />
    ${editing && html`<${RuleEditor} seat=${seat} start=${editing} onClose=${() => setEditing(null)} />`}
  `;
}
