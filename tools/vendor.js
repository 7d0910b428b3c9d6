// Copies the page's libraries, at the versions in package.json, to where a browser loads them without a build step.
import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { icons } from "lucide";

const TARGET = "adapters/web/vendor";
const NOBLE = ["sha2", "hmac", "utils", "_md", "_u64"].map((name) => [`${name}.js`, `hashes/${name}.js`]);
const LIBRARIES = {
  preact: [
    ["dist/preact.mjs", "preact.js", "preact"],
    ["hooks/dist/hooks.mjs", "hooks.js", "preact/hooks"],
  ],
  htm: [["dist/htm.mjs", "htm.js", "htm"]],
  uqr: [["dist/index.mjs", "uqr.js", "uqr"]],
  "@noble/hashes": NOBLE.map(([from, to]) => [from, to, from.startsWith("_") ? null : `@noble/hashes/${from}`]),
};
// The page's name for each icon, and Lucide's. The first three lines are those that a game can give an action.
// prettier-ignore
const ICONS = {
  attack: "Swords", shoot: "Crosshair", blast: "Bomb", aim: "Focus", move: "Footprints", run: "ChevronsRight", cover: "BrickWall",
  defend: "Shield", reload: "RefreshCw", heal: "HeartPulse", magic: "Sparkles", order: "Megaphone", dice: "Dices", luck: "Clover",
  vehicle: "Truck", wait: "Hourglass", next: "SkipForward", flag: "Flag", place: "MapPin", damage: "Flame", rest: "Moon",
  add: "Plus", minus: "Minus", fit: "Maximize", close: "X", search: "Search", sheet: "IdCard", options: "SlidersHorizontal",
  settings: "Settings", history: "History", undo: "Undo2", hidden: "EyeOff", shown: "Eye", done: "Check", warning: "TriangleAlert",
  pieces: "Users", board: "Map", log: "ScrollText", ruling: "Gavel", note: "StickyNote", book: "BookOpen", remove: "Trash2",
  edit: "Pencil", action: "Circle", chart: "ChartColumn",
};

const read = (path) => readFileSync(`node_modules/${path}`, "utf8");
function missing(icon) {
  throw new Error(`Lucide has no icon called ${icon}`);
}

rmSync(TARGET, { recursive: true, force: true });
mkdirSync(`${TARGET}/hashes`, { recursive: true });
let licences = "";
for (const [name, files] of Object.entries(LIBRARIES)) {
  for (const [from, to, types] of files) {
    const code = read(`${name}/${from}`).replace(/from"preact"/g, 'from"./preact.js"');
    writeFileSync(`${TARGET}/${to}`, code.replace(/^\/\/# sourceMappingURL=.*$/m, ""));
    const exported = name === "htm" ? "{ default }" : "*";
    if (types) writeFileSync(`${TARGET}/${to.replace(/js$/, "d.ts")}`, `export ${exported} from "${types}";\n`);
  }
  const { version } = JSON.parse(read(`${name}/package.json`));
  licences += `${name} ${version}: ${files.map(([, to]) => to).join(", ")}\n\n${read(`${name}/LICENSE`).trim()}\n\n\n`;
}
const shapes = Object.entries(ICONS).map(
  ([name, theirs]) => `  ${name}: ${JSON.stringify(icons[theirs] ?? missing(theirs))},\n`,
);
writeFileSync(`${TARGET}/icons.js`, `export const icons = {\n${shapes.join("")}};\n`);
writeFileSync(`${TARGET}/icons.d.ts`, "export const icons: Record<string, [string, Record<string, string>][]>;\n");
licences += `lucide ${JSON.parse(read("lucide/package.json")).version}: icons.js\n\n${read("lucide/LICENSE").trim()}\n`;
writeFileSync(`${TARGET}/licences.txt`, licences.trimEnd() + "\n");
