// One pass over the rendered page. It gives a tree of boxes, and the page's content as one list of
// tokens in reading order, so that the content of any box is a slice of that list.

const MAX_ELEMENTS = 400_000;

/** Where a box is, as bits inherited from its ancestors. */
const IN = {
  nav: 1,
  toolbar: 2,
  button: 4,
  link: 8,
  status: 16,
  dialog: 32,
  content: 64,
  label: 128,
};

const ZONES = {
  nav: IN.nav,
  navigation: IN.nav,
  search: IN.nav,
  banner: IN.nav,
  contentinfo: IN.nav,

  tree: IN.nav,
  toolbar: IN.toolbar,
  menubar: IN.toolbar,
  menu: IN.toolbar,
  status: IN.status,
  alert: IN.status,
  timer: IN.status,
  output: IN.status,
  progressbar: IN.status,
  dialog: IN.dialog | IN.content,
  alertdialog: IN.dialog | IN.content,
  main: IN.content,
  article: IN.content,
  section: IN.content,
  form: IN.content,
  fieldset: IN.content,
  label: IN.label,
};
const KIND_BY_TAG = {
  select: "select",
  textarea: "field",
  video: "media",
  audio: "media",
  iframe: "frame",
  frame: "frame",
  embed: "frame",
  object: "frame",
  button: "button",
  summary: "button",
};
const KIND_BY_ROLE = {
  radio: "choice",
  checkbox: "choice",
  switch: "choice",
  option: "option",
  combobox: "combo",
  slider: "slider",
  button: "button",
  tab: "button",
  menuitem: "button",
  treeitem: "button",
  menuitemradio: "button",
  menuitemcheckbox: "button",
  link: "link",
};
const KIND_BY_TYPE = {
  radio: "choice",
  checkbox: "choice",
  button: "button",
  submit: "button",
  reset: "button",
  image: "button",
  file: "file",
};
const UNRENDERED = new Set(["script", "style", "template", "noscript", "head", "link", "meta"]);
const LEAVES = new Set([
  "input",
  "select",
  "textarea",
  "video",
  "audio",
  "iframe",
  "frame",
  "embed",
  "object",
]);
const PICTURES = new Set(["img", "svg", "canvas"]);
const MAY_HOST = /-|^(?:div|span|section|article|main|aside|header|footer|nav|p|body)$/;

class Box {
  /** @param {any} el @param {Box | null} parent @param {CSSStyleDeclaration} style */
  constructor(el, parent, style) {
    this.el = el;
    this.parent = parent;
    this.style = style;
    /** @type {string} */
    this.tag = el.localName;
    this.role = "";
    /** The sort of control that it is, if any. */
    this.kind = "";
    this.zone = parent ? parent.zone : 0;
    /** @type {number} */
    this.depth = parent ? parent.depth + 1 : 0;
    /** @type {Box | null} The heading that it is in. */
    this.heading = parent ? parent.heading : null;
    this.display = "";
    this.cursor = "";
    this.line = 0;
    /** Its tokens are start..end, and its descendants are boxes order+1..last. */
    this.start = this.end = this.order = this.last = 0;
    this.chars = 0;
    /** @type {any} The element that holds a choice's state. */
    this.control = el;
    /** @type {any} The area that it belongs to. */
    this.area = null;
    /** @type {DOMRect | undefined} */
    this.cachedRect = undefined;
    /** @type {any} */
    this.veil = undefined;
    /** @type {boolean | undefined} */
    this.legible = undefined;
    /** @type {any} */
    this.ground = undefined;
  }

  get rect() {
    return (this.cachedRect ??= this.el.getBoundingClientRect());
  }

  get inline() {
    return this.display.startsWith("inline") || this.display === "contents";
  }

  has(/** @type {Box | undefined} */ other) {
    return !!other && this.order <= other.order && other.order <= this.last;
  }

  /** The nearest of this box and its ancestors, at most `reach` up, that passes `test`. */
  up(/** @type {(box: Box) => any} */ test, reach = Infinity) {
    for (let box = /** @type {Box} */ (this); box && reach-- >= 0; box = box.parent)
      if (test(box)) return box;
    return null;
  }

  /** The largest box reached by climbing for as long as the parent passes `test`. */
  widen(/** @type {(box: Box) => any} */ test) {
    let box = /** @type {Box} */ (this);
    while (box.parent?.parent && test(box.parent)) box = box.parent;
    return box;
  }
}

class Token {
  /** @param {"text" | "formula" | "picture" | "icon" | "control"} kind @param {Box} box */
  constructor(kind, box, node, text, line, space) {
    this.kind = kind;
    this.box = box;
    this.node = node;
    /** @type {string} */
    this.text = text;
    /** @type {number} Tokens with the same number flow together in one block. */
    this.line = line;
    /** @type {boolean} White space comes before it. */
    this.space = space;
    /** It is part of a control, and so of no question's wording. */
    this.taken = false;
  }
}

const commonBox = (/** @type {Box} */ a, /** @type {Box} */ b) => a.up((box) => box.has(b));

class Scan {
  constructor(/** @type {Element} */ root) {
    /** @type {Box[]} */
    this.boxes = [];
    /** @type {Token[]} */
    this.tokens = [];
    /** @type {Box[]} */
    this.controls = [];
    /** @type {Element[]} Elements that may hide a closed shadow root. */
    this.suspects = [];
    /** @type {Map<Element, Box> | undefined} */
    this.index = undefined;
    this.line = this.lines = this.chars = 0;
    this.space = false;
    this.visit(root, null);
  }

  /** The box of an element, or else of its nearest rendered ancestor. */
  boxOf(/** @type {Element} */ el) {
    if (!this.index) {
      this.index = new Map();
      for (const box of this.boxes) this.index.set(box.el, box);
    }
    return this.index.get(closest(el, (each) => this.index.has(each)));
  }

  inside(/** @type {Box} */ box) {
    return this.boxes.slice(box.order + 1, box.last + 1);
  }

  children(/** @type {Box} */ box) {
    const found = [];
    for (let at = box.order + 1; at <= box.last; at = this.boxes[at].last + 1)
      found.push(this.boxes[at]);
    return found;
  }

  push(kind, box, node, text) {
    this.tokens.push(new Token(kind, box, node, text, this.line, this.space));
    this.chars += text.length;
    this.space = false;
  }

  visit(el, /** @type {Box | null} */ parent) {
    const tag = el.localName;
    if (UNRENDERED.has(tag)) return;
    if (tag === "br") return void (this.line = ++this.lines);
    const style = getComputedStyle(el);
    const display = style.display;
    if (display === "none" && !worksUnseen(el)) return;
    if (this.boxes.length >= MAX_ELEMENTS)
      throw new Refusal("too_large", `${MAX_ELEMENTS} elements`);

    const box = new Box(el, parent, style);
    box.display = display === "none" || tag === "math" ? "inline" : display;
    box.order = this.boxes.push(box) - 1;
    box.start = this.tokens.length;
    const { inline } = box;
    const atomic = inline && display !== "inline" && display !== "contents";
    if (!inline) this.line = ++this.lines;
    else if (atomic && !LEAVES.has(tag)) this.space = true;
    box.line = this.line;
    const before = this.chars;

    classify(box);
    if (box.kind) this.controls.push(box);
    this.fill(box);

    box.end = this.tokens.length;
    box.last = this.boxes.length - 1;
    box.chars = this.chars - before;
    this.line = inline ? (atomic ? box.line : this.line) : ++this.lines;
    if (atomic && !LEAVES.has(tag)) this.space = true;
  }

  fill(/** @type {Box} */ box) {
    const { el, tag } = box;
    if (LEAVES.has(tag) || box.kind === "editor") return this.push("control", box, el, "");
    if (box.kind === "choice" || box.kind === "slider" || box.kind === "combo")
      this.push("control", box, el, "");
    if (PICTURES.has(tag)) return this.push("picture", box, el, "");
    const formula = formulaOf(el, tag);
    if (formula) return this.push("formula", box, el, formula);

    const root = shadowOf(el);
    if (root) observe(root);
    const slotted = tag === "slot" ? el.assignedNodes() : [];
    const mark = tag === "sup" ? "^" : tag === "sub" ? "_" : "";
    const braced = mark && el.textContent.trim().length > 1;
    if (mark) this.push("text", box, el, braced ? `${mark}{` : mark);
    if (slotted.length) for (const node of slotted) this.visitNode(node, box);
    else
      for (let node = (root ?? el).firstChild; node; node = node.nextSibling)
        this.visitNode(node, box);
    if (braced) this.push("text", box, el, "}");

    const empty = this.tokens.length === box.start;
    if (empty && box.order === this.boxes.length - 1 && el.hasAttributes())
      this.push("icon", box, el, "");
    if (!root && (empty || tag.includes("-")) && MAY_HOST.test(tag) && !memory.examined.has(el))
      this.suspects.push(el);
  }

  visitNode(node, /** @type {Box} */ box) {
    if (node.nodeType === Node.ELEMENT_NODE) {
      if (box.tag !== "details" || box.el.open || node.localName === "summary")
        this.visit(node, box);
    } else if (node.nodeType === Node.TEXT_NODE && (box.tag !== "details" || box.el.open)) {
      const text = node.data;
      if (/\S/.test(text)) this.push("text", box, node, text);
      else if (text.includes("\n") && box.style.whiteSpace.startsWith("pre"))
        this.push("text", box, node, text);
      else this.space = true;
    }
  }
}

const isTickable = (el) => el?.type === "radio" || el?.type === "checkbox";

const worksUnseen = (el) => el.localName === "audio" || el.localName === "area" || isTickable(el);

function classify(/** @type {Box} */ box) {
  const { el, tag, parent } = box;
  const plain = !el.hasAttributes();
  box.role = (!plain && el.getAttribute("role")) || "";
  box.zone |= ZONES[box.role] ?? ZONES[tag] ?? 0;
  if (!(box.zone & IN.content) && (tag === "header" || tag === "footer")) box.zone |= IN.nav;
  if (box.role === "heading" || (tag.length === 2 && /h\d/.test(tag))) box.heading = box;
  box.kind = kindOf(box, plain);
  if (tag === "area") box.cachedRect = regionRect(el);
  if (box.kind === "button") box.zone |= IN.button;
  else if (box.kind === "link") box.zone |= IN.link;
  if (box.kind === "link" || box.zone & IN.link) return void (box.cursor = "pointer");

  box.cursor = box.style.cursor;
  const own = box.cursor !== parent?.cursor;
  if ((own && /grab|move/.test(box.cursor)) || (!plain && isOn(el, "draggable"))) {
    if (!box.kind || box.kind === "button" || box.kind === "option") box.kind = "drag";
  } else if (!box.kind && parent && tag !== "body") {
    if (
      memory.listening.has(el) ||
      (own && box.cursor === "pointer") ||
      (!plain && el.hasAttribute("onclick"))
    )
      box.kind = "click";
  }
}

function kindOf(/** @type {Box} */ box, /** @type {boolean} */ plain) {
  const { el, tag, role } = box;
  if (tag === "input") return KIND_BY_TYPE[el.type] ?? "field";
  if (LEAVES.has(tag)) return KIND_BY_TAG[tag];
  if (role === "textbox" && el.editContext) return "editor";
  if ((tag === "body" || (!plain && el.hasAttribute("contenteditable"))) && el.isContentEditable)
    return "editor";
  if (tag === "label" && isTickable(el.control) && !el.control.parentElement?.checkVisibility()) {
    box.control = el.control;
    return "choice";
  }
  if (!plain && el.getAttribute("aria-haspopup") === "listbox") return "combo";
  return (
    KIND_BY_ROLE[role] ??
    KIND_BY_TAG[tag] ??
    ((tag === "a" || tag === "area") && el.hasAttribute("href") ? "link" : "")
  );
}
