// Copies the page's libraries, at the versions in package.json, to where a browser loads them without a build step.
import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";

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

const read = (path) => readFileSync(`node_modules/${path}`, "utf8");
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
writeFileSync(`${TARGET}/licences.txt`, licences.trimEnd() + "\n");
