// The survey: a scan with its areas found, worded and numbered. Kept until the page changes.

const MAX_BUTTONS = 40;
const BUTTON_KINDS = new Set(["button", "click", "link", "file", "option"]);

/** @type {{scan: Scan, areas: Area[], marks: string[], byId: Map<number, Area>, revision: number, at: number} | null} */
let latest = null;
/** @type {WeakMap<Element, {id: number, signature: string, label: string, labels: string[], echo?: string}>} */
const areaIds = new WeakMap();
/** While an answer is being entered, a question that the page redraws keeps its number. */
let entering = false;

/** The present survey. Style can change with no event to tell of it, so `maxAge` bounds reuse. */
function survey(maxAge = 250) {
  takeChanges();
  measureViewport();
  if (latest?.revision === memory.revision && performance.now() - latest.at < maxAge) return latest;
  watchDocument();
  const scan = new Scan(rootElement());
  const areas = isPdf() ? [new Area("document", "page", scan.boxes[0])] : findAreas(scan);
  numberAreas(areas, latest?.areas ?? []);
  const byId = new Map(areas.map((area) => [area.id, area]));
  const marks = pageMarks(scan, areas);
  return (latest = { scan, areas, marks, byId, revision: memory.revision, at: performance.now() });
}

/** The finders run from the surest to the least sure; each claims the boxes that it uses. */
function findAreas(/** @type {Scan} */ scan) {
  if (opened?.pane?.isConnected && !opened.pane.contains(opened.area.anchor.el)) {
    const list = scan.boxOf(opened.pane);
    if (list?.el === opened.pane) take(scan, list);
  }
  for (const box of scan.controls) passToStandIn(scan, box);
  const sure = [findMedia, findDropdowns, findTicks, findFields, findArranges].flatMap((find) =>
    find(scan),
  );
  const frames = scan.controls
    .filter((box) => box.kind === "frame" && isShown(box))
    .map((box) => new Area("frame", "frame", box));
  const plain = findPlain(scan).filter((area) => !isToolbar(scan, area));
  for (const area of plain) if (!area.doubtful) settleOptions(scan, area);
  let areas = [...sure, ...plain];
  const panes = findDocuments(
    scan,
    areas.filter((area) => !area.doubtful),
  );
  areas = [
    ...areas.filter((area) => !panes.some((pane) => pane.box.has(area.anchor))),
    ...panes,
    ...frames,
  ].sort(byPlace);
  finishLabels(scan, areas);
  wordAreas(scan, areas);

  const real = believable(areas);
  if (real.length < areas.length) {
    const kept = new Set(real);
    for (const box of scan.boxes) if (box.area?.doubtful && !kept.has(box.area)) box.area = null;
    for (const area of real) area.marks = [];
    wordAreas(scan, real);
  }
  const fonts = ownFonts();
  for (const area of real) finishQuestion(scan, area, fonts);
  for (const token of real.flatMap((area) => (area.isQuestion ? area.stem : [])))
    token.taken = true;
  const page = pageAsDocument(scan, real);
  return [...(page ? [page] : []), ...[...real, ...findButtons(scan, real)].sort(byPlace)];
}

/** Whether a row of buttons sits directly on an editor. */
function isToolbar(/** @type {Scan} */ scan, /** @type {Area} */ area) {
  const next = scan.tokens
    .slice(area.end, area.end + 30)
    .find(
      (token) =>
        token.kind === "control" ||
        (token.text && isSpoken(token) && !token.box.up((box) => box.kind, 2)),
    );
  const isEditor =
    next?.kind === "control" &&
    (next.box.kind === "editor" || next.box.tag === "textarea" || next.box.kind === "frame");
  return area.doubtful && isEditor && next.box.rect.top - area.box.rect.bottom < 24;
}

function finishQuestion(
  /** @type {Scan} */ scan,
  /** @type {Area} */ area,
  /** @type {Map<string, boolean>} */ fonts,
) {
  if (area.form === "plain") {
    if (area.doubtful) settleOptions(scan, area);
    if (WORDS.several.test(area.label)) area.multi = true;
    else if (
      WORDS.single.test(area.label) ||
      area.options.every((option) => WORDS.truth.test(option.label))
    )
      area.multi = false;
    finishLabels(scan, [area]);
  }
  if (
    (area.form === "plain" || area.anchor.role === "option") &&
    area.options.length > 2 &&
    isOrdering(area)
  ) {
    Object.assign(area, { kind: "arrange", form: "order", anchor: area.box, multi: null });
    labelItems(area);
  }
  if (area.isQuestion || area.kind === "frame") {
    area.picture =
      isWordless(area) ||
      asksOfStress(area) ||
      needsPicture([...area.stem, ...area.options.flatMap((option) => option.tokens)], fonts);
  }
}

const isOrdering = (/** @type {Area} */ area) =>
  WORDS.arrange.test(area.label) &&
  !/\b(?:which|what)\b|哪|的是|[?？]/i.test(area.label) &&
  !isLettered(area.options.map((option) => option.label));

/** Whether a box can be pressed in its own right, rather than being a wrapper or part of one. */
function isPressable(/** @type {Scan} */ scan, /** @type {Box} */ box) {
  if (box.kind === "frame" || !isShown(box)) return false;
  if (box.kind !== "click") return true;
  if (box.el.control || box.parent.zone & (IN.button | IN.link)) return false;
  const next = scan.boxes
    .slice(box.order + 1, Math.min(box.last, box.order + 300) + 1)
    .find(
      (inner) => inner.kind && inner.end > inner.start && (inner.kind !== "click" || inner.chars),
    );
  return (
    box.last - box.order < 300 &&
    (!next || (box.cursor === "pointer" && box.chars > next.chars + 2 && !isField(next)))
  );
}

/** The buttons that belong to the work on the page. The site's navigation is left to the list. */
function findButtons(/** @type {Scan} */ scan, /** @type {Area[]} */ areas) {
  const faces = areas
    .filter((area) => area.form === "field")
    .map((area) => faceOf(scan, area.anchor))
    .filter((face) => face.last > face.order);

  const found = [];
  for (const box of scan.controls) {
    if (box.area || !BUTTON_KINDS.has(box.kind) || box.zone & IN.toolbar || box.chars > 200)
      continue;
    const isLink = box.kind === "link" && !isBareLink(box.el);
    if (isLink && (box.chars > 30 || !WORDS.action.test(scan.tokens[box.start]?.text ?? "")))
      continue;
    if (!isPressable(scan, box) || (box.kind === "click" && isWording(scan, box))) continue;
    const area = new Area("button", box.kind, box);
    area.label = clip(nameOf(scan, box), 100) || (box.kind === "file" ? "choose a file" : "");
    const acts = WORDS.action.test(area.label);
    area.doubtful = !acts && !(box.el.form && box.el.type === "submit");
    const isSite = box.zone & IN.nav && (!acts || WORDS.search.test(area.label));
    const isFitting = !acts && faces.some((face) => face.has(box));
    if (area.label && !isSite && !isFitting && !WORDS.flag.test(area.label)) found.push(area);
  }
  let room = MAX_BUTTONS;
  return found.filter((area) => !area.doubtful || room-- > 0);
}

function numberAreas(/** @type {Area[]} */ areas, /** @type {Area[]} */ earlier) {
  const anchors = new Set(areas.map((area) => area.anchor.el));
  const gone = entering
    ? Map.groupBy(
        earlier.filter((area) => area.isQuestion && !anchors.has(area.anchor.el)),
        (area) => area.signature,
      )
    : new Map();
  const [asked, wereAsked] = [areas, earlier].map((all) => all.filter((area) => area.isQuestion));
  for (const area of areas) if (!area.isQuestion) area.id = idOf(area.anchor.el);
  asked.forEach((area, at) => {
    const { signature, label, anchor } = area;
    const replaced = entering && !anchors.has(wereAsked[at]?.anchor.el) && wereAsked[at];
    let known = areaIds.get(anchor.el);
    if (known?.signature !== signature) {
      const twin = gone.get(signature)?.shift();
      known = twin ? areaIds.get(twin.anchor.el) : (known ?? areaIds.get(replaced?.anchor?.el));
    }
    if (known && known.signature !== signature) {
      if (known.echo === signature || echoesPick(area, known)) {
        known.echo = signature;
        restoreWording(area, known);
      } else known = undefined;
    }
    known ??= { id: ++lastId, signature, label, labels: area.options.map((each) => each.label) };
    area.id = known.id;
    areaIds.set(anchor.el, known);
  });
}

/** The area with this number, or undefined. The page is read again only if the area has changed. */
function areaOf(/** @type {number} */ id) {
  const known = latest?.byId.get(id);
  if (known?.isIntact && known.kind !== "arrange") return known;
  return known || !elements.has(id) ? survey().byId.get(id) : undefined;
}

/** The element that a number names: for an area, its control. */
function elementOf(/** @type {number} */ id) {
  const el = areaOf(id)?.anchor.el ?? elements.get(id)?.deref();
  if (!el?.isConnected) throw new Refusal("stale");
  return el;
}

/** Whether a box holds words that belong to a question. */
const isWording = (/** @type {Scan} */ scan, /** @type {Box} */ box) =>
  box.chars < 2000 &&
  scan.tokens.slice(box.start, box.end).some((token) => token.text && token.taken);
