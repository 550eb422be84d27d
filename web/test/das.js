// Runs the `das` binary from the repository's root.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("../..", import.meta.url));
const binary = process.env.DAS ?? join(root, "target/debug/das");

/**
 * @param {string[]} args
 * @param {string | Buffer} [input]
 * @returns {Buffer} its standard output
 */
export function das(args, input = "") {
  const run = spawnSync(binary, args, { cwd: root, input, maxBuffer: 1e9 });
  assert.ok(run.status === 0 || run.status === 1, run.error?.message ?? String(run.stderr));
  return run.stdout;
}

/**
 * @param {Buffer} output
 * @returns {any[]} the objects of JSON Lines
 */
export function jsonLines(output) {
  return String(output).split("\n").filter(Boolean).map((line) => JSON.parse(line));
}
