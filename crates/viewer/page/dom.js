// Builds elements. Strings become text nodes and never markup, so what bots say stays text.

/** @typedef {Node | string | null | false | undefined} Child */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {...Child} children
 */
export function el(tag, className, ...children) {
  const element = document.createElement(tag);
  if (className) element.className = className;
  return fill(element, ...children);
}

/**
 * @template {Element} Parent
 * @param {Parent} parent
 * @param {...Child} children
 */
export function fill(parent, ...children) {
  parent.replaceChildren(...children.flatMap((child) => (child ? [child] : [])));
  return parent;
}

/**
 * @param {string} className
 * @param {() => void} action
 * @param {...Child} children
 */
export function button(className, action, ...children) {
  const element = el("button", className, ...children);
  element.addEventListener("click", action);
  return element;
}

/** @param {string} id */
export function byId(id) {
  const element = document.getElementById(id);
  if (!element) throw new Error(`the page has no #${id}`);
  return element;
}

/** @param {string} name One of the symbols in index.html. */
export function icon(name) {
  const namespace = "http://www.w3.org/2000/svg";
  const use = document.createElementNS(namespace, "use");
  use.setAttribute("href", `#i-${name}`);
  return fill(document.createElementNS(namespace, "svg"), use);
}

/**
 * Marks the one button in a group whose `data-value` is `value`.
 * @param {HTMLElement} group
 * @param {string} value
 */
export function press(group, value) {
  for (const choice of group.querySelectorAll("button")) choice.ariaPressed = String(choice.dataset.value === value);
}

/**
 * @param {HTMLElement} group
 * @param {(value: any) => void} choose Gets the `data-value` of the clicked button.
 */
export function onChoice(group, choose) {
  for (const choice of group.querySelectorAll("button")) {
    choice.addEventListener("click", () => choose(choice.dataset.value));
  }
}

/** Returns a test that passes when its arguments differ from those of the call before. */
export function changes() {
  /** @type {unknown[] | null} */
  let last = null;
  return (/** @type {unknown[]} */ ...values) => {
    const same = last?.length === values.length && values.every((value, index) => value === last?.[index]);
    last = values;
    return !same;
  };
}

/**
 * Gives a canvas one pixel for each of the screen's, and returns their number for each CSS pixel.
 * @param {HTMLCanvasElement} canvas
 */
export function fitCanvas(canvas) {
  const ratio = Math.min(devicePixelRatio, 2);
  const [width, height] = [canvas.clientWidth, canvas.clientHeight].map((side) => Math.max(1, Math.round(side * ratio)));
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  return ratio;
}

/**
 * Clears a canvas and returns its context, scaled to CSS pixels.
 * @param {HTMLCanvasElement} canvas
 */
export function freshContext(canvas) {
  const ratio = fitCanvas(canvas);
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  context.reset();
  context.scale(ratio, ratio);
  return context;
}
