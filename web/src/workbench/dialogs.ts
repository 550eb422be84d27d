// How the workbench tells and asks.

import { byId, make, makeButton } from "../shared/dom";
import { say } from "../shared/language";

export function dismiss(): void {
  byId("notice").replaceChildren();
}

/** Shows a message until the next one, or until it is closed or dismissed. Good news goes by itself. */
export function tell(text: string, isGood = false): void {
  const close = makeButton("", () => message.remove(), "×");
  close.setAttribute("aria-label", say("Close", "Закрыть"));
  const message = make("p", isGood ? "good" : "bad", make("span", "", text), close);
  byId("notice").replaceChildren(message);
  if (isGood) setTimeout(() => message.remove(), 4000);
}

/** Asks for one of several things, and gives nothing if the question is closed. */
export function choose<Value>(title: string, options: [value: Value, ...shown: (Node | string)[]][]): Promise<Value | undefined> {
  const dialog = byId<HTMLDialogElement>("choice");
  return new Promise((resolve) => {
    const answer = (value?: Value) => {
      dialog.close();
      resolve(value);
    };
    const buttons = options.map(([value, ...shown]) => makeButton("option", () => answer(value), ...shown));
    const cancel = makeButton("cancel", () => answer(), say("Cancel", "Отмена"));
    dialog.replaceChildren(Object.assign(make("h2", "", title), { id: "choice-title" }), make("div", "options", ...buttons), cancel);
    dialog.oncancel = () => resolve(undefined);
    dialog.showModal();
  });
}

export function download(name: string, content: BlobPart, type: string): void {
  const link = Object.assign(make("a", ""), { download: name, href: URL.createObjectURL(new Blob([content], { type })) });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
