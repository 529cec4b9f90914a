// Logins that ask for nothing to be typed: a QR code, to be scanned with a phone.

const CAPTION_CHARS = 90;
const CAPTION_TOKENS = 30;
const MAX_CAPTIONS = 40;
/** A login has a few lines of small print at most, in a footer's worth of other words. */
const LOGIN_PROSE = 350;
const LOGIN_CHARS = 1500;

/** A text's length, counting a Chinese character for the two letters' room that it takes. */
const weightOf = (/** @type {string} */ text) =>
  text.length + (text.match(/\p{Script=Han}/gu)?.length ?? 0);

/** Whether the page is there to have a code scanned, or to wait for the phone that scanned it. */
function asksForScan(/** @type {Scan} */ scan, /** @type {Area[]} */ areas) {
  let room = MAX_CAPTIONS;
  // From the end, which is where a login that opens over a long page is put.
  for (let at = scan.tokens.length - 1; at >= 0 && room; at--) {
    const { text, kind, box } = scan.tokens[at];
    if (box.zone & IN.nav || !WORDS.scan.test(kind === "picture" ? givenName(box.el) : text))
      continue;
    room--;
    if (isScanLogin(scan, areas, at)) return true;
  }
  return false;
}

function isScanLogin(/** @type {Scan} */ scan, /** @type {Area[]} */ areas, at) {
  const { box, line } = scan.tokens[at];
  const scope = foremostAround(scan, box);
  const start = Math.max(scope.start, at - CAPTION_TOKENS);
  const end = Math.min(scope.end, at + CAPTION_TOKENS);
  const lines = linesOf(seenTokens(scan, start, end)).filter((each) => {
    const text = join(each);
    return weightOf(text) <= CAPTION_CHARS && !WORDS.notLogin.test(text);
  });
  const caption = lines.find((each) => each[0].line === line);
  if (!caption || box.up((outer) => outer.tag === "figcaption")) return false;
  const says = join(caption);
  const isTitle = (each) => !(each[0].box.zone & (IN.nav | IN.link | IN.button));
  const titles = [document.title, ...lines.filter(isTitle).map(join)];
  const isForLogin =
    WORDS.login.test(says) ||
    (!WORDS.otherScan.test(says) && titles.some((each) => WORDS.loginTitle.test(each)));
  const hasCode = scan.tokens.slice(start, end).some((token) => isCodeBeside(token.box, box));
  return isForLogin && (hasCode || WORDS.scanned.test(says)) && isBare(scan, areas, scope);
}

/** Whether a box could be a QR code, or the frame of a service that draws one, near its caption. */
function isCodeBeside(/** @type {Box} */ box, /** @type {Box} */ caption) {
  const { left, top, right, bottom, width, height } = box.rect;
  const isDrawn = PICTURES.has(box.tag) || box.style.backgroundImage.startsWith("url");
  const slack = box.kind === "frame" ? 0.5 : 0.15;
  const gapX = Math.max(left - caption.rect.right, caption.rect.left - right);
  const gapY = Math.max(top - caption.rect.bottom, caption.rect.top - bottom);
  return (
    (isDrawn || box.kind === "frame") &&
    width >= 80 &&
    width <= 500 &&
    Math.abs(width - height) <= slack * Math.max(width, height) &&
    Math.max(gapX, gapY) < 300 &&
    !(box.zone & IN.nav) &&
    isShown(box)
  );
}

/** The popup round a box, if it stands in the middle of the view; or else the whole page. */
function foremostAround(/** @type {Scan} */ scan, /** @type {Box} */ box) {
  const middle = { x: innerWidth / 2, y: innerHeight / 2 };
  const isModal = (outer) => contains(outer.rect, middle) && popupOf(scan, outer) === outer;
  return box.up((outer) => outer.parent && isModal(outer)) ?? scan.boxes[0];
}

/** Whether a box holds nothing to study: no question, recording, embedded page or prose. */
function isBare(/** @type {Scan} */ scan, /** @type {Area[]} */ areas, /** @type {Box} */ scope) {
  const isWork = ({ kind, form, label, isQuestion, anchor: { el, rect } }) =>
    (kind === "media" && !(el.muted && el.loop)) ||
    (kind === "frame" && rect.width > 500) ||
    form === "pane" ||
    (isQuestion && (WORDS.numbered.test(label) || /[?？]/.test(label)));
  if (scope.chars > 20 * LOGIN_CHARS) return false;
  if (areas.some((area) => scope.has(area.anchor) && isWork(area))) return false;
  const words = seenTokens(scan, scope.start, scope.end).filter(
    (token) => token.text && !(token.box.zone & IN.nav),
  );
  const weights = linesOf(words).map((line) => weightOf(join(line)));
  const sum = (some) => some.reduce((total, weight) => total + weight, 0);
  const prose = sum(weights.filter((weight) => weight > CAPTION_CHARS));
  return prose < LOGIN_PROSE && sum(weights) < LOGIN_CHARS;
}

/** Whether a frame is what the page is about, rather than a widget beside its work. */
function isMainFrame(/** @type {Area} */ frame) {
  const { scan, areas } = latest;
  const { width, height } = frame.anchor.rect;
  const others = areas.filter((area) => area !== frame);
  return (
    width * height > (innerWidth * innerHeight) / 3 ||
    isBare(scan, others, foremostAround(scan, frame.anchor))
  );
}
