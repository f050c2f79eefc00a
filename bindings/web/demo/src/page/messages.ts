/** How long a notice stays, in milliseconds. */
const NOTICE_TIME = 5000;

let timer: ReturnType<typeof setTimeout> | undefined;

export function element<Kind extends HTMLElement>(selector: string): Kind {
  return document.querySelector(selector) as Kind;
}

/** A message that stays, until it is replaced by an empty one. */
export function curtain(text: string): void {
  element("#curtain").textContent = text;
}

export function notice(text: string): void {
  element("#notice").textContent = text;
  clearTimeout(timer);
  timer = setTimeout(() => element("#notice").replaceChildren(), NOTICE_TIME);
}

export function legend(entries: readonly (readonly [text: string, color: string])[]): void {
  const items = entries.map(([text, color]) => {
    const item = Object.assign(document.createElement("li"), { textContent: text });
    item.style.setProperty("--color", color);
    return item;
  });
  element("#legend").replaceChildren(...items);
}
