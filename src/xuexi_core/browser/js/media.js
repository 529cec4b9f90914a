// Finding players, and watching them play.

/** The player round a media element: as large as it is, give or take a bar of controls. */
function playerOf(/** @type {Scan} */ scan, /** @type {Box} */ box) {
  if (!isShown(box)) {
    const hasPlay = (outer) =>
      outer.last - outer.order < 300 &&
      scan.inside(outer).some((inner) => inner.kind && WORDS.play.test(nameOf(scan, inner)));
    const player = box.parent.up((outer) => outer.depth > 1 && isShown(outer) && hasPlay(outer), 1);
    return box.tag === "audio" || box.rect.width > 50
      ? (player ??
          (box.rect.width > 50 && isShown(box.parent) && box.style.opacity === "0"
            ? box.parent
            : null))
      : null;
  }
  const { rect } = box;
  const fits = (outer) =>
    outer.depth > 1 && outer.rect.height <= rect.height + 90 && outer.rect.top > rect.top - 12;
  const isOwn = (inner) => inner === box || (inner.kind !== "media" && inner.heading !== inner);
  const hasBar = (outer) =>
    outer.rect.height <= rect.height + 12 ||
    (!box.el.controls && scan.inside(outer).some((inner) => inner.kind && inner !== box));
  return box.widen(
    (outer) =>
      fits(outer) &&
      outer.last - outer.order < 1500 &&
      hasBar(outer) &&
      scan.inside(outer).every(isOwn),
  );
}

/** A poster that becomes a player when it is pressed. */
function posterOf(/** @type {Scan} */ scan, /** @type {Box} */ box) {
  if (
    box.area ||
    !["click", "button"].includes(box.kind) ||
    box.chars > 80 ||
    box.zone & IN.nav ||
    !WORDS.play.test(nameOf(scan, box))
  )
    return null;
  return box.up(
    (outer) =>
      outer.rect.width >= 200 &&
      outer.rect.height >= 100 &&
      outer.chars < 120 &&
      outer.depth > 1 &&
      (isPainted(outer.style) || outer.el.querySelector("img")) &&
      !outer.el.querySelector("video,audio,iframe"),
    2,
  );
}

function findMedia(/** @type {Scan} */ scan) {
  const areas = [];
  for (const box of scan.controls) {
    const isDecor =
      box.kind === "media" &&
      (box.el.srcObject || (box.el.loop && box.el.muted && !box.el.controls));
    const player = box.kind === "media" ? !isDecor && playerOf(scan, box) : posterOf(scan, box);
    if (!player || !isShown(player)) continue;
    const area = new Area("media", box.kind === "media" ? "player" : "poster", box, [player]);
    // A question laid over the picture is left for the other finders.
    const overlay = questionOver(scan, player, box);
    for (const inner of [player, ...scan.inside(player)])
      if (!overlay?.has(inner)) inner.area = area;
    for (let at = player.start; at < player.end; at++)
      scan.tokens[at].taken = !overlay?.has(scan.tokens[at].box);
    if (overlay) Object.assign(area, { start: box.start, end: box.end });
    areas.push(area);
  }
  return areas;
}

function questionOver(
  /** @type {Scan} */ scan,
  /** @type {Box} */ player,
  /** @type {Box} */ media,
) {
  const asks = (token) =>
    token.box.kind === "choice" ||
    (token.text.trim().length > 5 && WORDS.question.test(token.text)) ||
    (token.box.zone & IN.button && WORDS.action.test(token.text) && isShown(token.box));
  const sign = scan.tokens
    .slice(player.start, player.end)
    .find(
      (token) =>
        asks(token) &&
        !(token.box.zone & IN.toolbar) &&
        isSeen(scan, token.kind === "control" ? { ...token, box: token.box.parent } : token),
    );
  const overlay = sign?.box.widen((box) => !box.has(media));
  return overlay &&
    scan
      .inside(overlay)
      .some((inner) => inner.kind && isShown(inner.tag === "input" ? inner.parent : inner))
    ? overlay
    : null;
}

const playButtonIn = (/** @type {Scan} */ scan, /** @type {Box} */ box) =>
  scan
    .inside(box)
    .find(
      (inner) =>
        ["button", "click"].includes(inner.kind) &&
        WORDS.justPlay.test(nameOf(scan, inner)) &&
        isShown(inner),
    );

/** Whether the page holds a player with a question or a notice, and the player's own play button. */
function playerParts(/** @type {number} */ id) {
  const { scan, areas, byId } = survey();
  const { box, anchor } = byId.get(id) ?? questionOf(id);
  const isOver = ({ box: { rect } }) => overlapX(rect, box.rect) && overlapY(rect, box.rect);
  const { x, y, width, height } = box.rect;
  const notice = questionOver(scan, box, anchor);
  const blocks =
    !!notice &&
    contains(notice.rect, { x: x + width / 2, y: y + height / 2 }) &&
    !playButtonIn(scan, notice);
  const button = playButtonIn(scan, box);
  return {
    held: blocks || areas.some((area) => area.isQuestion && isOver(area)),
    button: button ? idOf(button.el) : null,
  };
}

/** Whether a press at this point would move a player's position. */
function wouldSeek(
  /** @type {Element} */ hit,
  /** @type {Area} */ player,
  /** @type {number} */ y,
) {
  const media = player.anchor.el;
  const frame = player.box.el.getBoundingClientRect();
  if (hit === media)
    return (
      media.controls &&
      (media.localName === "audio" || y > media.getBoundingClientRect().bottom - 32)
    );
  const isBar = (el) => {
    const { width, height } = el.getBoundingClientRect();
    if (/volume|音量/i.test(`${givenName(el)} ${el.id}`)) return false;
    return (
      el.matches("[role=slider],[role=progressbar],[type=range],progress") ||
      (width > frame.width * 0.3 &&
        height < 36 &&
        !el.querySelector("button,[role=button]") &&
        !/\p{L}{3}/u.test(el.innerText ?? ""))
    );
  };
  const bar = closest(
    hit,
    (el) => el === player.box.el || el.matches("button,[role=button]") || isBar(el),
  );
  return !!bar && bar !== player.box.el && isBar(bar);
}

function mediaState(/** @type {HTMLMediaElement} */ el) {
  const hasSource = !!(el.currentSrc || el.getAttribute("src") || el.querySelector("source"));
  const unplayable = el.networkState === HTMLMediaElement.NETWORK_NO_SOURCE && hasSource;
  const { played } = el;
  const looped =
    el.loop && played.length === 1 && played.end(0) - played.start(0) > el.duration - 0.05;
  const ended = el.ended || looped || finishedMedia.get(el) === el.currentSrc;
  return {
    ...jumpState(el, ended),
    position: el.currentTime,
    duration: Number.isFinite(el.duration) ? el.duration : null,
    rate: el.playbackRate,
    paused: el.paused,
    ended,
    source: el.currentSrc,
    finished: finishedMedia.get(el) ?? null,
    empty: !hasSource,
    hidden: document.hidden,
    failure: el.error
      ? el.error.message || `media error ${el.error.code}`
      : unplayable
        ? "no source can be played"
        : null,
  };
}

/** @type {WeakMap<Element, string>} Players that reached the end, since some then rewind. */
const finishedMedia = new WeakMap();

function followMedia(/** @type {HTMLMediaElement} */ el) {
  el.addEventListener("ended", noteFinished, true);
  el.addEventListener("play", noteRestarted, true);
}

function startMedia(/** @type {HTMLMediaElement} */ el, /** @type {number | null} */ rate) {
  if (rate !== null) el.playbackRate = rate;
  const { ended, skipped } = mediaState(el);
  if (ended && !skipped.length) return;
  finishedMedia.delete(el);
  // The host learns of a refusal from the state that follows.
  el.play().catch(() => {});
}

const noteFinished = ({ target }) => finishedMedia.set(target, target.currentSrc);
const noteRestarted = ({ target }) =>
  finishedMedia.get(target) === target.currentSrc && finishedMedia.delete(target);

/** The state of a player, as soon as it stops or else after `ms`. */
function watchMedia(/** @type {HTMLMediaElement} */ el, /** @type {number} */ ms) {
  return new Promise((resolve) => {
    const stop = new AbortController();
    const answer = () => {
      stop.abort();
      clearTimeout(timer);
      resolve(mediaState(el));
    };
    const timer = setTimeout(answer, el.paused ? 0 : ms);
    for (const type of ["pause", "ended", "error", "emptied"])
      el.addEventListener(type, answer, { signal: stop.signal });
  });
}

/** The addresses that this document has fetched and that pass a test. */
const loadedFiles = (/** @type {(url: string) => boolean} */ test) => [
  ...new Set(
    performance
      .getEntriesByType("resource")
      .map((entry) => entry.name)
      .filter(test),
  ),
];

/** A player's captions: the cues if they are loaded, or else the file that holds them. */
function captionsOf(/** @type {HTMLMediaElement} */ el) {
  const isCaptions = (track) => track.kind === "captions" || track.kind === "subtitles";
  const loaded = [...el.textTracks].find((track) => isCaptions(track) && track.cues?.length);
  if (loaded)
    return {
      cues: [...loaded.cues].map((cue) => [cue.startTime, /** @type {VTTCue} */ (cue).text]),
    };
  const tracks = [...el.querySelectorAll("track")].filter(
    (track) => isCaptions(track) && track.src,
  );
  const alone = document.querySelectorAll("video,audio").length <= 1;
  return {
    url:
      (tracks.find((track) => track.default) ?? tracks[0])?.src ??
      (alone ? loadedFiles((url) => /\.(?:vtt|srt)(?:\?|$)/i.test(url))[0] : null) ??
      null,
  };
}
