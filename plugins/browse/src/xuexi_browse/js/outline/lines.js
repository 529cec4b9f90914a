// One frame as lines in which the visible text and the controls stand in reading order.

(lib, own) => {
  /** A listener on anything larger is the application's root, and says nothing of its parts. */
  const MAX_WIDGET = 400;

  const isOutlined = ({ style }) =>
    parseFloat(style.borderLeftWidth) + parseFloat(style.borderRightWidth) > 0;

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

    leaf(box, role) {
      this.put(own.leafOf(this.scan, box, role, this.detail), box.line, box.rect);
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
      if (own.scrolling(box)) return "pane";
      const isDrawn = () => isOutlined(box) || own.colourName(box.style.backgroundColor);
      if (box.last === box.order && !box.chars) {
        if (Math.min(box.rect.width, box.rect.height) < 5) return null;
        if (own.isPictured(box)) return "icon";
        return isDrawn() && !/^t[dh]$/.test(box.tag) ? "box" : null;
      }
      if ((box.tag === "label" && box.el.control) || this.namesField(box)) return null;
      const speaks = [...box.el.childNodes].some((node) => node.nodeType === 3 && node.data.trim());
      if (speaks && (delegated || this.detail) && this.isWhole(box))
        return lib.textIn(this.scan, box) ? "text" : null;
      return this.detail && (speaks || isDrawn()) ? "box" : null;
    }

    group(box, role, delegated) {
      const node = own.nodeOf(box, role, lib.givenName(box.el), this.detail);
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
        box.inline && box.style.color !== box.parent.style.color && own.vivid(box.style.color);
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
      const node = own.nodeOf(box, box.tag, lib.givenName(box.el), this.detail);
      this.last = null;
      this.put({ ...node, place: own.place(box.rect), surface: true }, box.line, box.rect);
      this.last = null;
    }

    drawing(box) {
      this.surface(box);
      this.indented(() => {
        for (const part of own.shapesIn(box)) this.lines.push({ depth: this.depth, parts: [part] });
      });
    }
  }

  return {
    outline(detail) {
      const outline = new Outline(detail);
      outline.visit(outline.scan.boxes[0], false);
      const { scrollTop, scrollHeight, clientHeight } = document.scrollingElement ?? {};
      return {
        lines: outline.lines,
        scroll: [Math.round(scrollTop ?? 0), scrollHeight - clientHeight || 0],
        selection: lib.secretOf(lib.focused() ?? document)
          ? ""
          : own.squeeze(String(getSelection())),
      };
    },
  };
};
