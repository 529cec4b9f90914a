// Whether a person could see something, after scrolling if need be. Worked out only when asked.

const NO_VEIL = { hidden: false, clipper: null };
const CUT_AWAY = /^inset\((?:[5-9]\d|100)%|^circle\(0|^polygon\((?:0(?:px|%) 0(?:px|%),? ?)+\)/;

/** What a box and its ancestors do to their content: hide it, or cut it to a `clipper`. */
function veilOf(/** @type {Box | null} */ box) {
  if (!box?.parent) return NO_VEIL;
  if (box.veil) return box.veil;
  let veil = veilOf(box.parent);
  if (veil.hidden) return (box.veil = veil);
  const { style } = box;
  const { position } = style;
  const floats = position === "absolute" || position === "fixed";
  if (floats && veil.clipper && !holds(veil.clipper.el, box.el.offsetParent)) veil = NO_VEIL;
  if (
    Number(style.opacity) < 0.1 ||
    style.filter.includes("opacity(0)") ||
    style.contentVisibility === "hidden" ||
    (position === "fixed" && box.rect.top >= innerHeight && !box.el.offsetParent) ||
    CUT_AWAY.test(style.clipPath) ||
    (floats && /^rect\([01]px,? [01]px/.test(style.clip))
  ) {
    veil = { hidden: true, clipper: null };
  } else if (box.display !== "inline" && box.display !== "contents" && box.tag !== "body") {
    const { overflow } = style;
    const tiny = () => box.rect.width < 3 || box.rect.height < 3;
    if (overflow !== "visible" && !isCutOff(box.rect, veil.clipper))
      veil = { hidden: false, clipper: /auto|scroll/.test(overflow) && !tiny() ? null : box };
  }
  return (box.veil = veil);
}

function isCutOff(/** @type {DOMRect} */ rect, /** @type {Box | null} */ clipper) {
  if (!clipper) return false;
  const frame = clipper.rect;
  if (frame.width < 3 || frame.height < 3 || !overlapX(rect, frame)) return true;
  // A tall pane that hides its overflow is usually scrolled by a script.
  return frame.height < 100 && !overlapY(rect, frame);
}

function isInReach(/** @type {DOMRect} */ rect, /** @type {Box} */ box) {
  const { hidden, clipper } = veilOf(box);
  if (hidden || isCutOff(rect, clipper)) return false;
  if (rect.right > 0 && rect.bottom > 0 && rect.left < innerWidthNow) return true;
  let [left, top] = [scrollNow.x, scrollNow.y];
  for (let outer = box.parent; outer?.parent; outer = outer.parent) {
    left += Math.abs(outer.el.scrollLeft);
    top += outer.el.scrollTop;
  }
  const parked = rect.left >= innerWidthNow && box.up((outer) => outer.style.position === "fixed");
  return !parked && rect.right + left > 0 && rect.bottom + top > 0;
}

let innerWidthNow = 0;
let scrollNow = { x: 0, y: 0 };

function measureViewport() {
  innerWidthNow = innerWidth;
  scrollNow = { x: Math.abs(scrollX), y: scrollY };
}

/** Whether the box itself takes up room where it can be seen. */
function isShown(/** @type {Box} */ box) {
  const solid = box.display === "contents" ? box.up((outer) => outer.display !== "contents") : box;
  const { rect } = solid;
  return (
    rect.width > 1 &&
    rect.height > 1 &&
    box.style.visibility === "visible" &&
    isInReach(rect, solid)
  );
}

/** The colour behind a box; null where it is a picture. */
function groundOf(/** @type {Box | null} */ box) {
  if (!box)
    return getComputedStyle(rootElement()).colorScheme.includes("dark") ? null : [255, 255, 255];
  if (box.ground === undefined) {
    const colour = parseColour(box.style.backgroundColor);
    box.ground = colour[3] > 0.3 ? colour : groundOf(box.parent);
  }
  return box.ground;
}

/** Whether something other than its ancestors' colour lies behind a box. */
function hasBackdrop(
  /** @type {Scan} */ scan,
  /** @type {Box} */ box,
  /** @type {boolean} */ transparent,
) {
  const covers = (other) =>
    !other.has(box) && overlapX(other.rect, box.rect) && overlapY(other.rect, box.rect);
  const near = box.up((outer) => outer.depth <= Math.max(box.depth - 4, 0));
  const neighbours = scan.boxes.slice(near.order, Math.min(near.last, box.order + 200) + 1);
  // Transparent text on a drawn page is the text layer of a document viewer.
  if (transparent) {
    const clipped = box.up((outer) => outer.style.backgroundClip === "text", 3);
    return (
      !!clipped ||
      neighbours.some(
        (other) => PICTURES.has(other.tag) && other.rect.height > 200 && covers(other),
      )
    );
  }
  const decorated = (outer) =>
    outer.style.backgroundImage !== "none" ||
    outer.el.getAnimations().length ||
    ["::before", "::after"].some(
      (which) => hasPseudo(outer.el, which) && isPainted(getComputedStyle(outer.el, which)),
    );
  return (
    box.style.textShadow !== "none" ||
    !!box.up(decorated) ||
    neighbours.some(
      (other) =>
        (PICTURES.has(other.tag) || other.tag === "video" || isPainted(other.style)) &&
        covers(other),
    )
  );
}

function isLegible(/** @type {Scan} */ scan, /** @type {Token} */ token) {
  const { box } = token;
  const { style } = box;
  const spills = () =>
    style.visibility === "visible" &&
    nodeRect(token.node).width > 1 &&
    isInReach(nodeRect(token.node), box);
  if (!isShown(box) && !spills()) return false;
  if (parseFloat(style.fontSize) < 4 || parseFloat(style.textIndent) < -500) return false;
  if (box.rect.height < 4 && nodeRect(token.node).height < 4) return false;
  const ink = parseColour(style.webkitTextFillColor);
  if (ink[3] < 0.08) return hasBackdrop(scan, box, true);
  const ground = groundOf(box);
  const distance = ground
    ? Math.abs(ink[0] - ground[0]) + Math.abs(ink[1] - ground[1]) + Math.abs(ink[2] - ground[2])
    : 255;
  return distance > 24 || hasBackdrop(scan, box, false);
}

function isSeen(/** @type {Scan} */ scan, /** @type {Token} */ token) {
  if (token.kind === "text") return (token.box.legible ??= isLegible(scan, token));
  return isShown(token.box);
}
