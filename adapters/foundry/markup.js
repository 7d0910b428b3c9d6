// Foundry takes HTML almost everywhere, so every text is escaped on its way there.

/** It also keeps Foundry from reading `[[1d6]]` and `@UUID[…]` in a name as its own. @param {unknown} text */
export const escaped = (text) =>
  String(text)
    .replace(/[&<>"']/g, (char) => `&#${char.charCodeAt(0)};`)
    .replace(/\[(?=\[)|@/g, "$&\u2060");

/** @param {string} html */
export const parsed = (html) => new DOMParser().parseFromString(html, "text/html").body;

/** @param {string} name */
export const spoken = (name) => name.replaceAll("_", " ").replace(/^./, (first) => first.toUpperCase());

/** @param {string} label @param {string} control */
const field = (label, control) => `<div class="form-group"><label>${escaped(label)} ${control}</label></div>`;

/** @param {string} label @param {string} name */
export const input = (label, name, value = "", type = "text") =>
  field(label, `<input type="${type}" name="${name}" value="${escaped(value)}">`);

/** Each option is a value and its words. @param {string} label @param {string} name @param {string[][]} options */
export function select(label, name, options, chosen = "") {
  const option = (/** @type {string[]} */ [value, text]) =>
    `<option value="${escaped(value)}"${value === chosen ? " selected" : ""}>${escaped(text)}</option>`;
  return field(label, `<select name="${name}">${options.map(option).join("")}</select>`);
}

/** The form's values, or null if it was closed. @param {string} title @param {string} content @returns {Promise<Json>} */
export const ask = (title, content, label = title) =>
  foundry.applications.api.DialogV2.input({ window: { title }, content, ok: { label } });

/** The published types for v13 leave its methods out; these two are as those for v14 have them. */
export const chatLog = () =>
  /** @type {Record<"postOne" | "updateMessage", (message: ChatMessage.Implementation) => Promise<void>>} */ (
    /** @type {unknown} */ (ui.chat)
  );
