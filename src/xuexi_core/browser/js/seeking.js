// Seeking from outside a player: controls that name a moment, and jumps that have happened.

const TIME = /(?<![\d:])(?:(\d{1,2}):)?(\d{1,3}):([0-5]\d)(?![\d:]|\s?[ap]\.?m\b)/i;
/** Less than this many seconds is a player's own adjustment, not a jump. */
const LEAST_JUMP = 2;

/** The rows of the list that an element is in, which are all of one make. */
function rowsAround(/** @type {Element} */ el) {
  for (let row = el, reach = 3; row.parentElement && reach--; row = row.parentElement) {
    const rows = [...row.parentElement.children].filter(
      (other) =>
        other.localName === row.localName &&
        (row === el || other.querySelector(CSS.escape(el.localName))),
    );
    if (rows.length > 1) return { row, rows };
  }
  return { row: el, rows: [el] };
}

/** The time that a row shows, and whether it comes before the row's words. */
function timeIn(/** @type {Element} */ row) {
  const walker = document.createTreeWalker(row, NodeFilter.SHOW_TEXT);
  let text = "";
  while (text.length < 400 && walker.nextNode()) text += ` ${walker.currentNode.nodeValue}`;
  const found = TIME.exec(text);
  if (!found) return null;
  const [hours, minutes, seconds] = found.slice(1).map((part) => Number(part ?? 0));
  const leads = !/[\p{L}\p{N}]/u.test(text.slice(0, found.index));
  return { at: hours * 3600 + minutes * 60 + seconds, leads };
}

/** Whether a row's time is a place in a recording. Places rise down a list and lie within the
 * recording; the lengths of lessons do not, and none of them is zero. */
function isChapter(/** @type {Element} */ el, /** @type {number[]} */ lengths) {
  const { row, rows } = rowsAround(el);
  const own = timeIn(row);
  if (!own) return false;
  const times = rows.flatMap((each) => timeIn(each)?.at ?? []);
  // A time may stand beside a chapter's title, but also beside a quiz's button or a post's Reply.
  const beside = squeeze(row.textContent).length - squeeze(el.textContent).length;
  if (!timeIn(el) && (times.length < 2 || beside > 12)) return false;
  const rises = times.every((at, n) => !n || at >= times[n - 1]);
  const fits = !lengths.length || lengths.some((length) => times.at(-1) < Math.floor(length));
  return rises && fits && (own.leads || (times.length > 1 && times[0] === 0));
}

/** Whether an element is a line of a transcript, rather than one of the transcript's own tools. */
function isTranscriptLine(/** @type {Element} */ el, /** @type {string} */ label) {
  if (label.length < 40 && WORDS.transcript.test(label)) return false;
  const isNamed = (outer) => {
    const title = outer.firstElementChild?.textContent.trim() ?? "";
    return (
      /transcript/i.test(`${outer.id} ${outer.getAttribute("class")}`) ||
      WORDS.transcript.test(`${givenName(outer)} ${title.length < 30 ? title : ""}`)
    );
  };
  let panel = el;
  for (let reach = 6; !isNamed(panel); reach--) {
    panel = parentOf(panel);
    if (!reach || !panel || panel === document.body || panel.querySelector("video,audio,iframe"))
      return false;
  }
  const { rows } = rowsAround(el);
  const chars = rows.reduce((sum, row) => sum + row.textContent.trim().length, 0);
  const isRunningText = chars > 20 * rows.length || (el.localName === "span" && rows.length > 8);
  return /.{8}[.!?。！？]$/.test(label) || (rows.length > 1 && isRunningText);
}

/** What tells a chapter link or a transcript's line from other controls, on a page that may have a
 * player, here or in a frame. */
function cueFacts(/** @type {Box} */ box, /** @type {string} */ label) {
  const { areas } = latest;
  const { el } = box;
  const isOther = isField(box) || box.tag === "summary" || el.hasAttribute("aria-expanded");
  if (isOther || box.area?.isQuestion || box.area?.kind === "media" || box.chars > 400) return {};
  const players = areas.filter((area) => area.form === "player");
  const lengths = players.map((area) => area.anchor.el.duration).filter(Number.isFinite);
  const { row, rows } = rowsAround(el);
  const isMarked = ["start", "begin", "seek"].some((name) =>
    /^\d{1,8}(?:\.\d+)?$/.test(el.getAttribute(`data-${name}`) ?? ""),
  );
  return {
    cue:
      !WORDS.action.test(label.replace(TIME, "").trim()) &&
      ((isMarked && label.length > 8) || isChapter(el, lengths) || isTranscriptLine(el, label)),
    series: rows.length > 2 ? `${idOf(row.parentElement)} ${el.localName}` : null,
  };
}

/** @typedef {[number, number]} Stretch */
/** @type {WeakMap<Element, {position: number, loadedAt: number, jump: {stretch: Stretch, at: number} | null, skipped: Stretch[]}>}
 * Each player's latest jump forward, and those that the host's own acts brought about. */
const courses = new WeakMap();

function courseOf(/** @type {HTMLMediaElement} */ el) {
  if (!courses.has(el)) {
    courses.set(el, { position: el.currentTime, loadedAt: -Infinity, jump: null, skipped: [] });
    for (const type of ["timeupdate", "seeking"])
      el.addEventListener(type, () => notePosition(el, type === "seeking"), true);
    const forget = () =>
      courses.set(el, { position: 0, loadedAt: performance.now(), jump: null, skipped: [] });
    el.addEventListener("emptied", forget, true);
  }
  return courses.get(el);
}

function notePosition(/** @type {HTMLMediaElement} */ el, seeking = false) {
  const course = courseOf(el);
  // A player that has loaded nothing takes a new position with no event.
  const isMoved = seeking || el.seeking || !el.readyState;
  if (isMoved && el.currentTime > course.position + LEAST_JUMP)
    course.jump = { stretch: [course.position, el.currentTime], at: performance.now() };
  course.position = el.currentTime;
}

/** The parts of a stretch that the browser has not played since it loaded the recording. */
function unplayedIn(/** @type {HTMLMediaElement} */ { played }, /** @type {Stretch} */ [from, to]) {
  const gaps = [];
  for (let n = 0; n < played.length; n++) {
    gaps.push([from, Math.min(played.start(n), to)]);
    from = Math.max(from, played.end(n));
  }
  return [...gaps, [from, to]].filter(([start, end]) => end - start > LEAST_JUMP);
}

function jumpState(/** @type {HTMLMediaElement} */ el, /** @type {boolean} */ ended) {
  notePosition(el);
  const { jump, skipped } = courseOf(el);
  return {
    jumped: !!jump,
    skipped: skipped.flatMap((stretch) => unplayedIn(el, stretch)),
    unplayed: unplayedIn(el, [0, ended && isFinite(el.duration) ? el.duration : el.currentTime]),
  };
}

/** The jump that an act of the last `ms` brought about, which is owed from now on. It is the
 * site's own affair where a recording that it loads or resumes begins. */
function claimJump(
  /** @type {HTMLMediaElement} */ el,
  /** @type {number} */ ms,
  /** @type {string} */ label,
) {
  const course = courseOf(el);
  const { jump, loadedAt } = course;
  const began = performance.now() - ms;
  course.jump = null;
  const resumes = WORDS.justPlay.test(label) || (label.length < 40 && WORDS.resume.test(label));
  if (!jump || jump.at < began || loadedAt >= began || resumes) return null;
  course.skipped.push(jump.stretch);
  return jump.stretch;
}
