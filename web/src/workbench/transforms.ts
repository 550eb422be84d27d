// Moves all the men of a position at once, as a composer does to find a better setting.

import type { Setup } from "./engine";

/** Where a file and a rank go, counted from 0 on a board whose last one is `last`. */
type Transform = (file: number, rank: number, last: number) => [file: number, rank: number];

/** Each by the id of its button. */
export const TRANSFORMS: Record<string, Transform> = {
  "shift-left": (file, rank) => [file - 1, rank],
  "shift-right": (file, rank) => [file + 1, rank],
  "shift-up": (file, rank) => [file, rank + 1],
  "shift-down": (file, rank) => [file, rank - 1],
  mirror: (file, rank, last) => [last - file, rank],
  rotate: (file, rank, last) => [rank, last - file],
};

/** What to put where; nothing if a man would fall off. The men beside the board stay. */
export function transformed({ das, men }: Setup, transform: Transform): [string, string | null][] | undefined {
  const files = "abcdefghij".slice(0, das ? 10 : 8);
  const standing = men.filter(([square]) => files.includes(square.charAt(0)));
  const moved = standing.flatMap(([square, man]): [string, string][] => {
    const [file, rank] = transform(files.indexOf(square.charAt(0)), Number(square.slice(1)) - 1, files.length - 1);
    return files[file] && files[rank] ? [[`${files[file]}${rank + 1}`, man]] : [];
  });
  return moved.length && moved.length === standing.length ? [...standing.map(([square]): [string, null] => [square, null]), ...moved] : undefined;
}
