// The GM's groups of pieces: reveal, hide, move, save or remove one in a single step, and place a saved one.
import { AddPiece } from "./add_piece.js";
import { pieceName, titled } from "../client/names.js";
import { Dialog, html } from "../ui/common.js";
import { confirmed } from "../ui/confirm.js";
import { Icon } from "../ui/icon.js";
import { Rename } from "../ui/inputs.js";
import { useState } from "../vendor/hooks.js";

const SAVED = "encounters:";

/** The ids of the pieces in each group. Copies that are in no named group form one of their own. @param {View} view */
export function groupsOf({ pieces }) {
  /** @type {Record<string, string[]>} */
  const groups = Object.create(null);
  for (const [id, { facts }] of Object.entries(pieces))
    for (const group of facts.groups?.length ? facts.groups : (facts.copy_of ?? [])) (groups[group] ??= []).push(id);
  return groups;
}

/** "Ork 1", "Ork 2" and "Nob" give "2 × Ork, Nob". @param {string[]} names */
function tally(names) {
  const kinds = names.map((name) => name.replace(/ \d+( \(\d+\))?$/, ""));
  const counted = (/** @type {string} */ kind) => kinds.filter((each) => each === kind).length;
  return [...new Set(kinds)].map((kind) => (counted(kind) > 1 ? `${counted(kind)} × ${kind}` : kind)).join(", ");
}

/** @param {{seat: Seat, perform: import("../play/action_button.js").Perform, onClose(): void}} props */
export function Encounters({ seat, perform, onClose }) {
  const { view, send } = seat;
  const [adding, setAdding] = useState("");
  const saved = Object.entries(view.defined).filter(([key]) => key.startsWith(SAVED));
  const onBoard = (/** @type {string} */ label, /** @type {Command} */ command, /** @type {string} */ field) => (
    onClose(),
    perform({ label, command, needs: [field] })
  );

  /** @param {[string, string[]]} entry */
  function group([name, ids]) {
    const hidden = ids.filter((id) => view.pieces[id].hidden).length;
    const [title, pieces] = [titled(name), tally(ids.map((id) => pieceName(view, id)))];
    const remove = async () =>
      (await confirmed(`Remove ${title}?`, `This takes ${pieces} off the table.`, "Remove them")) &&
      send?.({ type: "remove_piece", id: name });
    return html`<li key=${name} class="stack" aria-label=${title}>
      <p><strong>${title}</strong> ${hidden > 0 && html`<span class="tag plain">${hidden < ids.length ? `${hidden} hidden` : "hidden"}</span>`}<br /><span class="quiet">${pieces}</span></p>
      <div class="row">
        ${hidden > 0 && html`<button class="primary" onClick=${() => send?.({ type: "edit_piece", id: name, hidden: false })}><${Icon} name="shown" />Reveal</button>`}
        ${hidden < ids.length && html`<button onClick=${() => send?.({ type: "edit_piece", id: name, hidden: true })}><${Icon} name="hidden" />Hide</button>`}
        <button onClick=${() => onBoard(`Move ${title}`, { type: "move_group", group: name }, "to")}><${Icon} name="place" />Move</button>
        <button onClick=${() => setAdding(name)}><${Icon} name="add" />Add to it</button>
        <button onClick=${() => send?.({ type: "save_encounter", group: name, name: title })}><${Icon} name="book" />Save</button>
        <button onClick=${remove}><${Icon} name="remove" />Remove</button>
      </div>
    </li>`;
  }

  /** @param {[string, Json]} entry */
  function savedRow([, { title: name, pieces }]) {
    const forget = async () =>
      (await confirmed(`Delete the saved ${name}?`, "Pieces that are on the table stay.", "Delete it")) &&
      send?.({ type: "forget", section: "encounters", name });
    return html`<li key=${name} class="row" aria-label="Saved: ${name}">
      <p class="grow"><strong>${name}</strong><br /><span class="quiet">${tally(pieces.map((/** @type {Piece} */ each) => each.name))}</span></p>
      <button class="primary" onClick=${() => send?.({ type: "place_encounter", name })}>Use it again</button>
      <button onClick=${() => onBoard(`Place ${name}`, { type: "place_encounter", name }, "at")}>Place it elsewhere</button>
      <button onClick=${forget}>Delete</button>
    </li>`;
  }

  return html`<${Dialog} title="Encounters" onClose=${onClose}>
    <p class="quiet">An encounter is a named group of pieces, with its cover and vehicles. It stays hidden until you reveal it.</p>
    <${Rename} label="Name of a new encounter" value="" verb="Prepare it" onSave=${(/** @type {string} */ name) => (setAdding(name), true)} />
    <ul class="cards">${Object.entries(groupsOf(view)).map(group)}</ul>
    ${saved.length > 0 && html`<h3 class="caps">Saved</h3><ul class="cards">${saved.map(savedRow)}</ul>`}
  <//>${adding && html`<${AddPiece} seat=${seat} group=${adding} onClose=${() => setAdding("")} />`}`;
}
