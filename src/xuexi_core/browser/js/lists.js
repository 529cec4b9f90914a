// The open list of a dropdown that a page draws itself.

/** @type {{area: Area, before: Set<Node>, rows: Map<string, Element>, pane: Element | null} | null} */
let opened = null;

/** Note what is on the page, so that the list can be told by being new. */
function expectList(/** @type {Area} */ area) {
  const scan = new Scan(document.documentElement);
  const before = new Set(seenTokens(scan, 0, scan.tokens.length).map((token) => token.node));
  for (const box of scan.boxes) before.add(box.el);
  opened = { area, before, rows: new Map(), pane: null };
}

/** The rows of the open list that are rendered now. */
function readList() {
  if (!opened)
    return {
      rows: [],
      confirm: null,
      cancel: null,
      multi: null,
      moving: isAnimating(),
      scroll: null,
    };
  const { area, before } = opened;
  const scan = new Scan(opened.pane?.isConnected ? opened.pane : document.documentElement);
  // Another dropdown may draw its value anew as it loses the focus.
  const faces = latest.areas.filter((other) => other.form === "dropdown");
  const others = [
    ...othersLists(area),
    ...faces
      .map((other) => other.box.el)
      .filter((el) => !el.contains(area.anchor.el) && before.has(el)),
  ];
  const isFresh = (token) =>
    token.text && !before.has(token.node) && !others.some((list) => list.contains(token.node));
  const fresh = scan.tokens.filter((token) => isFresh(token) && isSeen(scan, token));
  const isRow = (box) =>
    /^(?:option|menuitem|treeitem)/.test(box.role) || box.el.hasAttribute("aria-selected");
  const outside = (token) =>
    !holds(area.box.el, token.node) ||
    token.box.up(
      (box) =>
        box.style.position === "absolute" &&
        (box.chars > token.text.length || box.rect.width > area.box.rect.width * 0.8) &&
        !overlapY(
          new DOMRect(0, box.rect.top + 4, 1, box.rect.height - 8),
          area.box.el.getBoundingClientRect(),
        ) &&
        area.box.el !== box.el &&
        holds(area.box.el, box.el),
    );
  const rowOf = ({ box }) =>
    box.up(isRow, 6) ??
    box.up(
      (outer) =>
        outer.tag === "li" ||
        (outer.kind && outer.chars < box.chars + 60 && outer.rect.height < 90),
      4,
    ) ??
    box.up((outer) => !outer.inline);
  let rows = [...new Set(fresh.filter(outside).map(rowOf))].map((box) => ({
    box,
    label: optionLabel(seenTokens(scan, box.start, box.end)),
  }));
  const isChore = ({ box, label }) => !isRow(box) && WORDS.action.test(label);
  const confirm = rows.find((row) => isChore(row) && WORDS.confirm.test(row.label));
  const cancel = rows.find((row) => isChore(row) && row !== confirm);
  rows = rows.filter((row) => row.label && !isChore(row));
  for (const test of [isRow, (box) => box.kind || box.cursor === "pointer"]) {
    if (rows.some((row) => test(row.box)))
      rows = rows.filter((row) => test(row.box) || isDisabled(row.box.el));
  }
  opened.rows = new Map(rows.map(({ box, label }) => [label, box.el]));
  if (rows.length && !opened.pane?.isConnected) {
    const shared = [...rows, confirm, cancel]
      .filter(Boolean)
      .map((row) => row.box)
      .reduce(commonBox);
    opened.pane = (popupOf(scan, shared) ?? shared.parent ?? shared).el;
  }
  const scroller = listScroller();
  const multi = rows.some(
    ({ box }) =>
      box.el.closest("[aria-multiselectable=true]") || box.el.querySelector("[type=checkbox]"),
  );
  return {
    rows: rows.map(({ box, label }) => ({
      label,
      id: idOf(box.el),
      on: tickState(box.el),
      disabled: isDisabled(box.el),
    })),
    confirm: confirm ? idOf(confirm.box.el) : null,
    cancel: cancel ? idOf(cancel.box.el) : null,
    multi: multi || null,
    moving: isAnimating(),
    scroll: scroller && {
      drawn:
        rows[0].box.rect.top < scroller.getBoundingClientRect().top + 60 &&
        rows.at(-1).box.rect.bottom > scroller.getBoundingClientRect().bottom - 60,
      rendered:
        scroller.scrollTop + rows.at(-1).box.rect.top - scroller.getBoundingClientRect().top,
      top: scroller.scrollTop,
      height: scroller.clientHeight,
      end: scroller.scrollHeight - scroller.clientHeight,
    },
  };
}

/** The lists that other dropdowns claim, one of which may be opening or closing just now. */
function othersLists(/** @type {Area} */ area) {
  const claims = (el) =>
    `${el.getAttribute("aria-controls")} ${el.getAttribute("aria-owns")}`.split(" ");
  const root = area.anchor.el.getRootNode();
  const owners = Map.groupBy(
    root.querySelectorAll("[role=combobox],[aria-haspopup]"),
    (el) => area.box.el.contains(el) || el.contains(area.box.el),
  );
  const own = new Set(owners.get(true)?.flatMap(claims));
  return (owners.get(false) ?? [])
    .flatMap(claims)
    .filter((id) => !own.has(id))
    .map((id) => root.getElementById(id))
    .filter((list) => list && !list.contains(area.anchor.el));
}

function listScroller() {
  const [row] = opened.rows.values();
  const scrolls = (el) =>
    el.scrollHeight > el.clientHeight + 8 &&
    el.clientHeight > 40 &&
    getComputedStyle(el).overflowY !== "visible";
  const found = row && closest(parentOf(row), (el) => el === opened.pane || scrolls(el));
  return found && scrolls(found) ? found : null;
}

/** Keep what a list showed, and give all of its options. Some lists leave out what is chosen; the
 * order then must not tell which those are. */
function rememberList(
  /** @type {Area} */ area,
  /** @type {string[]} */ rows,
  /** @type {boolean | null} */ multi,
) {
  const { el } = area.anchor;
  const earlier = knownLists.get(el);
  knownLists.set(el, { labels: rows, multi });
  const pieces = shownValues(area).map(({ text }) => text);
  const isTag = (text) =>
    !rows.includes(text) && (earlier?.labels.includes(text) || removerOf(area, text));
  const missing = pieces.filter(isTag);
  const all = [...new Set([...rows, ...missing])];
  const same =
    earlier?.labels.length === all.length && all.every((label) => earlier.labels.includes(label));
  const labels = same ? earlier.labels : missing.length ? all.sort() : all;
  knownLists.set(el, { labels, multi: multi ?? earlier?.multi ?? null });
  return labels;
}
