// Builds HTML for dialogs and cards. Foundry treats almost every string as HTML, so all text must be escaped.

/** Escape HTML. This also stops Foundry from treating `[[1d6]]` or `@UUID[…]` in a name as a roll or a link. @param {unknown} text */
export const escaped = (text) =>
  String(text)
    .replace(/[&<>"']/g, (char) => `&#${char.charCodeAt(0)};`)
    .replace(/\[(?=\[)|@/g, "$&\u2060");

/** @param {string} html */
export const parseHtml = (html) => new DOMParser().parseFromString(html, "text/html").body;

/** Lines of text under headings. A heading with no lines is left out. @param {[string, string[]][]} sections */
export const sectionsOf = (sections) =>
  sections
    .filter(([, lines]) => lines.length)
    .map(([heading, lines]) => `<h4>${escaped(heading)}</h4>${lines.map((line) => `<p>${escaped(line)}</p>`).join("")}`)
    .join("");

/** A long text, kept short enough for its dialog's button to stay on the screen. @param {string} html */
export const scrolling = (html) => `<div class="rollwright-scrolling">${html}</div>`;

/** @param {string} label @param {string} control */
const field = (label, control) => `<div class="form-group"><label>${escaped(label)} ${control}</label></div>`;

/** @param {string} label @param {string} name */
export const input = (label, name, value = "", type = "text") =>
  field(label, `<input type="${type}" name="${name}" value="${escaped(value)}">`);

/** Each option is a pair of a value and its label. @param {string} label @param {string} name @param {string[][]} options */
export function select(label, name, options, chosen = "") {
  const option = (/** @type {string[]} */ [value, text]) =>
    `<option value="${escaped(value)}"${value === chosen ? " selected" : ""}>${escaped(text)}</option>`;
  return field(label, `<select name="${name}">${options.map(option).join("")}</select>`);
}

/** Show a form. Resolves to its values, or to null if the user closes it. @param {string} title @param {string} content @returns {Promise<Json>} */
export const ask = (title, content, label = title) =>
  foundry.applications.api.DialogV2.input({ window: { title }, content, ok: { label } });

/** Foundry's chat log. The published types for v13 omit its methods, so these two follow the types for v14. */
export const chatLog = () =>
  /** @type {Record<"postOne" | "updateMessage", (message: ChatMessage.Implementation) => Promise<void>>} */ (
    /** @type {unknown} */ (ui.chat)
  );
