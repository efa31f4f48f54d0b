/** The two clocks and any countdown, all by the server's time. */
/** @import { State } from "./types.js" */
import { gettext } from "../board/text.js";
import { find, setText } from "../site/dom.js";

/** Seconds left at which a clock turns red, and at which its owner hears a warning. */
const LOW = 20;
const URGENT = 10;

/**
 * "1:05", "1:02:03" or "2d 5h".
 * @param {number} seconds
 */
export function duration(seconds) {
  const whole = Math.max(0, Math.ceil(seconds));
  const [hours, minutes] = [Math.floor(whole / 3600), Math.floor(whole / 60) % 60];
  const two = (/** @type {number} */ count) => String(count).padStart(2, "0");
  if (hours >= 24)
    return gettext("%(days)sd %(hours)sh", { days: Math.floor(hours / 24), hours: hours % 24 });
  return `${hours ? `${hours}:${two(minutes)}` : minutes}:${two(whole % 60)}`;
}

/**
 * A seat's free time and reserve, `elapsed` seconds after the server read them.
 * @param {NonNullable<State["clock"]>} clock
 * @param {number} seat
 * @param {number} elapsed
 */
function reading(clock, seat, elapsed) {
  if (clock.running !== seat) return { delay: 0, reserve: clock.reserve[seat] };
  const over = Math.max(0, elapsed) - clock.delay_left;
  return { delay: Math.max(0, -over), reserve: Math.max(0, clock.reserve[seat] - Math.max(0, over)) };
}

export class Clocks {
  #faces = [0, 1].map((seat) => find(`.plate[data-seat="${seat}"] .clock`));
  #state;
  #now;
  #warn;
  #warnedAt = -1;

  /**
   * @param {State} state
   * @param {() => number} now
   * @param {() => void} warn  Called once a decision, as the reader's time runs out.
   */
  constructor(state, now, warn) {
    this.#state = state;
    this.#now = now;
    this.#warn = warn;
    setInterval(() => this.#tick(), 200);
  }

  /** @param {State} state  The newest, even while the board is still showing older ones. */
  show(state) {
    this.#state = state;
    this.#tick();
  }

  #tick() {
    const state = this.#state;
    const { clock, pause } = state;
    const now = this.#now();
    const deadline = state.status === "waiting" ? state.ready_by : pause?.paused ? pause.until : null;
    for (const countdown of document.querySelectorAll("[data-countdown]")) {
      const counting =
        deadline !== null && !pause?.held && countdown.getAttribute("data-countdown") === state.status;
      countdown.toggleAttribute("hidden", !counting);
      if (counting) setText(find("time", countdown), duration(deadline - now));
    }
    this.#faces.forEach((face, seat) => {
      face.hidden = !clock;
      if (!clock) return;
      const running = clock.running === seat;
      const { delay, reserve } = reading(clock, seat, now - state.server_time);
      // A correspondence clock is all delay, and shows the time for this turn.
      const byTurn = clock.delay >= 3600;
      const left = byTurn && !running ? clock.delay : delay + reserve;
      setText(find(".reserve", face), duration(byTurn ? left : reserve));
      setText(find(".delay", face), delay && !byTurn ? String(Math.ceil(delay)) : "");
      face.classList.toggle("running", running);
      face.classList.toggle("low", running && left < LOW);
      if (running && seat === state.seat && left < URGENT && this.#warnedAt !== state.decision) {
        this.#warnedAt = state.decision;
        this.#warn();
      }
    });
  }
}
