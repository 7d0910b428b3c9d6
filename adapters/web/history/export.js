// Taking the record away, and checking it. What this browser can check, it checks itself, as the server is the GM's.
import { digest, eventsOf, follows, isDrawnFrom } from "../client/hashes.js";
import { Copyable, Dialog, attempt, download, html, useResult } from "../ui/common.js";

/** @param {Ask} ask @returns {AsyncGenerator<LogLine[]>} */
async function* pagesOf(ask) {
  for (let after = 0, page; (page = (await ask({ type: "log", after })).entries).length; after += page.length)
    yield page;
}

/** @param {{ask: Ask, table: string, receipt?: Receipt | null, session?: number, open(dialog: Json, props: Json): void}} props */
export function RecordButtons({ ask, table, receipt, session, open }) {
  async function exportLog() {
    const parts = [];
    for await (const page of pagesOf(ask)) parts.push(page.map((line) => `${JSON.stringify(line)}\n`).join(""));
    download(`${table}.jsonl`, parts);
  }
  const report = async () =>
    download(`${table}.html`, [(await ask({ type: "report", session, receipts: receipt ? [receipt] : [] })).html]);
  return html`
    <button onClick=${() => open(CheckDialog, { ask, receipt })}>Check this session</button>
    <button onClick=${() => attempt(exportLog())}>Download the log</button>
    <button onClick=${() => attempt(report())}>Download the report</button>
  `;
}

/** @param {Ask} ask @param {Receipt | null | undefined} receipt */
async function checkHere(ask, receipt) {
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
        return { ...found, fault: "The record is not the one that this browser saw as you played." };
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
          return { ...found, fault: `Entry ${entry.seq} reveals other dice than were promised.` };
        const false_ = session.rolls.find((dice) => !isDrawnFrom(event.seed, dice));
        if (false_) return { ...found, fault: `A roll in entry ${false_.seq} is not what the promised dice give.` };
        [found.proved, found.waiting] = [found.proved + session.rolls.length, found.waiting - session.rolls.length];
      }
    }
  }
  return {
    ...found,
    entries: last[0],
    fault: receipt && receipt[0] > last[0] ? "The end of the record has been cut off." : "",
  };
}

/** @param {{ask: Ask, receipt?: Receipt | null, onClose(): void}} props */
function CheckDialog({ ask, receipt, onClose }) {
  const { result, error } = useResult(
    () => Promise.all([checkHere(ask, receipt), ask({ type: "verify", receipts: receipt ? [receipt] : [] })]),
    [],
  );
  return html`<${Dialog} title="Check this session" onClose=${onClose}>
    <div aria-live="polite" class="stack">${error ?? (result ? html`<${Verdict} here=${result[0]} there=${result[1]} receipt=${receipt} />` : "Checking…")}</div>
  <//>`;
}

/** @param {{here: Json, there: Json, receipt?: Receipt | null}} props */
function Verdict({ here, there: { first_bad: bad, verdicts, counts, unchecked }, receipt }) {
  if (here.fault || bad)
    return html`<p class="banner bad"><strong>Something is wrong.</strong> ${here.fault || `At entry ${bad.seq}: ${bad.cause}.`}</p>`;
  const rules = {
    ok: "Every command, decided again by the rules, gives the same result.",
    partly: "The released sessions, decided again by the rules, give the same results.",
    differs: "Some entries come out differently under today's version of the rules, as happens after an upgrade.",
  }[String(verdicts.rules)];
  return html`
    <p class="banner ok"><strong>Nothing is wrong in what can be checked.</strong></p>
    <h3>This browser has checked</h3>
    <ul>
      <li>All ${here.entries} entries fit together${receipt ? ", and are the ones that it saw as you played" : ". With no receipt, the whole could still have been rewritten"}.</li>
      <li>Open rolls that came from the dice promised at their session's start: ${here.proved}.${here.waiting > 0 && ` Another ${here.waiting} can be checked once their session has been ended.`}</li>
    </ul>
    <h3>The server adds</h3>
    <ul>
      <li>The sums add up. ${rules ?? "Whether the rules were applied rightly can be checked once the GM releases the session."}</li>
      <li>GM overrides: ${counts.overrides}. Rulings: ${counts.rulings}. Rolls typed in: ${counts.entered}. Rolls that the server could have foreseen: ${counts.uncut}.</li>
    </ul>
    <details><summary>What nobody could check</summary><ul>${unchecked.map((/** @type {string} */ line) => html`<li>${line}</li>`)}</ul></details>
    ${
      receipt &&
      html`<p class="quiet">To check without this server, download the log and run <code>rollwright verify</code> with your receipt:</p>
      <${Copyable} label="Your receipt" text=${receipt.join(":")} />`
    }
  `;
}
