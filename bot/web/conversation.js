// One conversation: its id on the server, who is speaking, and the transcript.

import * as api from "./api.js";
import * as storage from "./storage.js";

const EXPIRED = "That conversation had ended, so a new one has started.";

export class Conversation {
  #id;
  #ended = false;
  #onChange;

  constructor(persona, onChange) {
    const saved = storage.load(persona.slug);
    this.persona = persona;
    /** Each is {kind: "message" | "reply" | "note", text}; a reply adds `speaker` and `facts`. */
    this.entries = saved?.entries ?? [];
    this.#id = saved?.id ?? null;
    this.#onChange = onChange;
  }

  /** Start, or pick up where the last page left off. */
  async open() {
    if (!this.#id) return this.#start();
    try {
      await this.#follow((await api.getConversation(this.#id)).persona);
    } catch (refusal) {
      if (refusal.status !== 404) throw refusal;
      await this.#start();
    }
  }

  /** A message that is refused leaves no trace in the transcript. */
  async send(text) {
    if (!this.#id) await this.#start();
    let reply;
    try {
      reply = await api.sendMessage(this.#id, text);
    } catch (refusal) {
      if (refusal.status !== 404 || this.#ended) throw refusal;
      await this.#start();
      reply = await api.sendMessage(this.#id, text);
    }
    await this.#follow(reply.persona);
    this.#add({ kind: "message", text }, this.#reply(reply));
  }

  /** Delete it here and on the server. Whatever is still on its way is dropped. */
  end() {
    this.#ended = true;
    storage.forget(this.persona.slug);
    if (this.#id) api.deleteConversation(this.#id);
  }

  async #start() {
    const expired = this.#id !== null;
    const greeting = await api.startConversation(this.persona.slug);
    this.#id = greeting.id;
    if (this.#ended) api.deleteConversation(this.#id);
    this.#add(expired ? { kind: "note", text: EXPIRED } : this.#reply(greeting));
  }

  /** After a handover, this becomes the new speaker's conversation. */
  async #follow(slug) {
    if (!slug || slug === this.persona.slug) return;
    // The reply matters more than the heading, which the next reply will put right.
    const persona = await api.getPersona(slug).catch(() => null);
    if (!persona || this.#ended) return;
    const replaced = storage.load(persona.slug);
    if (replaced) api.deleteConversation(replaced.id);
    storage.forget(this.persona.slug);
    this.persona = persona;
    this.#add();
  }

  #reply({ text, facts = [] }) {
    return { kind: "reply", speaker: this.persona.name, text, facts };
  }

  #add(...entries) {
    if (this.#ended) return;
    this.entries.push(...entries);
    storage.save(this.persona.slug, { id: this.#id, entries: this.entries });
    this.#onChange();
  }
}
