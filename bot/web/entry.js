// One entry of the transcript: a message, a reply with its facts, or a note.

import { avatar } from "./avatar.js";
import { element } from "./dom.js";
import { options } from "./options.js";

function isWebAddress(source) {
  return /^https?:\/\/[^\s/]\S*$/i.test(source);
}

function citation(source) {
  if (!source) return "No source was given.";
  if (options.kiosk || !isWebAddress(source)) return source;
  return element("a", { href: source, target: "_blank", rel: "noopener noreferrer" }, source);
}

function evidence(facts) {
  return element(
    "details",
    { className: "evidence" },
    element("summary", {}, facts.length > 1 ? "Facts and sources" : "Fact and source"),
    ...facts.map(({ fact, source }) =>
      element(
        "div",
        { className: "fact" },
        element("blockquote", { dir: "auto" }, fact),
        element("p", { className: "source", dir: "auto" }, citation(source)),
      ),
    ),
  );
}

export function renderEntry({ kind, text, speaker, facts }) {
  if (kind === "note") return element("p", { className: "entry note" }, text);
  const said = element(
    "div",
    { className: "said" },
    element("span", { className: "unseen" }, `${speaker ?? "You"}: `),
    element("p", { className: "bubble", dir: "auto" }, text),
  );
  if (kind === "message") return element("div", { className: "entry message" }, said);
  if (facts.length) said.append(evidence(facts));
  return element("div", { className: "entry reply" }, avatar(speaker), said);
}
