/** Shows what the site pushes, with no page open. It caches nothing and handles no request. */

// TypeScript cannot have a worker's types and a page's in one program.
const worker = /** @type {any} */ (self);

worker.addEventListener("install", () => worker.skipWaiting());
worker.addEventListener("activate", (/** @type {any} */ event) => event.waitUntil(worker.clients.claim()));

// Safari ends a subscription whose pushes show nothing, so every one is shown.
worker.addEventListener("push", (/** @type {any} */ event) => {
  const { title, text, url, icon } = event.data.json();
  // The tag makes a repeat, and an open page's own notification of the same thing, into one.
  const options = { body: text, tag: `${url} ${text}`, icon, data: { url } };
  event.waitUntil(worker.registration.showNotification(title, options));
});

worker.addEventListener("notificationclick", (/** @type {any} */ event) => {
  event.notification.close();
  event.waitUntil(goTo(new URL(event.notification.data.url || "/inbox/", location.origin).href));
});

/** A page that shows something else is left alone, as it may be a match in play. @param {string} url */
async function goTo(url) {
  /** @type {{url: string, focus: () => Promise<unknown>}[]} */
  const pages = await worker.clients.matchAll({ type: "window", includeUncontrolled: true });
  const page = pages.find((each) => each.url === url);
  await (page ? page.focus() : worker.clients.openWindow(url));
}
