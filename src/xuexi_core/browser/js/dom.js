// The flat tree and its geometry, closed shadow roots included.

/** A refusal that the host puts into words. */
class Refusal {
  constructor(/** @type {string} */ error, detail = "") {
    this.error = error;
    this.detail = detail;
  }
}

/** @type {WeakMap<Element, ShadowRoot>} */
const closedRoots = new WeakMap();
/** The document's root, or a stand-in while a script has emptied it. */
const rootElement = () => document.documentElement ?? document.createElement("html");
const shadowOf = (el) => el.shadowRoot ?? closedRoots.get(el);

function parentOf(node) {
  return node.assignedSlot ?? node.parentElement ?? node.parentNode?.host ?? null;
}

/** The nearest of `node` and its ancestors that passes `test`. */
function closest(node, test) {
  for (let el = node; el; el = parentOf(el)) if (test(el)) return el;
  return null;
}

const holds = (outer, node) => closest(node, (el) => el === outer) !== null;

/** The innermost element that a pointer at this point would reach. */
function hitAt(/** @type {number} */ x, /** @type {number} */ y) {
  let el = document.elementFromPoint(x, y);
  for (let root = el && shadowOf(el); root; root = shadowOf(el)) {
    const inner = root.elementFromPoint(x, y);
    if (!inner || inner === el || inner.getRootNode() !== root) break;
    el = inner;
  }
  return el;
}

/** @returns {any} */
function focused() {
  let el = document.activeElement;
  while (el && shadowOf(el)?.activeElement) el = shadowOf(el).activeElement;
  return el;
}

const squeeze = (/** @type {string} */ text) => text.replace(/[\s\u200b\ufeff]+/g, " ").trim();
const clip = (/** @type {string} */ text, /** @type {number} */ most) =>
  text.length > most ? `${text.slice(0, most - 1).toWellFormed()}…` : text;
const isOn = (el, /** @type {string} */ name) => el.getAttribute(name) === "true";
const isDisabled = (el) => el.matches(":disabled") || el.closest("[aria-disabled=true]") !== null;

/** The smallest rectangle round all of those that have a size. */
function union(/** @type {DOMRect[]} */ rects) {
  const real = rects.filter((rect) => rect.width && rect.height);
  if (!real.length) return new DOMRect();
  const edge = (side, pick) => real.reduce((most, rect) => pick(most, rect[side]), real[0][side]);
  const [left, top] = [edge("left", Math.min), edge("top", Math.min)];
  return new DOMRect(left, top, edge("right", Math.max) - left, edge("bottom", Math.max) - top);
}

const overlapX = (a, b) => a.left < b.right && b.left < a.right;
const overlapY = (a, b) => a.top < b.bottom && b.top < a.bottom;
const contains = (rect, { x, y }) =>
  rect.left <= x && x < rect.right && rect.top <= y && y < rect.bottom;

function nodeRect(/** @type {Node} */ node) {
  if (node instanceof Element) return node.getBoundingClientRect();
  const range = new Range();
  range.selectNodeContents(node);
  return range.getBoundingClientRect();
}

/** The image that a region of a map is drawn on. */
const imageOf = (/** @type {Element} */ region) =>
  region.ownerDocument.querySelector(
    `img[usemap="#${CSS.escape(region.closest("map")?.name ?? "")}"]`,
  );

/** The rectangle round a region of an image map, which has no box of its own. */
function regionRect(/** @type {HTMLAreaElement} */ region) {
  const image = imageOf(region)?.getBoundingClientRect() ?? new DOMRect();
  const numbers = region.coords.match(/-?[\d.]+/g)?.map(Number) ?? [];
  if (numbers.length < 3 || region.shape === "default") return image;
  const [x, y, radius] = numbers;
  const corners = /^circ/i.test(region.shape)
    ? [x - radius, y - radius, x + radius, y + radius]
    : numbers;
  const [xs, ys] = [0, 1].map((axis) => corners.filter((_, at) => at % 2 === axis));
  const [left, top] = [Math.min(...xs), Math.min(...ys)];
  const size = image.width ? [Math.max(...xs) - left, Math.max(...ys) - top] : [0, 0];
  return new DOMRect(image.x + left, image.y + top, ...size);
}

/** A computed colour as red, green, blue (0-255) and alpha (0-1). */
const parseColour = (() => {
  const known = new Map();
  let brush;
  return (/** @type {string} */ colour) => {
    if (!known.has(colour)) {
      let parts = colour.startsWith("rgb") && colour.match(/[\d.]+/g).map(Number);
      if (!parts) {
        brush ??= new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
        brush.clearRect(0, 0, 1, 1);
        brush.fillStyle = colour;
        brush.fillRect(0, 0, 1, 1);
        const [red, green, blue, alpha] = brush.getImageData(0, 0, 1, 1).data;
        parts = [red, green, blue, alpha / 255];
      }
      known.set(colour, [parts[0], parts[1], parts[2], parts[3] ?? 1]);
    }
    return known.get(colour);
  };
})();

const isPainted = (/** @type {CSSStyleDeclaration} */ style) =>
  parseColour(style.backgroundColor)[3] > 0 || style.backgroundImage !== "none";
const isOutlined = (/** @type {CSSStyleDeclaration} */ style) =>
  parseFloat(style.borderBottomWidth) > 0 || style.boxShadow !== "none";
const hasPseudo = (el, /** @type {string} */ which) =>
  !["none", "normal"].includes(getComputedStyle(el, which).content);
