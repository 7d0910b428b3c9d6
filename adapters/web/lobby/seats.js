// Each seat's join link and QR code. The server stores only a token's hash, so a link can be shown only when it is new.
import { seatName } from "../client/names.js";
import { confirmed } from "../ui/confirm.js";
import { Problem } from "../ui/inputs.js";
import { saveSeat, savedSeats } from "../client/storage.js";
import { Copyable, attempt, html, linkTo, preventingDefault, inputValue } from "../ui/common.js";
import { useState } from "../vendor/hooks.js";
import { encode } from "../vendor/uqr.js";

/**
 * `names` has the seats' display names. `more` gives further controls for a seat's card.
 * @param {{connection: import("../client/connection.js").Connection, table: string, seats: string[], retired?: string[],
 *   names: {seat_names: Record<string, string>}, made?: {tokens: Record<string, string>, addresses: string[]}, more?(seat: string): Json}} props
 */
export function JoinLinks({ connection, table, seats, retired = [], names, made, more }) {
  const [{ tokens, addresses }, setMade] = useState(made ?? { tokens: {}, addresses: [] });
  const [chosen, setChosen] = useState("");
  const [name, setName] = useState("");
  const all = [...new Set([...seats, ...Object.keys(tokens)])].filter((seat) => !retired.includes(seat));
  const taken = ["gm", "all", ...all, ...retired, ...Object.values(names.seat_names)];
  const problem = taken.some((each) => each.toLowerCase() === name.trim().toLowerCase()) ? "That name is taken." : "";
  const here = new URL(".", location.href).href;
  // If this page was opened from another machine, its address is known to work. Prefer it to the server's guesses.
  const bases = [...new Set([...addresses.filter((each) => !isLocal(each)), ...(isLocal(here) ? [] : [here])])];
  const base = chosen || (isLocal(here) || addresses[0]?.startsWith("https:") ? bases[0] : here) || here;

  /** @param {string} type @param {string} seat */
  async function issue(type, seat) {
    const reply = await connection.host({ type, table, seat });
    const saved = savedSeats().find((each) => each.table === table && each.seat === seat);
    if (saved && type === "invite") saveSeat({ ...saved, token: reply.tokens[seat] });
    setMade((last) => ({ tokens: { ...last.tokens, ...reply.tokens }, addresses: reply.addresses }));
    setName("");
  }

  /** @param {string} seat */
  async function replace(seat) {
    const warning = "Its old links stop working at once, and any device that is using one is disconnected.";
    if (await confirmed(`Replace the link for ${seatName(names, seat)}?`, warning, "Replace it"))
      attempt(issue("invite", seat));
  }

  /** @param {string} seat */
  function card(seat) {
    const [token, called] = [Object.hasOwn(tokens, seat) && tokens[seat], seatName(names, seat)];
    const link = token ? base + linkTo({ token }) : "";
    const code = link && html`<${QrCode} seat=${called} link=${link} />`;
    // Players scan their codes from this screen, so the GM's code is hidden at first.
    return html`<li key=${seat} class="stack" aria-label=${called}>
      <h3>${called}</h3>
      ${
        token
          ? html`${seat === "gm" ? html`<details><summary>Show the GM's code</summary>${code}</details>` : code}
          <${Copyable} label="Join link for ${called}" text=${link} />
          <a href=${linkTo({ token })} target="_blank" rel="noreferrer">Play as ${called} in a new tab</a>`
          : html`<button onClick=${() => attempt(issue("further_link", seat))}>Link for another device</button>
          ${seat !== connection.seat && html`<button onClick=${() => replace(seat)}>Replace the link…</button>`}`
      }
      ${more?.(seat)}
    </li>`;
  }

  return html`
    <p>Give each player their own link, and keep the GM's link private. A link works like a password, and is shown only once.</p>
    ${Object.keys(tokens).length > 0 && isLocal(base) && html`<p class="banner warn">These links work only on this computer. For others to join, start the server with <code>--host 0.0.0.0</code> or <code>--public-url</code>.</p>`}
    ${
      bases.length > 1 &&
      html`<label class="field">The address that your players can reach
      <select value=${base} onChange=${(/** @type {Event} */ event) => setChosen(inputValue(event))}>${bases.map((each) => html`<option>${each}</option>`)}</select></label>`
    }
    <ul class="cards grid">${all.map(card)}</ul>
    <form class="row" onSubmit=${preventingDefault(() => problem || attempt(issue("invite", name.trim())))}>
      <input class="grow" required aria-label="Another player's name" aria-invalid=${Boolean(problem)} placeholder="Another player" value=${name} onInput=${(/** @type {Event} */ event) => setName(inputValue(event))} />
      <button>Add a seat</button><${Problem} problem=${problem} />
    </form>
  `;
}

/** @param {string} address */
const isLocal = (address) => ["127.0.0.1", "localhost", "[::1]"].includes(new URL(address).hostname);

/** @param {{seat: string, link: string}} props */
function QrCode({ seat, link }) {
  const { data, size } = encode(link, { border: 4, ecc: "M" });
  const path = data.flatMap((row, y) => row.map((dark, x) => (dark ? `M${x} ${y}h1v1h-1z` : ""))).join("");
  return html`<svg class="code" role="img" aria-label="QR code of ${seat}'s link" viewBox="0 0 ${size} ${size}"><path d=${path} /></svg>`;
}
