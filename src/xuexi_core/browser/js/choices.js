// Finding pick areas whose options are on the page: ticks (radios, checkboxes and their ARIA
// twins) and plain options, which are only things that can be pressed.

const tickType = (/** @type {Box} */ box) =>
  isTickable(box.control)
    ? box.control.type
    : box.role === "radio" || box.role === "option"
      ? box.role
      : "checkbox";

/** Each box as an option whose cell is the largest box that holds neither of its neighbours. */
function withCells(/** @type {Box[]} */ boxes) {
  return boxes.map(
    (box, at) =>
      new Option(
        box,
        box.widen((outer) => !outer.has(boxes[at - 1]) && !outer.has(boxes[at + 1])),
      ),
  );
}

/** Split a list wherever `joins` fails between two neighbours. */
function runsOf(items, joins) {
  const runs = [];
  for (const item of items) {
    if (runs.length && joins(runs.at(-1).at(-1), item)) runs.at(-1).push(item);
    else runs.push([item]);
  }
  return runs;
}

/** The tokens of the labels that name a control, or else of the words that follow it. */
function tokensBeside(/** @type {Scan} */ scan, /** @type {Box} */ box, /** @type {Box} */ cell) {
  const labels = labelsOf(box.control)
    .map((el) => scan.boxOf(el))
    .filter((label) => label && (label.tag === "label" || !label.has(box)));
  const named = labels.flatMap((label) => seenTokens(scan, label.start, label.end));
  if (named.length) return named;
  let end = cell.end;
  while (end < cell.parent.end && scan.tokens[end].kind !== "control") end++;
  return linesOf(seenTokens(scan, cell.end, end))[0] ?? [];
}

function isTick(/** @type {Scan} */ scan, /** @type {Box} */ box) {
  if (
    box.area ||
    box.zone & (IN.nav | IN.toolbar) ||
    box.parent.up((outer) => outer.kind === "choice", 4)
  )
    return false;
  if (box.kind === "option") return isShown(box) && !isInOpenList(scan, box);
  if (box.kind !== "choice") return false;
  if (box.tag !== "input") return isShown(box) || seenTokens(scan, box.start, box.end).length > 0;
  if (isShown(box)) return true;
  const twin = [box.el.previousElementSibling, box.el.nextElementSibling].some((el) =>
    el?.matches("[role=radio],[role=checkbox],[role=switch]"),
  );
  if (twin) return false;
  const labels = [...box.el.labels]
    .map((el) => scan.boxOf(el))
    .filter((label) => label?.tag === "label");
  return labels.length
    ? labels.some(isShown)
    : !!box.parent.up((outer) => isShown(outer) && outer.rect.height < 200, 1);
}

/** Whether an ARIA option belongs to a dropdown's list rather than to a list that stays. */
function isInOpenList(/** @type {Scan} */ scan, /** @type {Box} */ box) {
  const list = box.up((outer) => outer.role === "listbox");
  const controlled =
    list?.el.id &&
    scan.controls.some((other) => other.el.getAttribute("aria-controls") === list.el.id);
  return (
    !!controlled ||
    !!(list ?? box.parent).up(
      (outer) =>
        /absolute|fixed/.test(outer.style.position) &&
        outer.chars <= (list ?? box.parent).chars + 40,
      5,
    )
  );
}

function findTicks(/** @type {Scan} */ scan) {
  const options = [];
  /** @type {Map<string, Element>} */
  const clears = new Map();
  const all = withCells(scan.controls.filter((box) => isTick(scan, box)));
  for (const option of all) {
    const { box } = option;
    const label = box.up((outer) => outer.tag === "label", 3) ?? box;
    option.tokens = seenTokens(scan, label.start, label.end);
    if (!option.tokens.length)
      option.tokens = tokensBeside(
        scan,
        box,
        box.widen(
          (outer) => outer.end - outer.start <= 3 && !outer.chars && option.cell.has(outer),
        ),
      );
    const name = join(option.tokens) || givenName(box.control);
    const flags = tickType(box) === "checkbox" && WORDS.flag.test(name);
    if (!flags && !WORDS.clear.test(name)) options.push(option);
    else {
      if (!flags) clears.set(box.control.name, option.tokens[0]?.box.el ?? box.el);
      for (const token of option.tokens)
        take(scan, token.box.has(box) && token.box !== label ? box : token.box);
      for (const token of option.tokens) token.taken = true;
      take(scan, label);
    }
  }
  return groupTicks(scan, options).map((group) => {
    const area = ticksArea(scan, group);
    area.clear = clears.get(group[0].box.control.name) ?? null;
    return area;
  });
}

function groupTicks(/** @type {Scan} */ scan, /** @type {Option[]} */ options) {
  const forms = new Map();
  const keyOf = ({ box }) => {
    const { name, form } = box.control;
    const scope = form ?? box.el.getRootNode();
    if (!forms.has(scope)) forms.set(scope, forms.size);
    if (name && isTickable(box.control)) return `${forms.get(scope)} ${tickType(box)} ${name}`;
    return box.up((outer) => outer.role === "radiogroup" || outer.role === "listbox", 6) ?? box;
  };
  const named = Map.groupBy(options, keyOf);
  const sets = new Map([...named.values()].flatMap((set) => set.map((option) => [option, set])));
  const isSettled = (option) => tickType(option.box) !== "checkbox" && sets.get(option).length > 1;
  const joins = (a, b) => {
    if (tickType(a.box) !== tickType(b.box) || a.box.depth !== b.box.depth) return false;
    if (sets.get(a) !== sets.get(b) && sets.get(a).length > 1 && sets.get(b).length > 1)
      return false;
    const shared = commonBox(a.box, b.box);
    const inRows =
      a.cell.parent !== shared &&
      (a.cell.parent.tag === "tr" || a.cell.parent.role === "row") &&
      !a.cell.chars;
    if (inRows || a.cell.depth - shared.depth > 3) return false;
    return seenTokens(scan, a.cell.end, b.cell.start).every(
      (token) =>
        token.taken ||
        a.tokens.includes(token) ||
        (b.box.control.labels?.length && b.tokens.includes(token)),
    );
  };
  const settled = [...named.values()].filter((set) => isSettled(set[0]));
  return [
    ...settled,
    ...runsOf(
      options.filter((option) => !isSettled(option)),
      joins,
    ),
  ];
}

function ticksArea(/** @type {Scan} */ scan, /** @type {Option[]} */ options) {
  const shared = commonBox(options[0].box, options.at(-1).box);
  for (const option of options) {
    const { box, cell } = option;
    if (options.length === 1) option.cell = box.up((outer) => outer.tag === "label", 3) ?? box;
    else if (!shared.has(cell) || cell === shared)
      option.cell = box.widen((outer) => outer !== shared && cell.has(outer));
    const inCell = seenTokens(scan, option.cell.start, option.cell.end).filter(
      (token) => !token.taken,
    );
    if (optionLabel(inCell)) option.tokens = inCell;
  }
  const area = new Area(
    "pick",
    "ticks",
    options[0].box,
    options.map((option) => option.cell),
  );
  area.options = options;
  if (options.length > 1 && !options.at(-1).tokens.length) useWordsBefore(scan, area);
  const list = options[0].box.up((outer) => outer.role === "listbox", 6);
  area.multi =
    tickType(options[0].box) === "checkbox" || (!!list && isOn(list.el, "aria-multiselectable"));
  settleOptions(scan, area);
  return area;
}

/** Where bare words stand before their controls, and not after. */
function useWordsBefore(/** @type {Scan} */ scan, /** @type {Area} */ area) {
  const before = area.options.map(({ cell }, at) => {
    const floor = area.options[at - 1]?.cell.end ?? cell.parent.start;
    return seenTokens(scan, Math.max(floor, cell.start - 8), cell.start).filter(
      (token) => token.line === cell.line,
    );
  });
  if (before.every((tokens) => tokens.length))
    area.options.forEach((option, at) => (option.tokens = before[at]));
}

function optionLabel(/** @type {Token[]} */ tokens) {
  const text = join(tokens);
  return text.replace(WORDS.glyphs, "").replace(/^\[picture: (.*)\]$/, "$1");
}

/** Label the options, and claim their words and boxes for the area. */
function settleOptions(/** @type {Scan} */ scan, /** @type {Area} */ area) {
  for (const option of area.options) {
    option.label = optionLabel(option.tokens);
    take(scan, option.cell, area);
    for (const token of option.tokens) {
      token.taken = true;
      if (option.cell.start <= scan.tokens.length && !token.box.has(option.box))
        token.box.area ??= area;
    }
  }
  const first = area.options[0].tokens[0];
  const last = area.options.at(-1).tokens.at(-1);
  const nearby = (token, from, step) => {
    for (let at = from, left = 60; token && left-- && scan.tokens[at]; at += step)
      if (scan.tokens[at] === token) return at;
    return -1;
  };
  const earlier = nearby(first, area.start - 1, -1);
  if (earlier >= 0) area.start = earlier;
  area.end = Math.max(area.end, nearby(last, area.end, 1) + 1);
}

/** Name options that have no words of their own by the headings of their columns. */
function labelByColumns(
  /** @type {Scan} */ scan,
  /** @type {Area} */ area,
  /** @type {Area | undefined} */ above,
) {
  const centres = area.options
    .map(({ cell }) => cell.up(isShown, 2)?.rect)
    .map((rect) => rect && rect.left + rect.width / 2);
  const pool =
    above?.headers.length && above.options.length === centres.length
      ? above.headers
      : seenTokens(scan, Math.max(above?.end ?? 0, area.start - 120), area.start);
  const column = (token) => token.box.up((box) => !box.inline);
  const spanned = (token) =>
    centres.filter((x) => column(token).rect.left <= x && x <= column(token).rect.right);
  const headers = centres.map((x) => {
    const over = pool.filter((token) => spanned(token).length === 1 && spanned(token)[0] === x);
    return over.filter((token) => column(token).parent === column(over.at(-1)).parent);
  });
  if (!headers.every((tokens) => tokens.length)) return;
  area.headers = headers.flat();
  area.options.forEach((option, at) => (option.label = join(headers[at])));
  for (const token of area.headers) token.taken = true;
}

/** Give every option a label that no other option of its area has. */
function finishLabels(/** @type {Scan} */ scan, /** @type {Area[]} */ areas) {
  areas.forEach((area, at) => {
    const { options } = area;
    if (area.form === "ticks" && options.length > 1 && options.every((option) => !option.label))
      labelByColumns(scan, area, areas[at - 1]);
    const used = new Set();
    options.forEach((option, place) => {
      const fallback = () =>
        nameOf(scan, option.box) ||
        nameOf(scan, option.cell) ||
        (options.length === 1 ? "yes" : `option ${place + 1}`);
      option.label ||= fallback();
      if (option.label === "[picture]") option.label = `picture ${place + 1}`;
      if (used.has(option.label)) option.label += ` (${place + 1})`;
      used.add(option.label);
    });
  });
}
