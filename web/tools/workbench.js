// Puts the workbench together as one file, from the engine whose path is the argument.

import { createHash } from "node:crypto";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { Marked } from "marked";
import { bundle, web } from "./bundle.js";

const LARGEST = 4_000_000;
const read = (/** @type {string} */ path) => readFileSync(join(web, path), "utf8");
const escape = (/** @type {string} */ text) => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll('"', "&quot;");
const wasm = readFileSync(String(process.argv[2]));

/** @returns {Promise<string>} the boards and the men, as the page of `das show` has them */
async function drawings() {
  const source = Buffer.from(bundle("workbench/engine.ts", "esm")).toString("base64");
  const { Engine } = await import(`data:text/javascript;base64,${source}`);
  return (await Engine.start(await WebAssembly.compile(wasm))).call("drawings", {});
}

/**
 * @param {string} name A page of the manual.
 * @returns {string} it with its diagrams inside, and without links, which lead nowhere offline
 */
function manualPage(name) {
  const marked = new Marked().use({
    renderer: {
      image: ({ href, text }) => `<img alt="${escape(text)}" src="data:image/svg+xml;base64,${readFileSync(join(web, "../docs", href), "base64")}">`,
      link: ({ text }) => escape(text.replaceAll("`", "")),
    },
  });
  return marked.parse(read(`../docs/${name}`), { async: false });
}

/** @returns {string} the licences of the packages in the script */
function licences() {
  const { packages } = JSON.parse(read("package-lock.json"));
  const shipped = Object.keys(packages).filter((path) => path && !packages[path].dev);
  const texts = shipped.map((path) => `${path.replace("node_modules/", "")}\n\n${read(`${path}/LICENSE`)}`);
  return escape([`das\n\n${read("../LICENSE-MIT")}`, ...texts].join("\n\n"));
}

const script = bundle("workbench/main.ts");
/** @type {Record<string, string>} */
const parts = {
  digest: createHash("sha256").update(script).digest("base64"),
  style: `<style>${bundle("workbench/main.css")}</style>`,
  drawings: await drawings(),
  "rules-en": manualPage("rules.md"),
  "rules-ru": manualPage("rules.ru.md"),
  licences: licences(),
  engine: gzipSync(wasm, { level: 9 }).toString("base64"),
  worker: bundle("workbench/worker.ts"),
  script,
};
const html = read("src/workbench/index.html").replace(/\{\{([a-z-]+)\}\}/g, (_, name) => String(parts[name]));
const size = Buffer.byteLength(html);
if (size > LARGEST) throw new Error(`the workbench has ${size} bytes, and may have ${LARGEST}`);
mkdirSync(join(web, "dist"), { recursive: true });
writeFileSync(join(web, "dist/das.html"), html);
console.log(`web/dist/das.html: ${size} bytes`);
