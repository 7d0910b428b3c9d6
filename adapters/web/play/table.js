// The main screen during play.
import { AttackPanel } from "./attack_panel.js";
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
import { PieceList } from "./piece_list.js";
import { Status, ConnectionWarning } from "../ui/status.js";
import { EntryCache } from "../client/entry_cache.js";
import { TurnPanel, PendingBanners } from "./turns.js";
import { titled } from "../client/names.js";
import { attempt, html, linkTo, preventingDefault, inputValue, useChanges } from "../ui/common.js";
import { useLayoutEffect, useMemo, useState } from "../vendor/hooks.js";

const INITIAL_ENTRIES = 200;

/** @param {{seat: Seat, connection: import("../client/connection.js").Connection}} props */
export function Table({ seat, connection }) {
  const { view, name } = seat;
  const cache = useLiveEntries(seat.ask, connection);
  const [dialog, setDialog] = useState(/** @type {Json} */ (null));
  const [target, setTarget] = useState("");
  const [actor, setActor] = useActor(seat);
  const [item, setItem] = useItem(seat, actor);
  const open = (/** @type {Json} */ kind, props = {}) => setDialog({ kind, props, key: {} });
  const openEntry = (/** @type {number} */ seq) => open(EntryDialog, { seq });
  const picking = { actor, target, onPick: (/** @type {string} */ id) => setTarget(id === target ? "" : id) };
  const latest = cache.entries.at(-1);

  return html`
    <header class="bar">
      <h1>${titled(seat.game.title)}</h1><span class="who grow">${name}</span>
      <${Status} connection=${connection} />
      <a class="button" href=${linkTo({ table: view.table, seat: name, entry: String(latest?.seq ?? 1) })}>Replay</a>
      <button onClick=${() => open(Menu, { connection })}>Table</button>
    </header>
    <aside aria-label="Waiting">
      <${ConnectionWarning} connection=${connection} />
      <${PendingBanners} seat=${seat} onEntry=${openEntry} open=${open} />
    </aside>
    <${Panes}
      pieces=${html`<${TurnPanel} seat=${seat} />
        <${PieceList} seat=${seat} ...${picking} onOpen=${(/** @type {string} */ id) => open(PieceDialog, { id, onAct: setActor })} />
        ${seat.canRule && html`<button onClick=${() => open(AddPiece, { connection })}>Add pieces</button>`}`}
      board=${
        hasBoard(seat) &&
        html`<${Board} seat=${seat} ...${picking} item=${item}
        onDrop=${(/** @type {string} */ id, /** @type {number[]} */ to) => open(MoveDialog, { id, to, item, target })} />`
      }
      action=${html`<${AttackPanel} seat=${seat} actor=${actor} target=${target} item=${item} onActor=${setActor} onItem=${setItem}
          onMore=${(/** @type {Command} */ command) => open(CommandDialog, { start: command })} />
        <button class="latest echo" aria-live="polite" disabled=${!latest} onClick=${() => latest && openEntry(latest.seq)}>${latest?.headline ?? "…"}</button>`}
      log=${html`<${Log} cache=${cache} onPick=${openEntry} onEarlier=${() => attempt(cache.loadEarlier())} /><${RollBox} seat=${seat} />`}
    />
    ${dialog && html`<${dialog.kind} key=${dialog.key} seat=${seat} open=${open} onClose=${() => setDialog((/** @type {Json} */ now) => (now === dialog ? null : now))} ...${dialog.props} />`}
  `;
}

/** @param {Ask} ask @param {import("../client/connection.js").Connection} connection */
function useLiveEntries(ask, connection) {
  const newest = connection.receipt?.[0] ?? 0;
  const cache = useMemo(() => new EntryCache(ask, Math.max(0, newest - INITIAL_ENTRIES)), []);
  useChanges(cache);
  useLayoutEffect(() => {
    let timer = 0;
    /** Entries missed while offline arrive without patches, so fetch them together afterwards. @param {Json} event */
    function onEntry(event) {
      if (event && connection.view) cache.add(event.detail, connection.view);
      clearTimeout(timer);
      timer = setTimeout(() => cache.loadUpTo(connection.receipt?.[0] ?? 0), event ? 50 : 0);
    }
    onEntry(null);
    connection.addEventListener("entry", onEntry);
    return () => (connection.removeEventListener("entry", onEntry), clearTimeout(timer));
  }, [cache]);
  return cache;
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
  return html`<form class="row tight" onSubmit=${preventingDefault(() => send?.({ type: "roll", expr, audience }))}>
    <input required autocapitalize="off" aria-label="Dice to roll" placeholder="2d6+1" value=${expr} onInput=${(/** @type {Event} */ event) => setExpr(inputValue(event))} />
    ${
      !view.options["core.no-gm"] &&
      html`<select aria-label="Who sees the roll" value=${audience} onChange=${(/** @type {Event} */ event) => setAudience(inputValue(event))}>
      ${Object.entries(audiences).map(([value, label]) => html`<option value=${value}>${label}</option>`)}
    </select>`
    }
    <button>Roll</button>
    <button type="button" title="Undo the last action" onClick=${() => send?.({ type: "undo" })}>Undo</button>
  </form>`;
}
