// Questions about one element, or about the frame. Only what a person could see is told.

(lib) => {
  /** Markup can hold what the page does not show, such as an answer, so the rest is left out. */
  const ATTRIBUTES =
    /^(?:href|src|alt|title|id|name|type|role|lang|for|rel|target|placeholder|download|datetime|min|max|step|maxlength|colspan|rowspan|disabled|readonly|required|multiple|open|aria-[a-z]+)$/;
  const STYLES = ["color", "background-color", "font-family", "font-size", "font-weight", "cursor"];
  const VOID = new Set(["img", "input", "hr"]);

  const escape = (text) => text.replace(/[&<>"]/g, (char) => `&#${char.charCodeAt(0)};`);
  const bare = (text) => text.replace(/\s+/g, "");
  const boxOf = (el) => lib.survey().scan.boxOf(el ?? document.documentElement);

  function seenWords(el) {
    const { scan } = lib.survey();
    const box = boxOf(el);
    return scan.tokens
      .slice(box.start, box.end)
      .filter((token) => token.text && lib.isSeen(scan, token));
  }

  function html(scan, box) {
    let [at, inner] = [box.start, ""];
    const words = (end) => {
      for (; at < end; at++) {
        const token = scan.tokens[at];
        if (token.text && lib.isSeen(scan, token))
          inner += (token.space ? " " : "") + escape(token.text.replace(/\s+/g, " "));
      }
    };
    for (const child of scan.children(box)) {
      words(child.start);
      inner += html(scan, child);
      at = child.end;
    }
    words(box.end);
    if (box.kind === "editor") inner = escape(lib.valueOf(box.el));
    if (!inner && !lib.isShown(box)) return "";
    const attributes = [...box.el.attributes]
      .filter(({ name, value }) => ATTRIBUTES.test(name) && value.length < 2000)
      .map(({ name, value }) => ` ${name}="${escape(value)}"`);
    const end = VOID.has(box.tag) ? "" : `${inner}</${box.tag}>`;
    return `<${box.tag}${attributes.join("")}>${end}`;
  }

  function text(el) {
    if (el?.ownerSVGElement) return el.localName === "text" ? el.textContent : "";
    const lines = Map.groupBy(seenWords(el), (token) => token.line).values();
    return [...lines]
      .map((line) => line.map((token) => (token.space ? " " : "") + token.text).join(""))
      .map((line) => line.replace(/\s+/g, " ").trim())
      .join("\n");
  }

  /** Every visible character with its place in the DOM, white space aside. */
  function characters(el) {
    const { scan } = lib.survey();
    const box = boxOf(el);
    const edited = (node) =>
      node.nodeType === Node.TEXT_NODE
        ? [node]
        : node.checkVisibility?.()
          ? [...node.childNodes].flatMap(edited)
          : [];
    return scan.tokens
      .slice(box.start, box.end)
      .filter((token) => (token.text || token.box.kind === "editor") && lib.isSeen(scan, token))
      .flatMap(({ node, text }) => (text ? [node] : edited(node)))
      .filter((node) => node.nodeType === Node.TEXT_NODE)
      .flatMap((node) => [...node.data.matchAll(/\S/g)].map((found) => [node, found.index]));
  }

  /** The point just inside one edge of a character, from the corner of its element. */
  function edge([node, at], share) {
    const range = new Range();
    range.setStart(node, at);
    range.setEnd(node, at + 1);
    const rect = [...range.getClientRects()].at(-1);
    const el = node.parentElement ?? node.getRootNode().host;
    const corner = el.getBoundingClientRect();
    const point = [rect.x + rect.width * share - corner.x, rect.y + rect.height / 2 - corner.y];
    return { i: lib.number(el), point };
  }

  /** The two ends of each place where `wanted` is written; without it, of all the text. */
  function spans(el, wanted) {
    const all = characters(el);
    const written = all.map(([node, at]) => node.data[at]).join("");
    const sought = bare(wanted ?? written);
    const found = [];
    for (let at = written.indexOf(sought); sought && at >= 0 && found.length < 50;) {
      const ends = [edge(all[at], 0.2), edge(all[at + sought.length - 1], 0.8)];
      found.push({ ends, text: sought });
      at = written.indexOf(sought, at + sought.length);
    }
    return found;
  }

  /** The point nearest a shape's middle at which the pointer reaches it, from its corner. */
  function pointOn(el) {
    const { x, y, width, height } = el.getBoundingClientRect();
    const shares = [0.5, 0.4, 0.6, 0.3, 0.7, 0.2, 0.8, 0.1, 0.9, 0.02, 0.98];
    const points = shares.flatMap((a) => shares.map((b) => [width * a, height * b]));
    const far = ([across, down]) => Math.hypot(across - width / 2, down - height / 2);
    points.sort((a, b) => far(a) - far(b));
    return points.find(([across, down]) => lib.hitAt(x + across, y + down) === el) ?? points[0];
  }

  /** The item of a list or grid that a piece of text names: it is the item that is dragged. */
  function itemAround(el) {
    const box = boxOf(el);
    const isItem = (outer) =>
      outer.chars === box.chars && outer.parent?.chars > box.chars && outer.tag === "li";
    return (!box.kind && box.chars && box.el === el && box.up(isItem, 3)?.el) || el;
  }

  return {
    item: (el) => lib.number(itemAround(el)),
    facts(el) {
      const box = boxOf(el);
      const { width, height } = el.getBoundingClientRect();
      return {
        shown: el.ownerSVGElement ? el.checkVisibility() : box.el === el && lib.isShown(box),
        tag: el.localName,
        type: el.type ?? null,
        size: [width, height],
        point: el.ownerSVGElement ? pointOn(el) : null,
        empty: !box.chars || !!el.ownerSVGElement,
        pictured: box.tag === "img" || box.style.content.startsWith("url"),
        focused: lib.holds(el, lib.focused()),
        ticked: lib.tickState(box.control),
        editable: ["field", "editor"].includes(box.kind),
        options: el.options && [...el.options].map((each) => [each.label.trim(), each.selected]),
      };
    },
    /** The button by which Enter or a press here would send the form, and how it is sent. */
    form(el) {
      const { form } = el;
      if (!form) return null;
      const sends = (each) => each.form === form && ["submit", "image"].includes(each.type);
      const button = [el, ...form.getRootNode().querySelectorAll("button,input")].find(sends);
      const method = button?.getAttribute("formmethod") ?? form.getAttribute("method") ?? "";
      return { button: button ? lib.number(button) : null, posts: method.toLowerCase() === "post" };
    },
    text,
    pageText: () => text(null),
    html: (el) => html(lib.survey().scan, boxOf(el)),
    pageHtml: () => html(lib.survey().scan, boxOf(document.body)),
    value: (el) =>
      el.options
        ? [...el.selectedOptions].map((each) => each.label).join("\n")
        : ["field", "editor", "slider"].includes(boxOf(el).kind)
          ? lib.valueOf(el)
          : null,
    attribute: (el, name) => (ATTRIBUTES.test(name) ? { value: el.getAttribute(name) } : null),
    spans,
    pageSpans: (wanted) => spans(null, wanted),
    selection: () => (lib.secretOf(lib.focused() ?? document) ? "" : String(getSelection())),
    viewport: () => [innerWidth, innerHeight],
    links: () =>
      lib
        .survey()
        .scan.controls.filter((box) => box.kind === "link" && box.el.href && lib.isShown(box))
        .map((box) => [lib.nameOf(lib.survey().scan, box), box.el.href]),
    styles: (el) => STYLES.map((name) => `${name}: ${getComputedStyle(el).getPropertyValue(name)}`),
  };
};
