// Dropdowns that a page draws itself: finding them, and reading what they hold.

/** @type {WeakMap<Element, {labels: string[], multi: boolean | null}>} What opening each one showed. */
const knownLists = new WeakMap();
/** @type {WeakSet<Element>} Openers that were recognised while they showed their prompt. */
const knownOpeners = new WeakSet();

const isField = (/** @type {Box} */ box) =>
  ["field", "select", "choice", "editor"].includes(box.kind);

/** The box that a person would call the field: the nearest one that is drawn. */
function faceOf(/** @type {Scan} */ scan, /** @type {Box} */ box) {
  if (box.tag !== "input") return box;
  const alone = (outer) =>
    outer.last - outer.order < 150 &&
    scan.inside(outer).every((inner) => inner === box || !isField(inner) || !isShown(inner));
  const isFrame = (inner) =>
    inner.style.position === "absolute" &&
    isOutlined(inner.style) &&
    inner.rect.width >= inner.parent.rect.width - 2;
  const drawn = (outer) =>
    outer.rect.width > 30 &&
    (outer.kind === "combo" ||
      isOutlined(outer.style) ||
      (outer !== box &&
        outer.rect.height < 120 &&
        (isPainted(outer.style) || scan.children(outer).some(isFrame))));
  const face = box.up(drawn, 5);
  const snug = face && (face.rect.height < 72 || face.cursor !== "auto") && alone(face);
  return snug ? face : box;
}

function hasArrow(/** @type {Scan} */ scan, /** @type {Box} */ face) {
  if (face.end - face.start > 60) return false;
  const { rect } = face;
  const isArrow = ({ kind, box }) =>
    (kind === "icon" || kind === "picture") &&
    box !== face &&
    box.rect.width > 3 &&
    box.rect.width < 40 &&
    overlapY(box.rect, rect) &&
    box.rect.left > rect.left + rect.width / 2;
  const tokens = scan.tokens.slice(face.start, face.end);
  return (
    tokens.some(isArrow) ||
    !!tokens.at(-1)?.text.match(WORDS.caret) ||
    hasPseudo(face.el, "::after")
  );
}

/** The native select that a drawn dropdown stands in for, if it keeps one. */
function hiddenSelect(/** @type {Box} */ face) {
  const select = face.el.querySelector(":scope > select");
  return select && !select.checkVisibility() ? select : null;
}

/** Whether a text field is only the search box or the display of a dropdown. */
function fieldOpensList(/** @type {Scan} */ scan, /** @type {Box} */ box) {
  const { el } = box;
  if (
    !["text", "search"].includes(el.type) ||
    (el.getAttribute("aria-haspopup") === "dialog" && !el.readOnly)
  )
    return false;
  const face = faceOf(scan, box);
  const arrow = () => hasArrow(scan, face) || hasArrow(scan, face.parent);
  const prompts = WORDS.placeholder.test(el.placeholder || "x");
  if (box.role === "combobox" || box.parent.up((outer) => outer.kind === "combo", 5))
    return (
      el.readOnly ||
      (face.kind === "combo" && el.type === "search") ||
      !!textIn(scan, face) ||
      arrow() ||
      el.getAttribute("aria-autocomplete") === "none"
    );
  if (el.disabled) return false;
  if (el.readOnly)
    return (
      prompts || box.cursor === "pointer" || face.cursor === "pointer" || memory.listening.has(el)
    );
  const isDated = /date|time|日期|时间/i.test(el.placeholder);
  return (
    (!!hiddenSelect(face) ||
      (prompts && !isDated) ||
      (face !== box && face.cursor === "pointer" && face.chars > 0)) &&
    arrow()
  );
}

/** Whether a control opens a list: true, false, or null where only a question above it can tell. */
function opensList(/** @type {Scan} */ scan, /** @type {Box} */ box) {
  const { el, kind } = box;
  if (kind === "combo" && !el.querySelector("input:not([type=hidden],[aria-hidden=true])"))
    return true;
  if (kind === "field" && box.tag === "input") return fieldOpensList(scan, box);
  if (
    (kind !== "click" && kind !== "button") ||
    box.last - box.order > 40 ||
    box.chars > 300 ||
    box.tag === "summary"
  )
    return false;
  if (knownOpeners.has(el)) return true;
  if (scan.inside(box).some((inner) => inner.kind === "combo" || isField(inner))) return false;
  if (hiddenSelect(box)) return true;
  const words = textIn(scan, box);
  const bare = words.replace(WORDS.caret, "").trim();
  const framed = () => box.rect.height < 70 && (isOutlined(box.style) || isPainted(box.style));
  const pops =
    /^(?:true|menu|dialog)$/.test(el.getAttribute("aria-haspopup") ?? "") ||
    el.hasAttribute("aria-expanded");
  if (
    bare &&
    WORDS.placeholder.test(bare) &&
    !/all|全部|文件|file/i.test(bare) &&
    framed() &&
    !scan.children(box).some((inner) => inner.chars && inner.kind)
  ) {
    if (WORDS.choose.test(bare)) return true;
    // Dots end a prompt such as "Country…", but also a command that has a further step.
    if (WORDS.action.test(bare) || (el.form && el.type === "submit")) return false;
    if (words !== bare || hasArrow(scan, box)) return true;
    if (pops || kind === "click") return null;
  }
  if (!bare || !framed() || WORDS.action.test(bare) || WORDS.onGlyph.test(words)) return false;
  const next = scan.boxes[box.last + 1];
  const hasTwin = [
    next,
    box.el.previousElementSibling && scan.boxOf(box.el.previousElementSibling),
  ].some((other) => other?.parent === box.parent && other.kind === kind && other.tag === box.tag);
  return words !== bare || (hasArrow(scan, box) && (pops || !hasTwin)) ? null : false;
}

function findDropdowns(/** @type {Scan} */ scan) {
  const isSite = (box) =>
    box.zone & (IN.nav | IN.toolbar) ||
    (box.el.type === "search" && !box.up((outer) => outer.role === "combobox", 5));
  const openers = scan.controls
    .filter((box) => !box.area && box.kind !== "link" && !isSite(box))
    .map((box) => ({ box, opens: opensList(scan, box) }));
  const areas = [];
  for (const { box, opens } of [true, null].flatMap((sure) =>
    openers.filter((each) => each.opens === sure),
  )) {
    const face = faceOf(scan, box);
    if (box.area || !isShown(face) || opened?.pane?.contains(box.el)) continue;
    const area = new Area("pick", "dropdown", box, [face]);
    area.doubtful = !opens;
    area.multi = hiddenSelect(face)?.multiple ?? null;
    if (opens && box.kind !== "field") knownOpeners.add(box.el);
    take(scan, face, area);
    // A label that floats inside the field is still the question's.
    const floats = (label) => label?.tag === "label" && face.has(label) && !label.has(box);
    const labels = labelsOf(box.el)
      .map((el) => scan.boxOf(el))
      .filter(floats);
    area.ownWords = labels.flatMap((label) => seenTokens(scan, label.start, label.end));
    areas.push(area);
  }
  return areas;
}

/** The pieces of text that a closed dropdown shows, each with its element. */
function shownValues(/** @type {Area} */ area) {
  const face = new Scan(area.box.el);
  const input = area.anchor.tag === "input" ? area.anchor.el : null;
  const known = knownLists.get(area.anchor.el)?.labels ?? [];
  const isPrompt = (text, style) => {
    if (known.includes(text)) return false;
    const [red, green, blue, alpha] = parseColour(style.color);
    const faint =
      alpha * Number(style.opacity) < 0.5 ||
      (Math.min(red, green, blue) > 145 && Math.max(red, green, blue) < 215);
    return faint || WORDS.placeholder.test(text) || text === input?.placeholder;
  };
  const isValue = (token) =>
    token.text &&
    !token.box.up(
      (box) =>
        (box.tag === "label" && box.parent && !box.el.contains(input)) ||
        box.role === "listbox" ||
        opened?.rows.get(squeeze(token.text))?.contains(token.node),
    );
  const pieces = runsOf(
    seenTokens(face, 0, face.tokens.length).filter(isValue),
    (a, b) =>
      a.line === b.line &&
      (a.box === b.box ||
        (!b.space &&
          a.box.display === "inline" &&
          b.box.display === "inline" &&
          !isPainted(b.box.style))),
  )
    .map((tokens) => ({
      text: join(tokens)
        .replace(WORDS.caret, "")
        .replace(/^[\s,，、×✕✖]+|[\s,，、×✕✖]+$/g, ""),
      box: tokens[0].box,
    }))
    .filter(({ text, box }) => text && !isPrompt(text, box.style))
    .map(({ text, box }) => ({ text, el: box.el }));
  const typed = squeeze(input?.value ?? "");
  return pieces.length ||
    !typed ||
    (input.readOnly && !known.includes(typed) && WORDS.placeholder.test(typed))
    ? pieces
    : [{ text: typed, el: input }];
}

/** What a dropdown holds; null where it shows a count, or what may be one option or several. */
function dropdownChosen(/** @type {Area} */ area) {
  const known = knownLists.get(area.anchor.el)?.labels;
  const isList = (parts) =>
    known ? parts.every((part) => known.includes(part)) : WORDS.several.test(area.label);
  const texts = shownValues(area).flatMap(({ text }) => {
    const parts = text.split(/\s*[,，、;]\s*/);
    return !known?.includes(text) && isList(parts) ? parts : [text];
  });
  const isVague = (text) =>
    !known?.includes(text) &&
    (/^\+\s?\d+|^\d+ (?:items? )?selected|^已选/.test(text) || (!known && /[，、;]|, /.test(text)));
  return texts.some(isVague) ? null : [...new Set(texts)];
}

/** The small control beside a shown value that removes it. */
function removerOf(/** @type {Area} */ area, /** @type {string} */ label) {
  const value = shownValues(area).find(({ text }) => text === label);
  const isSmall = (el) =>
    el.getBoundingClientRect().width < 34 && el.getBoundingClientRect().width > 3;
  const removes = (el) =>
    isSmall(el) &&
    (/^[×✕✖x]$/.test(el.textContent.trim()) ||
      /clear|remove|close|delete|清|删/i.test(`${givenName(el)} ${el.getAttribute("class")}`));
  const found =
    value &&
    closest(
      value.el,
      (el) => el === area.box.el.parentElement || [...el.querySelectorAll("*")].some(removes),
    );
  const remover = found && [...found.querySelectorAll("*")].find(removes);
  return remover ? idOf(remover) : null;
}
