// Adds a chat launcher to another site, whose origin must be listed in GREENROOM_ORIGINS:
// <script src="https://HOST/embed.js" data-persona="SLUG" defer></script>

(() => {
  "use strict";

  // A shadow root keeps the site's rules out, and `all` stops what would be inherited. Sizes are
  // in px because rem follows the site. A constructed sheet needs nothing from the site's CSP.
  const STYLES = `
    :host {
      all: initial !important;
      direction: ltr !important;
      position: fixed !important;
      right: 16px !important;
      bottom: 16px !important;
      z-index: 2147483647 !important;
    }
    :host::before, :host::after { display: none !important; }
    button {
      display: block;
      min-width: 96px;
      height: 52px;
      padding: 0 24px;
      border: 2px solid #f2c66d;
      border-radius: 26px;
      background: #17392d;
      color: #fbf5e6;
      font: 600 16px system-ui, sans-serif;
      box-shadow: 0 4px 16px #0005;
      cursor: pointer;
    }
    button:hover { background: #27624b; }
    button:focus-visible { outline: 3px solid #17392d; outline-offset: 2px; box-shadow: 0 0 0 7px #fff; }
    iframe {
      position: absolute;
      right: 0;
      bottom: 64px;
      width: min(400px, 100vw - 32px);
      height: min(620px, 100dvh - 96px);
      border: 0;
      border-radius: 16px;
      background: #f7f1e3;
      box-shadow: 0 0 0 1px #0002, 0 12px 40px #0005;
    }
    @media print { :host { display: none !important; } }
  `;

  const script = document.currentScript;
  const { persona } = script.dataset;
  const page = new URL(".", script.src);
  page.search = persona ? `persona=${encodeURIComponent(persona)}&embed` : "embed";

  const host = document.createElement("greenroom-chat");
  const root = host.attachShadow({ mode: "open" });
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(STYLES);
  root.adoptedStyleSheets = [sheet];

  const launcher = Object.assign(document.createElement("button"), { type: "button", lang: "en" });
  const frame = Object.assign(document.createElement("iframe"), { title: "Greenroom chat" });

  function setOpen(open) {
    frame.hidden = !open;
    launcher.textContent = open ? "Close chat" : "Chat";
    launcher.setAttribute("aria-expanded", open);
  }

  function open() {
    setOpen(true);
    if (frame.isConnected) {
      frame.contentWindow.postMessage("greenroom:focus", page.origin);
    } else {
      frame.src = page.href; // The page is not loaded until a visitor asks for it.
      root.append(frame);
    }
    frame.focus();
  }

  function close() {
    setOpen(false);
    launcher.focus();
  }

  launcher.addEventListener("click", () => (frame.hidden ? open() : close()));
  launcher.addEventListener("keydown", ({ key }) => key === "Escape" && close());
  addEventListener("message", ({ source, data }) => {
    if (source && source === frame.contentWindow && data === "greenroom:close") close();
  });

  setOpen(false);
  root.append(launcher);
  if (document.body) document.body.append(host);
  else addEventListener("DOMContentLoaded", () => document.body.append(host));
})();
