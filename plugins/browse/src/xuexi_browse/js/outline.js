// One frame as lines in which the visible text and the controls stand in reading order.

(lib) => {
  const MAX_SHAPES = 150;
  const MAX_OPTIONS = 40;
  /** A listener on anything larger is the application's root, and says nothing of its parts. */
  const MAX_WIDGET = 400;
  const SHAPES = "circle,ellipse,rect,line,polyline,polygon,path,text,image,use";
  const ICONS =
    /(?<![a-z])(?:search|close|cancel|trash|delete|remove|edit|add|plus|minus|star|heart|like|share|repost|reply|forward|send|back|next|prev|previous|up|down|left|right|menu|more|settings|home|user|cart|download|upload|play|pause|stop|print|save|copy|refresh|info|help|calendar|mail|phone|filter|sort|expand|collapse|bold|italic|underline|attach|folder|file|zoom)(?![a-z])/gi;
  const MARKED = /(?:^|[\s_-])(active|selected|current|checked|clicked)(?:\s|$)/;
  const HUES = { red: 15, orange: 45, yellow: 70, green: 165, cyan: 195, blue: 258, purple: 290 };

  const squeeze = (text) => text.replace(/\s+/g, " ").trim();
  const place = ({ x, y, width, height }) => [x, y, width, height];

  /** A colour's everyday name, or null for a transparent one. */
  function colourName(css) {
    if (!css || css === "none" || css.startsWith("url")) return null;
    const [red, green, blue, alpha] = lib.parseColour(css);
    if (alpha < 0.1) return null;
    const [high, low] = [Math.max(red, green, blue), Math.min(red, green, blue)];
    if (high - low < 24) return high < 50 ? "black" : low > 240 ? "white" : "grey";
    const angle = Math.atan2(Math.sqrt(3) * (green - blue), 2 * red - green - blue);
    const hue = ((angle * 180) / Math.PI + 360) % 360;
    if (hue > 335) return low > 160 ? "pink" : "red";
    return (
      Object.keys(HUES).find((name) => hue < HUES[name]) ?? (high < 170 ? "purple" : "magenta")
    );
  }

  const vivid = (css) => [colourName(css)].find((name) => !/black|white|grey/.test(name));

  function paint(css) {
    const name = colourName(css);
    if (!name || name === "black" || name === "white") return name;
    const parts = lib.parseColour(css).slice(0, 3);
    return `${name} #${parts.map((n) => Math.round(n).toString(16).padStart(2, "0")).join("")}`;
  }

  const pictureOf = ({ el, style }) =>
    [el.getAttribute("src"), style.content, style.backgroundImage]
      .filter((url) => url && !url.includes("data:"))
      .map((url) => url.match(/([^/"]+)\.\w{3,4}(?:"\))?$/)?.[1])
      .find(Boolean);

  /** What an unnamed icon probably shows. Only stock words are taken from the markup. */
  function iconWords(scan, box) {
    const markup = [box, ...scan.inside(box).slice(0, 3)].map((each) => [
      each.el.getAttribute("class"),
      each.el.id,
      each.el.querySelector("use")?.getAttribute("href"),
      pictureOf(each),
    ]);
    return [...new Set(markup.join(" ").toLowerCase().match(ICONS))].slice(0, 3).join(" ");
  }

  /** The words on a thing, or else the name that the page gives it. Only a real control may be
   * named by text that is out of sight, since that is how pages label icons for screen readers. */
  function nameIn(scan, box) {
    const isPlain = !box.kind || box.kind === "click" || box.kind === "drag";
    const isFaceDown = isPlain && box.chars && !lib.textIn(scan, box);
    const name = isFaceDown ? lib.givenName(box.el) : lib.nameOf(scan, box);
    return name === "[picture]" ? "" : name;
  }

  /** A short mark that is the same for things that show the same picture. */
  function pictureMark(scan, box) {
    const sources = [box, ...scan.inside(box).slice(0, 3)].flatMap(({ el, style }) => [
      el.currentSrc,
      el.localName === "svg" && el.innerHTML,
      style.content.startsWith("url") && style.content,
      style.backgroundImage.startsWith("url") && style.backgroundImage + style.backgroundPosition,
      hasGlyph(el) && getComputedStyle(el, "::before").content,
    ]);
    const source = sources.filter(Boolean).join().slice(-2000);
    const hash = [...source].reduce((sum, char) => (sum * 131 + char.codePointAt(0)) % 46649, 0);
    return source && `picture-${hash.toString(36)}`;
  }

  const hasGlyph = (el) =>
    ["::before", "::after"].some(
      (which) => !/^(?:none|normal|"\s*")$/.test(getComputedStyle(el, which).content),
    );
  const isPictured = (box) =>
    box.style.backgroundImage !== "none" || box.style.content.startsWith("url") || hasGlyph(box.el);
  const isOutlined = ({ style }) =>
    parseFloat(style.borderLeftWidth) + parseFloat(style.borderRightWidth) > 0;

  function states(box) {
    const { el } = box;
    const aria = (name) => el.getAttribute(`aria-${name}`);
    const expanded = box.tag === "summary" ? String(el.parentElement.open) : aria("expanded");
    const marked = [box, box.parent.chars === box.chars ? box.parent : box]
      .flatMap((each) => [each.el.getAttribute("class"), pictureOf(each)])
      .join(" ")
      .match(MARKED)?.[1];
    const ticked = box.kind === "choice" && (lib.tickState(box.control) ? "checked" : "unchecked");
    const told = ["selected", "pressed", "checked"].find((name) => aria(name) === "true");
    return [
      ticked || told || marked,
      expanded && (expanded === "true" ? "expanded" : "collapsed"),
      aria("haspopup") && aria("haspopup") !== "false" && "has-popup",
      aria("invalid") === "true" && "invalid",
      lib.isDisabled(el) && "disabled",
      el.readOnly && "readonly",
      el.required && "required",
      el === lib.focused() && "focused",
    ];
  }

  function scrolling({ el, tag, style }) {
    if (tag === "html" || tag === "body" || !/auto|scroll/.test(style.overflowY)) return null;
    const end = el.scrollHeight - el.clientHeight;
    return end > 4 ? `scrolled ${Math.round(el.scrollTop)}/${end}` : null;
  }

  function fieldFacts(box, node) {
    const { el } = box;
    if (box.kind === "select") {
      const options = [...el.options].filter((each) => !each.hidden);
      node.role = el.multiple || el.size > 1 ? "listbox" : "combobox";
      node.value = [...el.selectedOptions].map((each) => squeeze(each.label)).join(", ");
      node.options = options.slice(0, MAX_OPTIONS).map((each) => squeeze(each.label));
      node.notes.push(el.multiple && "multiple");
      if (options.length > MAX_OPTIONS) node.notes.push(`${options.length} options in all`);
    } else if (box.kind === "file") {
      node.value = [...el.files].map((file) => file.name).join(", ");
    } else if (["field", "editor", "slider"].includes(box.kind)) {
      const range = [el.min || el.ariaValueMin || 0, el.max || el.ariaValueMax || 100];
      node.value = lib.valueOf(el);
      if (node.role === "slider") node.notes.push(range.join(".."));
      else if (lib.secretOf(el)) node.notes.push("secret");
      else if (box.tag === "textarea") node.notes.push("multiline");
      else if (box.tag === "input" && el.type !== "text") node.notes.push(el.type);
    }
  }

  class Outline {
    constructor(detail) {
      this.scan = lib.survey(0).scan;
      this.detail = detail;
      this.lines = [];
      this.depth = 0;
      this.last = null;
      this.controlsBefore = [0];
      for (const box of this.scan.boxes)
        this.controlsBefore.push(this.controlsBefore.at(-1) + (this.roleOf(box) ? 1 : 0));
    }

    /** Add to the line, or begin a new one unless this stands beside what came before. */
    put(part, line, rect, space = true) {
      const { last } = this;
      const middle = rect.top + rect.height / 2;
      const isBeside =
        last &&
        rect.left >= last.rect.right - 2 &&
        Math.abs(middle - last.rect.top - last.rect.height / 2) < 6;
      const isWrapped = part.place && last?.isShape && rect.top >= last.rect.bottom;
      if (last && line === last.line && !isWrapped) this.lines.at(-1).parts.push(space ? " " : "");
      else if (isBeside) this.lines.at(-1).parts.push(" | ");
      else this.lines.push({ depth: this.depth, parts: [] });
      this.lines.at(-1).parts.push(part);
      this.last = { line, rect, isShape: !!part.place };
    }

    indented(work) {
      this.last = null;
      this.depth++;
      work();
      this.depth--;
      this.last = null;
    }

    roleOf(box) {
      if (box.tag === "label" && box.el.control && box.kind !== "choice") return null;
      if (box.kind === "click" && box.last - box.order > MAX_WIDGET) return null;
      if (box.kind) return box.kind === "frame" ? "frame" : lib.roleOf(box);
      const takesFocus = box.parent && /^\d/.test(box.el.getAttribute("tabindex"));
      return takesFocus && box.last - box.order < MAX_WIDGET ? "focusable" : null;
    }

    holdsControls = (box) => this.controlsBefore[box.last + 1] > this.controlsBefore[box.order + 1];

    /** Whether all of a box can be told as one name. */
    isWhole(box) {
      if (box.last === box.order && !box.chars) return true;
      if (box.chars > 200 || this.holdsControls(box)) return false;
      const tokens = this.scan.tokens.slice(box.start, box.end);
      if (tokens.some((token) => token.kind === "picture" && token.box.rect.height > 48))
        return box.kind === "link" || box.kind === "button";
      if (box.kind && box.kind !== "click") return true;
      const parts = tokens.filter((token) => lib.isSeen(this.scan, token));
      const worded = parts.filter((token) => token.text);
      return new Set((worded.length ? worded : parts).map((token) => token.box)).size < 2;
    }

    node(box, role, name) {
      const { style } = box;
      const node = { i: lib.number(box.el), role, name, notes: [...states(box), scrolling(box)] };
      fieldFacts(box, node);
      const isField = node.value !== undefined || box.kind === "choice";
      if (!isField && (name.length < 3 || !["link", "button"].includes(role))) {
        node.notes.push(name ? vivid(style.backgroundColor) : paint(style.backgroundColor));
        if (name && vivid(style.color)) node.notes.push(`${vivid(style.color)} text`);
      }
      if (!isField && style.opacity < 0.8) node.notes.push("faded");
      const floats = role === "draggable" || (style.position === "absolute" && role !== "button");
      if (this.detail || (!isField && (floats || !name))) node.place = place(box.rect);
      node.notes = node.notes.filter(Boolean);
      return node;
    }

    leaf(box, role) {
      const node = this.node(box, role, nameIn(this.scan, box));
      const isMute = !/[\p{L}\p{N}]/u.test(node.name) && node.value === undefined;
      if (!isMute && (this.detail || role === "menuitem"))
        node.notes.push(...[pictureMark(this.scan, box)].filter(Boolean));
      if (isMute && box.kind !== "choice") {
        if (role !== "box") node.icon = iconWords(this.scan, box);
        const mark = !node.name && pictureMark(this.scan, box);
        if (mark) node.notes.push(mark);
        if (parseFloat(box.style.borderRadius) >= 50) node.notes.push("round");
      }
      this.put(node, box.line, box.rect);
    }

    /** `delegated`: something above listens for presses, so any part may be what it listens for. */
    visit(box, delegated) {
      const shown = lib.isShown(box);
      const role = this.roleOf(box);
      if (box.tag === "svg" && shown && box.rect.height > 48) return this.drawing(box);
      if (role === "frame") return shown && this.frame(box);
      if (role && (shown || this.standsIn(box))) {
        if (this.isWhole(box) && box.tag !== "canvas") return this.leaf(box, role);
        if (this.onlyWraps(box)) return this.content(box, delegated);
        if (box.tag !== "canvas") return this.group(box, role, delegated || box.kind === "click");
      }
      delegated ||= role === "clickable"; // a list of floats has no height of its own
      if (shown && box.parent?.parent) {
        const plain = this.plainRole(box, delegated);
        if (plain === "canvas") return this.surface(box);
        if (plain && this.isWhole(box)) return this.leaf(box, plain);
        if (plain === "pane" || plain === "box") return this.group(box, plain, delegated);
        if (/dialog$/.test(box.role || box.tag)) return this.group(box, "dialog", delegated);
        if (box.heading === box) this.put("#", box.line, box.rect);
        if (/^t[dh]$/.test(box.tag) && box.start === box.end) this.put("·", box.line, box.rect);
      }
      const nests = /^[uo]l$/.test(box.tag) && box.parent.up((outer) => outer.tag === "li", 2);
      if (nests) this.indented(() => this.content(box, delegated));
      else this.content(box, delegated);
    }

    /** Whether a listener's box shows nothing but the one control in it. */
    onlyWraps(box) {
      const said = box.kind === "click" && box.chars < 400 && lib.textIn(this.scan, box);
      const isAll = (inner) =>
        inner.kind && inner.kind !== "click" && lib.textIn(this.scan, inner) === said;
      return !!said && this.scan.children(box).some(isAll);
    }

    /** A hidden tick box or file field that is worked through its label. */
    standsIn(box) {
      if (box.tag !== "input" || !["choice", "file"].includes(box.kind)) return false;
      const faces = [...box.el.labels].map((label) => this.scan.boxOf(label));
      return faces.some(
        (face) => face.tag === "label" && !face.kind.startsWith("cho") && lib.isShown(face),
      );
    }

    /** Whether this is in the label of a field, whose name says it already. */
    namesField(box) {
      const label = box.up((outer) => outer.tag === "label", 3);
      const field = label?.chars < 200 && label.el.control && this.scan.boxOf(label.el.control);
      if (field?.tag !== "input" || field.kind === "button") return false;
      return lib.isShown(field) || this.standsIn(field);
    }

    /** The role of something that is no control and still deserves a ref. */
    plainRole(box, delegated) {
      if (box.tag === "canvas") return "canvas";
      if (box.tag === "img" || box.tag === "svg") return "image";
      if (scrolling(box)) return "pane";
      const isDrawn = () => isOutlined(box) || colourName(box.style.backgroundColor);
      if (box.last === box.order && !box.chars) {
        if (Math.min(box.rect.width, box.rect.height) < 5) return null;
        if (isPictured(box)) return "icon";
        return isDrawn() && !/^t[dh]$/.test(box.tag) ? "box" : null;
      }
      if ((box.tag === "label" && box.el.control) || this.namesField(box)) return null;
      const speaks = [...box.el.childNodes].some((node) => node.nodeType === 3 && node.data.trim());
      if (speaks && (delegated || this.detail) && this.isWhole(box))
        return lib.textIn(this.scan, box) ? "text" : null;
      return this.detail && (speaks || isDrawn()) ? "box" : null;
    }

    group(box, role, delegated) {
      const node = this.node(box, role, lib.givenName(box.el));
      node.group = true;
      node.notes = node.notes.filter((note) => !/^(?:white|grey)/.test(note));
      if (!this.detail && box.chars && box.style.position !== "absolute") delete node.place;
      this.last = null;
      this.put(node, box.line, box.rect);
      this.indented(() => this.content(box, delegated));
    }

    content(box, delegated) {
      let at = box.start;
      const words = (end) => {
        for (; at < end; at++) this.word(this.scan.tokens[at]);
      };
      for (const child of this.scan.children(box)) {
        words(child.start);
        this.visit(child, delegated);
        at = child.end;
      }
      words(box.end);
    }

    word(token) {
      if (!token.text || !lib.isSeen(this.scan, token)) return;
      const { box } = token;
      if (this.namesField(box)) return;
      const ink =
        box.inline && box.style.color !== box.parent.style.color && vivid(box.style.color);
      const struck = box.style.textDecorationLine.includes("line-through") && "struck out";
      const look = [ink, struck].filter(Boolean).join(", ");
      const rows = box.style.whiteSpace.startsWith("pre") ? token.text.split("\n") : [token.text];
      const follows = typeof this.lines.at(-1)?.parts?.at(-1) !== "string";
      rows.forEach((row, n) => {
        if (n) this.last = null;
        const text = look ? `${row.trimEnd()}{${look}} ` : row;
        if (row.trim())
          this.put(text, token.line, box.rect, token.space || follows || !!box.heading);
      });
    }

    frame(box) {
      const frame = lib.frameIn(box.el);
      if (!frame) return;
      this.lines.push({ depth: this.depth, frame, name: lib.givenName(box.el) });
      this.last = null;
    }

    surface(box) {
      const node = this.node(box, box.tag, lib.givenName(box.el));
      this.last = null;
      this.put({ ...node, place: place(box.rect), surface: true }, box.line, box.rect);
      this.last = null;
    }

    drawing(box) {
      this.surface(box);
      const shapes = [...box.el.querySelectorAll(SHAPES)].filter((el) => isInSight(el, box.rect));
      this.indented(() => {
        for (const el of shapes.slice(0, MAX_SHAPES))
          this.lines.push({ depth: this.depth, parts: [shapeNode(el)] });
        if (shapes.length > MAX_SHAPES)
          this.lines.push({ depth: this.depth, parts: [`(${shapes.length} shapes in all)`] });
      });
    }
  }

  function isInSight(el, frame) {
    const rect = el.getBoundingClientRect();
    const style = getComputedStyle(el);
    const fills = colourName(style.fill) && Number(style.fillOpacity) > 0.05;
    const isDrawn = fills || colourName(style.stroke) || style.fill.startsWith("url");
    return (
      (isDrawn || (lib.listens(el) && el.localName !== "text")) &&
      Math.max(rect.width, rect.height) > 3 &&
      rect.right > frame.left + 1 &&
      rect.left < frame.right - 1 &&
      rect.bottom > frame.top + 1 &&
      rect.top < frame.bottom - 1 &&
      !el.closest("defs,clipPath,mask,symbol,marker,pattern") &&
      el.checkVisibility({ opacityProperty: true, visibilityProperty: true })
    );
  }

  function shapeNode(el) {
    const style = getComputedStyle(el);
    const tag = el.localName;
    const fill = tag !== "line" && paint(style.fill);
    const node = {
      i: lib.number(el),
      role: tag,
      name: tag === "text" ? squeeze(el.textContent) : lib.givenName(el),
      notes: [fill || (paint(style.stroke) && `${paint(style.stroke)} outline`)].filter(Boolean),
      place: place(el.getBoundingClientRect()),
    };
    if (tag === "polygon") node.notes.push(`${el.points.length} corners`);
    if (tag === "line")
      node.ends = [1, 2].flatMap((n) => {
        const end = new DOMPoint(el[`x${n}`].baseVal.value, el[`y${n}`].baseVal.value);
        const { x, y } = end.matrixTransform(el.getScreenCTM());
        return [x, y];
      });
    return node;
  }

  return {
    outline(detail) {
      const outline = new Outline(detail);
      outline.visit(outline.scan.boxes[0], false);
      const { scrollTop, scrollHeight, clientHeight } = document.scrollingElement ?? {};
      return {
        lines: outline.lines,
        scroll: [Math.round(scrollTop ?? 0), scrollHeight - clientHeight || 0],
        selection: lib.secretOf(lib.focused() ?? document) ? "" : squeeze(String(getSelection())),
      };
    },
    /** What one element is called in the outline. */
    name(el) {
      const { scan } = lib.survey();
      if (el.ownerSVGElement) return shapeNode(el).name;
      const box = scan.boxOf(el);
      const name = nameIn(scan, box);
      return /[\p{L}\p{N}]/u.test(name) ? name : name || iconWords(scan, box);
    },
  };
};
