// The gallery of personas, with a filter when there are many.

import { avatar } from "./avatar.js";
import { counted, element, fromTemplate, show } from "./dom.js";
import { chatAddress, options } from "./options.js";

const FILTER_FROM = 9;

function folded(text) {
  return text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
}

function card({ slug, name, facts }, onChoose) {
  // A kiosk has no links, so that a visitor can neither leave it nor add to its history.
  const control = options.kiosk
    ? element("button", { className: "card", type: "button", onclick: () => onChoose(slug) })
    : element("a", { className: "card", href: chatAddress(slug) });
  control.append(
    avatar(name),
    element("span", { className: "name", dir: "auto" }, name),
    element("span", { className: "facts" }, counted(facts, "fact")),
  );
  return element("li", {}, control);
}

export function showGallery(personas, { onChoose, problem = "" }) {
  const view = fromTemplate("gallery");
  const filter = view.querySelector("#filter");
  const cards = personas.map((persona) => ({
    node: card(persona, onChoose),
    names: folded([persona.name, ...persona.aliases].join(" ")),
  }));

  function narrow() {
    const words = folded(filter.value).split(/\s+/);
    for (const { node, names } of cards) node.hidden = !words.every((word) => names.includes(word));
    const found = cards.filter(({ node }) => !node.hidden).length;
    const none = cards.length ? "No persona has that name." : "There are no personas yet.";
    view.querySelector(".count").textContent = found ? counted(found, "persona") : none;
  }

  for (const { node } of cards) view.querySelector(".cards").append(node);
  view.querySelector(".filter").hidden = personas.length < FILTER_FROM;
  filter.addEventListener("input", narrow);
  narrow();
  document.title = "Greenroom";
  show(view);
  view.querySelector(".problem").textContent = problem;
  view.querySelector("h1").focus();
}
