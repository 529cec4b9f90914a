// Wording each area: its question, which stands before it, and the marks shown beside it.

const isSpoken = (/** @type {Token} */ token) =>
  !token.taken && !(token.box.zone & (IN.nav | IN.toolbar | IN.button));

/** The lines before token `end`, nearest first, down to token `floor`. */
function* linesBefore(
  /** @type {Scan} */ scan,
  /** @type {number} */ end,
  /** @type {number} */ floor,
) {
  floor = Math.max(floor, end - 1500);
  while (end > floor) {
    let start = end - 1;
    while (start > floor && scan.tokens[start - 1].line === scan.tokens[end - 1].line) start--;
    const tokens = seenTokens(scan, start, end).filter(isSpoken);
    if (tokens.some((token) => !(token.box.zone & IN.link) || token.box.heading))
      yield { start, tokens };
    end = start;
  }
}

const isStatus = (/** @type {Token[]} */ tokens, text = join(tokens)) =>
  tokens.every((token) => token.box.zone & IN.status)
    ? !WORDS.question.test(text)
    : text.length < 70 && WORDS.status.test(text);

/** Split off a badge such as "answered" that sits at either end of a line. */
function withoutBadge(/** @type {Token[]} */ tokens, /** @type {string[]} */ marks) {
  const isBadge = (token, other) =>
    token.box !== other.box &&
    (token.box.zone & IN.status || (token.text.length < 30 && WORDS.progress.test(token.text)));
  const badge =
    tokens.length > 1 &&
    [
      [tokens.at(-1), tokens.at(-2)],
      [tokens[0], tokens[1]],
    ].find(([token, other]) => isBadge(token, other))?.[0];
  if (badge) marks.unshift(squeeze(badge.text));
  return tokens.filter((token) => token !== badge);
}

/**
 * Gather a question's wording by walking back from its controls.
 *
 * 1. Within its own block, take everything up to a heading.
 * 2. If that said nothing (no text, or only "Answer:"), go on outside, up to a question number.
 * 3. Status lines become marks, and what stands in another column is passed over.
 */
function gatherStem(
  /** @type {Scan} */ scan,
  /** @type {{start: number, block: Box, box: Box}} */ unit,
  /** @type {number} */ floor,
  /** @type {boolean} */ sole,
  worded = false,
) {
  const [stem, marks] = [[], []];
  let wordedInBlock = worded;
  let [outside, chars] = [0, 0];
  for (const line of linesBefore(scan, unit.start, floor)) {
    const inBlock = line.start >= unit.block.start;
    if (!inBlock && wordedInBlock) break;
    if (isStatus(line.tokens)) {
      if (inBlock || !worded) marks.unshift(join(line.tokens));
      continue;
    }
    const tokens = withoutBadge(line.tokens, marks);
    const text = join(tokens);
    const { box } = tokens[0];
    const column = box.up((outer) => !outer.inline) ?? box;
    if (
      worded &&
      ((box.heading && (/h[12]/.test(box.heading.tag) || !inBlock) && !WORDS.numbered.test(text)) ||
        chars > MAX_LABEL)
    )
      break;
    if (
      worded &&
      !overlapX(column.rect, stem[0]?.box.up((outer) => !outer.inline).rect ?? unit.box.rect) &&
      !WORDS.numbered.test(text) &&
      text.length < 200 &&
      !isFigure(tokens[0])
    )
      continue;
    if (worded && (sole || !inBlock) && ++outside > (floor ? 6 : 2)) break;
    if (WORDS.flag.test(text) || WORDS.clear.test(text)) continue;
    stem.unshift(...tokens);
    chars += text.length;
    worded ||= !WORDS.weak.test(text) && tokens.some((token) => token.text);
    wordedInBlock ||= worded && inBlock;
    if (worded && (box.heading || ((sole || !inBlock) && WORDS.numbered.test(text)))) break;
  }
  return { stem, marks };
}

/** The sentence that a blank stands in, as token positions; null if it stands in none. */
function sentenceOf(/** @type {Scan} */ scan, /** @type {Area} */ area) {
  if (!["field", "select", "dropdown", "editor"].includes(area.form)) return null;
  const wrapperOf = (box) =>
    box.widen(
      (outer) =>
        outer.chars === box.chars &&
        outer.end - outer.start <= box.end - box.start + 2 &&
        outer.display !== "inline" &&
        (outer.inline || outer.parent.inline),
    );
  const { line, inline } = wrapperOf(area.box);
  if (!inline) return null;
  const flows = (token) =>
    token &&
    (token.line === line ||
      (token.box.area?.box &&
        wrapperOf(token.box.area.box).line === line &&
        !token.box.area.options.length));
  let [start, end] = [area.start, area.end];
  while (flows(scan.tokens[start - 1]) && !scan.tokens[start - 1].box.area?.options?.length)
    start--;
  while (flows(scan.tokens[end]) && !scan.tokens[end].box.area?.options?.length) end++;
  const isBlank = (token) => token.box.area?.isQuestion && token.box.area !== area;
  const isWord = (token) => token.text.trim() && isSpoken(token) && isSeen(scan, token);
  const after = scan.tokens.slice(area.end, end);
  const hasMore = after.some((token) => isBlank(token) || (isWord(token) && !isStatus([token])));
  return hasMore || scan.tokens.slice(start, area.start).some(isBlank) ? { start, end } : null;
}

function sentenceText(
  /** @type {Scan} */ scan,
  /** @type {Area} */ area,
  /** @type {{start: number, end: number}} */ { start, end },
) {
  const blanks = new Set();
  const tokens = scan.tokens.slice(start, end).flatMap((token) => {
    const blank = token.box.area?.isQuestion && token.box.area;
    if (!blank)
      return isSpoken(token) && token.kind !== "control" && isSeen(scan, token) ? [token] : [];
    if (blanks.has(blank)) return [];
    blanks.add(blank);
    return [
      new Token(
        "text",
        token.box,
        token.box.el,
        blank === area ? "___" : "(…)",
        token.line,
        token.space,
      ),
    ];
  });
  return tokens.map((token) =>
    token.line === tokens[0].line
      ? token
      : new Token(token.kind, token.box, token.node, token.text, tokens[0].line, token.space),
  );
}

/** Runs of areas that are worded as one: the blanks of a sentence, or the rows of a table. */
function unitsOf(/** @type {Scan} */ scan, /** @type {Area[]} */ areas) {
  const sentences = new Map(areas.map((area) => [area, sentenceOf(scan, area)]));
  const rowOf = (area) => area.box.up((box) => box.tag === "tr" || box.role === "row", 5);
  const joins = (a, b) => {
    if (sentences.get(a)) return sentences.get(a).start === sentences.get(b)?.start;
    if (a.headers.length) return a.headers[0] === b.headers[0];
    const [rowA, rowB] = [rowOf(a), rowOf(b)];
    if (
      !a.isQuestion ||
      a.form !== b.form ||
      !rowA ||
      rowA.parent !== rowB?.parent ||
      sentences.get(b)
    )
      return false;
    const isHeaded = (row, area) => seenTokens(scan, row.start, area.start).some(isSpoken);
    if (!isHeaded(rowA, a) || !isHeaded(rowB, b)) return false;
    return (
      a.options.map((option) => option.label).join() ===
        b.options.map((option) => option.label).join() && rowA.chars < 300
    );
  };
  return runsOf(areas, joins).map((members) => {
    const sentence = sentences.get(members[0]);
    const [first, last] = [members[0], members.at(-1)];
    const isTable = !sentence && (members.length > 1 || first.headers.length > 0);
    const row =
      isTable &&
      (rowOf(first) ??
        first.box.widen((box) => !box.has(members[1]?.anchor) && !box.has(first.headers[0]?.box)));
    const start =
      sentence?.start ??
      (row
        ? Math.max(
            Math.min(row.start, first.start),
            scan.tokens.lastIndexOf(first.headers.at(-1), first.start) + 1,
          )
        : first.start);
    const box = commonBox(first.box, last.box);
    return { members, sentence, isTable, start, end: sentence?.end ?? last.end, box, block: box };
  });
}

function wordAreas(/** @type {Scan} */ scan, /** @type {Area[]} */ areas) {
  const nested = (area) =>
    areas.length < 400 && area.form === "field" && area.anchor.parent.area?.form === "ticks";
  const units = unitsOf(
    scan,
    areas.filter((area) => !nested(area)),
  );
  const questions = units.filter((unit) => unit.members[0].isQuestion).length;
  units.forEach((unit, at) => {
    const [before, after] = [units[at - 1]?.end ?? 0, units[at + 1]?.start ?? Infinity];
    const isAlone = (box) =>
      box.start >= Math.min(before, unit.start) && box.end <= Math.max(after, unit.end);
    const popup = unit.box.zone & IN.dialog;
    unit.block = unit.box.widen(
      (box) =>
        isAlone(box) &&
        box.tag !== "body" &&
        box.tag !== "main" &&
        (box.zone & IN.dialog) === popup,
    );
    const shared = !isAlone(unit.block);
    const previous = units[at - 1];
    const floor = previous
      ? Math.min(
          unit.start,
          previous.block.has(unit.box) ? before : Math.max(before, previous.block.end),
        )
      : 0;
    const own = shared ? { ...unit, block: /** @type {Box} */ ({ start: unit.start }) } : unit;
    wordUnit(scan, own, floor, questions < 2);
    const marks = shared ? [] : marksAround(scan, unit);
    for (const area of unit.members)
      area.block = shared || unit.members.length > 1 ? area.box : unit.block;
    unit.members.at(-1).marks.push(...marks);
  });
  for (const area of areas.filter(nested)) {
    const owner = area.anchor.parent.area;
    area.label = `${owner.label} — ${owner.options.find(({ cell }) => cell.has(area.anchor))?.label ?? ""}`;
  }
}

function wordUnit(
  /** @type {Scan} */ scan,
  unit,
  /** @type {number} */ floor,
  /** @type {boolean} */ sole,
) {
  const { members, sentence, isTable } = unit;
  if (!members[0].isQuestion) return wordCaption(scan, unit, floor);
  const sentences = sentence ? members.map((area) => sentenceText(scan, area, sentence)) : [];
  const isWhole = !!sentence && join(sentences[0]).length > 12;
  const numbered = isWhole && WORDS.numbered.test(join(sentences[0]));
  const { stem, marks } = numbered
    ? { stem: [], marks: [] }
    : gatherStem(
        scan,
        unit,
        floor,
        sole,
        members[0].ownWords.length > 0 || (isWhole && unit.block.start < unit.start),
      );
  members[0].marks = marks;
  members.forEach((area, at) => {
    const row = isTable
      ? seenTokens(scan, members[at - 1]?.end ?? unit.start, area.start).filter(isSpoken)
      : (sentences[at] ?? area.ownWords);
    const intro = isTable && WORDS.numbered.test(join(row)) && !area.headers.length ? [] : stem;
    area.stem = [...intro, ...row];
    area.label = [join(intro), join(row)].filter(Boolean).join(isTable ? " — " : " ");
    if (!area.options.length && !sentence) addOwnLabel(scan, area);
    if (!area.label && area.options.length)
      area.label = area.options.length === 1 ? area.options[0].label : givenName(area.box.el);
  });
}

/** A field's own label may stand after it, or be only its placeholder. */
function addOwnLabel(/** @type {Scan} */ scan, /** @type {Area} */ area) {
  const { el } = area.anchor;
  const next = scan.tokens
    .slice(area.end, area.end + 3)
    .find((token) => token.box.zone & IN.label && token.text);
  const label = next?.box.up((box) => box.tag === "label");
  if (label?.el.control === el && !label.has(area.anchor)) {
    area.label = squeeze(`${area.label} ${textIn(scan, label)}`);
    take(scan, label, area);
  }
  if (!area.label && area.anchor.tag !== "body")
    area.label =
      givenName(el) ||
      el.getAttribute("placeholder") ||
      (labelElements(el).length ? nameOf(scan, area.anchor) : "");
}

/** Word a player, a document or a frame: by the heading above it. A frame may hold an editor, so it
 * also gets the question that it would answer. */
function wordCaption(/** @type {Scan} */ scan, unit, /** @type {number} */ floor) {
  const [area] = unit.members;
  const { stem, marks } = gatherStem(scan, unit, floor, true);
  const near = [...linesBefore(scan, unit.start, Math.max(floor, unit.start - 12))].slice(0, 4);
  const heading = near.find(({ tokens }) => tokens[0].box.heading)?.tokens;
  const caption = withoutBadge(heading ?? linesOf(stem).at(-1) ?? [], []);
  area.marks = marks;
  area.ownWords = caption;
  area.stem = area.kind === "frame" && stem.length ? stem : caption;
  area.label = clip(join(caption), 120) || givenName(area.anchor.el) || givenName(area.box.el);
}

/** Whether a question speaks of underlined or bold words, and has some, which no label can show. */
function asksOfStress(/** @type {Area} */ area) {
  if (!WORDS.stressed.test(area.label)) return false;
  const traits = [
    "textDecorationLine",
    "textEmphasisStyle",
    "fontWeight",
    "fontStyle",
    "color",
    "backgroundColor",
  ];
  const lookOf = ({ box }) => traits.map((trait) => box.style[trait]).join();
  const runs = [area.stem, ...area.options.map((option) => option.tokens)];
  return runs.some((tokens) => new Set(tokens.map(lookOf)).size > 1);
}
