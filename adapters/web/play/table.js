// The table in play.
import { Action } from "./attack_panel.js";
import { AddPiece } from "./add_piece.js";
import { Board, hasBoard } from "./board.js";
import { CommandDialog } from "../ui/command_form.js";
import { EntryDialog } from "../history/entry.js";
import { useActor, useItem } from "./selection.js";
import { Panes } from "../ui/layout.js";
import { Log } from "../history/log.js";
import { Menu } from "./menu.js";
import { MoveDialog } from "./move.js";
import { PieceDialog } from "./piece_dialog.js";
import { Pieces } from "./piece_list.js";
import { Status, Trouble } from "../ui/status.js";
import { Story } from "../client/entry_cache.js";
import { Turn, Waiting } from "./turns.js";
import { attempt, html, linkTo, submits, titled, typed, useChanges } from "../ui/common.js";
import { useLayoutEffect, useMemo, useState } from "../vendor/hooks.js";

const AT_FIRST = 200;

/** @param {{seat: Seat, connection: import("../client/connection.js").Connection}} props */
export function Table({ seat, connection }) {
  const { view, name } = seat;
  const story = useLiveStory(seat.ask, connection);
  const [dialog, setDialog] = useState(/** @type {Json} */ (null));
  const [target, setTarget] = useState("");
  const [actor, setActor] = useActor(seat);
  const [item, setItem] = useItem(seat, actor);
  const open = (/** @type {Json} */ kind, props = {}) => setDialog({ kind, props, key: {} });
  const openEntry = (/** @type {number} */ seq) => open(EntryDialog, { seq });
  const picking = { actor, target, onPick: (/** @type {string} */ id) => setTarget(id === target ? "" : id) };
  const latest = story.entries.at(-1);

  return html`
    <header class="bar">
      <h1>${titled(seat.game.title)}</h1><span class="who grow">${name}</span>
      <${Status} connection=${connection} />
      <a class="button" href=${linkTo({ table: view.table, seat: name, entry: String(latest?.seq ?? 1) })}>Replay</a>
      <button onClick=${() => open(Menu, { connection })}>Table</button>
    </header>
    <aside aria-label="Waiting">
      <${Trouble} connection=${connection} />
      <${Waiting} seat=${seat} onEntry=${openEntry} open=${open} />
    </aside>
    <${Panes}
      pieces=${html`<${Turn} seat=${seat} />
        <${Pieces} view=${view} ...${picking} onOpen=${(/** @type {string} */ id) => open(PieceDialog, { id, onAct: setActor })} />
        ${seat.rules && html`<button onClick=${() => open(AddPiece, { connection })}>Add pieces</button>`}`}
      board=${
        hasBoard(seat) &&
        html`<${Board} seat=${seat} ...${picking} item=${item}
        onDrop=${(/** @type {string} */ id, /** @type {number[]} */ to) => open(MoveDialog, { id, to, item, target })} />`
      }
      action=${html`<${Action} seat=${seat} actor=${actor} target=${target} item=${item} onActor=${setActor} onItem=${setItem}
          onMore=${(/** @type {Command} */ command) => open(CommandDialog, { start: command })} />
        <button class="latest echo" aria-live="polite" disabled=${!latest} onClick=${() => latest && openEntry(latest.seq)}>${latest?.headline ?? "…"}</button>`}
      log=${html`<${Log} story=${story} onPick=${openEntry} onEarlier=${() => attempt(story.reachBack())} /><${RollBox} seat=${seat} />`}
    />
    ${dialog && html`<${dialog.kind} key=${dialog.key} seat=${seat} open=${open} onClose=${() => setDialog((/** @type {Json} */ now) => (now === dialog ? null : now))} ...${dialog.props} />`}
  `;
}

/** @param {Ask} ask @param {import("../client/connection.js").Connection} connection */
function useLiveStory(ask, connection) {
  const newest = connection.receipt?.[0] ?? 0;
  const story = useMemo(() => new Story(ask, Math.max(0, newest - AT_FIRST)), []);
  useChanges(story);
  useLayoutEffect(() => {
    let timer = 0;
    /** What was missed while offline comes without patches, and is fetched in one go. @param {Json} event */
    function take(event) {
      if (event && connection.view) story.add(event.detail, connection.view);
      clearTimeout(timer);
      timer = setTimeout(() => story.reach(connection.receipt?.[0] ?? 0), event ? 50 : 0);
    }
    take(null);
    connection.addEventListener("entry", take);
    return () => (connection.removeEventListener("entry", take), clearTimeout(timer));
  }, [story]);
  return story;
}

/** @param {{seat: Seat}} props */
function RollBox({ seat: { send, view, name } }) {
  const [expr, setExpr] = useState("");
  const [audience, setAudience] = useState("all");
  const audiences = {
    all: "Open",
    gm: name === "gm" ? "Secret" : "With the GM",
    ...(name === "gm" ? {} : { blind: "Blind" }),
  };
  return html`<form class="row tight" onSubmit=${submits(() => send?.({ type: "roll", expr, audience }))}>
    <input required autocapitalize="off" aria-label="Dice to roll" placeholder="2d6+1" value=${expr} onInput=${(/** @type {Event} */ event) => setExpr(typed(event))} />
    ${
      !view.options["core.no-gm"] &&
      html`<select aria-label="Who sees the roll" value=${audience} onChange=${(/** @type {Event} */ event) => setAudience(typed(event))}>
      ${Object.entries(audiences).map(([value, label]) => html`<option value=${value}>${label}</option>`)}
    </select>`
    }
    <button>Roll</button>
    <button type="button" title="Take back the last action" onClick=${() => send?.({ type: "undo" })}>Undo</button>
  </form>`;
}
