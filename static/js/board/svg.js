/** @import { Spot } from "./types.js" */

/**
 * @param {string} name
 * @param {Record<string, string | number>} attributes
 * @param {(Node | string)[]} children
 * @returns {SVGElement}
 */
export function svg(name, attributes = {}, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, String(value));
  element.append(...children);
  return element;
}

/**
 * A CSS transform.
 * @param {Spot} spot
 */
export const at = ({ x, y }) => `translate(${x}px, ${y}px)`;

/**
 * A rectangle's attributes, centred on the origin.
 * @param {number} width
 * @param {number} height
 */
export const around = (width, height = width) => ({ x: -width / 2, y: -height / 2, width, height });
