// The only ways in which elements are made. A string always becomes a text node.

type Tags = HTMLElementTagNameMap;

export function make<Name extends keyof Tags>(name: Name, className: string, ...children: (Node | string)[]): Tags[Name] {
  const element = document.createElement(name);
  if (className) element.className = className;
  element.append(...children);
  return element;
}

export function makeSvg(name: string, attributes: Record<string, string | number>): SVGElement {
  const element = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, String(value));
  return element;
}

export function makeButton(className: string, action: () => unknown, ...children: (Node | string)[]): HTMLButtonElement {
  const button = make("button", className, ...children);
  button.type = "button";
  button.addEventListener("click", action);
  return button;
}

export function byId<Kind extends HTMLElement = HTMLElement>(id: string): Kind {
  const element = document.getElementById(id);
  if (!element) throw new Error(`the page has no #${id}`);
  return element as Kind;
}

/** Gives each button, named by its id, its action. */
export function onClicks(actions: Record<string, () => unknown>): void {
  for (const [id, action] of Object.entries(actions)) byId(id).addEventListener("click", () => action());
}

/** A key's name in lower case. On a Cyrillic keyboard a letter is known by its place. */
export function keyOf(event: KeyboardEvent): string {
  return (/^\P{ASCII}$/u.test(event.key) ? event.code.replace("Key", "") : event.key).toLowerCase();
}

/** Marks the current one of a pane's elements, and scrolls the pane to it but never the page. */
export function makeCurrent(pane: HTMLElement, element: HTMLElement | null | undefined): void {
  pane.querySelector("[aria-current]")?.removeAttribute("aria-current");
  if (!element) return;
  element.setAttribute("aria-current", "true");
  const [outer, inner] = [pane.getBoundingClientRect(), element.getBoundingClientRect()];
  if (inner.top < outer.top || inner.bottom > outer.bottom - inner.height) {
    pane.scrollTop += inner.top - outer.top - outer.height / 3;
  }
}
