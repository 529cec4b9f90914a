// Where things are, for pictures.

const MARGIN = 6;
const plainRect = (/** @type {DOMRect} */ { x, y, width, height }) => ({ x, y, width, height });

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
  let [left, top, right, bottom] = [
    0,
    0,
    document.documentElement.clientWidth || innerWidth,
    innerHeight,
  ];
  for (let outer = parentOf(el); outer && outer !== document.body; outer = parentOf(outer)) {
    if (outer === document.documentElement || !canScroll(outer)) continue;
    const rect = outer.getBoundingClientRect();
    [left, top, right, bottom] = [
      Math.max(left, rect.left),
      Math.max(top, rect.top),
      Math.min(right, rect.right),
      Math.min(bottom, rect.bottom),
    ];
  }
  return new DOMRect(left, top, Math.max(0, right - left), Math.max(0, bottom - top));
}

/** Scroll so that a rectangle, given afresh by `where`, shows as fully as it can. */
function bringRect(/** @type {Element} */ el, /** @type {() => DOMRect} */ where) {
  const [rect, view] = [where(), windowOn(el)];
  const isCovered = () =>
    !!closest(
      hitAt(rect.x + rect.width / 2, rect.top + MARGIN + 2),
      (outer) => /fixed|sticky/.test(getComputedStyle(outer).position) && !holds(outer, el),
    );
  if (rect.top >= view.top - MARGIN && rect.bottom <= view.bottom + MARGIN && !isCovered()) return;
  const fits = rect.height < view.height * 0.8;
  bringPoint(
    el,
    () => ({ x: where().left + MARGIN + 1, y: where().top + (fits ? rect.height / 2 : 0) }),
    fits ? 0.5 : 0.12,
  );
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
  return { rect: plainRect(rest()), view: plainRect(windowOn(el)) };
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
  return { box: frameBox(owner), view: plainRect(windowOn(owner)) };
}

/** The things that can be pressed or filled and that show in the viewport, with their places. */
function itemsInView() {
  const view = new DOMRect(0, 0, innerWidth, innerHeight);
  return listItems("", Infinity)
    .filter((item) => item.id)
    .flatMap(({ id }) => {
      const el = areaOf(id)?.box.el ?? elementOf(id);
      const rect = (el.getClientRects().length ? el : parentOf(el)).getBoundingClientRect();
      return overlapX(rect, view) && overlapY(rect, view) && overlapY(rect, windowOn(el))
        ? [{ id, rect: plainRect(rect) }]
        : [];
    });
}

/** Fields whose secret could be read from a picture. */
function secretRects() {
  const fields = (latest?.scan.controls ?? [])
    .filter((box) => box.kind === "field")
    .map((box) => box.el);
  const exposed = [...new Set([...fields, ...document.querySelectorAll("input")])].filter(
    (el) => el.value && el.type !== "password" && secretOf(el),
  );
  return exposed.map((el) => plainRect(el.getBoundingClientRect()));
}

function viewport() {
  takeChanges();
  return {
    width: innerWidth,
    height: innerHeight,
    x: scrollX,
    y: scrollY,
    hidden: document.hidden,
    secrets: secretRects(),
  };
}
