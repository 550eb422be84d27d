// The published schemas, in Ajv with its default options.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { Ajv2020 } from "ajv/dist/2020.js";
import { das, jsonLines, root } from "./das.js";

const commands = {
  record: ["convert", "--to", "jsonl", "--fens", "samples", "tests/data/quirks"],
  diagnostic: ["check", "--format", "json", "samples/faulty", "tests/data/quirks"],
  solution: ["solve", "--format", "json", "samples/problems", "samples/faulty/problems.pgn"],
};

for (const [name, command] of Object.entries(commands)) {
  test(`the ${name} schema compiles without a warning, and fits what is written`, (t) => {
    const warn = t.mock.method(console, "warn");
    const schema = JSON.parse(readFileSync(join(root, `grammar/${name}.schema.json`), "utf8"));
    const fits = new Ajv2020().compile(schema);
    assert.equal(warn.mock.callCount(), 0);

    const objects = jsonLines(das(command));
    assert.ok(objects.length > 3);
    for (const object of objects) {
      assert.ok(fits(object), JSON.stringify([fits.errors, object]));
    }
    assert.ok(!fits({ ...objects[0], version: "one" }));
  });
}
