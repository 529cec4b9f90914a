// What the script remembers for the life of the document: numbers, and what has changed.

const memory = {
  /** Tells this document from any other that the frame has held, and this script's numbers from
   * those of an earlier one in the same document. */
  token: [performance.timeOrigin, ...crypto.getRandomValues(new Uint32Array(2))].join("-"),
  /** @type {WeakSet<Node>} Nodes that listen for a press. */
  listening: new WeakSet(),
  /** Whether the driver can tell which those are. */
  knowsListeners: false,
  /** @type {WeakMap<Element, string>} The frame that each owner element holds. */
  frames: new WeakMap(),
  /** @type {WeakSet<Element>} Elements already examined for a closed shadow root. */
  examined: new WeakSet(),
  /** Counts events after which the page may look different. */
  revision: 0,
  /** Whether the DOM has changed since the model was last told about it. */
  untold: false,
  /** @type {Map<string, number> | null} How often each line of text stood there then. */
  told: null,
};

/** @type {Map<number, WeakRef<Element>>} */
const elements = new Map();
/** @type {WeakMap<Element, number>} */
const elementIds = new WeakMap();
let lastId = 0;
/** A page that redraws for hours would otherwise leave an entry for every element it has had. */
const collected = new FinalizationRegistry((id) => elements.delete(id));

function idOf(/** @type {Element} */ el) {
  if (!elementIds.has(el)) {
    elementIds.set(el, ++lastId);
    elements.set(lastId, new WeakRef(el));
    collected.register(el, lastId);
  }
  return elementIds.get(el);
}

function noteChange() {
  memory.revision++;
  if (!memory.untold) globalThis["xuexiSignal"]?.("changed");
  memory.untold = true;
}

function noteMutations(/** @type {MutationRecord[]} */ records) {
  if (records.length) noteChange();
}

const observer = new MutationObserver(noteMutations);
/** @type {WeakSet<Node>} */
const observed = new WeakSet();

function observe(/** @type {Node} */ root) {
  if (observed.has(root)) return;
  observed.add(root);
  observer.observe(root, { subtree: true, childList: true, attributes: true, characterData: true });
}

function takeChanges() {
  noteMutations(observer.takeRecords());
}

/** Listen on the window, ahead of the page. Safe to repeat, which `document.open` makes needful. */
function listen(/** @type {string[]} */ types, handler) {
  for (const type of types) addEventListener(type, handler, true);
}

const noteRestyle = () => memory.revision++;
/** A form is read at once when it is submitted, though the navigation begins only later. */
const noteSending = () => globalThis["xuexiSignal"]?.("sending");

function watchDocument() {
  observe(document);
  listen(["click", "input", "keyup", "pointerover", "resize", "transitionend"], noteRestyle);
  listen(["animationend", "toggle"], noteChange);
  listen(["formdata"], noteSending);
}

/** Whether something is still fading or sliding into place. Endless spinners do not count. */
const isAnimating = () =>
  document.getAnimations().some((animation) => {
    const { endTime } = animation.effect.getComputedTiming();
    if (animation.playState !== "running" || Number(endTime) > 1000) return false;
    const property = /** @type {any} */ (animation).transitionProperty;
    return (
      !property || /opacity|transform|translate|scale|height|visibility|top|left/.test(property)
    );
  });
