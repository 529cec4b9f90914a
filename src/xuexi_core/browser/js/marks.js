// Marks: what the page shows beside its areas, and what it says that is new.

const MAX_MARKS = 14;

/** The words after an area in its block, and the icons on either side. */
function marksAround(/** @type {Scan} */ scan, unit) {
  const { block } = unit;
  const end = Math.min(block.end, unit.end + 40);
  if (end === unit.end && unit.start - block.start < 2) return [];
  const isInLine = (box) =>
    overlapX(box.rect, unit.box.rect) ||
    (unit.members[0].isQuestion && box.rect.left - unit.box.rect.right < 200);
  const isMark = (line) =>
    isInLine(line[0].box) &&
    line.some(
      (token) =>
        token.text &&
        !(token.box.zone & IN.link) &&
        !token.box.up((box) => box.kind === "click", 2),
    );
  const after = linesOf(seenTokens(scan, unit.end, end).filter(isSpoken))
    .filter(isMark)
    .slice(0, 3);
  const beside = [
    ...scan.tokens.slice(Math.max(block.start, unit.start - 40), unit.start),
    ...scan.tokens.slice(unit.end, end),
  ];
  const icons = beside.filter(
    (token) =>
      (token.kind === "icon" || token.kind === "picture") &&
      isSpoken(token) &&
      !isFigure(token) &&
      isShown(token.box),
  );
  const names = icons
    .map(iconName)
    .filter(Boolean)
    .map((name) => `icon: ${clip(name, 40)}`);
  return [...after.map((line) => clip(join(line), 160)), ...new Set(names)];
}

/** A status word with the words before it in its row, which say what it is the status of. */
function statusInRow(
  /** @type {Scan} */ scan,
  /** @type {Token[]} */ line,
  /** @type {number} */ start,
) {
  const row = nodeRect(line[0].node);
  const entry = line[0].box.up((box) => box.tag === "li" || box.kind === "link", 3);
  const before = seenTokens(scan, Math.max(0, start - 6), start).filter(
    (token) => token.text && (overlapY(nodeRect(token.node), row) || entry?.has(token.box)),
  );
  return { text: [clip(join(before), 80), join(line)].filter(Boolean).join(": "), named: before };
}

/** Headings, status lines and popups that belong to no area; on a page with no work, its opening. */
function pageMarks(/** @type {Scan} */ scan, /** @type {Area[]} */ areas) {
  const used = new Set(areas.flatMap((area) => [...area.stem, ...area.ownWords]));
  const said = new Set(areas.flatMap((area) => area.marks));
  const panes = areas.filter((area) => area.form === "pane");
  const isFree = (token) => token.text && !token.taken && !used.has(token);
  const isAside = (box) => box.zone & IN.nav || box.up((outer) => outer.tag === "aside");
  const marks = new Map();
  let prose = areas.some((area) => area.kind !== "button") ? 0 : 400;
  for (
    let at = 0, end = 0;
    at < Math.min(scan.tokens.length, 6000) && marks.size < MAX_MARKS;
    at = end
  ) {
    while (scan.tokens[end]?.line === scan.tokens[at].line) end++;
    const free = scan.tokens.slice(at, end).filter(isFree);
    if (!free.length || free[0].box.zone & IN.toolbar) continue;
    const { box, text: first } = free[0];
    const isProgress =
      free.length < 5 &&
      free.at(-1).text.length < 30 &&
      WORDS.progress.test(free.at(-1).text) &&
      !(box.zone & IN.button && free.length === 1 && WORDS.action.test(first));
    const matters =
      box.heading ||
      box.zone & (IN.status | IN.dialog) ||
      (prose > 0 && !(box.zone & IN.link)) ||
      (first.length < 70 && WORDS.status.test(first));
    if (!isProgress && (!matters || !isSpoken(free[0]) || isAside(box))) continue;
    const line = free.filter((token) => isSeen(scan, token));
    if (!line.length || panes.some((pane) => pane.box.has(box))) continue;
    const { text, named } =
      isProgress && line.length === 1
        ? statusInRow(scan, line, at)
        : { text: join(line), named: [] };
    if (named.some((token) => used.has(token)) || (!named.length && said.has(text))) continue;
    for (const token of named) marks.delete(token);
    marks.set(line[0], clip(text, 200));
    prose -= text.length;
  }
  const loose = [...marks].filter(([token, text]) => !attachMark(areas, token.box, text));
  return [...loose.map(([, text]) => text), ...popupNotices(scan, areas)];
}

/** The words of banners and menus that float above the page with buttons in them. */
function popupNotices(/** @type {Scan} */ scan, /** @type {Area[]} */ areas) {
  const buttons = areas.filter((area) => area.kind === "button" && !(area.anchor.zone & IN.dialog));
  const popups = new Set(buttons.map((area) => popupOf(scan, area.anchor)).filter(Boolean));
  const texts = [...popups].map((popup) =>
    join(seenTokens(scan, popup.start, popup.end).filter(isSpoken)),
  );
  return texts
    .filter(Boolean)
    .slice(0, 3)
    .map((text) => `popup: ${clip(text, 200)}`);
}

/** The lines of text on the page that the model has not been told of. */
function freshLines(/** @type {Scan} */ scan, /** @type {Area[]} */ areas) {
  const panes = areas.filter((area) => area.form === "pane");
  const isNews = (token) =>
    token.text && !token.taken && !panes.some((pane) => pane.box.has(token.box));
  // On a vast page it would cost too much to ask of every line whether it can be seen.
  const vast = scan.tokens.length > 3000;
  const [before, told] = [memory.told, new Map()];
  const fresh = [];
  for (const line of linesOf(scan.tokens.filter(isNews))) {
    const seen = () => line.filter((token) => isSeen(scan, token));
    const key = (vast ? line : seen()).map((token) => token.text).join("");
    told.set(key, (told.get(key) ?? 0) + 1);
    const isNew = before && told.get(key) > (before.get(key) ?? 0);
    if (isNew && key && fresh.length < 40 && !(line[0].box.zone & IN.button))
      fresh.push(join(seen()));
  }
  memory.told = told;
  return fresh.filter(Boolean).map((text) => clip(text, 240));
}

/** Give a mark to the nearest area of its section, if it stands in a section of the page's work. */
function attachMark(
  /** @type {Area[]} */ areas,
  /** @type {Box} */ box,
  /** @type {string} */ text,
) {
  const work = areas.filter((area) => area.kind !== "button" && area.form !== "page");
  const section = box.up((outer) => work.some((area) => outer.has(area.anchor)));
  const inside = work.filter((area) => section?.has(area.anchor));
  if (inside.length === work.length || inside.length > 6) return false;
  (inside.findLast((area) => area.start < box.start) ?? inside[0]).marks.push(text);
  return true;
}
