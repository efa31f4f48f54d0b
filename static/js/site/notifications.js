/** Getting the reader's attention: a toast, the tab's title, and the browser's own notifications. */
import { make } from "./dom.js";

const CHOICE = "notifications";
const TOAST_MS = 8000;

// Browsers offer notifications only over HTTPS, or on the machine itself.
const available = () => "Notification" in window && isSecureContext;

const wanted = () =>
  available() && Notification.permission === "granted" && localStorage.getItem(CHOICE) === "on";

/**
 * Show news on this page, and outside it if the reader is elsewhere and has asked for that.
 * @param {string} text
 * @param {string} url
 */
export function announce(text, url) {
  notifyIfAway(text, url);
  if (url === location.pathname) return;
  const toast = Object.assign(make("a.toast", text), { href: url || "/inbox/" });
  document.getElementById("toasts")?.append(toast);
  setTimeout(() => toast.remove(), TOAST_MS);
}

/**
 * @param {string} text
 * @param {string} url
 */
export function notifyIfAway(text, url) {
  if (document.hasFocus() || !wanted()) return;
  try {
    // The tag makes several tabs raise one notification between them.
    const icon = new URL("../../img/icon.svg", import.meta.url).href;
    new Notification(text, { tag: url, icon }).onclick = () => {
      focus();
      if (url && url !== location.pathname) location.assign(url);
    };
  } catch {
    // Chrome on Android has the constructor, and refuses it outside a service worker.
  }
}

/** @param {number} count How many matches wait for the reader. */
export function markTitle(count) {
  const plain = document.title.replace(/^\(\d+\) /, "");
  document.title = count ? `(${count}) ${plain}` : plain;
}

/** Wire up the checkbox on the settings page. The choice belongs to this browser alone. */
export function offerNotifications() {
  const box = document.getElementById("browser-notifications");
  const hint = document.getElementById("browser-notifications-hint");
  if (!(box instanceof HTMLInputElement) || !hint) return;
  const show = () => {
    box.checked = wanted();
    box.disabled = !available() || Notification.permission === "denied";
    hint.hidden = !box.disabled;
  };
  box.onchange = async () => {
    localStorage.setItem(CHOICE, box.checked ? "on" : "off");
    if (box.checked) await Notification.requestPermission();
    show();
  };
  show();
}
