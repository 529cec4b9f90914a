// Finding plain options: rows, chips and buttons that nothing marks as a choice but their likeness,
// their being pressable, and the question above them.

const MAX_PLAIN_OPTIONS = 30;

const isLettered = (/** @type {string[]} */ labels) =>
  labels.length > 1 &&
  labels.every((label, at) => label.match(WORDS.letter)?.[1].toUpperCase() === "ABCDEFGH"[at]);

const isBareLink = (el) => /^(?:#?$|javascript:)/i.test(el.getAttribute("href") ?? "");

function isPlainCandidate(/** @type {Scan} */ scan, /** @type {Box} */ box) {
  const pressable =
    box.kind === "click" || box.kind === "button" || (box.kind === "link" && isBareLink(box.el));
  if (!pressable || box.area || box.zone & (IN.nav | IN.toolbar) || box.tag === "summary")
    return false;
  if (box.last - box.order > 40 || box.el.hasAttribute("aria-expanded") || box.el.control)
    return false;
  return isFreeOfControls(scan, box);
}

function isFreeOfControls(/** @type {Scan} */ scan, /** @type {Box} */ box) {
  for (let at = box.start; at < box.end; at++)
    if (scan.tokens[at].box.area instanceof Area) return false;
  return true;
}

/** Of nested candidates, keep the outer one unless it holds several with words: then it is their list. */
function dropNested(/** @type {Box[]} */ boxes) {
  const kept = [];
  for (let at = 0; at < boxes.length; at++) {
    let end = at + 1;
    while (boxes[at].has(boxes[end])) end++;
    const inner = boxes
      .slice(at + 1, end)
      .filter(
        (box) =>
          box.chars > 2 ||
          box.tag === "img" ||
          box.kind === "button" ||
          boxes[at].cursor !== "pointer",
      );
    if (inner.length > 1 && inner.some((box) => !inner[0].has(box))) continue;
    kept.push(boxes[at]);
    at = end - 1;
  }
  return kept;
}

/** Rows that are options though nothing shows that they can be pressed: their list listens for
 * them, or they are lettered. */
function unmarkedRows(/** @type {Scan} */ scan, /** @type {Box[]} */ candidates) {
  const rows = [];
  const alike = (a, b) => a.tag === b.tag && !a.area && !b.area;
  for (const list of candidates) {
    if (list.kind !== "click") continue;
    const children = scan.children(list).filter((child) => child.end > child.start);
    const run = runsOf(children, alike).find(
      (boxes) => boxes.length > 1 && boxes.length >= children.length - 1,
    );
    const isOneOption =
      candidates.length > 1 &&
      list.rect.height < 60 &&
      run?.length < 3 &&
      run.some((box) => box.chars < 4);
    if (
      run &&
      !isOneOption &&
      (list.cursor !== "pointer" || isLettered(run.map((box) => textIn(scan, box))))
    )
      rows.push(...run);
  }
  const opens = /^\s*[(（]?A(?:[)）.、．:：]|\s*$)/;
  for (const token of scan.tokens) {
    if (
      token.taken ||
      !opens.test(token.text) ||
      token.box.up((box) => box.kind && box.chars < 400 && box.cursor === "pointer", 4)
    )
      continue;
    const row = token.box.widen(
      (box) =>
        scan.tokens[box.start] === token &&
        !/^\s*[(（]?B\b/.test(box.el.children[1]?.textContent ?? ""),
    );
    const siblings = [row];
    for (
      let next = scan.boxes[row.last + 1];
      next?.parent === row.parent && alike(row, next);
      next = scan.boxes[next.last + 1]
    ) {
      if (!isLettered([...siblings, next].map((box) => textIn(scan, box)))) break;
      siblings.push(next);
    }
    if (siblings.length > 1 && siblings.every((box) => isFreeOfControls(scan, box)))
      rows.push(...siblings);
  }
  return rows;
}

function findPlain(/** @type {Scan} */ scan) {
  const pressable = scan.controls.filter((box) => isPlainCandidate(scan, box));
  const leaves = dropNested(pressable);
  const boxes = dropNested(
    [...new Set([...leaves, ...unmarkedRows(scan, leaves)])]
      .sort((a, b) => a.order - b.order)
      .filter((box, at, all) => {
        const next = all[at + 1];
        return !(box.has(next) && box.has(all[at + 2]) && !next.has(all[at + 2]));
      }),
  );
  const isChore = (box) =>
    [WORDS.flag, WORDS.clear].some((words) => box.chars < 40 && words.test(nameOf(scan, box)));
  const joins = (a, b) =>
    a.box.tag === b.box.tag &&
    a.box.depth === b.box.depth &&
    a.cell.depth - commonBox(a.box, b.box).depth <= 2 &&
    a.cell.depth === b.cell.depth &&
    !seenTokens(scan, a.cell.end, Math.min(b.cell.start, a.cell.end + 40)).length;
  return runsOf(withCells(boxes.filter((box) => isShown(box) && !isChore(box))), joins)
    .map((options) => plainArea(scan, options))
    .filter(Boolean);
}

function plainArea(/** @type {Scan} */ scan, /** @type {Option[]} */ run) {
  if (run.length < 2 || run.length > MAX_PLAIN_OPTIONS) return null;
  for (const option of run) {
    option.tokens = seenTokens(scan, option.cell.start, option.cell.end);
    option.label = optionLabel(option.tokens);
    if (option.box.tag === "input") option.label ||= nameOf(scan, option.box);
  }
  const toggles = run.every(({ box }) => box.el.hasAttribute("aria-pressed"));
  const options = [...run];
  // A row of options may end with the buttons that act on them.
  while (
    !toggles &&
    options.length &&
    WORDS.action.test(options.at(-1).label || nameOf(scan, options.at(-1).box))
  )
    options.pop();
  if (
    options.length < 2 ||
    options.some(({ cell }) => cell.last - cell.order > 60 || !isFreeOfControls(scan, cell))
  )
    return null;
  const labels = options.map((option) => option.label);
  const wordless = labels.filter((label) => !label).length;
  if (wordless && (wordless < labels.length || options[0].box.kind === "button")) return null;
  if (
    options[0].box.kind !== "click" &&
    !toggles &&
    labels.some((label) => WORDS.action.test(label))
  )
    return null;
  if (labels.every((label) => WORDS.yesNo.test(label)) && popupOf(scan, options[0].box))
    return null;

  const area = new Area(
    "pick",
    "plain",
    options[0].box,
    options.map((option) => option.cell),
  );
  area.options = options;
  area.doubtful = !isLettered(labels) && !labels.every((label) => WORDS.truth.test(label));
  const mayListen = (box) =>
    box.kind ||
    !memory.knowsListeners ||
    closest(box.el, (el) => memory.listening.has(el)) ||
    memory.listening.has(document);
  area.locked = !options.some(
    ({ box }) => mayListen(box) || scan.inside(box).some((inner) => inner.kind),
  );
  return area;
}

const shapeOf = (/** @type {Area} */ area) =>
  [
    area.anchor.tag,
    area.anchor.depth,
    area.anchor.style.fontSize,
    area.anchor.style.paddingLeft,
  ].join();

/** The doubtful areas that their wording, or their likeness to other questions, shows to be real. */
function believable(/** @type {Area[]} */ areas) {
  const asks = (area) => WORDS.question.test(area.label) || WORDS.arrange.test(area.label);
  // A table of contents, a row of tabs or a palette of question numbers also follows some words.
  const isMenu = ({ options, anchor, stem }) =>
    anchor.role === "tab" ||
    !!anchor.up((box) => box.tag === "aside") ||
    options.some((option) => /^\d+[.-]\d+\s\D/.test(option.label)) ||
    (options.length > 1 && options.every((option, at) => option.label === String(at + 1))) ||
    !stem.length;
  const isLedInto = (area) =>
    !area.stem.at(-1).box.heading &&
    (WORDS.numbered.test(area.label) ||
      /.{6}[:：]$/.test(area.label) ||
      area.anchor.el.hasAttribute("aria-pressed") ||
      area.options.every((option) => WORDS.yesNo.test(option.label)));
  const sure = new Set(
    areas.filter(
      (area) =>
        !area.doubtful || asks(area) || (!isMenu(area) && area.options.length && isLedInto(area)),
    ),
  );
  const questions = [...sure].filter((area) => area.isQuestion);
  const shapes = new Set(questions.map(shapeOf));
  const wordings = new Set(questions.filter((area) => area.stem.length).map(wordingOf));
  const isAlike = (area) =>
    !isMenu(area) && (shapes.has(shapeOf(area)) || wordings.has(wordingOf(area)));
  // With no other question to go by, a sentence above a few framed options will do.
  const standsAlone = (area) =>
    !isMenu(area) &&
    area.options.length &&
    area.options.length <= 8 &&
    !area.stem.at(-1).box.heading &&
    area.label.length > 6 &&
    area.options.every(
      ({ box }) => box.kind !== "link" && (isOutlined(box.style) || isPainted(box.style)),
    ) &&
    area.block.has(area.stem[0].box);
  return areas.filter((area) => sure.has(area) || isAlike(area) || standsAlone(area));
}

/** How a question's wording is set, which the questions of one page tend to share. */
function wordingOf(/** @type {Area} */ area) {
  const { tag, el, style } = area.stem[0].box.up((box) => !box.inline);
  return [tag === "label" ? "div" : tag, el.className, style.fontSize, style.fontWeight].join();
}
