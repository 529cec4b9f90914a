// Finding questions that are answered by dragging: ordering, and matching to drop zones.

function isDropZone(/** @type {Box} */ box) {
  if (box.kind === "drag" || box.rect.width < 24 || box.rect.height < 14) return false;
  const { el, style } = box;
  if (
    el.hasAttribute("ondrop") ||
    el.hasAttribute("aria-dropeffect") ||
    /dashed|dotted/.test(style.borderBottomStyle)
  )
    return true;
  return (
    !box.chars &&
    box.order === box.last &&
    !PICTURES.has(box.tag) &&
    !box.kind &&
    (isOutlined(style) || isPainted(style))
  );
}

/** @type {WeakSet<Element>} Zones stay zones once they have been filled. */
const knownZones = new WeakSet();

function findArranges(/** @type {Scan} */ scan) {
  const grips = scan.controls.filter(
    (box) =>
      box.kind === "drag" && !box.area && !(box.zone & (IN.nav | IN.toolbar)) && isShown(box),
  );
  // An item may be dragged by a handle that has no words.
  const items = withCells(dropNested(grips)).map((item) => {
    const worded = item.box.up((box) => optionLabel(seenTokens(scan, box.start, box.end)), 2);
    return new Option(item.box, worded && item.cell.has(worded) ? worded : item.box);
  });
  const startsQuestion = (tokens) =>
    linesOf(tokens).some(
      (line) => WORDS.arrange.test(join(line)) || /[?？]|^(?:match|question)/i.test(join(line)),
    );
  const joins = (a, b) => {
    const between = scan.tokens.slice(a.cell.end, b.cell.start);
    return (
      between.length < 60 &&
      !between.some((token) => token.box.area) &&
      !startsQuestion(seenTokens(scan, a.cell.end, b.cell.start))
    );
  };
  const runs = runsOf(
    items.filter(({ cell }) => cell.chars < 400 && seenTokens(scan, cell.start, cell.end).length),
    joins,
  );
  return runs
    .map((run, at) => arrangeArea(scan, run, [runs[at - 1]?.at(-1).cell, runs[at + 1]?.[0].cell]))
    .filter(Boolean);
}

function arrangeArea(
  /** @type {Scan} */ scan,
  /** @type {Option[]} */ items,
  /** @type {Box[]} */ others,
) {
  const shared = commonBox(items[0].cell, items.at(-1).cell);
  const room = shared.widen(
    (box) =>
      box.depth >= shared.depth - 3 &&
      box.last - box.order < 400 &&
      !others.some((other) => box.has(other)) &&
      isFreeOfControls(scan, box),
  );
  const found = scan
    .inside(room)
    .filter(
      (box) =>
        !items.some(({ cell }) => cell.has(box)) &&
        (knownZones.has(box.el) || isDropZone(box)) &&
        isShown(box),
    );
  const zones = withCells(
    found.filter(
      (box, at) =>
        !box.has(found[at + 1]) &&
        (knownZones.has(box.el) || !items.every(({ cell }) => box.has(cell))),
    ),
  );
  if (items.length < 2 && !zones.length) return null;

  for (const item of items) {
    item.tokens = seenTokens(scan, item.cell.start, item.cell.end);
    for (const token of item.tokens) token.taken = true;
  }
  for (const zone of zones) {
    knownZones.add(zone.box.el);
    if (zones.length === 1 || zone.cell.chars > 200) zone.cell = zone.box;
    const outside = (tokens) => tokens.filter((token) => !token.taken && !zone.box.has(token.box));
    const before = () =>
      linesOf(
        outside(seenTokens(scan, Math.max(room.start, zone.cell.start - 6), zone.cell.start)),
      ).at(-1) ?? [];
    const within = () =>
      seenTokens(scan, zone.box.start, zone.box.end).filter((token) => !token.taken);
    const inCell = outside(seenTokens(scan, zone.cell.start, zone.cell.end));
    zone.label = join(inCell) || givenName(zone.box.el) || join(within()) || join(before());
  }
  const parts = [...items, ...zones].map((each) => each.cell).sort((a, b) => a.order - b.order);
  const area = new Area("arrange", zones.length ? "match" : "order", room, parts);
  area.end = Math.max(...parts.map((part) => part.end));
  Object.assign(area, { options: items, zones });
  for (const part of parts) take(scan, part, area);
  labelItems(area);
  return area;
}

/** Label an arrange's items without the place numbers that change as they move. */
function labelItems(/** @type {Area} */ area) {
  const isPlace = (item, at) =>
    item.tokens.length > 1 && item.tokens[0].text.replace(/[\s.)]/g, "") === String(at + 1);
  const numbered = area.options.every(isPlace);
  for (const item of area.options) {
    item.tokens = item.tokens.slice(numbered ? 1 : 0);
    item.label = optionLabel(item.tokens);
  }
}

/** An arrange's items in their present order, and what each zone holds. */
function arrangement(/** @type {Area} */ area) {
  const liesOn = (item, zone) => {
    const [a, b] = [item.cell.el.getBoundingClientRect(), zone.box.el.getBoundingClientRect()];
    const middle = new DOMRect(a.left + a.width / 2, a.top + a.height / 2, 1, 1);
    return (
      holds(zone.box.el, item.cell.el) ||
      (overlapX(middle, b) && overlapY(middle, b)) ||
      squeeze(zone.box.el.textContent) === item.label
    );
  };
  return {
    items: area.options.map((item) => ({ id: idOf(item.box.el), label: item.label })),
    zones: area.zones.map((zone) => ({
      id: idOf(zone.box.el),
      label: zone.label,
      holds: area.options.filter((item) => liesOn(item, zone)).map((item) => item.label),
    })),
  };
}
