// Downloads and checks the log. The GM controls the server, so the browser does as much of the checking as it can.
import { digest, eventsOf, follows, isDrawnFrom } from "../client/hashes.js";
import { confirmed } from "../ui/confirm.js";
import { Copyable, Dialog, Pending, attempt, download, html, useResult } from "../ui/common.js";

/** @param {Ask} ask @returns {AsyncGenerator<LogLine[]>} */
async function* pagesOf(ask) {
  for (let after = 0, page; (page = (await ask({ type: "log", after })).entries).length; after += page.length)
    yield page;
}

/** @param {Ask} ask @param {string} name */
export async function downloadLog(ask, name) {
  const parts = [];
  for await (const page of pagesOf(ask)) parts.push(page.map((line) => `${JSON.stringify(line)}\n`).join(""));
  download(`${name}.jsonl`, parts);
}

/** @param {{ask: Ask, table: string, receipt?: Receipt | null, session?: number, fault?: string, open(dialog: Json, props: Json): void}} props */
export function ExportButtons({ ask, table, receipt, session, fault, open }) {
  const warning = `The file is damaged at ${fault}. The download will stop before that entry.`;
  const saveLog = async () =>
    (!fault || (await confirmed("Download only part of the log?", warning, "Download that part"))) &&
    attempt(downloadLog(ask, table));
  const report = async () =>
    download(`${table}.html`, [(await ask({ type: "report", session, receipts: receipt ? [receipt] : [] })).html]);
  return html`
    <button onClick=${() => open(CheckDialog, { ask, receipt })}>Check this session</button>
    <button onClick=${saveLog}>Download the log</button>
    <button onClick=${() => attempt(report())}>Download the report</button>
  `;
}

/** @param {Ask} ask @param {Receipt | null | undefined} receipt */
async function checkInBrowser(ask, receipt) {
  const found = { fault: "", entries: 0, proved: 0, waiting: 0 };
  /** @type {Receipt} */
  let last = [0, "0".repeat(64)];
  /** @type {{committed: string, rolls: Json[], lanes: Map<string, number>}} */
  let session = { committed: "", rolls: [], lanes: new Map() };
  for await (const page of pagesOf(ask)) {
    for (const entry of page) {
      if (!follows(entry, last))
        return { ...found, fault: `Entry ${last[0] + 1} has been changed, moved or left out.` };
      last = [entry.seq, entry.hash];
      if (receipt?.[0] === entry.seq && receipt[1] !== entry.hash)
        return { ...found, fault: "This log differs from the one this browser saw during play." };
      for (const event of eventsOf(entry)) {
        if (event.type === "session_started") session = { committed: event.open, rolls: [], lanes: new Map() };
        if (event.draw?.seed === "open") {
          if (event.draw.roll !== (session.lanes.get(event.draw.lane) ?? 0) + 1)
            return { ...found, fault: `A roll is missing before entry ${entry.seq}.` };
          session.lanes.set(event.draw.lane, event.draw.roll);
          found.waiting += 1;
          session.rolls.push({ ...event, seq: entry.seq });
        }
        if (event.type !== "session_ended" || !event.seed) continue;
        if (digest("seed", event.seed) !== session.committed)
          return { ...found, fault: `Entry ${entry.seq} reveals a different dice seed from the one promised.` };
        const forged = session.rolls.find((dice) => !isDrawnFrom(event.seed, dice));
        if (forged) return { ...found, fault: `A roll in entry ${forged.seq} does not match the session's dice seed.` };
        [found.proved, found.waiting] = [found.proved + session.rolls.length, found.waiting - session.rolls.length];
      }
    }
  }
  return {
    ...found,
    entries: last[0],
    fault: receipt && receipt[0] > last[0] ? "The end of the log is missing." : "",
  };
}

/** @param {{ask: Ask, receipt?: Receipt | null, onClose(): void}} props */
function CheckDialog({ ask, receipt, onClose }) {
  const { result, error } = useResult(
    () => Promise.all([checkInBrowser(ask, receipt), ask({ type: "verify", receipts: receipt ? [receipt] : [] })]),
    [],
  );
  return html`<${Dialog} title="Check this session" onClose=${onClose}>
    <div aria-live="polite" class="stack">${result ? html`<${Verdict} inBrowser=${result[0]} onServer=${result[1]} receipt=${receipt} />` : html`<${Pending} error=${error} />`}</div>
  <//>`;
}

/** @param {{inBrowser: Json, onServer: Json, receipt?: Receipt | null}} props */
function Verdict({ inBrowser, onServer: { first_bad: bad, verdicts, counts, unchecked }, receipt }) {
  if (inBrowser.fault || bad)
    return html`<p class="banner bad"><strong>Something is wrong.</strong> ${inBrowser.fault || `At entry ${bad.seq}: ${bad.cause}.`}</p>`;
  const rules = {
    ok: "Re-running every command through the rules gives the same results.",
    partly: "Re-running the released sessions through the rules gives the same results.",
    differs:
      "Some entries come out differently under the current version of the rules. This can happen after an upgrade.",
  }[String(verdicts.rules)];
  return html`
    <p class="banner ok"><strong>No problems were found.</strong></p>
    <h3>Checked by this browser</h3>
    <ul>
      <li>All ${inBrowser.entries} entries have valid hashes${receipt ? ", and are the ones this browser saw during play" : ". Without a receipt, it cannot tell whether the whole log was rewritten"}.</li>
      <li>Open rolls that match the dice seed promised at the start of their session: ${inBrowser.proved}.${inBrowser.waiting > 0 && ` Another ${inBrowser.waiting} can be checked after their session ends.`}</li>
    </ul>
    <h3>Checked by the server</h3>
    <ul>
      <li>The totals are correct. ${rules ?? "Whether the rules were applied correctly can be checked once the GM releases the session."}</li>
      <li>GM overrides: ${counts.overrides}. Rulings: ${counts.rulings}. Rolls typed in: ${counts.entered}. Rolls that the server could have predicted: ${counts.uncut}.</li>
    </ul>
    <details><summary>What could not be checked</summary><ul>${unchecked.map((/** @type {string} */ line) => html`<li>${line}</li>`)}</ul></details>
    ${
      receipt &&
      html`<p class="quiet">To check without this server, download the log and run <code>rollwright verify</code> with your receipt:</p>
      <${Copyable} label="Your receipt" text=${receipt.join(":")} />`
    }
  `;
}
