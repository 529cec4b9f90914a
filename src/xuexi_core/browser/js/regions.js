// Where things are, for pictures.

const MARGIN = 6;
const plainRect = (/** @type {DOMRect} */ { x, y, width, height }) => ({ x, y, width, height });

function intersection(/** @type {DOMRect} */ a, /** @type {DOMRect} */ b) {
  const [left, top] = [Math.max(a.left, b.left), Math.max(a.top, b.top)];
  const [right, bottom] = [Math.min(a.right, b.right), Math.min(a.bottom, b.bottom)];
  return new DOMRect(left, top, Math.max(0, right - left), Math.max(0, bottom - top));
}

/** The rectangle of what a number names. Of a question, `stem` leaves out the controls. */
function regionOf(/** @type {number} */ id, /** @type {boolean} */ stem) {
  const el = elementOf(id);
  const area = areaOf(id);
  if (area?.form === "page") return new DOMRect(0, 0, innerWidth, innerHeight);
  if (!area?.isQuestion) return (area?.box.el ?? el).getBoundingClientRect();
  const wording = union(
    area.stem.filter((token) => !token.box.area?.isQuestion).map((token) => nodeRect(token.node)),
  );
  const words = [...area.headers, ...area.options.flatMap((option) => option.tokens)].map((token) =>
    nodeRect(token.node),
  );
  // A row that fills the page's width is mostly blank, so options count by what is drawn in them.
  const drawn =
    area.options.length && words.length
      ? area.options.map(({ box }) =>
          box.tag === "input"
            ? nodeRect(box.el)
            : new DOMRect(nodeRect(box.el).x, nodeRect(box.el).y, 1, nodeRect(box.el).height),
        )
      : area.parts.map((part) => nodeRect(part.el));
  const controls = union([...words, ...drawn, ...area.zones.map((zone) => nodeRect(zone.cell.el))]);
  if (stem && overlapX(wording, controls) && overlapY(wording, controls)) {
    const above = controls.top - wording.top;
    return above > 12
      ? new DOMRect(wording.x, wording.y, wording.width, above)
      : new DOMRect(
          wording.x,
          wording.y,
          Math.max(0, controls.left - wording.left),
          wording.height,
        );
  }
  if (stem) return wording;
  const all = union([wording, controls]);
  return new DOMRect(
    all.x - MARGIN,
    all.y - MARGIN,
    all.width + 2 * MARGIN,
    all.height + 2 * MARGIN,
  );
}

/** The part of the viewport in which an element's scrolling ancestors let it show. */
function windowOn(/** @type {Element} */ el) {
  let view = new DOMRect(0, 0, rootElement().clientWidth || innerWidth, innerHeight);
  for (let outer = parentOf(el); outer && outer !== document.body; outer = parentOf(outer))
    if (outer !== document.documentElement && canScroll(outer))
      view = intersection(view, outer.getBoundingClientRect());
  return view;
}

/** As `windowOn`, less the bars that the page pins to the top and the bottom of it. */
function clearWindowOn(/** @type {Element} */ el) {
  const view = windowOn(el);
  const { left, right } = el.getBoundingClientRect();
  const x = (Math.max(left, view.left) + Math.min(right, view.right)) / 2;
  const isBar = (outer) =>
    /fixed|sticky/.test(getComputedStyle(outer).position) &&
    !holds(outer, el) &&
    outer.getBoundingClientRect().height < view.height * 0.4;
  const barAt = (y) => closest(hitAt(x, y), isBar)?.getBoundingClientRect();
  const top = barAt(view.top + 2)?.bottom ?? view.top;
  const bottom = barAt(view.bottom - 2)?.top ?? view.bottom;
  return new DOMRect(view.left, top, view.width, Math.max(0, bottom - top));
}

/** Scroll so that a rectangle, given afresh by `where`, shows as fully as it can. */
function bringRect(/** @type {Element} */ el, /** @type {() => DOMRect} */ where) {
  const [rect, view] = [where(), clearWindowOn(el)];
  const isAcross = rect.left >= view.left - MARGIN && rect.right <= view.right + MARGIN;
  const isDown = rect.top >= view.top - MARGIN && rect.bottom <= view.bottom + MARGIN;
  if (isDown && (isAcross || (rect.width > view.width && overlapX(rect, view)))) return;
  if (!isAcross && rect.width <= view.width)
    el.scrollIntoView({ block: "nearest", inline: "center", behavior: "instant" });
  const fits = rect.height < view.height * 0.6;
  const point = () => ({
    x: where().left + MARGIN + 1,
    y: where().top + (fits ? rect.height / 2 : 0),
  });
  bringPoint(el, point, fits ? 0.5 : 0.02);
  const covered = clearWindowOn(el).top - where().top;
  if (covered > 0)
    (closest(parentOf(el), canScroll) ?? pageScroller()).scrollBy({
      top: -covered,
      behavior: "instant",
    });
}

/** Show a region from `skip` pixels down. Gives its rectangle, and the window that it shows in. */
function showRegion(
  /** @type {number} */ id,
  /** @type {boolean} */ stem,
  /** @type {number} */ skip,
) {
  const el = elementOf(id);
  const rest = () => {
    const { x, y, width, height } = regionOf(id, stem);
    return new DOMRect(x, y + skip, width, height - skip);
  };
  if (el !== document.documentElement) bringRect(el, rest);
  return { rect: plainRect(rest()), view: plainRect(clearWindowOn(el)) };
}

/** Carry a rectangle in a child frame into this one, scrolling to it if asked. */
function liftRect(/** @type {string} */ frame, rect, /** @type {boolean} */ show) {
  const owner = frameOwner(frame);
  const where = () => {
    const box = frameBox(owner);
    return new DOMRect(
      box.x + rect.x * box.scale,
      box.y + rect.y * box.scale,
      rect.width * box.scale,
      rect.height * box.scale,
    );
  };
  if (show) bringRect(owner, where);
  return { box: frameBox(owner), view: plainRect(clearWindowOn(owner)) };
}

/** The things that can be pressed or filled and that show in the viewport, with their places. */
function itemsInView() {
  const view = new DOMRect(0, 0, innerWidth, innerHeight);
  return listItems("", Infinity)
    .filter((item) => item.id)
    .flatMap(({ id }) => {
      const el = areaOf(id)?.box.el ?? elementOf(id);
      const rect = (el.getClientRects().length ? el : parentOf(el)).getBoundingClientRect();
      if (!overlapX(rect, view) || !overlapY(rect, view)) return [];
      const shown = intersection(rect, windowOn(el));
      return shown.width && shown.height ? [{ id, rect: plainRect(shown) }] : [];
    });
}

/** All elements, with those in every shadow root that is known. It needs no survey, so it also
 * works on a page that is too large for one.
 * @returns {any[]} */
function allElements() {
  const [found, roots] = [[], [document]];
  for (const root of roots)
    for (const el of root.querySelectorAll("*")) {
      found.push(el);
      if (shadowOf(el)) roots.push(shadowOf(el));
    }
  return found;
}

/** Whether a frame may have something to show. Until its first document comes, it has not. */
function mayShow(/** @type {HTMLIFrameElement} */ owner) {
  const inner = owner.contentDocument;
  const isEmpty = inner?.URL === "about:blank" && !inner.body?.hasChildNodes();
  return !isEmpty && owner.checkVisibility({ opacityProperty: true, visibilityProperty: true });
}

/** What a picture may have to hide: fields whose secret could be read, and each child frame. */
function exposures() {
  const all = allElements();
  const view = new DOMRect(0, 0, innerWidth, innerHeight);
  const secrets = all
    .filter((el) => el.localName === "input" && el.value && secretOf(el) && el.type !== "password")
    .map((el) => plainRect(el.getBoundingClientRect()));
  const frames = all
    .filter((el) => memory.frames.has(el) && mayShow(el))
    .filter((el) => overlapX(nodeRect(el), view) && overlapY(nodeRect(el), view))
    .map((el) => [memory.frames.get(el), plainRect(intersection(nodeRect(el), view))]);
  return { secrets, frames: Object.fromEntries(frames) };
}

function viewport(/** @type {boolean} */ withExposures) {
  takeChanges();
  return {
    width: innerWidth,
    height: innerHeight,
    x: scrollX,
    y: scrollY,
    hidden: document.hidden,
    ...(withExposures && exposures()),
  };
}
