// An area: something on the page to be worked. The finders make them, and stems.js names them.

class Option {
  /** @param {Box} box The control. @param {Box} cell All that belongs to this option alone. */
  constructor(box, cell) {
    this.box = box;
    this.cell = cell;
    /** @type {Token[]} */
    this.tokens = [];
    this.label = "";
  }
}

class Area {
  /**
   * @param {"pick" | "write" | "arrange" | "button" | "media" | "document" | "frame"} kind
   * @param {string} form How it is worked: ticks, plain, select, dropdown, field, editor...
   * @param {Box} anchor The control by which it is known from one scan to the next.
   * @param {Box[]} parts The boxes that its controls fill, in order.
   */
  constructor(kind, form, anchor, parts = [anchor]) {
    this.kind = kind;
    this.form = form;
    this.anchor = anchor;
    this.parts = parts;
    this.box = commonBox(parts[0], parts.at(-1));
    this.start = parts[0].start;
    this.end = parts.at(-1).end;
    /** The largest box round it that holds no other area. */
    this.block = this.box;
    this.id = 0;
    this.label = "";
    /** @type {Token[]} The wording of its question. */
    this.stem = [];
    /** @type {Token[]} Wording that stands inside its control, or its caption. */
    this.ownWords = [];
    /** @type {string[]} */
    this.marks = [];
    /** @type {Option[]} */
    this.options = [];
    /** @type {Option[]} Where an arrange's items can be dropped. */
    this.zones = [];
    /** @type {Token[]} The column headings that name its options, in a matrix. */
    this.headers = [];
    /** @type {boolean | null} */
    this.multi = null;
    this.locked = false;
    this.picture = false;
    /** It counts as a question only if its wording reads like one. */
    this.doubtful = false;
    /** @type {Element | null} The control that withdraws its answer. */
    this.clear = null;
  }

  get isQuestion() {
    return this.kind === "pick" || this.kind === "write" || this.kind === "arrange";
  }

  /** What it asks, whatever has been answered. */
  get signature() {
    const labels = this.options.map((option) => option.label);
    return [this.kind, this.label, ...(this.kind === "arrange" ? labels.sort() : labels)].join(
      "\n",
    );
  }

  /** Whether the page still holds what the scan saw of it. */
  get isIntact() {
    const stands = (token) =>
      token.node.isConnected && (token.node.data ?? token.text) === token.text;
    const optionStands = (option) =>
      option.box.el.isConnected &&
      option.tokens.every((token) => stands(token) || !token.text.replace(WORDS.glyphs, ""));
    return (
      this.anchor.el.isConnected && this.stem.every(stands) && this.options.every(optionStands)
    );
  }
}

/** Mark a box's content as a control's own, so that no question is worded from it. */
function take(/** @type {Scan} */ scan, /** @type {Box} */ box, /** @type {any} */ area = true) {
  for (let at = box.start; at < box.end; at++) scan.tokens[at].taken = true;
  for (let at = box.order; at <= box.last; at++) scan.boxes[at].area ??= area;
}

const byPlace = (/** @type {Area} */ a, /** @type {Area} */ b) =>
  a.start - b.start || b.end - a.end;

/** The banner, dialog or menu that floats above the page and holds this box. */
function popupOf(/** @type {Scan} */ scan, /** @type {Box} */ box) {
  if (box.zone & IN.dialog) return box.up((outer) => !(outer.parent?.zone & IN.dialog));
  return box.up((outer) => {
    if (outer.depth < 2 || (outer.chars > 300 && outer.chars > scan.chars * 0.7)) return false;
    const { position, zIndex } = outer.style;
    return (
      position === "fixed" ||
      (position === "absolute" && outer !== box && (Number(zIndex) > 0 || outer.depth <= 3))
    );
  });
}

/** Whether an area's options are only icons, as the stars of a rating are. */
const isWordless = (/** @type {Area} */ { options, headers, form }) =>
  options.length > 1 &&
  !headers.length &&
  form !== "switch" &&
  options.every((option) => !option.tokens.length);
