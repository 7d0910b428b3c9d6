// The main screen during play.
import { ActionPanel } from "./action_panel.js";
import { AddPiece } from "../campaign/add_piece.js";
import { Encounters } from "../campaign/encounters.js";
import { Banners } from "./banners.js";
import { Board, hasBoard } from "../board/board.js";
import { ActionDialog, commandInfo } from "../ui/command_form.js";
import { EntryDialog } from "../history/entry.js";
import { useActions, useActor, useAttack } from "./selection.js";
import { Icon } from "../ui/icon.js";
import { Panes } from "../ui/layout.js";
import { Log } from "../history/log.js";
import { LogHeader } from "../history/log_header.js";
import { Menu } from "../campaign/menu.js";
import { MoveDialog } from "./move.js";
import { PieceDialog } from "./piece_dialog.js";
import { PieceList } from "./piece_list.js";
import { RollBox } from "./roll_box.js";
import { Status, ConnectionWarning } from "../ui/status.js";
import { EntryCache } from "../client/entry_cache.js";
import { TurnBar } from "./turn_bar.js";
import { pieceName, seatName, titled } from "../client/names.js";
import { attempt, html, linkTo, notify, pieceOf, useChanges, useResult } from "../ui/common.js";
import { useEffect, useLayoutEffect, useMemo, useState } from "../vendor/hooks.js";

const INITIAL_ENTRIES = 200;

/** @param {{seat: Seat, connection: import("../client/connection.js").Connection}} props */
export function Table({ seat: given, connection }) {
  const { view, name, game } = given;
  const cache = useLiveEntries(given.ask, connection);
  const [dialog, setDialog] = useState(/** @type {Json} */ (null));
  const [pointedAt, setAim] = useState(/** @type {import("./selection.js").Aim} */ ({}));
  const [placing, setPlacing] = useState(/** @type {Action | null} */ (null));
  const [actor, setActor] = useActor(given);
  const aim = pointedAt.target && (pointedAt.target === actor || !pieceOf(view, pointedAt.target)) ? {} : pointedAt;
  const { actions } = useActions(given, actor, aim);
  /** @type {Action[]} */
  const tableActions = useResult(() => given.ask({ type: "actions" }), [view]).result?.actions ?? [];
  const attack = useAttack(given, actor, aim, actions);
  /** @type {Seat} */
  const seat = { ...given, send: async (...sent) => Boolean(await given.send?.(...sent)) && (attack.reset(), true) };
  useEffect(() => (setPlacing(null), setAim(({ target }) => (target ? { target } : {}))), [actor]);

  /** @type {Open} */
  const open = (kind, props = {}) => setDialog({ kind, props, key: {} });
  const openEntry = (/** @type {number} */ seq) => open(EntryDialog, { seq });
  const spotNeededBy = (/** @type {Action} */ { command, needs }) =>
    needs.find((each) => commandInfo(game, command.type).roles[each] === "position");

  /** @type {import("./action_button.js").Perform} */
  function perform(action, withForm = false) {
    if (action.refused) return notify(action.refused.message);
    if (spotNeededBy(action) && hasBoard(seat)) return setPlacing(action);
    return action.needs.length || withForm || action.command.type === "start_combat"
      ? open(ActionDialog, { action })
      : seat.send?.(action.command);
  }

  const drop = (/** @type {string} */ id, /** @type {number[]} */ to) => open(MoveDialog, { id, to, perform });
  const isUnplaced = pieceOf(view, actor)?.at === null;
  /** @param {number[]} at */
  function pickSpot(at) {
    if (!placing) return isUnplaced ? drop(actor, at) : setAim(aim.point || aim.target ? {} : { point: at });
    const field = String(spotNeededBy(placing));
    setPlacing(null);
    perform({
      ...placing,
      command: { ...placing.command, [field]: at },
      needs: placing.needs.filter((each) => each !== field),
    });
  }

  const picking = {
    actor,
    target: aim.target,
    onPick: (/** @type {string} */ id) => setAim(id === aim.target ? {} : { target: id }),
  };
  const hint = placing
    ? `${placing.label}: click where on the board.`
    : isUnplaced && game.board
      ? `Click the board to put ${pieceName(view, actor)} there.`
      : "";
  const latest = cache.entries.at(-1);
  return html`
    <header class="bar">
      <h1>${view.name || titled(game.title)}</h1><span class="who grow">${seatName(view, name)}</span>
      <${Status} connection=${connection} />
      <a class="button plain" href=${linkTo({ table: view.table, seat: name, entry: String(latest?.seq ?? 1) })}><${Icon} name="history" /><span class="wide-only">Replay</span></a>
      <button class="plain" onClick=${() => open(Menu, { connection })}><${Icon} name="settings" /><span class="wide-only">Table</span></button>
    </header>
    <${TurnBar} seat=${seat} actor=${actor} actions=${tableActions} perform=${perform} />
    <aside aria-label="Waiting">
      <${ConnectionWarning} connection=${connection} />
      <${Banners} seat=${seat} actions=${tableActions} perform=${perform} onEntry=${openEntry} open=${open} />
    </aside>
    <${Panes} needsBoard=${Boolean(placing)}
      pieces=${html`<${PieceList} seat=${seat} ...${picking} onOpen=${(/** @type {string} */ id) => open(PieceDialog, { id, onAct: setActor, target: aim.target })} />
        <div class="row even"><button onClick=${() => open(AddPiece)}><${Icon} name="add" />${seat.canRule ? "Add pieces" : "New character"}</button>
        ${name === "gm" && html`<button onClick=${() => open(Encounters)}><${Icon} name="pieces" />Encounters</button>`}</div>`}
      board=${
        hasBoard(seat) &&
        html`<${Board} seat=${seat} ...${picking} point=${aim.point} item=${attack.action?.item} area=${attack.preview.result?.area} hint=${hint} onDrop=${drop} onGround=${pickSpot} />
        ${placing && html`<button class="cancel" onClick=${() => setPlacing(null)}>Cancel</button>`}`
      }
      action=${html`<${ActionPanel} seat=${seat} actor=${actor} aim=${aim} actions=${actions} tableActions=${tableActions} attack=${attack} perform=${perform} open=${open} onActor=${setActor} />
        <button class="latest echo" aria-live="polite" disabled=${!latest} onClick=${() => latest && openEntry(latest.seq)}>${latest?.headline ?? "…"}</button>`}
      log=${html`<${LogHeader} cache=${cache} open=${open} onEntry=${openEntry} />
        <${Log} cache=${cache} onPick=${openEntry} onEarlier=${() => attempt(cache.loadEarlier())} /><${RollBox} seat=${seat} />`}
    />
    ${dialog && html`<${dialog.kind} key=${dialog.key} seat=${seat} open=${open} perform=${perform} latest=${latest?.headline} onClose=${() => setDialog((/** @type {Json} */ now) => (now === dialog ? null : now))} ...${dialog.props} />`}
  `;
}

/** @param {Ask} ask @param {import("../client/connection.js").Connection} connection */
function useLiveEntries(ask, connection) {
  const newest = connection.receipt?.[0] ?? 0;
  const cache = useMemo(() => new EntryCache(ask, Math.max(0, newest - INITIAL_ENTRIES), { views: false }), []);
  useChanges(cache);
  useLayoutEffect(() => {
    const onEntry = () => cache.loadUpTo(connection.receipt?.[0] ?? 0);
    onEntry();
    connection.addEventListener("entry", onEntry);
    return () => connection.removeEventListener("entry", onEntry);
  }, [cache]);
  return cache;
}
