// Finding the point at which a press reaches an element, and making sure that it lands there.

const SPOTS = [
  [0.5, 0.5],
  [0.15, 0.5],
  [0.85, 0.5],
  [0.5, 0.15],
  [0.5, 0.85],
  [0.05, 0.1],
  [0.95, 0.9],
];

/** A point on `el` where a press reaches `within`; else what is in the way, if anything. */
function spotOn(/** @type {Element} */ el, /** @type {Element} */ within) {
  let [cover, second] = [null, null];
  const rects = el instanceof HTMLAreaElement ? [regionRect(el)] : el.getClientRects();
  for (const rect of [...(rects.length ? rects : [union([...el.children].map(nodeRect))])].slice(
    0,
    4,
  )) {
    const [left, top] = [Math.max(rect.left, 0), Math.max(rect.top, 0)];
    const [width, height] = [
      Math.min(rect.right, innerWidth) - left,
      Math.min(rect.bottom, innerHeight) - top,
    ];
    if (width < 2 || height < 2) continue;
    for (const [across, down] of SPOTS) {
      const [x, y] = [left + width * across, top + height * down];
      const hit = hitAt(x, y);
      if (!hit) continue;
      const control = controlFor(hit);
      if (!holds(within, hit) && control !== el) cover ??= hit;
      else if (
        !control ||
        holds(control, el) ||
        isTickable(control) ||
        (control.localName === "input" && !KIND_BY_TYPE[control.type] && !isTickable(el))
      )
        return { x, y, hit };
      else second ??= { x, y, hit };
    }
  }
  return second ?? { cover };
}

/** Find a spot on the first of `choices` that has one, scrolling if need be. */
function reach(/** @type {[Element, Element][]} */ choices) {
  let cover = null;
  for (const block of [null, "center", "end", "start"]) {
    const solid =
      choices.find(([el]) => el.getBoundingClientRect().height > 2)?.[0] ?? choices.at(-1)[0];
    if (block)
      ((solid.localName === "area" && imageOf(solid)) || solid).scrollIntoView({
        block: /** @type {ScrollLogicalPosition} */ (block),
        inline: "nearest",
        behavior: "instant",
      });
    // A later choice is no stand-in for a first one that is merely out of view.
    for (const [el, within] of block ? choices : choices.filter(([each]) => each === solid)) {
      const spot = spotOn(el, within);
      if (spot.hit) return { ...spot, scrolled: !!block };
      if (block === "center" && spot.cover && !holds(spot.cover, el)) cover ??= spot.cover;
    }
  }
  throw cover ? coveredBy(cover) : new Refusal("hidden");
}

function coveredBy(/** @type {Element} */ cover) {
  const { scan } = survey();
  const box = scan.boxOf(cover);
  const layer = popupOf(scan, box) ?? box;
  const sibling = layer.chars
    ? layer
    : scan.boxes
        .slice(layer.last + 1, layer.last + 2)
        .find((next) => next.chars && popupOf(scan, next));
  return new Refusal(
    "covered",
    clip(sibling ? textIn(scan, sibling) : "", 160) ||
      givenName(layer.el) ||
      `a ${layer.tag} with no text`,
  );
}

/** The ways to press an option: its control, its labels, then ever more of its cell. */
function optionChoices(/** @type {Option} */ { box, cell, tokens }) {
  const wrappers = [];
  for (let outer = box; outer && cell.has(outer); outer = outer.parent)
    wrappers.push([outer.el, cell.el]);
  const labels = [...(box.control.labels ?? [])].map((label) => [label, label]);
  // In a plain row the listener may be on a part of it.
  const part =
    !box.kind && latest.scan.inside(cell).find((inner) => inner.kind && inner.el.isConnected);
  const words = tokens
    .filter((token) => cell.has(token.box))
    .slice(0, 1)
    .map((token) => [token.box.el, cell.el]);
  return /** @type {[Element, Element][]} */ ([
    ...(part ? [[part.el, cell.el]] : []),
    wrappers[0],
    ...labels,
    ...wrappers.slice(1),
    ...words,
  ]);
}

/** The ways to press whatever a number names. */
function choicesFor(/** @type {number} */ id) {
  const el = elementOf(id);
  const area = areaOf(id);
  if (area?.options.length) throw new Refusal("several");
  if (area)
    return /** @type {[Element, Element][]} */ (
      area.form === "dropdown"
        ? [[area.box.el, area.box.el]]
        : [
            [el, area.box.el],
            [area.box.el, area.box.el],
          ]
    );
  const option = latest?.scan
    .boxOf(el)
    ?.area?.options?.find((each) => each.box.el === el && each.cell.el.isConnected);
  return option
    ? optionChoices(option)
    : /** @type {[Element, Element][]} */ ([
        [el, el],
        ...[...(el.labels ?? [])].map((label) => [label, label]),
      ]);
}

/** The press that the host is about to send. */
const expected = { hit: null, x: 0, y: 0, until: 0, state: "", reacted: false };
const noteReaction = () => (expected.reacted = true);

function expectPress({ x, y, hit }) {
  Object.assign(expected, {
    hit,
    x,
    y,
    until: performance.now() + 60_000,
    state: "waiting",
    reacted: false,
  });
  listen(["input", "play", "pause"], noteReaction);
  listen(["pointermove", "pointerdown", "mousedown", "pointerup", "mouseup", "click"], vetPress);
}

/** Stop a press from reaching anything but the element that the guards judged: the page may have
 * moved since. The person's own presses, being elsewhere, pass. */
function vetPress(/** @type {MouseEvent} */ event) {
  const isOurs =
    event.isTrusted &&
    performance.now() < expected.until &&
    Math.abs(event.clientX - expected.x) + Math.abs(event.clientY - expected.y) < 3;
  if (!isOurs || expected.state === "slipped") return;
  if (expected.state === "landed") {
    // A page that moves between the press and the release makes no click of them.
    const judged = controlFor(expected.hit) ?? expected.hit;
    if (event.type === "pointerup" && !holds(judged, hitAt(expected.x, expected.y)))
      expected.state = "slipped";
    return;
  }
  if (event.type === "pointermove")
    return void (expected.state === "waiting" && (expected.state = "hovered"));
  if (event.type === "pointerdown") {
    const now = hitAt(expected.x, expected.y);
    const [control, judged] = [now && controlFor(now), controlFor(expected.hit)];
    const isSame =
      now &&
      (control
        ? control === judged
        : holds(expected.hit, now) || (holds(now, expected.hit) && !judged));
    expected.state = isSame ? "landed" : "blocked";
    expected.until = performance.now() + 500;
  }
  if (expected.state === "blocked") {
    event.preventDefault();
    event.stopImmediatePropagation();
  }
}

function aimed(spot, target) {
  expectPress(spot);
  return { x: spot.x, y: spot.y, scrolled: !!spot.scrolled, target };
}

/** The content box of a frame's owner, and how much a transform scales it. */
function frameBox(/** @type {HTMLElement} */ owner) {
  const rect = owner.getBoundingClientRect();
  const style = getComputedStyle(owner);
  const scale = owner.offsetWidth ? rect.width / owner.offsetWidth : 1;
  const [left, top] = [
    owner.clientLeft + parseFloat(style.paddingLeft),
    owner.clientTop + parseFloat(style.paddingTop),
  ];
  return {
    x: rect.left + left * scale,
    y: rect.top + top * scale,
    width: owner.clientWidth * scale,
    height: owner.clientHeight * scale,
    scale,
  };
}

/** Scroll whatever holds `el` so that a point, given afresh by `where`, sits at `share` of its height. */
function bringPoint(
  /** @type {Element} */ el,
  /** @type {() => {x: number, y: number}} */ where,
  share = 0.5,
) {
  for (let outer = parentOf(el); outer; outer = parentOf(outer)) {
    const isPage = outer === document.documentElement;
    if (!isPage && (outer === pageScroller() || getComputedStyle(outer).overflow === "visible"))
      continue;
    const view = isPage
      ? new DOMRect(0, 0, innerWidth, innerHeight)
      : outer.getBoundingClientRect();
    const { x, y } = where();
    const left = x < view.left || x > view.right ? x - view.left - view.width / 2 : 0;
    (isPage ? window : outer).scrollBy({
      left,
      top: y - view.top - view.height * share,
      behavior: "instant",
    });
  }
}

/** Carry a point in a child frame into this one, checking that nothing here covers it. */
function liftPoint(
  /** @type {string} */ frame,
  /** @type {number} */ x,
  /** @type {number} */ y,
  /** @type {boolean} */ mayScroll,
) {
  noteUntouched();
  const owner = frameOwner(frame);
  const where = () => {
    const box = frameBox(owner);
    return { x: box.x + x * box.scale, y: box.y + y * box.scale };
  };
  const hit = () => hitAt(where().x, where().y);
  const scrolled = mayScroll && hit() !== owner;
  if (scrolled) bringPoint(owner, where);
  if (hit() !== owner)
    throw hit() && !holds(hit(), owner) ? coveredBy(hit()) : new Refusal("hidden");
  return { ...where(), scrolled, captcha: isCaptcha(owner) };
}

/** @type {Map<string, WeakRef<HTMLElement>>} */
const owners = new Map();

function frameOwner(/** @type {string} */ frame) {
  const owner = owners.get(frame)?.deref();
  if (!owner?.isConnected) throw new Refusal("stale");
  return owner;
}

/** What is at a point: a spot to press, or a frame to look into. */
function aimAtPoint(/** @type {number} */ x, /** @type {number} */ y) {
  const hit = hitAt(x, y);
  if (!hit) throw new Refusal("outside");
  if (memory.frames.has(hit)) {
    const box = frameBox(/** @type {HTMLElement} */ (hit));
    return {
      frame: memory.frames.get(hit),
      x: (x - box.x) / box.scale,
      y: (y - box.y) / box.scale,
    };
  }
  if (KIND_BY_TAG[hit.localName] === "frame") throw new Refusal("loading");
  return aimed({ x, y, hit }, targetFacts(hit, y));
}

const nextFrames = (count = 2) =>
  new Promise((resolve) => {
    const step = () => (count-- ? requestAnimationFrame(step) : resolve(null));
    step();
  });
