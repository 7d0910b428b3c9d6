// The dialog that adds pieces from the roster, from a blank sheet or from a table file.
import { commandInfo, formContext } from "../ui/command_form.js";
import { Fields } from "../ui/fields.js";
import { spoken, titled } from "../client/names.js";
import { isObject } from "../client/patch.js";
import { Dialog, FileButton, attempt, html, preventingDefault, inputValue } from "../ui/common.js";
import { useState } from "../vendor/hooks.js";

/** @param {{seat: Seat, connection: import("../client/connection.js").Connection, onClose(): void}} props */
export function AddPiece({ seat, connection, onClose }) {
  const { game, view } = seat;
  const own = Object.keys(view.defined)
    .filter((key) => key.startsWith("roster:"))
    .map((key) => key.slice("roster:".length));
  const roster = [...new Set([...own, ...(game.catalogue.roster ?? [])])];
  const [from, setFrom] = useState(roster.length ? `like:${roster[0]}` : `kind:${Object.keys(game.sheets)[0]}`);
  const [fields, setFields] = useState(/** @type {Json} */ ({}));
  const [sheet, setSheet] = useState({});
  const [how, what] = [from.slice(0, 4), from.slice(5)];
  const blank = how === "kind" ? game.sheets[what] : null;

  async function add() {
    const given = fields.name ?? titled(what);
    // Hidden pieces are numbered separately, because a gap in the visible pieces' numbers would give them away.
    const name = fields.hidden && fields.count ? `${given} reserve` : given;
    const stem =
      given
        .toLowerCase()
        .replace(/[^\p{L}\p{N}]+/gu, "_")
        .slice(0, 60) + (fields.hidden ? "_reserve" : "");
    let id = stem;
    for (let number = 2; Object.hasOwn(view.pieces, id); number++) id = `${stem}_${number}`;
    if (await seat.send?.({ type: "add_piece", id, ...fields, name, sheet: { ...(blank && sheet), [how]: what } }))
      onClose();
  }

  /** @param {File} file */
  async function load(file) {
    await connection.upload(file);
    const parsed = await connection.query({ type: "parse", name: file.name }, true);
    if (!isObject(parsed))
      throw new Error(`${file.name} is not a table file. Choose a file that lists pieces, a roster or an armoury.`);
    await connection.send({ ...parsed, type: "load" });
    onClose();
  }

  const schema = { ...commandInfo(game, "add_piece")?.schema, required: [] };
  return html`<${Dialog} title="Add pieces" onClose=${onClose}>
    <form class="stack" onSubmit=${preventingDefault(add)}>
      <label class="field">From<select value=${from} onChange=${(/** @type {Event} */ event) => (setFrom(inputValue(event)), setSheet({}))}>
        <optgroup label="The roster">${roster.map((each) => html`<option value="like:${each}">${titled(each)}</option>`)}</optgroup>
        <optgroup label="A blank sheet">${Object.keys(game.sheets).map((each) => html`<option value="kind:${each}">New ${spoken(each)}</option>`)}</optgroup>
      </select></label>
      <${Fields} schema=${schema} names=${["name", "count", "owner", "at", ...(seat.name === "gm" ? ["hidden"] : [])]} value=${fields} onChange=${setFields} context=${formContext(seat, { type: "add_piece" })} />
      ${
        blank &&
        html`<${Fields} key=${what} schema=${blank} names=${Object.keys(blank.properties ?? {}).filter((field) => field !== "kind")} value=${sheet}
        onChange=${setSheet} context=${{ seat, definitions: game.definitions.sheets }} />`
      }
      <div class="row"><button class="primary">Add</button><${FileButton} label="Or load a table file" onFile=${(/** @type {File} */ file) => attempt(load(file))} /></div>
    </form>
  <//>`;
}
