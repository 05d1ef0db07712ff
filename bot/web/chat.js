// The chat with one persona.

import { avatar } from "./avatar.js";
import { Conversation } from "./conversation.js";
import { element, fromTemplate, show } from "./dom.js";
import { renderEntry } from "./entry.js";
import { chatAddress, galleryAddress, options, permalink } from "./options.js";

const SUGGESTIONS_SHOWN = 3;

export class Chat {
  #view = fromTemplate("chat");
  #input = this.#part("#message");
  #conversation;
  #personaShown = null;
  #entriesShown = 0;
  /** The message that is on screen while the server has yet to answer it. */
  #pending = null;
  #busy = false;

  /** `onRestart` is called when the visitor presses "New chat" or "Finish". */
  constructor(persona, onRestart) {
    this.#conversation = new Conversation(persona, () => this.#render());

    this.#part(".back").href = galleryAddress;
    this.#part(".back").hidden = options.kiosk || !options.gallery;
    this.#part(".permalink").hidden = options.kiosk || options.embed;
    this.#part(options.kiosk ? ".new-chat" : ".finish").remove();
    this.#part(".new-chat, .finish").addEventListener("click", () => onRestart());
    this.#part("form").addEventListener("submit", (event) => {
      event.preventDefault();
      this.#sendTyped();
    });
    this.#part(".log").addEventListener("click", ({ target }) => {
      const details = target.closest("summary")?.parentElement;
      if (details) requestAnimationFrame(() => this.#reveal(details));
    });

    // Filled before it is shown, so that a screen reader does not read out an old transcript.
    this.#render();
    show(this.#view);
    this.#scrollToEnd();
    this.focus();
    this.#attempt(() => this.#conversation.open());
  }

  get persona() {
    return this.#conversation.persona;
  }

  /** On a touch screen, focus in the input would cover the chat with a keyboard. */
  focus() {
    (matchMedia("(pointer: coarse)").matches ? this.#part("h1") : this.#input).focus();
  }

  end() {
    this.#conversation.end();
  }

  #part(selector) {
    return this.#view.querySelector(selector);
  }

  async #sendTyped() {
    const text = this.#input.value.trim();
    if (!text || this.#busy) return;
    this.#input.value = "";
    this.#input.focus();
    if (!(await this.#send(text))) this.#input.value = `${text} ${this.#input.value}`.trim();
  }

  async #send(text) {
    if (this.#busy) return false;
    this.#pending = renderEntry({ kind: "message", text });
    this.#part(".log").append(this.#pending);
    const sent = await this.#attempt(() => this.#conversation.send(text));
    this.#pending?.remove();
    this.#pending = null;
    return sent;
  }

  /** Wait for the server, showing its refusal if there is one. Gives whether it succeeded. */
  async #attempt(action) {
    this.#part(".problem").textContent = "";
    this.#setBusy(true);
    try {
      await action();
      return true;
    } catch (refusal) {
      this.#part(".problem").textContent = refusal.message;
      return false;
    } finally {
      this.#setBusy(false);
    }
  }

  #setBusy(busy) {
    this.#busy = busy;
    this.#view.classList.toggle("busy", busy);
    // `disabled` would drop the focus.
    this.#part(".send").setAttribute("aria-disabled", busy);
    this.#scrollToEnd();
  }

  #render() {
    if (this.#personaShown !== this.persona) this.#renderPersona();
    const { entries } = this.#conversation;
    for (const entry of entries.slice(this.#entriesShown)) {
      if (!this.#pending) this.#part(".log").append(renderEntry(entry));
      else if (entry.kind === "message") this.#pending = null;
      else this.#pending.before(renderEntry(entry));
    }
    this.#entriesShown = entries.length;
    this.#renderSuggestions();
  }

  #renderPersona() {
    const { name, slug } = (this.#personaShown = this.persona);
    document.title = `${name} · Greenroom`;
    this.#part(".speaker .avatar").replaceWith(avatar(name));
    this.#part("h1").textContent = name;
    this.#part("#notice bdi").textContent = name;
    this.#part(".permalink").href = permalink(slug);
    // A kiosk's address stays that of its start.
    if (!options.kiosk) history.replaceState(null, "", chatAddress(slug));
  }

  #renderSuggestions() {
    const group = this.#part(".suggestions");
    const hadFocus = group.contains(document.activeElement);
    const questions = this.persona.suggestions.filter((question) => !this.#wasAnswered(question));
    group.replaceChildren(
      ...questions.slice(0, SUGGESTIONS_SHOWN).map((question) => {
        const onclick = () => this.#send(question);
        return element("button", { type: "button", dir: "auto", onclick }, question);
      }),
    );
    group.hidden = !questions.length;
    if (hadFocus) (group.firstElementChild ?? this).focus();
  }

  #wasAnswered(question) {
    return this.#conversation.entries.some(
      ({ text }, index, entries) =>
        text.toLowerCase() === question.toLowerCase() &&
        entries[index + 1]?.speaker === this.persona.name,
    );
  }

  #reveal(details) {
    if (details.closest(".entry").matches(":last-child")) this.#scrollToEnd();
    details.scrollIntoView({ block: "nearest" });
  }

  #scrollToEnd() {
    const stage = this.#part(".stage");
    stage.scrollTop = stage.scrollHeight;
    // A reply that is taller than the room left for it is read from its top.
    const top = this.#part(".entry:last-child")?.offsetTop ?? 0;
    if (top < stage.scrollTop) stage.scrollTop = top;
  }
}
