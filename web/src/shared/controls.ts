// The four buttons that step through a record.

import { byId, makeButton, makeSvg } from "./dom";
import { say, type Words } from "./language";
import type { Step } from "./tree";

const BUTTONS: [id: string, key: string, shown: string, shape: string, name: Words][] = [
  ["first", "home", "Home", "M6 5v14M18 5l-7 7 7 7", ["First position", "Начальная позиция"]],
  ["back", "arrowleft", "←", "M15 5l-7 7 7 7", ["Back", "Назад"]],
  ["forward", "arrowright", "→", "M9 5l7 7-7 7", ["Forward", "Вперёд"]],
  ["last", "end", "End", "M18 5v14M6 5l7 7-7 7", ["End of the line", "Конец варианта"]],
];

/** Puts them first in `#controls`. Each does what its key does. */
export function addControls(press: (key: string) => unknown): void {
  const buttons = BUTTONS.map(([id, key, , shape]) => {
    const icon = makeSvg("svg", { viewBox: "0 0 24 24", class: "icon" });
    icon.append(makeSvg("path", { d: shape }));
    return Object.assign(makeButton("", () => press(key), icon), { id });
  });
  byId("controls").prepend(...buttons);
}

/** Names them, and dims those that lead nowhere from a step. */
export function updateControls(step: Step | undefined): void {
  BUTTONS.forEach(([id, , shown, , name], index) => {
    const button = byId(id);
    button.title = `${say(...name)} (${shown})`;
    button.setAttribute("aria-label", say(...name));
    button.setAttribute("aria-disabled", String(!(index < 2 ? step?.parent : step?.next)));
  });
}
