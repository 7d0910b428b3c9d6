// The box for rolling any dice. The browser remembers who sees the rolls, so that a reload does not make them open.
import { memory } from "../client/storage.js";
import { html, inputValue, preventingDefault } from "../ui/common.js";
import { Icon } from "../ui/icon.js";
import { useState } from "../vendor/hooks.js";

/** @param {{seat: Seat}} props */
export function RollBox({ seat: { send, view, name } }) {
  const key = `audience:${view.table}:${name}`;
  const [expr, setExpr] = useState("");
  const [audience, setAudience] = useState(memory.get(key) ?? "all");
  const audiences = { all: "Open", ...(name === "gm" ? { gm: "Secret" } : { gm: "With the GM", blind: "Blind" }) };
  const choose = (/** @type {Event} */ event) => (memory.set(key, inputValue(event)), setAudience(inputValue(event)));
  return html`<form class="row tight" onSubmit=${preventingDefault(() => send?.({ type: "roll", expr, audience }))}>
    <input required autocapitalize="off" aria-label="Dice to roll" placeholder="2d6+1" value=${expr} onInput=${(/** @type {Event} */ event) => setExpr(inputValue(event))} />
    ${
      !view.options["core.no-gm"] &&
      html`<select aria-label="Who sees the roll" value=${audience} onChange=${choose}>
      ${Object.entries(audiences).map(([value, label]) => html`<option value=${value}>${label}</option>`)}
    </select>`
    }
    <button><${Icon} name="dice" />Roll</button>
  </form>`;
}
