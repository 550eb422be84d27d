// The engine speaks English. For each kind of thing that it can say, there is a Russian line.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { root } from "./das.js";

const read = (/** @type {string} */ path) => readFileSync(join(root, path), "utf8");
const keysOf = (/** @type {string} */ path) => Object.keys(JSON.parse(read(`web/src/${path}`))).sort();
const variants = (/** @type {string} */ path) => read(path).match(/^(reasons!|pub.* enum (Reason|Term)) \{[^]*?^\}/m)?.[0].match(/(?<=^ {4})\w+(?=,$)/gm) ?? [];

test("every diagnostic has a Russian title in shared/titles.ru.json", () => {
  const codes = readdirSync(join(root, "crates/record/codes")).map((name) => name.replace(".md", ""));
  assert.deepEqual(keysOf("shared/titles.ru.json"), codes.sort());
});

test("every term of a solution has its Russian in shared/terms.ru.json", () => {
  assert.deepEqual(keysOf("shared/terms.ru.json"), variants("crates/formatter/src/solution/row.rs").sort());
});

test("every reason to refuse has a Russian line in workbench/reasons.ru.json", () => {
  const found = (/** @type {string} */ folder, /** @type {RegExp} */ name) => readdirSync(join(root, folder)).flatMap((file) => read(`${folder}/${file}`).match(name) ?? []);
  const reasons = new Set([
    ...variants("crates/rules/src/why/reason.rs"),
    ...variants("crates/das/src/error.rs"),
    ...found("crates/wasm/src", /(?<=Fault::named\(\s*")\w+/g),
    ...found("web/src/workbench", /(?<=new Fault\(.*, ")\w+(?="[,)])/g),
  ]);
  assert.deepEqual(keysOf("workbench/reasons.ru.json"), [...reasons].sort());
});
