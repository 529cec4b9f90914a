// Finding pick areas made of ticks: radios, checkboxes and their ARIA twins.

const tickType = (/** @type {Box} */ box) =>
  isTickable(box.control)
    ? box.control.type
    : box.role === "radio" || box.role === "option"
      ? box.role
      : "checkbox";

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
  const labels = labelElements(box.el)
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
  const all = withCells(scan.controls.filter((box) => isTick(scan, box)));
  for (const option of all) {
    option.tokens = tickWords(scan, option);
    option.label = join(option.tokens) || givenName(option.box.control);
  }
  const twins = Map.groupBy(all, (option) => option.label);
  const chores = new Set(
    all.filter((option, at) => isFlag(scan, option, twins) || isClear(option, all[at - 1])),
  );
  /** @type {Map<string, Element>} */
  const clears = new Map();
  for (const { box, tokens } of chores) {
    if (tickType(box) === "radio") clears.set(box.control.name, tokens[0]?.box.el ?? box.el);
    for (const token of tokens) token.taken = true;
    take(scan, labelRound(box));
  }
  const options = all.filter((option) => !chores.has(option));
  return groupTicks(scan, options).map((group) => {
    const area =
      (group.length === 1 && (pillArea(scan, group[0]) ?? switchArea(scan, group[0].box))) ||
      ticksArea(scan, group);
    area.clear = clears.get(group[0].box.control.name) ?? null;
    return area;
  });
}

/** A hidden input with no label is worked through the pressable thing that is drawn after it. */
function passToStandIn(/** @type {Scan} */ scan, /** @type {Box} */ box) {
  if (box.kind !== "choice" || box.tag !== "input" || isShown(box)) return;
  if (labelElements(box.el).length) return;
  const next = scan.boxes[box.last + 1];
  if (next?.parent !== box.parent || next.kind !== "click") return;
  Object.assign(next, { kind: "choice", control: box.el });
  box.kind = "";
}

const labelRound = (/** @type {Box} */ box) => box.up((outer) => outer.tag === "label", 3) ?? box;

function tickWords(/** @type {Scan} */ scan, /** @type {Option} */ { box, cell }) {
  const label = labelRound(box);
  const own = seenTokens(scan, label.start, label.end);
  const isWrapper = (outer) => outer.end - outer.start <= 3 && !outer.chars && cell.has(outer);
  return own.length ? own : tokensBeside(scan, box, box.widen(isWrapper));
}

/** A "flag this question" box: known by its words, or by standing, alike, in several questions. */
function isFlag(
  /** @type {Scan} */ scan,
  /** @type {Option} */ option,
  /** @type {Map<string, Option[]>} */ twins,
) {
  const { box, cell, label } = option;
  if (tickType(box) !== "checkbox") return false;
  if (WORDS.flag.test(label)) return true;
  const isOther = (inner) =>
    inner.kind && !labelRound(box).has(inner) && inner.tag !== "label" && inner.kind !== "link";
  return label.length > 3 && twins.get(label).length > 1 && scan.inside(cell).some(isOther);
}

/** A "clear my choice" radio: known by its words, or by being hidden after others that show. */
function isClear(
  /** @type {Option} */ { box, label, tokens },
  /** @type {Option | undefined} */ previous,
) {
  if (tickType(box) !== "radio") return false;
  const follows = previous && box.control.name && previous.box.control.name === box.control.name;
  const isUnseen = () => !tokens.length && !label && !box.up(isShown, 1);
  return (
    WORDS.clear.test(label) || (!!follows && !isShown(box) && (isShown(previous.box) || isUnseen()))
  );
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
    // A lone box's cell is its whole question, wording and all.
    const isWorded = ({ box, cell }) =>
      seenTokens(scan, cell.start, labelRound(box).start).length > 0;
    if (a.cell.depth !== b.cell.depth && (isWorded(a) || isWorded(b))) return false;
    return seenTokens(scan, a.cell.end, b.cell.start).every(
      (token) =>
        token.taken ||
        a.tokens.includes(token) ||
        (labelElements(b.box.control).length && b.tokens.includes(token)),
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
    if (options.length === 1) option.cell = labelRound(box);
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
