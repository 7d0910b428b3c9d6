// Shows a check or a hit term by term, from the server's `why` and `preview` queries.
import { html } from "./common.js";

/** @param {Json} term */
function termRow({ rule, value, title, reason, total }) {
  const number = value < 0 ? `−${-value}` : `+${value}`;
  return html`<tr class=${reason && "quiet"} title=${rule.text}>
    <td>${reason ? html`<s>${number}</s>` : number}</td>
    <td>${title}${reason && `, not counted: ${reason}`}${total !== null && html` <span class="quiet">= ${total}</span>`}</td>
  </tr>`;
}

/** @param {{thrown: Thrown[]}} props */
export const DiceFaces = ({ thrown }) =>
  thrown.map(
    ({ sides, faces, source }) => html`<span class="dice">${faces.map((face) => html`<b>${face}</b> `)}
    <span class="quiet small">d${sides}${source === "entered" ? ", typed in" : source === "kept" ? ", kept" : ""}</span></span> `,
  );

/** @param {{check: Json}} props */
export function Check({ check }) {
  const [first, ...more] = check.odds;
  const bounds = ["limit", "needs"].filter((bound) => check[bound] !== null).map((bound) => `${bound} ${check[bound]}`);
  const chance = (/** @type {Json} */ { of, percent }) => `${of} ${percent}`;
  const total = html`<tr class="total"><td>${check.value}</td><td>${[first && chance(first), ...bounds].filter(Boolean).join(" · ")}</td></tr>`;
  // In a preview the odds come first, because a small screen may have room for little else.
  return html`<div class="check-sum">
    <table class="sum"><caption>${check.title}</caption><tbody>
      ${!check.rule && total}<tr><td>${check.base}</td><td>${check.label}</td></tr>
      ${check.modifiers.map(termRow)}
      ${check.rule && total}
    </tbody></table>
    ${(more.length > 0 || check.caveat) && html`<p class="quiet small">Odds: ${[...more.map(chance), check.caveat].filter(Boolean).join("; ")}</p>`}
    ${
      check.rule &&
      html`<p>
      <${DiceFaces} thrown=${check.dice} />
      <span class="tag ${check.success ? "ok" : "void"}">${check.result}</span>
    </p>`
    }
  </div>`;
}

/** @param {{hit: Json}} props */
export const Hit = ({ hit }) =>
  html`<table class="sum"><caption>${hit.title}</caption><tbody>${hit.steps.map(termRow)}</tbody></table>`;

/**
 * A tick box for each ability that counts only if the GM agrees.
 * @param {{offered?: string[], chosen?: string[], onChange(chosen: string[]): void}} props
 */
export function JudgementCalls({ offered = [], chosen = [], onChange }) {
  const toggle = (/** @type {string} */ name) =>
    onChange(chosen.includes(name) ? chosen.filter((each) => each !== name) : [...chosen, name]);
  return [...new Set([...offered, ...chosen])].map(
    (name) =>
      html`<label class="check"><input type="checkbox" checked=${chosen.includes(name)} onChange=${() => toggle(name)} /> ${name} applies</label>`,
  );
}

/** @param {{preview: {result?: Json, error?: string, stale: boolean}}} props */
export function Preview({ preview: { result, error, stale } }) {
  return html`<div class="preview ${stale ? "stale" : ""}" aria-live="polite" aria-busy=${stale}>
    ${error && html`<p class="refused">${error}</p>`}
    ${result?.area && html`<p class="caution">${result.area.text}</p>`}
    ${result?.checks.slice(0, 3).map((/** @type {Json} */ check) => html`<${Check} check=${check} />`)}
    ${result?.overrides.map((/** @type {string} */ line) => html`<p class="caution">As the GM, you would override this: ${line}</p>`)}
    ${result?.limits.map((/** @type {string} */ line) => html`<p class="quiet small">Not counted: ${line}.</p>`)}
  </div>`;
}
