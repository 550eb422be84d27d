// Builds the script and the style sheet of the page of `das show`. They are committed, so that Rust
// alone builds `das`. With `--check` it only fails if they are out of date.

import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { bundle, web } from "./bundle.js";

for (const [entry, name] of /** @type {const} */ ([["page/main.ts", "page.js"], ["page/main.css", "page.css"]])) {
  const path = join(web, "../crates/formatter/src/picture/assets", name);
  const built = `/* Built from web/src by \`npm run page\`. */\n${bundle(entry)}`;
  if (!process.argv.includes("--check")) writeFileSync(path, built);
  else if (readFileSync(path, "utf8") !== built) {
    console.error(`${name} is out of date: run \`npm run page\` in web, and commit it`);
    process.exitCode = 1;
  }
}
