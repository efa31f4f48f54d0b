/**
 * The match's socket. It notices a dead line, reconnects by itself, and keeps the server's time.
 *
 * Events: one for each `type` of message, with the message as `detail`; `line`, when `online` changes; and
 * `refused`, when the site may have turned the reader away, with `detail` true if it said so.
 */

import { isReachable } from "../site/reachable.js";

/** Milliseconds. */
const PING_EVERY = 5000;
const PATIENCE = 5000;
const LONGEST_RETRY = 1500;
/** The close code for a reader who has been signed out, or may no longer watch. */
const SHUT_OUT = 4403;

export class Connection extends EventTarget {
  online = false;
  #url;
  /** @type {WebSocket | null} */
  #socket = null;
  #failures = 0;
  #watchdog = 0;
  #retry = 0;
  #stopped = false;
  /** The server's time less this page's steady timer. The device's own clock plays no part. */
  #offset;

  /** @param {string} path @param {number} serverTime  When the page was made, in epoch seconds. */
  constructor(path, serverTime) {
    super();
    this.#url = `${location.protocol === "https:" ? "wss" : "ws"}://${location.host}${path}`;
    this.#offset = serverTime - performance.now() / 1000;
    const probe = () => (this.#socket ? this.send({ type: "ping" }) : this.#reopen());
    setInterval(() => this.send({ type: "ping" }), PING_EVERY);
    addEventListener("online", probe);
    addEventListener("offline", () => this.#drop());
    document.addEventListener("visibilitychange", () => document.hidden || probe());
    this.#open();
  }

  /** The server's time, in epoch seconds. */
  now() {
    return performance.now() / 1000 + this.#offset;
  }

  /**
   * Says whether the message left; one that did may still be lost.
   * @param {object} message
   */
  send(message) {
    if (!this.online || this.#socket?.readyState !== WebSocket.OPEN) return false;
    this.#socket.send(JSON.stringify(message));
    this.#expectAnswer();
    return true;
  }

  /** @param {string} type @param {(message: any) => void} listener */
  on(type, listener) {
    this.addEventListener(type, (event) => listener(/** @type {CustomEvent} */ (event).detail));
  }

  /** For good. */
  stop() {
    this.#stopped = true;
    this.#drop();
  }

  async #reopen() {
    clearTimeout(this.#retry);
    const reachable = await isReachable();
    if (this.#socket || this.#stopped) return;
    if (reachable) this.#open();
    else this.#drop();
  }

  #open() {
    clearTimeout(this.#retry);
    const socket = new WebSocket(this.#url);
    socket.onmessage = (event) => this.#receive(JSON.parse(event.data));
    socket.onclose = ({ code }) => {
      // A browser does not say why a handshake failed.
      if (code === SHUT_OUT || !this.online) this.dispatchEvent(new CustomEvent("refused", { detail: code === SHUT_OUT }));
      this.#drop();
    };
    this.#socket = socket;
    this.#expectAnswer();
  }

  /** @param {{type: string, server_time?: number}} message */
  #receive(message) {
    clearTimeout(this.#watchdog);
    this.#watchdog = 0;
    if (message.server_time) {
      // Every reading is late by its time on the way, so the highest is the truest.
      const offset = message.server_time - performance.now() / 1000;
      this.#offset = this.online ? Math.max(this.#offset, offset) : offset;
    }
    const returned = !this.online && message.type === "state";
    if (returned) [this.online, this.#failures] = [true, 0];
    this.dispatchEvent(new CustomEvent(message.type, { detail: message }));
    if (returned) this.dispatchEvent(new CustomEvent("line"));
  }

  /** A phone that slept or left the wifi is never told that its socket died. */
  #expectAnswer() {
    this.#watchdog ||= setTimeout(() => this.#drop(), PATIENCE);
  }

  #drop() {
    clearTimeout(this.#watchdog);
    clearTimeout(this.#retry);
    this.#watchdog = 0;
    if (this.#socket) {
      this.#socket.onclose = this.#socket.onmessage = null;
      this.#socket.close();
      this.#socket = null;
    }
    // The jitter spreads out a whole club's return after a restart.
    const wait = Math.min(LONGEST_RETRY, 250 * 2 ** this.#failures++) * (0.7 + Math.random() * 0.3);
    this.#retry = setTimeout(() => this.#reopen(), wait);
    this.online = false;
    this.dispatchEvent(new CustomEvent("line"));
  }
}
