// A check or a hit, term by term, as the server's `why` and `preview` give it.
import { html } from "./common.js";

/** @param {Json} term */
function row({ rule, value, label, suppressed, total }) {
  const number = value < 0 ? `−${-value}` : `+${value}`;
  return html`<tr class=${suppressed && "quiet"} title=${rule.text}>
    <td>${suppressed ? html`<s>${number}</s>` : number}</td>
    <td>${rule.title}${label && ` (${label})`}${suppressed && `, not counted: ${suppressed}`}${total !== null && html` <span class="quiet">= ${total}</span>`}</td>
  </tr>`;
}

/** @param {{check: Json, score: string}} props */
export function Check({ check, score }) {
  const [first, ...more] = check.odds;
  const bounds = ["limit", "needs"].filter((bound) => check[bound] !== null).map((bound) => `${bound} ${check[bound]}`);
  const said = (/** @type {Json} */ { of, percent }) => `${of} ${percent}`;
  const total = html`<tr class="total"><td>${check.value}</td><td>${[first && said(first), ...bounds].filter(Boolean).join(" · ")}</td></tr>`;
  // Before the roll, the odds come first, as a small screen may show little else.
  return html`<div class="check-sum">
    <table class="sum"><caption>${check.title}</caption><tbody>
      ${!check.rule && total}<tr><td>${check.base}</td><td>${check.label}</td></tr>
      ${check.modifiers.map(row)}
      ${check.rule && total}
    </tbody></table>
    ${(more.length > 0 || check.caveat) && html`<p class="quiet small">Odds: ${[...more.map(said), check.caveat].filter(Boolean).join("; ")}</p>`}
    ${
      check.rule &&
      html`<p>
      ${check.dice.map(
        (
          /** @type {Json} */ dice,
        ) => html`<span class="dice">${dice.faces.map((/** @type {number} */ face) => html`<b>${face}</b> `)}</span>
        <span class="quiet">d${dice.sides}${dice.source === "server" ? "" : `, ${dice.source}`}</span> `,
      )}
      <span class="tag ${check.success ? "ok" : "void"}">${check.success ? "success" : "failure"}</span> ${score} ${check.score}
    </p>`
    }
  </div>`;
}

/** @param {{hit: Json}} props */
export const Hit = ({ hit }) =>
  html`<table class="sum"><caption>${hit.title}</caption><tbody>${hit.steps.map(row)}</tbody></table>`;

/** @param {{preview: {result?: Json, error?: string, stale: boolean}, score: string}} props */
export function Preview({ preview: { result, error, stale }, score }) {
  return html`<div class="preview ${stale ? "stale" : ""}" aria-live="polite" aria-busy=${stale}>
    ${error && html`<p class="refused">${error}</p>`}
    ${result?.checks.slice(0, 3).map((/** @type {Json} */ check) => html`<${Check} check=${check} score=${score} />`)}
    ${result?.overrides.map((/** @type {string} */ line) => html`<p class="refused">As the GM you override this: ${line}</p>`)}
    ${result?.limits.map((/** @type {string} */ line) => html`<p class="quiet small">Not counted: ${line}.</p>`)}
  </div>`;
}
