// Each persona's conversation, kept for the life of the tab. A kiosk keeps nothing.

import { options } from "./options.js";

function withStorage(slug, use) {
  if (options.kiosk) return null;
  try {
    return use(sessionStorage, `greenroom:${location.pathname}:${slug}`);
  } catch {
    return null; // Storage is blocked or full, so the conversation lasts only until a reload.
  }
}

export function load(slug) {
  return withStorage(slug, (storage, key) => JSON.parse(storage.getItem(key)));
}

export function save(slug, saved) {
  withStorage(slug, (storage, key) => storage.setItem(key, JSON.stringify(saved)));
}

export function forget(slug) {
  withStorage(slug, (storage, key) => storage.removeItem(key));
}
