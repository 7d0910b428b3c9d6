// Each seat's join link and QR code. The server stores only a token's hash, so a link can be shown only when it is new.
import { saveSeat, savedSeats } from "../client/storage.js";
import { Copyable, attempt, html, linkTo, preventingDefault, inputValue } from "../ui/common.js";
import { useState } from "../vendor/hooks.js";
import { encode } from "../vendor/uqr.js";

/**
 * @param {{connection: import("../client/connection.js").Connection, table: string, seats: string[],
 *   made?: {tokens: Record<string, string>, addresses: string[]}}} props
 */
export function JoinLinks({ connection, table, seats, made }) {
  const [{ tokens, addresses }, setMade] = useState(made ?? { tokens: {}, addresses: [] });
  const [chosen, setChosen] = useState("");
  const [name, setName] = useState("");
  const here = new URL(".", location.href).href;
  // If this page was opened from another machine, its address is known to work. Prefer it to the server's guesses.
  const bases = [...new Set([...addresses.filter((each) => !isLocal(each)), ...(isLocal(here) ? [] : [here])])];
  const base = chosen || (isLocal(here) || addresses[0]?.startsWith("https:") ? bases[0] : here) || here;

  /** @param {string} seat */
  async function invite(seat) {
    const reply = await connection.host({ type: "invite", table, seat });
    const saved = savedSeats().find((each) => each.table === table && each.seat === seat);
    if (saved) saveSeat({ ...saved, token: reply.tokens[seat] });
    setMade((last) => ({ tokens: { ...last.tokens, ...reply.tokens }, addresses: reply.addresses }));
    setName("");
  }

  /** @param {string} seat */
  function card(seat) {
    const token = Object.hasOwn(tokens, seat) && tokens[seat];
    const link = token ? base + linkTo({ token }) : "";
    const code = link && html`<${QrCode} seat=${seat} link=${link} />`;
    // Players scan their codes from this screen, so the GM's code is hidden at first.
    return html`<li key=${seat} class="stack">
      <h3>${seat}</h3>
      ${
        token
          ? html`${seat === "gm" ? html`<details><summary>Show the GM's code</summary>${code}</details>` : code}
          <${Copyable} label="Join link for ${seat}" text=${link} />
          <a href=${linkTo({ token })} target="_blank" rel="noreferrer">Play as ${seat} in a new tab</a>`
          : html`<p class="quiet">Making a new link disables the old one.</p><button onClick=${() => attempt(invite(seat))}>New link for ${seat}</button>`
      }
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
    <ul class="cards grid">${[...new Set([...seats, ...Object.keys(tokens)])].map(card)}</ul>
    <form class="row tight" onSubmit=${preventingDefault(() => attempt(invite(name.trim())))}>
      <input required aria-label="Another player's name" placeholder="Another player" value=${name} onInput=${(/** @type {Event} */ event) => setName(inputValue(event))} />
      <button>Add a seat</button>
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
