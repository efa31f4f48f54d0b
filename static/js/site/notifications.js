/** Getting the reader's attention: a toast, the tab's title, and the browser's own notifications. */
import { make } from "./dom.js";

const CHOICE = "notifications";
const TOAST_MS = 8000;

// Browsers offer notifications only over HTTPS, or on the machine itself.
export const available = () => isSecureContext && "Notification" in window && "serviceWorker" in navigator;

export const isWanted = () =>
  available() && Notification.permission === "granted" && localStorage.getItem(CHOICE) === "on";

/** @param {boolean} wanted */
export const setWanted = (wanted) => localStorage.setItem(CHOICE, wanted ? "on" : "off");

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
  if (document.hasFocus() || !isWanted()) return;
  const icon = new URL("../../img/icon.png", import.meta.url).href;
  // Phones show a notification only through a service worker. The tag is the one that a push has.
  void navigator.serviceWorker
    .register("/service-worker.js")
    .then(() => navigator.serviceWorker.ready)
    .then((worker) => worker.showNotification(text, { tag: `${url} ${text}`, icon, data: { url } }));
}

/** @param {number} count How many matches wait for the reader. */
export function markTitle(count) {
  const plain = document.title.replace(/^\(\d+\) /, "");
  document.title = count ? `(${count}) ${plain}` : plain;
}
