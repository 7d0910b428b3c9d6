// The selected piece's actions: an attack with its odds, the usual actions as buttons, and a search for the rest.
import { ActionButton, ActionRow } from "./action_button.js";
import { Preview } from "../ui/breakdown.js";
import { ActionDialog, ActionFields, commandInfo } from "../ui/command_form.js";
import { Icon } from "../ui/icon.js";
import { Radios } from "../ui/inputs.js";
import { ownPieces } from "./selection.js";
import { capitalised, itemName, pieceName } from "../client/names.js";
import { Dialog, IconButton, html, inputValue, notify, preventingDefault } from "../ui/common.js";
import { useState } from "../vendor/hooks.js";

/** @typedef {import("./action_button.js").Perform} Perform */
/** @typedef {ReturnType<typeof import("./selection.js").useAttack>} Attack */

/**
 * @param {{seat: Seat, actor: string, aim: import("./selection.js").Aim, actions: Action[], tableActions: Action[], attack: Attack,
 *   perform: Perform, open: Open, onActor(id: string): void}} props
 */
export function ActionPanel({ seat, actor, aim, actions, tableActions, attack, perform, open, onActor }) {
  const { view } = seat;
  const own = [...new Set([...ownPieces(seat), actor])].filter(Boolean);
  const aimedAt = aim.target ? pieceName(view, aim.target) : aim.point && `the spot ${aim.point.join(", ")}`;
  const usual = actions.filter((each) => each.usual && !each.item && !each.banner);
  return html`<div class="stack aiming">
    <div class="row tight">
      ${
        own.length > 1
          ? html`<select class="strong" aria-label="Act with" value=${actor} onChange=${(/** @type {Event} */ event) => onActor(inputValue(event))}>
          ${own.map((id) => html`<option value=${id}>${pieceName(view, id)}</option>`)}</select>`
          : html`<strong>${actor ? pieceName(view, actor) : "You have no piece yet"}</strong>`
      }
      <span class="grow aimed-at">${attack.action && (aimedAt ? html`at <strong>${aimedAt}</strong>` : html`<span class="quiet">Pick a target</span>`)}</span>
      <button onClick=${() => open(ActionSearch, { actions: [...actions, ...tableActions.filter((each) => !each.banner)], perform })}><${Icon} name="search" /><span class="wide-only">All actions</span></button>
    </div>
    ${attack.action && html`<${AttackForm} seat=${seat} attack=${attack} open=${open} />`}
    <div class="row usual">${usual.map((action) => html`<${ActionButton} key=${action.label} action=${action} perform=${perform} />`)}</div>
  </div>`;
}

/** @param {{seat: Seat, attack: Attack, open: Open}} props */
function AttackForm({ seat, attack, open }) {
  const { game } = seat;
  const [action, command] = [/** @type {Action} */ (attack.action), /** @type {Command} */ (attack.command)];
  const { roles } = commandInfo(game, command.type);
  const isWorthShowing = (/** @type {string} */ name, /** @type {number} */ index) =>
    ["distance", "measured"].includes(roles[name]) ||
    (index === 0 && (name in action.command || action.choices?.[name]));
  const names = [...action.needs.filter((name) => name !== "target"), ...(action.fields ?? []).filter(isWorthShowing)];
  const fire = () => (action.refused ? notify(action.refused.message) : seat.send?.(command));
  const items = attack.items.map((value) => ({ value, label: capitalised(itemName(game, value ?? "")) }));
  const modes = attack.modes.map(({ mode }) => ({ value: mode, label: mode }));
  return html`<form class="attack" onSubmit=${preventingDefault(fire)}>
    <div class="stack">
      <${Radios} hideLabel label="Weapon or power" choices=${items} value=${action.item} onChange=${(/** @type {string} */ item) => attack.pick({ item })} />
      ${modes.length > 1 && html`<div class="modes"><${Radios} hideLabel label="Mode" choices=${modes} value=${action.mode} onChange=${(/** @type {string} */ mode) => attack.pick({ item: action.item, mode })} /></div>`}
      <div class="row bottom tight">
        <${ActionFields} seat=${seat} action=${action} names=${names} command=${command} onChange=${attack.type} />
        <button class="primary fire ${action.refused ? "greyed" : ""}" disabled=${action.needs.includes("target")}><${Icon} name=${action.icon} />${action.mode}</button>
        <${IconButton} icon="options" label="More options" onClick=${() => open(ActionDialog, { action: { ...action, command } })} />
        ${!names.length && html`<span class="quiet small">${action.cost}</span>`}
      </div>
    </div>
    <div>${action.warning && html`<p class="caution">${action.warning}</p>`}
      <${Preview} preview=${action.refused ? { error: action.refused.message } : attack.preview} /></div>
  </form>`;
}

/** Every action that is open to the seat, in groups. Enter chooses the first that matches. @param {{actions: Action[], perform: Perform, onClose(): void}} props */
function ActionSearch({ actions, perform, onClose }) {
  const [text, setText] = useState("");
  const words = text.toLowerCase().split(/\s+/);
  const found = actions.filter((each) =>
    words.every((word) => `${each.label} ${each.group}`.toLowerCase().includes(word)),
  );
  const choose = (/** @type {Action} */ action) => (onClose(), perform(action, Boolean(action.fields?.length)));
  const first = found.find((each) => !each.refused);
  return html`<${Dialog} title="All actions" onClose=${onClose}>
    <form class="row tight" onSubmit=${preventingDefault(() => text && first && choose(first))}>
      <input type="search" autofocus aria-label="Search the actions" placeholder="Search" value=${text} onInput=${(/** @type {Event} */ event) => setText(inputValue(event))} />
    </form>
    ${[...new Set(found.map((each) => each.group))].map(
      (group) => html`<h3 class="caps">${group}</h3>
      <div class="offers">${found.filter((each) => each.group === group).map((action) => html`<${ActionRow} action=${action} isFirst=${text && action === first} perform=${choose} />`)}</div>`,
    )}
    ${!found.length && html`<p class="quiet">Nothing that can be done now matches that.</p>`}
  <//>`;
}
