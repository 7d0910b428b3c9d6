// Replays a session or a log file entry by entry. The GM also uses this screen to see what a player sees.
import { Board, hasBoard } from "../board/board.js";
import { EntryDialog } from "./entry.js";
import { Panes } from "../ui/layout.js";
import { Log } from "./log.js";
import { PieceDialog } from "../play/piece_dialog.js";
import { PieceList } from "../play/piece_list.js";
import { ExportButtons } from "./export.js";
import { Status, ConnectionWarning } from "../ui/status.js";
import { EntryCache, indexOf } from "../client/entry_cache.js";
import { TurnBar } from "../play/turn_bar.js";
import { RecordDialog, sessionName } from "./record.js";
import { seatName, titled } from "../client/names.js";
import { FileButton, attempt, html, linkTo, inputValue, useChanges, useResult, useStatus } from "../ui/common.js";
import { useEffect, useMemo, useState } from "../vendor/hooks.js";

/** @typedef {import("../client/connection.js").Connection} Connection */

/** @param {Connection} connection @returns {[{file: File, ask: Ask} | null, (file: File | null) => void]} */
export function useLogFile(connection) {
  const [opened, setOpened] = useState(/** @type {{file: File, ask: Ask} | null} */ (null));
  /** @param {File} file */
  async function open(file) {
    const query = (/** @type {Json} */ query) => connection.query(query, true);
    try {
      await connection.upload(file);
      await query({ type: "outline" });
    } catch (error) {
      // The server holds only one file per connection, so upload again the one that is still on screen.
      if (opened) await connection.upload(opened.file);
      throw error;
    }
    /** The server drops the file when the connection is lost, so upload it again if needed. @type {Ask} */
    const ask = (asked) =>
      query(asked).catch((error) =>
        /was lost/.test(error.message) ? connection.upload(file).then(() => query(asked)) : Promise.reject(error),
      );
    setOpened({ file, ask });
  }
  return [opened, (file) => (file ? attempt(open(file)) : setOpened(null))];
}

/** @typedef {{ask: Ask, connection?: Connection, file?: string, as?: string, start?: number, onFile(file: File): void, onLeave(): void}} Props */

/** @param {Props} props */
export function Replay(props) {
  const { ask, connection, file, as, start, onFile, onLeave } = props;
  const { result, error } = useResult(
    () => Promise.all([ask({ type: "outline" }), ask({ type: "game" })]),
    [as && connection?.receipt],
  );
  const [picked, setPicked] = useState(0);
  const [outline, game] = result ?? [];
  /** @type {Json[]} */
  const sessions = outline?.sessions ?? [];
  const linked = sessions.find((each) => start && start <= each.last);
  const session = sessions[picked - 1] ?? (file ? sessions[0] : (linked ?? sessions.at(-1)));
  const dropped = (/** @type {DragEvent} */ event) =>
    event.defaultPrevented || (event.dataTransfer?.files[0] && onFile(event.dataTransfer.files[0]));
  useEffect(
    () => (document.body.addEventListener("drop", dropped), () => document.body.removeEventListener("drop", dropped)),
  );
  return html`
    <header class="bar">
      <h1>${as ? `What ${seatName({}, as)} sees` : "Replay"}</h1><span class="who grow">${file ?? (game && titled(game.title))}</span>
      ${
        sessions.length > 1 &&
        html`<select aria-label="Session" value=${session.number} onChange=${(/** @type {Event} */ event) => setPicked(Number(inputValue(event)))}>
        ${sessions.map((each) => html`<option value=${each.number}>${sessionName(each)}</option>`)}</select>`
      }
      ${connection && html`<${Status} connection=${connection} />`}
      <button onClick=${onLeave}>${connection ? "Back to the table" : "Close"}</button>
    </header>
    <aside aria-label="Notes">
      ${connection && html`<${ConnectionWarning} connection=${connection} />`}
      ${(error || outline?.fault) && html`<div role="alert" class="banner bad"><p>${error ?? `The file can be read only up to entry ${outline.last}: ${outline.fault}`}</p></div>`}
    </aside>
    ${outline && html`<${Playback} key=${session.number} ...${props} start=${picked ? undefined : start} game=${game} outline=${outline} session=${session.number} first=${session.first} last=${session.last} />`}
  `;
}

/** @param {Props & {game: GameInfo, outline: Json, session: number, first: number, last: number}} props */
function Playback({ ask, connection, as, start, onFile, game, outline, session, first, last }) {
  const cache = useMemo(() => new EntryCache(ask, first - 1, { views: true, seat: as }), []);
  const opening = start ? Math.max(first, Math.min(start, last)) : as ? Infinity : first;
  const [seq, setSeq] = useState(opening);
  const [pace, setPace] = useState({ playing: false, delay: 1200 });
  const [dialog, setDialog] = useState(/** @type {Json} */ (null));
  const { entries } = cache;
  const index = indexOf(entries, seq);
  const now = entries[index];
  const go = (/** @type {number} */ to) => setSeq(entries[Math.max(0, Math.min(to, entries.length - 1))].seq);
  const open = (/** @type {Json} */ kind, props = {}) => (
    setPace({ ...pace, playing: false }),
    setDialog({ kind, props })
  );
  useChanges(cache);
  useEffect(() => void attempt(cache.loadUpTo(last)), [last]);
  useEffect(() => {
    if (!pace.playing) return;
    const timer = setTimeout(
      () => (index + 1 < entries.length ? go(index + 1) : setPace({ ...pace, playing: false })),
      pace.delay,
    );
    return () => clearTimeout(timer);
  }, [pace, index]);
  useEffect(() => {
    // Browsers limit how often the URL may change, and dragging the slider would exceed the limit.
    const address = () =>
      connection &&
      !as &&
      now &&
      history.replaceState(
        null,
        "",
        linkTo({ table: connection.table, seat: connection.seat, entry: String(now.seq) }),
      );
    const timer = setTimeout(address, 400);
    return () => clearTimeout(timer);
  }, [now]);
  const status = useStatus(() => now && ask({ type: "status", seq: now.seq, seat: as }), [now], 60);
  if (!now || !status || cache.last < Math.min(seq, last))
    return html`<main class="page"><p role="status">Loading the session…</p></main>`;

  /** @type {Seat} */
  const seat = {
    name: as ?? outline.seat,
    view: now.view,
    game,
    status,
    ask: (query) => ask(as && ["why", "sheet"].includes(query.type) ? { ...query, seat: as } : query),
    canRule: !as && outline.seat === "gm",
  };
  const openPiece = (/** @type {string} */ id) => open(PieceDialog, { id, seq: now.seq });
  const openEntry = () => open(EntryDialog, { seq: now.seq, linked: Boolean(connection) });
  const isMissing = Boolean(start) && seq === opening && now.seq !== start;
  const toggle = () => (index + 1 === entries.length && go(0), setPace({ ...pace, playing: !pace.playing }));
  return html`
    ${isMissing && html`<aside aria-label="Link"><p role="alert" class="banner warn">Entry ${start} does not exist, or this seat may not see it. This is entry ${now.seq}.</p></aside>`}
    <${TurnBar} seat=${seat} />
    <${Panes}
      pieces=${html`<${PieceList} seat=${seat} onOpen=${openPiece} />`}
      board=${hasBoard(seat) && html`<${Board} seat=${seat} onPick=${openPiece} />`}
      action=${html`<div class="stack">
        <button class="latest" aria-live="polite" onClick=${openEntry}><span class="seq">${now.seq}</span> ${cache.headlineOf(now)}</button>
        <input type="range" aria-label="Entry" aria-valuetext="Entry ${now.seq}" min="0" max=${entries.length - 1} value=${index} onInput=${(/** @type {Event} */ event) => go(Number(inputValue(event)))} />
        <div class="row repeats">
          <button disabled=${!index} onClick=${() => go(index - 1)}>Back</button>
          <button class="primary" onClick=${toggle}>${pace.playing ? "Pause" : "Play it"}</button>
          <button disabled=${index + 1 === entries.length} onClick=${() => go(index + 1)}>Next</button>
          <select aria-label="Speed" value=${pace.delay} onChange=${(/** @type {Event} */ event) => setPace({ ...pace, delay: Number(inputValue(event)) })}>
            <option value="2500">Slow</option><option value="1200">Normal</option><option value="250">Fast</option>
          </select>
        </div>
      </div>`}
      log=${html`<${Log} cache=${cache} current=${index} onPick=${(/** @type {number} */ picked) => (picked === now.seq ? openEntry() : setSeq(picked))} />
        ${
          !as &&
          html`<div class="row small">
          <${ExportButtons} ask=${ask} table=${outline.table} receipt=${connection?.receipt} session=${session} fault=${outline.fault} open=${open} />
          <button onClick=${() => open(RecordDialog, { onEntry: (/** @type {number} */ seq) => open(EntryDialog, { seq, linked: Boolean(connection) }) })}>Search and statistics</button>
          <${FileButton} label="Open a log file" onFile=${onFile} />
        </div>`
        }`}
    />
    ${dialog && html`<${dialog.kind} seat=${seat} open=${open} onClose=${() => setDialog(null)} ...${dialog.props} />`}
  `;
}
