// Noticing that a kiosk's visitor has walked away.

const ACTIVITY = ["click", "input", "keydown", "pointermove", "wheel"];
const MAX_WARNING_SECONDS = 15;
const WARNING = "Still there? This is about to be cleared. Touch the screen or press a key to stay.";

/** Call `onIdle` this long after the last activity. Gives a function that rests until the next. */
export function watchIdle(seconds, onIdle) {
  const warning = document.getElementById("idle-warning");
  const warnAfter = seconds - Math.min(MAX_WARNING_SECONDS, seconds / 3);
  let timers = [];

  function rest() {
    timers.forEach(clearTimeout);
    warning.textContent = "";
  }

  function count() {
    rest();
    timers = [
      setTimeout(() => (warning.textContent = WARNING), warnAfter * 1000),
      setTimeout(onIdle, seconds * 1000),
    ];
  }

  for (const type of ACTIVITY) addEventListener(type, count, { capture: true, passive: true });
  return rest;
}
