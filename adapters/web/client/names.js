// Turns ids into the words that a player reads, using the `names` from the `game` query.
// It follows replays/explain/phrases.py, so that the page, the Foundry module and the log use the same words.

/** Only an id has a dot or an underscore between lower-case words. */
const ID = /^[a-z][a-z0-9]*([._][a-z][a-z0-9-]*)+$/;

/** @param {string} id */
export const spoken = (id) => id.replaceAll("_", " ");
/** @param {string} text */
export const capitalised = (text) => text.replace(/^./u, (first) => first.toUpperCase());
/** `end_turn` becomes "End turn". @param {string} id */
export const titled = (id) => capitalised(spoken(id));

/** A name without case, spaces or punctuation, for telling whether two spellings are the same. @param {string} name */
export const plainKey = (name) => name.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");
/** An id made from a name, which is not among those `taken`. @param {string} name @param {string[]} taken */
export function freeId(name, taken) {
  const stem =
    name
      .toLowerCase()
      .replace(/[^\p{L}\p{N}]+|[^\0-\uffff]/gu, "_")
      .replace(/^_|_$/g, "")
      .slice(0, 60) || "new";
  let id = stem;
  for (let number = 2; taken.includes(id); number++) id = `${stem}_${number}`;
  return id;
}

/** Ids come from users, and may be words like `constructor`. @template T @param {Record<string, T> | undefined} map @param {string} id */
const lookUp = (map, id) => (map && Object.hasOwn(map, id) ? map[id] : undefined);

/** A check, or the purpose of some dice. @param {GameInfo | null} game @param {string} id */
export const checkName = (game, id) => lookUp(game?.names.checks, id) || spoken(id);
/** @param {GameInfo | null} game @param {string} id */
export const itemName = (game, id) => lookUp(game?.names.items, id) || spoken(id);
/** The label of a field in a command or a sheet. @param {GameInfo | null} game @param {string} id */
export const fieldName = (game, id) => lookUp(game?.names.fields, id) || titled(id);
/** An answer to a prompt, or the value of an option. @param {GameInfo | null} game @param {Json} value */
export function choiceName(game, value) {
  if (typeof value === "boolean") return value ? "on" : "off";
  return lookUp(game?.names.choices, String(value)) || spoken(String(value));
}
/** @param {GameInfo | null} game @param {string} id */
export const trackName = (game, id) => titleWithItem(game, game?.names.tracks, id);
/** @param {GameInfo | null} game @param {string} id */
export const conditionName = (game, id) => titleWithItem(game, game?.names.conditions, id);

/** In an id such as `ammo:lasgun`, the part after the colon is an item. @param {GameInfo | null} game @param {Record<string, string> | undefined} titles @param {string} id */
function titleWithItem(game, titles, id) {
  const [kind, ...rest] = id.split(":");
  const item = itemName(game, rest.join(":"));
  const title = lookUp(titles, kind)?.replaceAll("{item}", () => item) ?? spoken(kind) + (item && ` (${item})`);
  return capitalised(title.replace(/\s+/g, " ").trim());
}

/** A piece that was given no name uses its id, so `ork_boy` is shown as "Ork boy". @param {View} view @param {string} id */
export function pieceName(view, id) {
  const name = lookUp(view.pieces, id)?.name ?? id;
  return name.replace(/[ _]/g, "") === id.replaceAll("_", "") ? titled(name) : name;
}

/** The name that a seat goes by. @param {{seat_names?: Record<string, string>}} view @param {string} seat */
export const seatName = (view, seat) => lookUp(view.seat_names, seat) ?? (seat === "gm" ? "GM" : capitalised(seat));

/** @param {GameInfo | null} game @param {View} view @param {string} id */
export function ruleTitle(game, view, id) {
  const rule = game?.rules.find((each) => each.id === id) ?? lookUp(view.rules, id);
  return rule?.title ?? capitalised(id.replace(/^[^.]*\./, "").replace(/[._-]/g, " "));
}

/**
 * Any value in words, such as part of a sheet.
 * @param {GameInfo | null} game @param {Json} value
 * @param {(text: string, field: string) => string | undefined} [nameFor] names the strings that the caller recognises
 * @returns {string}
 */
export function inWords(game, value, nameFor, field = "") {
  if (value === null || value === undefined) return "none";
  if (typeof value === "boolean") return value ? "yes" : "no";
  if (Array.isArray(value)) return value.map((each) => inWords(game, each, nameFor, field)).join(", ");
  if (typeof value === "object") {
    const fields = Object.entries(value).map(([key, each]) => {
      const words = inWords(game, each, nameFor, key);
      return `${key === "seq" ? "entry" : spoken(key)} ${each && typeof each === "object" && words ? `(${words})` : words}`;
    });
    return fields.join(", ");
  }
  const text = String(value);
  return nameFor?.(text, field) ?? (ID.test(text) ? lookUp(game?.names.items, text) || choiceName(game, text) : text);
}

/** A command in words, as in "attack (actor Kara, target Ork)". @param {GameInfo | null} game @param {View} view @param {Command} command */
export function commandInWords(game, view, { type, ...fields }) {
  /** @param {string} text @param {string} field */
  function nameFor(text, field) {
    if (["name", "title", "text", "reason", "label", "expr"].includes(field)) return text;
    if (field === "track") return trackName(game, text);
    if (field === "condition") return conditionName(game, text);
    if (field === "option") return ruleTitle(game, view, text);
    if (field === "choice" || (field === "value" && type === "set_option")) return choiceName(game, text);
    if (field === "weapon" || field === "item") return itemName(game, text);
    return lookUp(view.pieces, text) && pieceName(view, text);
  }
  const { options, from_now_on, ...rest } = fields;
  const titledKeys = (/** @type {Json} */ values) =>
    Object.fromEntries(
      Object.entries(values).map(([id, value]) => [ruleTitle(game, view, id), choiceName(game, value)]),
    );
  const shown = Object.entries({
    ...rest,
    options: titledKeys(options ?? {}),
    from_now_on: titledKeys(from_now_on ?? {}),
  }).filter(([, value]) => inWords(game, value));
  return (
    spoken(type) +
    (shown.length
      ? ` (${inWords(game, Object.fromEntries(shown.sort(([a], [b]) => a.localeCompare(b))), nameFor)})`
      : "")
  );
}
