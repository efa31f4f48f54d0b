/**
 * Sends actions so that none is lost and none is applied twice. An action that answers a decision
 * is kept until the match has moved past that decision, and sent again after a reconnection: the
 * server refuses a second copy as stale.
 */
/** @import { Connection } from "./connection.js" */
/** @import { Action, State } from "./types.js" */

export class Outbox {
  /** @type {Action | null} */
  pending = null;
  #connection;

  /** @param {Connection} connection */
  constructor(connection) {
    this.#connection = connection;
    connection.on("line", () => this.pending && connection.send(this.pending));
  }

  /**
   * Says whether the action has left or will leave.
   * @param {Action} action
   */
  send(action) {
    if (action.decision === undefined) return this.#connection.send(action);
    this.pending = action;
    this.#connection.send(action);
    return true;
  }

  /** @param {State} state */
  heard(state) {
    if (this.pending?.decision !== state.decision) this.pending = null;
  }

  refused() {
    this.pending = null;
  }
}
