// The page's entry point: picks a screen from the URL. A token in the fragment is removed from the address bar at once.
import { Lobby } from "./lobby/lobby.js";
import { SeatScreen } from "./lobby/seat_screen.js";
import { forgetSeats, memory, savedSeats } from "./client/storage.js";
import { seatName, titled } from "./client/names.js";
import { Confirmation, confirmed } from "./ui/confirm.js";
import { Notice, html, linkTo, preventingDefault, inputValue } from "./ui/common.js";
import { useEffect, useState } from "./vendor/hooks.js";
import { render } from "./vendor/preact.js";

/** @returns {Route} */
function readRoute() {
  const { host, token, ...rest } = Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
  if (host) memory.set("host", host);
  if (host || token) history.replaceState(null, "", linkTo(rest));
  // Keep the token in this tab's history until the server says which seat it belongs to.
  if (token) history.replaceState({ token }, "");
  return history.state?.token ? { ...rest, token: history.state.token } : rest;
}

function App() {
  const [route, setRoute] = useState(readRoute);
  useEffect(() => addEventListener("hashchange", () => setRoute(readRoute())), []);
  const atTable = savedSeats().filter((each) => each.table === route.table);
  // A link to an entry may have been copied from another player's address bar.
  const saved =
    atTable.find((each) => each.seat === route.seat) ?? (route.entry || !route.seat ? atTable[0] : undefined);
  const [token, host] = [route.token ?? saved?.token, memory.get("host")];
  return html`
    ${token ? html`<${SeatScreen} key=${token} token=${token} route=${route} />` : host ? html`<${Lobby} key=${host} token=${host} onForget=${() => setRoute({})} />` : html`<${StartScreen} unknownTable=${route.table} />`}
    <${Confirmation} /><${Notice} />
  `;
}

/** @param {{unknownTable?: string}} props */
function StartScreen({ unknownTable }) {
  const [link, setLink] = useState("");
  const [seats, setSeats] = useState(savedSeats);
  const join = () => (location.hash = link.includes("#") ? link.trim().split("#")[1] : linkTo({ token: link.trim() }));
  /** @param {string} token */
  async function forget(token) {
    if (!(await confirmed("Forget this seat?", "You will need its link again, or a new one from the GM.", "Forget it")))
      return;
    forgetSeats((each) => each.token === token);
    setSeats(savedSeats());
  }
  return html`<main class="page">
    <h1>Rollwright</h1>
    <p>${unknownTable ? "This browser has no seat at that table. " : ""}Open the join link that your GM sent you, or paste it here.</p>
    <form class="row tight" onSubmit=${preventingDefault(join)}>
      <input required autocomplete="off" aria-label="Join link or token" value=${link} onInput=${(/** @type {Event} */ event) => setLink(inputValue(event))} />
      <button class="primary">Join</button>
    </form>
    ${
      seats.length > 0 &&
      html`<h2>Your seats</h2>
      <ul class="cards">${seats.map(
        ({ table, seat, system, name, token }) => html`<li class="row">
        <a class="grow" href=${linkTo({ table, seat })}>${seatName({}, seat)} at ${name || titled(system)}</a>
        <button onClick=${() => forget(token)}>Forget</button>
      </li>`,
      )}</ul>`
    }
    <p class="quiet">If you are hosting, open the GM's link that the server prints when it starts.</p>
  </main>`;
}

/** @param {Json} event */
function ignoreRepeat(event) {
  const again = event.type === "click" ? event.detail > 1 : event.repeat && event.key === "Enter";
  const sends = event.target.closest(event.type === "click" ? "button" : "button, input");
  if (again && sends && !sends.closest(".repeats")) (event.preventDefault(), event.stopPropagation());
}

// Otherwise the browser would navigate to a file that is dropped outside a file button.
for (const kind of ["dragover", "drop"]) addEventListener(kind, (event) => event.preventDefault());
// The server can reply between the clicks of a double click. The second click would then end the next turn too.
for (const kind of ["click", "keydown"]) addEventListener(kind, ignoreRepeat, true);
render(html`<${App} />`, document.body);
