// Chooses what the page shows, and moves between the views.

import * as api from "./api.js";
import { Chat } from "./chat.js";
import { fromTemplate, show } from "./dom.js";
import { showGallery } from "./gallery.js";
import { watchIdle } from "./idle.js";
import { options } from "./options.js";

let chat = null;
let latestVisit = 0;

/** Show a persona's chat, or the gallery if there is no slug. */
async function visit(slug, problem) {
  const thisVisit = ++latestVisit;
  try {
    const found = await (slug ? api.getPersona(slug) : api.getPersonas());
    if (thisVisit !== latestVisit) return;
    if (slug) chat = new Chat(found, options.kiosk ? resetKiosk : newChat);
    else showGallery(found, { onChoose: visit, problem });
  } catch (refusal) {
    if (thisVisit !== latestVisit) return;
    const unknown = slug && refusal.status === 404;
    const sentence = unknown ? "There is no such persona here." : refusal.message;
    // A kiosk or an embedded chat that was set to one persona does not offer the others.
    const confined = options.kiosk ? options.persona : !options.gallery;
    if (unknown && !confined) await visit(null, sentence);
    else showFailure(sentence, () => visit(slug));
  }
}

function showFailure(sentence, onRetry) {
  const view = fromTemplate("failure");
  view.querySelector("button").addEventListener("click", onRetry);
  show(view);
  view.querySelector(".problem").textContent = sentence;
  view.querySelector("h1").focus();
}

function newChat() {
  chat.end();
  chat = new Chat(chat.persona, newChat);
}

function resetKiosk() {
  restIdleWatch();
  chat?.end();
  chat = null;
  show(""); // At once, since the server may be slow or gone.
  visit(options.persona);
}

const restIdleWatch = options.kiosk ? watchIdle(options.idleSeconds, resetKiosk) : null;

document.documentElement.classList.toggle("kiosk", options.kiosk);
document.documentElement.classList.toggle("embed", options.embed);
if (options.kiosk) addEventListener("pagehide", () => chat?.end());
if (options.embed) {
  // Keys pressed in a frame do not reach embed.js, which closes the frame.
  addEventListener("keydown", ({ key, isComposing }) => {
    if (key === "Escape" && !isComposing) parent.postMessage("greenroom:close", "*");
  });
  addEventListener("message", ({ source, data }) => {
    if (source === parent && data === "greenroom:focus") chat?.focus();
  });
}
// A page that the Back button restores may hold an older transcript than storage does.
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());

visit(options.persona);
