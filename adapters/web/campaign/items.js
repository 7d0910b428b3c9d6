// The weapons on a sheet: picked from the armoury, pasted as the book prints them, or filled in by hand.
import { Abilities, abilityOf } from "./abilities.js";
import { capitalised, fieldName, freeId, inWords, itemName, plainKey, spoken } from "../client/names.js";
import { IconButton, causeOf, html, plainly } from "../ui/common.js";
import { labelled, variantsOf } from "../ui/field_choices.js";
import { Field, withKey } from "../ui/fields.js";
import { Icon } from "../ui/icon.js";
import { Adder, Problem, TextBox } from "../ui/inputs.js";
import { useRef, useState } from "../vendor/hooks.js";

/** @typedef {import("./sheet.js").SheetProps & Omit<import("../ui/fields.js").FieldProps, "onChange">} ItemProps */

/** The names in a section of the game's catalogue, after those that the table has saved. @param {Seat} seat @param {string} section */
export function catalogued({ view, game }, section) {
  const own = Object.keys(view.defined).filter((key) => key.startsWith(`${section}:`));
  return [...new Set([...own.map((key) => key.slice(section.length + 1)), ...(game.catalogue[section] ?? [])])];
}

/** @param {ItemProps} props */
export function Items(props) {
  const { seat, name, schema, value, path, context, onChange } = props;
  const { game } = seat;
  const [kind] = variantsOf(/** @type {Schema} */ (variantsOf(schema, context)[0].additionalProperties), context);
  const [{ text, problem }, setPasted] = useState({ text: "", problem: "" });
  const [opened, setOpened] = useState("");
  // An item arrives after a query, by when the rest of the sheet may have changed.
  const latest = useRef(props);
  latest.current = props;
  const armoury = catalogued(seat, "armoury");

  /** @param {{name: string, item: Json}[]} found */
  function put(found) {
    const items = { ...latest.current.value };
    for (const { name, item } of found) {
      const id = freeId(name, Object.keys(items));
      items[id] = item;
      if (kind.required?.some((field) => item[field] === undefined)) setOpened(id);
    }
    latest.current.onChange?.(items);
  }

  /** @param {string} typed */
  function lookUp(typed) {
    const name = armoury.find((each) => plainKey(each) === plainKey(typed));
    return name ? seat.ask({ type: "item", name }) : { name: typed, item: {} };
  }

  const paste = () =>
    seat.ask({ type: "item", text }).then(
      (found) => (put([found]), setPasted({ text: "", problem: "" })),
      (refusal) => setPasted({ text, problem: refusal.field[0] === "text" ? causeOf(refusal) : plainly(refusal) }),
    );

  const row = (/** @type {string} */ id) =>
    html`<${Item} ...${props} key=${id} name=${id} schema=${kind} value=${value[id]} path=${[...path, id]} isNew=${id === opened}
      onChange=${onChange && ((/** @type {Json} */ item) => onChange(withKey(value, id, item)))} />`;
  return html`<div class="stack whole">
    ${Object.keys(value ?? {})
      .sort()
      .map(row)}
    ${
      onChange &&
      html`<${Adder} label="Add to ${fieldName(game, name).toLowerCase()}" suggestions=${labelled(armoury, (id) => itemName(game, id))}
        onAdd=${async (/** @type {string[]} */ typed) => put(await Promise.all(typed.map(lookUp)))} />
      ${
        game.forms.printed_example &&
        html`<div class="row tight named paste">
        <${TextBox} label="Or paste its line from the book" value=${text} problem=${problem} onChange=${(/** @type {string} */ text = "") => setPasted({ text, problem: "" })}
          attributes=${{ placeholder: game.forms.printed_example, onKeyDown: (/** @type {KeyboardEvent} */ event) => event.key === "Enter" && (event.preventDefault(), paste()) }} />
        <button type="button" disabled=${!text} onClick=${paste}>Add it</button>
      </div>`
      }`
    }
  </div>`;
}

/** @param {ItemProps & {isNew: boolean}} props */
function Item(props) {
  const { seat, info, name: id, schema, value, path, context, isNew, onChange, onUse } = props;
  const { game } = seat;
  const title = capitalised(itemName(game, id));
  const names = Object.keys(schema.properties ?? {});
  const main = game.forms.item_fields.length ? game.forms.item_fields : names;
  const isAbilities = (/** @type {string} */ name) => game.forms.ability_fields.includes(name);
  const at = context.error?.field ?? [];
  const hasError = String(at.slice(0, path.length)) === String(path);
  const isUnusual = (/** @type {string} */ name) =>
    value[name] && JSON.stringify(value[name]) !== JSON.stringify(schema.properties?.[name].default);
  const figures = names
    .filter(
      (name) =>
        !isAbilities(name) && (main.includes(name) ? value[name] : isUnusual(name)) && inWords(game, value[name]),
    )
    .map((name) => html`<span>${fieldName(game, name)} <b>${inWords(game, value[name])}</b></span> `);
  const qualities = names
    .filter(isAbilities)
    .flatMap((name) => value[name] ?? [])
    .map((each) => capitalised(abilityOf(info, each)?.title ?? spoken(each)));
  const summary = html`<span class="grow"><strong>${title}</strong> <span class="small">${qualities.join(", ")}</span><span class="tracks">${figures}</span></span>`;

  /** @param {string} name */
  function field(name) {
    const shared = {
      key: name,
      name,
      schema: schema.properties?.[name],
      value: value[name],
      path: [...path, name],
      required: schema.required?.includes(name),
      onChange: onChange && ((/** @type {Json} */ given) => onChange(withKey(value, name, given))),
    };
    return html`<${isAbilities(name) ? Abilities : Field} ...${props} ...${shared} />`;
  }

  if (!onChange) {
    const listed = names.filter((name) => isAbilities(name) && value[name]?.length);
    return html`<div class="item">
      ${onUse ? html`<button type="button" class="offer plain" title="Use it" onClick=${() => onUse(id)}><${Icon} name="attack" />${summary}</button>` : summary}
      ${listed.length > 0 && html`<details class="small"><summary>What its qualities do</summary>${listed.map(field)}</details>`}
    </div>`;
  }
  const rest = names.filter((name) => !main.includes(name));
  return html`<div class="item row tight top" role="group" aria-label=${title}>
    <details class="grow" open=${isNew || hasError}><summary>${summary}</summary>
      <div class="fields">${main.map(field)}</div>
      ${rest.length > 0 && html`<details open=${hasError && rest.includes(at[path.length])}><summary>More</summary><div class="fields">${rest.map(field)}</div></details>`}
      <${Problem} problem=${hasError && at.length === path.length && causeOf(context.error)} />
    </details>
    <${IconButton} icon="remove" label="Remove ${title}" onClick=${() => onChange(undefined)} />
  </div>`;
}
