// All that the host calls. The files of this folder share one scope, and this one comes last.

const api = {
  look,
  listItems,
  findText,
  readText,
  readBack,
  viewport,
  showRegion,
  liftRect,
  scrollPageTo: (left, top) => scrollTo({ left, top, behavior: "instant" }),
  itemsInView,
  aimAtPoint,
  aimAtOption,
  aimAtPart,
  liftPoint,
  nextFrames,
  withdrawerOf,
  selectPlaces,
  giveFocus,
  focusWithoutPress,
  focusFacts,
  leaveField,
  setColour,
  readList,

  aim(id, pressing) {
    const el = elementOf(id);
    if (pressing && isDisabled(el)) throw new Refusal("disabled");
    const spot = reach(choicesFor(id));
    return aimed(spot, targetFacts(spot.hit, spot.y));
  },
  /** The spot at the middle of an element, where a drag ends. Whatever lies there will do. */
  aimInside(id) {
    const el = elementOf(id);
    const middle = () => {
      const { x, y, width, height } = el.getBoundingClientRect();
      return { x: x + width / 2, y: y + height / 2 };
    };
    const scrolled = !contains(clearWindowOn(el), middle());
    if (scrolled) bringPoint(el, middle);
    return { ...middle(), scrolled, target: targetFacts(el, middle().y) };
  },
  /** The spot at a point measured from an element's corner. */
  aimFromCorner(id, across, down) {
    const el = elementOf(id);
    const where = () => {
      const { x, y } = el.getBoundingClientRect();
      return { x: x + across, y: y + down };
    };
    const scrolled = !contains(clearWindowOn(el), where());
    if (scrolled) bringPoint(el, where);
    const hit = hitAt(where().x, where().y);
    if (!hit || memory.frames.has(hit)) throw new Refusal("outside");
    return aimed({ ...where(), hit, scrolled }, targetFacts(hit, where().y));
  },
  suspects: () => suspects().length,
  target: (id) => targetFacts(elementOf(id)),
  isAtRestWithWork: () =>
    !isAnimating() && survey().areas.some((area) => area.kind === "pick" || area.kind === "media"),
  pressState: () => expected.state,
  /** Whether the page has changed since the model was told, and whether it is still moving. */
  stir() {
    takeChanges();
    return {
      untold: memory.untold,
      reacted: expected.reacted,
      moving: memory.untold && isAnimating(),
    };
  },

  /** Begin or end entering answers, and give the areas or fields that these numbers name. */
  enter(on, ids) {
    takeChanges();
    lastPlainPress = null;
    const found = ids.map((id) =>
      attempt(() => {
        const [el, area] = [elementOf(id), areaOf(id)];
        const field = fieldFacts(el, area);
        const target = field && (area ? partFacts(el, area, area.label) : targetFacts(el));
        return { area: area ? describeArea(area) : null, field, target };
      }),
    );
    entering = on;
    return found;
  },
  fieldValue: (id) => valueOf(elementOf(id), paneOf(areaOf(id))),

  isListOpen: (id) =>
    isOn(elementOf(id), "aria-expanded") || (opened?.area.id === id && readList().rows.length > 0),
  expectList: (id) => expectList(questionOf(id)),
  scrollList: (top) => listScroller()?.scrollTo({ top, behavior: "instant" }),
  rememberList: (id, labels, multi) => rememberList(questionOf(id), labels, multi),
  forgetList: () => void (opened = null),
  removerOf: (id, label) => removerOf(questionOf(id), label),

  mediaState: (id) => mediaState(elementOf(id)),
  watchMedia: (id, ms) => watchMedia(elementOf(id), ms),
  followMedia: (id) => followMedia(elementOf(id)),
  startMedia: (id, rate) => startMedia(elementOf(id), rate),
  pauseMedia: (id) => elementOf(id).pause(),
  playerParts,
  claimJump: (id, ms, label) => claimJump(elementOf(id), ms, label),

  mainScroller() {
    const el = scrollerFor(null);
    return { id: idOf(el), ...scrollState(el) };
  },
  scroll(id, by, to) {
    const el = scrollerFor(elementOf(id));
    if (to !== null) el.scrollTo({ top: to, behavior: "instant" });
    if (by) el.scrollBy({ top: by, behavior: "instant" });
    return scrollState(el);
  },

  runScript(name, method, id, args) {
    if (!scripts.has(name)) throw new Refusal("no_script");
    return scripts.get(name)[method](...(id === null ? [] : [elementOf(id)]), ...args);
  },
};

/** What a plugin's own page script is given. */
const library = {
  survey,
  isShown,
  isSeen,
  textIn,
  nameOf,
  roleOf,
  secretOf,
  valueOf,
  markdownOf,
  tickState,
  isDisabled,
  focused,
  givenName,
  hitAt,
  holds,
  parseColour,
  groundOf,
  proseOf,
  number: (thing) => ({ $number: thing instanceof Area ? thing.id : idOf(thing) }),
  listens: (el) => memory.listening.has(el),
  frameIn: (el) => (memory.frames.has(el) ? { id: memory.frames.get(el), ...frameBox(el) } : null),
};
const scripts = new Map();

function attempt(work) {
  try {
    return work();
  } catch (error) {
    if (error instanceof Refusal) return { ...error };
    throw error;
  }
}

globalThis["xuexi"] = {
  /** Answers with JSON text, which crosses to the host much faster than an object. */
  call(name, args, token) {
    measureViewport();
    const wrap = (value) => JSON.stringify([memory.token, value ?? null]).toWellFormed();
    const value =
      token && token !== memory.token ? { error: "stale" } : attempt(() => api[name](...args));
    return value instanceof Promise ? value.then(wrap) : wrap(value);
  },
  element: elementOf,
  addScript: (name, make) => void scripts.set(name, make(library)),
  takeSuspects,
  knowListeners(/** @type {Node[]} */ nodes) {
    const fresh = nodes.filter(
      (node) => (node.ownerDocument ?? node) === document && !memory.listening.has(node),
    );
    for (const node of fresh) memory.listening.add(node);
    this.knowRoots(
      fresh.map((node) => node.getRootNode()).filter((root) => root instanceof ShadowRoot),
    );
    if (fresh.length) memory.revision++;
  },
  knowRoots(/** @type {ShadowRoot[]} */ roots) {
    for (const root of roots.filter((each) => !shadowOf(each.host))) {
      closedRoots.set(root.host, root);
      memory.revision++;
    }
  },
  knowOwner(/** @type {HTMLElement} */ owner, /** @type {string} */ frame) {
    memory.frames.set(owner, frame);
    owners.set(frame, new WeakRef(owner));
    const root = owner.getRootNode();
    if (root instanceof ShadowRoot) this.knowRoots([root]);
  },
  start(/** @type {boolean} */ knowsListeners) {
    memory.knowsListeners = knowsListeners;
    watchDocument();
  },
};
