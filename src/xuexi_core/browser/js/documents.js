// Finding documents to be read, and scrolling.

const pageScroller = () => document.scrollingElement ?? rootElement();
const isPdf = () => document.contentType === "application/pdf";

function canScroll(el) {
  if (el === pageScroller()) return el.scrollHeight > innerHeight + 1;
  return (
    el.scrollHeight > el.clientHeight + 1 &&
    el !== document.documentElement &&
    /auto|scroll/.test(getComputedStyle(el).overflowY)
  );
}

/** Whether a token is a drawn page of a document, or the blank that stands for one not yet loaded. */
const isSheet = (/** @type {Token} */ { kind, box }) =>
  box.rect.height > 200 && (kind === "picture" || isPainted(box.style) || isOutlined(box.style));

/** Whether a box is mostly something to read, rather than links or controls. */
function isProse(/** @type {Scan} */ scan, /** @type {Box} */ box, /** @type {number} */ least) {
  let [prose, links, pages] = [0, 0, 0];
  for (let at = box.start; at < box.end; at++) {
    const token = scan.tokens[at];
    if (token.taken || token.box.zone & IN.nav) continue;
    if (token.box.cursor === "pointer") links += token.text.length;
    else if (token.kind === "picture" || token.kind === "icon") pages += Number(isSheet(token));
    else prose += token.text.length * (/\p{Script=Han}/u.test(token.text[1] ?? "") ? 2 : 1);
  }
  return pages > (box.parent || window !== window.top ? 0 : 2) || (prose >= least && prose > links);
}

function findDocuments(/** @type {Scan} */ scan, /** @type {Area[]} */ others) {
  const areas = [];
  const holdsWork = (box) => others.some((area) => box.has(area.anchor));
  for (let at = 1; at < scan.boxes.length; at++) {
    const box = scan.boxes[at];
    const hasBulk =
      box.chars >= 60 ||
      (box.end > box.start && box.last > box.order && !box.inline && box.chars === 0) ||
      box.end - box.start > 4;
    if (
      box.area ||
      box.zone & (IN.nav | IN.toolbar | IN.link) ||
      !hasBulk ||
      !/auto|scroll/.test(box.style.overflowY)
    )
      continue;
    if (
      box.rect.height < 60 ||
      !canScroll(box.el) ||
      !isShown(box) ||
      holdsWork(box) ||
      !isProse(scan, box, 60)
    )
      continue;
    if (scan.inside(box).some((inner) => inner.kind === "frame")) continue;
    const area = (box.area = new Area("document", "pane", box));
    // A viewer's pages listen for presses in order to select text, which makes them no buttons.
    for (const inner of scan.inside(box))
      if (inner.kind === "click" && inner.cursor !== "pointer" && inner.rect.height > 100)
        inner.area = area;
    areas.push(area);
    at = box.last;
  }
  return areas;
}

/** The frame's own document, if it is there to be read. */
function pageAsDocument(/** @type {Scan} */ scan, /** @type {Area[]} */ others) {
  const root = scan.boxes[0];
  const framed = window !== window.top;
  const readable =
    !others.some((area) => area.kind === "document" || (framed && area.kind !== "frame")) &&
    canScroll(pageScroller()) &&
    isProse(scan, root, framed ? 100 : 800);
  if (!readable) return null;
  const area = new Area("document", "page", root);
  area.label = clip(squeeze(document.querySelector("h1")?.innerText ?? "") || document.title, 120);
  return area;
}

/** Up to about `most` characters of what a page says outside its areas, such as a passage to be
 * read. Short lines are left out, but for those of a table, a list or code. */
function proseOf(/** @type {number} */ most) {
  const { scan, areas } = survey(Infinity);
  const aside = IN.nav | IN.toolbar | IN.status | IN.dialog | IN.button | IN.label;
  const panes = areas.filter((area) => area.form === "pane" || area.kind === "media");
  const isFree = ({ text, taken, box }) =>
    text && !taken && !(box.zone & aside) && !panes.some((pane) => pane.box.has(box));
  const working = new Set();
  for (const { anchor } of areas) anchor.up((box) => working.has(box) || !working.add(box));
  const setOut = (box) => /^(?:tr|li|pre)$/.test(box.tag) && !working.has(box);
  const lines = [];
  let row = null;
  for (const line of linesOf(scan.tokens.filter(isFree))) {
    const own = line.flatMap(({ box, text }) => (box.zone & IN.link ? [] : text.trim())).join("");
    const block = own && line[0].box.up(setOut, 4);
    if (!block && own.length * (/\p{Script=Han}/u.test(own) ? 2 : 1) < 60) continue;
    const text = join(line.filter((token) => isSeen(scan, token)));
    if (block && block === row) lines[lines.length - 1] += ` | ${text}`;
    else if (text) lines.push(text);
    row = text && block?.tag === "tr" ? block : null;
    if ((most -= text.length) < 0) break;
  }
  return lines.join("\n");
}

/** Whether an element hides a long overflow, as a pane with a scrollbar of its own making does. */
const hidesMore = (el) =>
  el.clientHeight >= 100 &&
  el.scrollHeight > el.clientHeight + 100 &&
  el !== document.documentElement &&
  getComputedStyle(el).overflowY === "hidden";

/** What scrolls for this element; with none, the page, or else its largest pane. */
function scrollerFor(/** @type {Element | null} */ el) {
  if (el && el !== document.documentElement)
    return closest(el, canScroll) ?? closest(el, hidesMore) ?? pageScroller();
  if (el || canScroll(pageScroller())) return pageScroller();
  const size = (each) => each.clientWidth * each.clientHeight;
  const holders = survey().scan.boxes.filter(
    (box) => box.last > box.order && box.display !== "inline",
  );
  const largest = (test) =>
    holders
      .filter((box) => test(box.el) && isShown(box))
      .map((box) => box.el)
      .sort((a, b) => size(b) - size(a))[0];
  return largest(canScroll) ?? largest(hidesMore) ?? pageScroller();
}

function scrollState(/** @type {Element} */ el) {
  const height = el === pageScroller() ? innerHeight : el.clientHeight;
  const end = Math.max(0, el.scrollHeight - height);
  return { position: Math.round(el.scrollTop), end, height, hidden: document.hidden, pdf: isPdf() };
}

/** The PDF that a document area shows, where that can be told. */
function pdfOf(/** @type {Area} */ area) {
  if (isPdf()) return location.href;
  if (!area.box.el.querySelector("canvas")) return null;
  // A viewer in a frame of its own is told of the file in its address.
  const named = [...new URLSearchParams(location.search).values()].map(
    (value) => URL.parse(value, location.href)?.href,
  );
  const files = loadedFiles((url) => /\.pdf(?:[?#]|$)/i.test(url) || named.includes(url));
  return files.length === 1 ? files[0] : null;
}
