// The server's /v1 API. A failed call throws a Refusal, whose message is fit to show.

const TIMEOUT_MS = 60_000;
const UNREACHABLE = "The server could not be reached. Please try again.";
const UNREADABLE = "The server could not answer. Please try again.";

class Refusal extends Error {
  constructor(message, status = 0) {
    super(message);
    this.status = status;
  }
}

async function request(method, path, body) {
  const response = await fetch(`v1/${path}`, {
    method,
    headers: body && { "Content-Type": "application/json" },
    body: body && JSON.stringify(body),
    cache: "no-store",
    signal: AbortSignal.timeout(TIMEOUT_MS),
  }).catch(() => {
    throw new Refusal(UNREACHABLE);
  });
  const content = await response.json().catch(() => null);
  if (!response.ok || !content) throw new Refusal(content?.error ?? UNREADABLE, response.status);
  return { content, headers: response.headers };
}

const conversationPath = (id) => `conversations/${encodeURIComponent(id)}`;

export async function getPersonas() {
  return (await request("GET", "personas")).content;
}

export async function getPersona(slug) {
  return (await request("GET", `personas/${encodeURIComponent(slug)}`)).content;
}

export async function startConversation(persona) {
  return (await request("POST", "conversations", { persona })).content;
}

export async function getConversation(id) {
  return (await request("GET", conversationPath(id))).content;
}

/** Gives the reply, with the slug of who speaks it as `persona`. */
export async function sendMessage(id, text) {
  const { content, headers } = await request("POST", `${conversationPath(id)}/messages`, { text });
  return { ...content, persona: decodeURIComponent(headers.get("Greenroom-Persona") ?? "") };
}

/** Never fails: a conversation that could not be deleted expires by itself. */
export function deleteConversation(id) {
  fetch(`v1/${conversationPath(id)}`, { method: "DELETE", keepalive: true }).catch(() => {});
}
