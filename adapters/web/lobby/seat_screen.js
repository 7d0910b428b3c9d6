// Connects as a seat, and shows either the table or a replay.
import { Replay, useLogFile } from "../history/replay.js";
import { OFFLINE_NOTICE, Status, ConnectionWarning } from "../ui/status.js";
import { seatName, titled } from "../client/names.js";
import { eventsOf } from "../client/hashes.js";
import { saveSeat } from "../client/storage.js";
import { Table } from "../play/table.js";
import {
  REACTION_MS,
  attempt,
  html,
  linkTo,
  notices,
  notify,
  useConnection,
  useResult,
  useStatus,
} from "../ui/common.js";
import { useCallback, useEffect, useRef } from "../vendor/hooks.js";

const DUPLICATE_NOTICE = "That command is already being sent.";

/** @param {{token: string, route: Route}} props */
export function SeatScreen({ token, route }) {
  const connection = useConnection(token);
  const { table, seat: name, view } = connection;
  const ask = useCallback((/** @type {Json} */ query) => connection.query(query), [connection]);
  const { result: game, error } = useResult(
    () => view && ask({ type: "game" }),
    [!view, view?.facts.data, view?.rules],
  );
  const status = useStatus(() => view && ask({ type: "status" }), [view]);
  const seen = useSeen(connection);
  const [opened, openFile] = useLogFile(connection);

  useEffect(() => {
    const orphaned = (/** @type {Json} */ event) => notify(event.detail.message);
    const leaving = (/** @type {Event} */ event) => connection.unanswered.length && event.preventDefault();
    connection.addEventListener("orphan", orphaned);
    addEventListener("beforeunload", leaving);
    return () => removeEventListener("beforeunload", leaving);
  }, [connection]);
  useEffect(() => {
    if (!view || !game) return;
    const { token: _, ...rest } = route;
    saveSeat({ table, seat: name, token, system: game.title, name: view.name });
    history.replaceState(null, "", linkTo({ ...rest, table, seat: name }));
    document.title = `${seatName(view, name)} · ${view.name || titled(game.title)} · Rollwright`;
  }, [!game, view?.name]);

  // This also runs after a receipt is discarded, which unmounts the screens and drops their cached entries.
  if (!view || !game || !status || !connection.receipt) {
    return html`<header class="bar"><h1>Rollwright</h1><span class="grow"></span><${Status} connection=${connection} /></header>
      <main><${ConnectionWarning} connection=${connection} />${error && html`<p role="alert" class="banner bad">${error}</p>`}</main>`;
  }
  const home = { table, seat: name };
  const leave = () => (openFile(null), (location.hash = linkTo(home)));
  if (opened)
    return html`<${Replay} key=${opened} ask=${opened.ask} file=${opened.file.name} onFile=${openFile} onLeave=${leave} />`;
  if (route.entry || route.as) {
    return html`<${Replay} key=${route} ask=${ask} connection=${connection} as=${route.as} start=${Number(route.entry)} onFile=${openFile} onLeave=${leave} />`;
  }
  /** @type {Seat} */
  const seat = {
    name,
    view,
    game,
    status,
    ask,
    canRule: name === "gm" || view.options["core.no-gm"] === true,
    askAbout: (file, query) => connection.upload(file).then(() => connection.query(query, true)),
    online: connection.status === "online",
    send: (command, dice, onRefusal) => sendOnce(connection, command, dice, seen.current, onRefusal),
  };
  return html`<${Table} seat=${seat} connection=${connection} />`;
}

/**
 * The last entry that the user has had time to take in. A click that comes sooner after someone else's command was
 * meant for the table as it stood before.
 * @param {import("../client/connection.js").Connection} connection
 */
function useSeen(connection) {
  const seen = useRef(/** @type {number | undefined} */ (undefined));
  seen.current = connection.receipt ? (seen.current ?? connection.receipt[0]) : undefined;
  useEffect(() => {
    connection.addEventListener("entry", (/** @type {Json} */ { detail: entry }) => {
      const isOwn = eventsOf(entry).some((each) => each.type === "command_accepted" && each.seat === connection.seat);
      const takeIn = () => (seen.current = Math.max(seen.current ?? 0, entry.seq));
      isOwn ? takeIn() : setTimeout(takeIn, REACTION_MS);
    });
  }, [connection]);
  return seen;
}

/**
 * Send a command, unless the same one is still unanswered. People press again when they see no response.
 * @param {import("../client/connection.js").Connection} connection @param {Command} command @param {Dice} [dice]
 * @param {number} [seen] @param {(refusal: Json) => void} [onRefusal]
 */
async function sendOnce(connection, command, dice, seen, onRefusal) {
  if (JSON.stringify(connection.unanswered.at(-1)?.command) === JSON.stringify(command)) {
    notify(DUPLICATE_NOTICE);
    return false;
  }
  const sending = attempt(
    connection.send(command, dice, undefined, seen).catch((refusal) => (onRefusal?.(refusal), Promise.reject(refusal))),
  );
  // An open dialog covers the offline banner, so repeat its message.
  if (connection.status === "offline" && document.querySelector("dialog")) notify(OFFLINE_NOTICE);
  const accepted = await sending;
  if ([OFFLINE_NOTICE, DUPLICATE_NOTICE].includes(notices.text)) notify("");
  return accepted;
}
