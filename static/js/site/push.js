/** The switch for this browser's notifications, and its Web Push subscription. */
import { available, isWanted, setWanted } from "./notifications.js";

/** The subscription that the site was last told of, and for which player. */
const REGISTERED = "push";
const DEVICES = "/api/v1/me/devices/";

/** @returns {{id: number, endpoint: string, key: string, player: string} | null} */
const registered = () => JSON.parse(localStorage.getItem(REGISTERED) ?? "null");

const reader = () => document.getElementById("inbox-link")?.dataset.live ?? "";

/** Wire up the checkbox on the settings page. The choice belongs to this browser alone. */
export function offerPush() {
  const box = document.getElementById("browser-notifications");
  if (!(box instanceof HTMLInputElement)) return;
  const isListed = () => Boolean(document.querySelector(`[data-device="${registered()?.id}"]`));
  // After signing out, a new password or a removal from another device, the site has forgotten it.
  if (available() && registered() && !isListed()) {
    localStorage.removeItem(REGISTERED);
    setWanted(false);
  }
  const show = () => {
    box.checked = isWanted();
    box.disabled = !available() || Notification.permission === "denied";
    for (const hint of document.querySelectorAll("[data-hint]"))
      hint.toggleAttribute("hidden", hint.getAttribute("data-hint") !== obstacle());
  };
  box.onchange = async () => {
    const wanted = box.checked;
    setWanted(wanted);
    // Safari asks only if nothing has been awaited since the tap.
    if (wanted) await Notification.requestPermission();
    box.disabled = true;
    try {
      await (isWanted() ? subscribe(box.dataset.key ?? "") : unsubscribe());
      location.reload();
    } catch {
      show();
    }
  };
  show();
}

/** Which of the page's hints applies. */
function obstacle() {
  if (!isSecureContext) return "https";
  // Only iOS has `standalone`, and it offers notifications only to an app on the home screen.
  if (!available()) return "standalone" in navigator ? "install" : "unsupported";
  if (Notification.permission === "denied") return "denied";
  return isWanted() && !registered() ? "tabs" : "";
}

/** A browser may replace its subscription at any time, and the site must then hear of the new one. */
export async function renewPush() {
  const known = isWanted() && registered();
  if (!known || known.player !== reader()) return;
  const worker = await navigator.serviceWorker.getRegistration();
  if ((await worker?.pushManager.getSubscription())?.endpoint === known.endpoint) return;
  await subscribe(known.key).catch(() => {});
}

/** @param {string} key */
async function subscribe(key) {
  await navigator.serviceWorker.register("/service-worker.js");
  const { pushManager } = await navigator.serviceWorker.ready;
  await unsubscribe();
  const subscription = await pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: key });
  const name = /iPhone|iPad|Android|Windows|Mac|Linux/.exec(navigator.userAgent.replace("Linux; Android", "Android"));
  const response = await request(DEVICES, "POST", { ...subscription.toJSON(), name: name?.[0] ?? "" });
  if (!response.ok) throw new Error(response.statusText);
  const { id, endpoint } = await response.json();
  localStorage.setItem(REGISTERED, JSON.stringify({ id, endpoint, key, player: reader() }));
}

async function unsubscribe() {
  const worker = await navigator.serviceWorker.getRegistration();
  await (await worker?.pushManager.getSubscription())?.unsubscribe();
  const known = registered();
  if (known) await request(`${DEVICES}${known.id}/`, "DELETE");
  localStorage.removeItem(REGISTERED);
}

/**
 * @param {string} url
 * @param {string} method
 * @param {object} [body]
 */
function request(url, method, body) {
  const token = /(?:^|; )csrftoken=(\w+)/.exec(document.cookie)?.[1] ?? "";
  const headers = { "Content-Type": "application/json", "X-CSRFToken": token };
  return fetch(url, { method, headers, body: JSON.stringify(body) });
}
