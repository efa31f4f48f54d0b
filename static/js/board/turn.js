/** A turn being played: a walk through the graph of legal partial plays. It touches no DOM. */
/** @import { Edge, Move, Plays, Position } from "./types.js" */
import { writePlay } from "./notation.js";
import { BAR, OFF, across, afterMoves } from "./position.js";

/** @typedef {{edges: Edge[], node: number, position: Position}} Route */

/** @param {Edge[]} edges @returns {Move[]} */
const asMoves = (edges) => edges.map(([start, end, , hit]) => [start, end, hit]);

/** @param {Edge[]} edges */
const hits = (edges) => edges.filter((edge) => edge[3]).length;

/**
 * The edges of the routes, if they all end in one position.
 * @param {Route[]} routes
 */
function unambiguous(routes) {
  const results = new Set(routes.map((route) => String(route.position)));
  return results.size === 1 ? routes[0].edges : null;
}

export class Turn {
  /** @type {Edge[]} */
  #steps = [];
  #start;
  #plays;

  /**
   * @param {Position} position
   * @param {number} seat
   * @param {number[]} dice
   * @param {Plays} plays
   */
  constructor(position, seat, dice, plays) {
    this.#start = position;
    this.#plays = plays;
    this.seat = seat;
    /** In the order in which taps play them. */
    this.dice = [...dice].sort((a, b) => b - a);
  }

  get moves() {
    return asMoves(this.#steps);
  }

  /** The steps so far, as the server takes them. */
  get text() {
    return writePlay(this.moves);
  }

  get position() {
    return afterMoves(this.#start, this.seat, this.moves);
  }

  get complete() {
    return this.#edges.length === 0;
  }

  /** The points from which a checker can move now. */
  get sources() {
    return [...new Set(this.#edges.map(([start]) => start))];
  }

  /** How much of each of `dice` is used up: 0, 1 or, with doubles, a half. */
  get spent() {
    if (this.complete) return [1, 1];
    const used = this.#steps.length;
    if (this.dice[0] === this.dice[1]) return [Math.min(used, 2) / 2, Math.max(used - 2, 0) / 2];
    return this.dice.map((value) => Number(this.#steps.some((step) => step[2] === value)));
  }

  /** @param {Edge[]} edges */
  advance(edges) {
    this.#steps.push(...edges);
  }

  /** Takes back the last step, and says whether there was one. */
  undo() {
    return this.#steps.pop() !== undefined;
  }

  /**
   * What a tap on a point plays: a checker from it, or else checkers onto it.
   * @param {number} point
   * @param {boolean} otherDie  Prefer the second die.
   * @returns {Edge[] | null}
   */
  tap(point, otherDie = false) {
    const leaving = this.#edges.filter(([start]) => start === point);
    if (leaving.length) return [otherDie ? leaving[leaving.length - 1] : leaving[0]];
    const mine = this.position[this.seat];
    if (point !== OFF && mine[point]) return null;
    // Entering and bearing off leave no doubt about which checker is meant, so one will do.
    const single = point === OFF || mine[BAR] > 0;
    const landing = this.#edges.find(([, end]) => end === point);
    return this.#pair(point) ?? (single && landing ? [landing] : null);
  }

  /**
   * Where the checker on a point can go, over one die or several. A checker that is carried past
   * a blot leaves it alone if it can, as "24/13" does on paper.
   * @param {number} point
   */
  destinations(point) {
    /** @type {Map<number, Edge[]>} */
    const found = new Map();
    for (const { edges } of this.#routes(([start], before) => start === (before.at(-1)?.[1] ?? point))) {
      const end = edges[edges.length - 1][1];
      const known = found.get(end);
      if (!known || (known.length === edges.length && hits(edges) < hits(known))) found.set(end, edges);
    }
    return found;
  }

  /**
   * The steps for a written play or part of one.
   * @param {number[][]} paths  As `readPlay` gives them.
   * @returns {Edge[] | null}
   */
  find(paths) {
    const position = this.position;
    const wanted = [...position[this.seat]];
    for (const path of paths) {
      wanted[path[0]] -= 1;
      wanted[path[path.length - 1]] += 1;
    }
    const blots = paths
      .flatMap((path) => path.slice(1))
      .filter((point) => point !== OFF && position[1 - this.seat][across(point)] === 1);
    const [highest, lowest] = [Math.max(...paths.flat()), Math.min(...paths.flat())];
    const fitting = [...this.#routes(([start, end]) => start <= highest && end >= lowest)]
      .filter((route) => String(route.position[this.seat]) === String(wanted))
      .filter((route) => blots.every((blot) => route.edges.some(([, end]) => end === blot)));
    // "5/off" may be one die or two; the reading that finishes the turn is the one meant.
    const unfinished = (/** @type {Route} */ route) => Number(this.#plays.nodes[route.node].length > 0);
    fitting.sort((a, b) => hits(a.edges) - hits(b.edges) || unfinished(a) - unfinished(b));
    return fitting[0]?.edges ?? null;
  }

  /** The rest of the turn, if it can end in only one way. */
  forced() {
    /** @type {Route[]} */
    const endings = [];
    for (const ending of this.#endings()) {
      endings.push(ending);
      if (!unambiguous(endings)) return null;
    }
    return unambiguous(endings);
  }

  /**
   * The play that takes off the most checkers, if all are home, contact is over and no other takes
   * as many.
   */
  greedy() {
    const mine = this.position[this.seat];
    if (!this.#plays.race || mine.slice(7).some(Boolean)) return null;
    const endings = [...this.#endings()];
    const most = Math.max(...endings.map((route) => route.position[this.seat][OFF]));
    if (most === mine[OFF]) return null;
    return unambiguous(endings.filter((route) => route.position[this.seat][OFF] === most));
  }

  get #node() {
    return this.#steps.at(-1)?.[4] ?? 0;
  }

  get #edges() {
    return this.#edgesFrom(this.#node);
  }

  /** @param {number} node */
  #edgesFrom(node) {
    return [...this.#plays.nodes[node]].sort((a, b) => this.dice.indexOf(a[2]) - this.dice.indexOf(b[2]));
  }

  /**
   * The shortest way to bring two checkers to a point and move no others.
   * @param {number} point
   */
  #pair(point) {
    const before = this.position[this.seat];
    const doubles = this.dice[0] === this.dice[1];
    /** @param {Edge} edge */
    const towards = ([, end, die]) => end === point || (doubles && end > point && (end - point) % die === 0);
    const pairs = [...this.#routes(towards)].filter(({ position }) =>
      position[this.seat].every((count, at) =>
        at === point ? count === before[at] + 2 : count <= before[at],
      ),
    );
    return unambiguous(pairs.filter((route) => route.edges.length === pairs[0].edges.length));
  }

  *#endings() {
    for (const route of this.#routes(() => true)) {
      if (!this.#plays.nodes[route.node].length) yield route;
    }
  }

  /**
   * Every distinct continuation along the accepted edges, shortest first.
   * @param {(edge: Edge, before: Edge[]) => boolean} accept
   * @returns {Generator<Route>}
   */
  *#routes(accept) {
    /** @type {Route[]} */
    const queue = [{ edges: [], node: this.#node, position: this.position }];
    const seen = new Set();
    for (const from of queue) {
      for (const edge of this.#edgesFrom(from.node)) {
        if (!accept(edge, from.edges)) continue;
        const position = afterMoves(from.position, this.seat, asMoves([edge]));
        const key = `${edge[4]}:${position}`;
        if (seen.has(key)) continue;
        seen.add(key);
        const route = { edges: [...from.edges, edge], node: edge[4], position };
        queue.push(route);
        yield route;
      }
    }
  }
}
