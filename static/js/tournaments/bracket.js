/**
 * Pans and zooms the drawn bracket, and lights up a player's path. What the reader has chosen is
 * kept on the document's root, where a live update leaves it alone.
 */

const [SMALLEST, LEGIBLE, LARGEST] = [0.12, 0.85, 1.6];
const STEP = 1.25;
const DRAG_FROM = 5;

let zoom = 1;
let followed = "";

const viewport = () => document.getElementById("viewport");

/**
 * Keeps the point of the bracket that is at `x`, `y` in the viewport where it is.
 * @param {Element} view
 * @param {number} wanted
 */
function zoomTo(view, wanted, x = view.clientWidth / 2, y = view.clientHeight / 2) {
  const ratio = Math.min(LARGEST, Math.max(SMALLEST, wanted)) / zoom;
  const [left, top] = [(view.scrollLeft + x) * ratio - x, (view.scrollTop + y) * ratio - y];
  zoom *= ratio;
  document.documentElement.style.setProperty("--bracket-zoom", String(zoom));
  view.scrollTo(left, top);
}

/**
 * @param {Element} view
 * @param {number} factor
 * @param {{clientX: number, clientY: number}} at
 */
function zoomAt(view, factor, at) {
  const { left, top } = view.getBoundingClientRect();
  zoomTo(view, zoom * factor, at.clientX - left, at.clientY - top);
}

/** @param {Element} view */
function sizeToFit(view) {
  const widest = Math.max(...[...view.querySelectorAll("svg.bracket")].map((svg) => Number(svg.getAttribute("width"))));
  return { width: view.clientWidth / (widest + 34), height: (zoom * view.clientHeight) / view.scrollHeight };
}

/**
 * @param {Element} view
 * @param {Element | null | undefined} target
 */
function centreOn(view, target) {
  if (!target) return;
  const [box, frame] = [target.getBoundingClientRect(), view.getBoundingClientRect()];
  view.scrollBy(box.x + box.width / 2 - frame.x - frame.width / 2, box.y - frame.y - frame.height / 2);
}

/** @param {string} name Such as "entry-7". */
function light(name) {
  for (const lit of document.querySelectorAll("#viewport .lit")) lit.classList.remove("lit");
  if (name) for (const each of document.querySelectorAll(`#viewport [data-of="${name}"]`)) each.classList.add("lit");
}

/**
 * A player's match in play, or else their latest.
 * @param {string} seats A selector.
 */
const latestOf = (seats) =>
  document.querySelector(`#viewport .live ${seats}`) ?? [...document.querySelectorAll(`#viewport .box ${seats}`)].at(-1);

document.addEventListener("click", ({ target }) => {
  const [view, button] = [viewport(), target instanceof Element && target.closest(".drawn-tools button")];
  if (!view || !(button instanceof HTMLElement)) return;
  const { zoom: how, flight } = button.dataset;
  if (how === "fit") zoomTo(view, Math.min(1, ...Object.values(sizeToFit(view))));
  else if (how) zoomTo(view, how === "in" ? zoom * STEP : zoom / STEP);
  const heading = flight && document.getElementById(flight);
  if (heading) view.scrollTo(0, view.scrollTop + heading.getBoundingClientRect().y - view.getBoundingClientRect().y);
});

document.addEventListener("change", ({ target }) => {
  const view = viewport();
  if (!view || !(target instanceof HTMLSelectElement) || target.id !== "follow") return;
  light((followed = target.value));
  if (followed) centreOn(view, latestOf(`[data-of="${followed}"]`));
});

document.addEventListener("pointerover", ({ target, pointerType }) => {
  const seat = pointerType === "mouse" && target instanceof Element && target.closest("#viewport .seat[data-of]");
  light((seat && seat.getAttribute("data-of")) || followed);
});
document.addEventListener("live:changed", () => light(followed));

/** @param {HTMLElement} view */
function addGestures(view) {
  // A pinch on a trackpad arrives as the wheel with the control key.
  view.addEventListener("wheel", (event) => {
    if (!event.ctrlKey) return;
    event.preventDefault();
    zoomAt(view, Math.exp(-Math.max(-25, Math.min(25, event.deltaY)) / 100), event);
  }, { passive: false });

  let spread = 0;
  /** @param {TouchEvent} event */
  const pinch = (event) => {
    const [one, two] = event.touches;
    const now = two ? Math.hypot(one.clientX - two.clientX, one.clientY - two.clientY) : 0;
    if (now && spread && event.type === "touchmove") {
      event.preventDefault();
      zoomAt(view, now / spread, { clientX: (one.clientX + two.clientX) / 2, clientY: (one.clientY + two.clientY) / 2 });
    }
    spread = now;
  };
  view.addEventListener("touchstart", pinch, { passive: true });
  view.addEventListener("touchmove", pinch, { passive: false });

  // A finger pans by the browser's own scrolling. A mouse drags, and a drag opens no pairing.
  let dragged = 0;
  view.addEventListener("pointerdown", () => (dragged = 0));
  view.addEventListener("pointermove", (event) => {
    if (event.pointerType !== "mouse" || event.buttons !== 1) return;
    dragged += Math.abs(event.movementX) + Math.abs(event.movementY);
    view.scrollBy(-event.movementX, -event.movementY);
  });
  view.addEventListener("dragstart", (event) => event.preventDefault());
  view.addEventListener("click", (event) => event.detail && dragged > DRAG_FROM && event.preventDefault());
}

/** @type {HTMLElement | null} */
let prepared = null;

/** A bracket can also arrive later, as the preview does with the second entry. */
function prepare() {
  const view = viewport();
  if (!view || view === prepared) return;
  addGestures((prepared = view));
  zoomTo(view, Math.min(1.1, Math.max(LEGIBLE, sizeToFit(view).width)), 0, 0);
  const own = document.querySelector("[data-marks]")?.getAttribute("data-marks")?.split(" ") ?? [];
  const mine = own.map((name) => latestOf(`[data-of="${name}"]`)).find(Boolean);
  const isOver = document.querySelector(".honour.first") !== null;
  centreOn(view, mine ?? (isOver ? view.querySelector(".bracket .box:last-of-type") : view.querySelector(".live")));
}

document.addEventListener("live:changed", prepare);
prepare();
