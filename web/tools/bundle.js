import { fileURLToPath } from "node:url";
import { buildSync } from "esbuild";

export const web = fileURLToPath(new URL("..", import.meta.url));

/**
 * @param {string} entry A script or a style sheet in `web/src`.
 * @param {"iife" | "esm"} format
 * @returns {string} it and all that it imports, fit to stand inside an HTML element
 */
export function bundle(entry, format = "iife") {
  const { outputFiles } = buildSync({
    absWorkingDir: web,
    entryPoints: [`src/${entry}`],
    bundle: true,
    loader: { ".pgn": "text" },
    minify: true,
    lineLimit: 500,
    charset: "utf8",
    format,
    target: "es2022",
    write: false,
  });
  const text = outputFiles[0]?.text ?? "";
  if (/<\/(script|style)|<!--/i.test(text)) throw new Error(`${entry} holds markup that would end its element`);
  return text;
}
