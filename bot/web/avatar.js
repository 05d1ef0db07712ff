// A persona's initials, on a colour that follows from its name.

import { element } from "./dom.js";

const TONES = 6;

function initials(name) {
  const words = name.replace(/^the\s+/i, "").split(/\s+/);
  const letters = words.flatMap((word) => word.match(/[\p{L}\p{N}]/u) ?? []);
  return (letters.length > 1 ? letters[0] + letters.at(-1) : (letters[0] ?? "?")).toUpperCase();
}

export function avatar(name) {
  const tone = [...name].reduce((sum, letter) => sum + letter.codePointAt(0), 0) % TONES;
  const node = element("span", { className: `avatar tone-${tone}` }, initials(name));
  node.setAttribute("aria-hidden", "true");
  return node;
}
