// The campaign's record: search, the book of rulings and statistics.
import { RuleEditor } from "../campaign/rule_editor.js";
import { pieceName } from "../client/names.js";
import { Dialog, Pending, attempt, dayOf, download, html, useResult } from "../ui/common.js";
import { useDraft } from "../ui/draft.js";
import { labelled } from "../ui/field_choices.js";
import { withKey } from "../ui/fields.js";
import { Select, Tabs, TextBox } from "../ui/inputs.js";
import { optionsOf } from "../ui/options.js";
import { useState } from "../vendor/hooks.js";

/** @typedef {{seat: Seat, sessions: Choice[], onEntry(seq: number): void}} Props */

const KINDS = ["hit", "missed", "success", "failure", "note", "dispute", "ruling", "override"];
const [MOST_EARLIER, RULES_SHOWN] = [3, 3];

/** One of the `outline` query's sessions, with its title and date. @param {{number: number, title: string, date: string}} session */
export const sessionName = ({ number, title, date }) =>
  `Session ${number}${title && `: ${title}`}${date && `, ${dayOf(date)}`}`;

/** @param {{seat: Seat, onEntry(seq: number): void, onClose(): void}} props */
export function RecordDialog({ seat, onEntry, onClose }) {
  const { value: tab, set: setTab } = useDraft(seat, "record", "Search");
  const outline = useResult(() => seat.ask({ type: "outline" }), []).result;
  const sessions =
    outline?.sessions.map((/** @type {Json} */ each) => ({ value: each.number, label: sessionName(each) })) ?? [];
  const parts = /** @type {Record<string, Json>} */ ({ Search, Rulings, Statistics });
  return html`<${Dialog} title="The record" onClose=${onClose}>
    <${Tabs} tabs=${Object.keys(parts)} value=${tab} onChange=${setTab} />
    <${parts[tab]} seat=${seat} sessions=${sessions} onEntry=${onEntry} />
  <//>`;
}

/** @param {Props} props */
function Search({ seat, sessions, onEntry }) {
  const { game, view } = seat;
  const { value: wanted, set } = useDraft(seat, "search", /** @type {Json} */ ({}));
  const isAsked = Object.keys(wanted).length > 0;
  const { result, error, stale } = useResult(
    () => (isAsked ? seat.ask({ type: "search", ...wanted }) : null),
    [wanted],
    350,
  );
  const input = (/** @type {string} */ name) => ({
    value: wanted[name],
    onChange: (/** @type {Json} */ given) => set(withKey(wanted, name, given)),
  });
  const rules = [
    ...new Map([...optionsOf(seat), ...game.rules].map(({ id, title }) => [id, { value: id, label: title }])).values(),
  ];
  return html`
    <${TextBox} label="Words" attributes=${{ type: "search", autofocus: true }} ...${input("text")} />
    <div class="fields">
      <${Select} label="Piece" blank="Any" choices=${labelled(Object.keys(view.pieces), (id) => pieceName(view, id))} ...${input("piece")} />
      <${Select} label="Result" blank="Any" choices=${labelled([...KINDS, ...game.conditions.toSorted()], (id) => id.replaceAll("_", " "))} ...${input("kind")} />
      <${Select} label="Rule" blank="Any" choices=${rules.sort((a, b) => a.label.localeCompare(b.label))} ...${input("rule")} />
      <${Select} label="Session" blank="Any" choices=${sessions} ...${input("session")} />
    </div>
    ${isAsked && (result && !stale ? html`<p role="status" class="quiet">Found ${result.total}${result.total > result.found.length ? `, and showing the newest ${result.found.length}` : ""}.</p>` : html`<${Pending} error=${!stale && error} />`)}
    <div class="log"><ol aria-label="Found">${result?.found.toReversed().map(
      (
        /** @type {Json} */ { seq, headline, mark },
      ) => html`<li><button class="entry ${mark}" onClick=${() => onEntry(seq)}>
      <span class="head"><span class="seq">${seq}</span> <span class="line">${headline}${mark && html` <span class="tag ${mark}">${mark}</span>`}</span></span></button></li>`,
    )}</ol></div>
  `;
}

/** @param {{ruling: Json, titles?: string[], children?: Json}} props */
const BookEntry = ({
  ruling: { headline, reason, session, date, withdrawn, ...ruling },
  titles = ruling.titles,
  children,
}) =>
  html`<li class="stack">
    <p><strong>${reason || "No reason was given"}</strong> ${withdrawn && html`<span class="tag void">withdrawn</span>`}<br />${headline.replace(` (${reason})`, "")}<br />
      <span class="quiet small">${[`Session ${session}`, dayOf(date), titles.slice(0, RULES_SHOWN).join(", ")].filter(Boolean).join(" · ")}</span></p>
    ${children}
  </li>`;

/** @param {Props} props */
function Rulings({ seat, onEntry }) {
  const { result, error } = useResult(() => seat.ask({ type: "rulings" }), []);
  const [start, setStart] = useState(/** @type {Partial<HouseRule> | null} */ (null));
  if (!result) return html`<${Pending} error=${error} />`;
  const toRule = (/** @type {Json} */ { reason, effects }) =>
    setStart({ title: reason.slice(0, 60), text: reason, effects: effects.length ? effects : [{}] });
  return html`<ul class="cards">${result.rulings.toReversed().map(
    (/** @type {Json} */ ruling) => html`<${BookEntry} ruling=${ruling}><div class="row">
      <button onClick=${() => onEntry(ruling.about)}>See entry ${ruling.about}</button>
      ${seat.canRule && seat.send && html`<button onClick=${() => toRule(ruling)}>Make it a house rule</button>`}
    </div><//>`,
  )}</ul>
  ${!result.rulings.length && html`<p class="quiet">There have been no rulings yet.</p>`}
  ${start && html`<${RuleEditor} seat=${seat} start=${start} onClose=${() => setStart(null)} />`}`;
}

/** The rulings that touched the same `rules`. A rule that few rulings share counts for most. @param {{seat: Seat, rules: string[], about: number}} props */
export function EarlierRulings({ seat, rules, about }) {
  /** @type {Json[]} */
  const book = useResult(() => seat.ask({ type: "rulings" }), []).result?.rulings ?? [];
  const others = book.filter(
    (each) => !each.withdrawn && each.about !== about && (each.reason || each.verdict !== "void"),
  );
  const rarity = (/** @type {string} */ rule) => 1 / others.filter((each) => each.rules.includes(rule)).length;
  const likeness = (/** @type {Json} */ ruling) =>
    rules.filter((rule) => ruling.rules.includes(rule)).reduce((sum, rule) => sum + rarity(rule), 0);
  const alike = others
    .toReversed()
    .filter(likeness)
    .sort((a, b) => likeness(b) - likeness(a))
    .slice(0, MOST_EARLIER);
  return (
    alike.length > 0 &&
    html`<h3 class="caps">Earlier rulings on these rules</h3><ul class="cards" aria-label="Earlier rulings">${alike.map((ruling) => html`<${BookEntry} ruling=${ruling} />`)}</ul>`
  );
}

/** @param {Props} props */
function Statistics({ seat, sessions }) {
  const [session, setSession] = useState(undefined);
  const { result, error } = useResult(() => seat.ask({ type: "stats", session }), [session]);
  const save = async () => download("checks.csv", [(await seat.ask({ type: "stats", session, csv: true })).csv]);
  const percent = (/** @type {number | null} */ rate) => (rate === null ? "" : `${Math.round(100 * rate)}%`);
  const table = (
    /** @type {string} */ heading,
    /** @type {Json} */ rows,
  ) => html`<div class="scrolls" tabindex="0"><table class="figures">
    <thead><tr>${[heading, "Attacks", "Hit rate", "Expected", "Dealt", "Taken", result.luck].filter(Boolean).map((title) => html`<th scope="col">${title}</th>`)}</tr></thead>
    <tbody>${Object.values(rows).map(
      (row) =>
        html`<tr><th scope="row">${row.name}</th>${[row.shots, percent(row.hit_rate), percent(row.expected_hit_rate), row.damage_dealt, row.damage_taken].map((cell) => html`<td>${cell}</td>`)}${result.luck && html`<td>${row.luck_spent}</td>`}</tr>`,
    )}</tbody></table></div>`;
  return html`<div class="row bottom"><div class="grow"><${Select} label="Session" blank="The whole campaign" choices=${sessions} value=${session} onChange=${setSession} /></div>
    <button onClick=${() => attempt(save())}>Download as CSV</button></div>
    ${result ? [table("Player", result.seats), table("Character", result.pieces)] : html`<${Pending} error=${error} />`}`;
}
