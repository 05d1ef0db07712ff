// What the page's address asks for.

const DEFAULT_IDLE_SECONDS = 90;
const MAX_IDLE_SECONDS = 86_400;

const query = new URLSearchParams(location.search);
const seconds = Number(query.get("kiosk"));

export const options = {
  persona: query.get("persona") || null,
  embed: query.has("embed"),
  kiosk: query.has("kiosk"),
  idleSeconds: seconds > 0 ? Math.min(seconds, MAX_IDLE_SECONDS) : DEFAULT_IDLE_SECONDS,
  // An embedded chat leads back to the gallery only if the visitor came from there.
  gallery: !query.has("embed") || !query.get("persona") || query.has("gallery"),
};

export const galleryAddress = options.embed ? "?embed" : "./";

export function permalink(slug) {
  return `?persona=${encodeURIComponent(slug)}`;
}

/** The persona's address in the mode that the page is in now. */
export function chatAddress(slug) {
  if (!options.embed) return permalink(slug);
  return `${permalink(slug)}&embed${options.gallery ? "&gallery" : ""}`;
}
