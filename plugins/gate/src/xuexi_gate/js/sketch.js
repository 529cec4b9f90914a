// A close-up that cannot show a pick. `sketch` notes where and how a question's words are drawn
// while it is still blank, which is far quicker than a photograph; `paint` draws those notes later.
({ survey, number, groundOf, parseColour, proseOf }) => {
  const [MARGIN, ZOOM, MAX_EDGE] = [10, 2, 1568];
  const SIDES = ["Top", "Right", "Bottom", "Left"];
  const range = new Range();
  const solid = (rects) => [...rects].filter((rect) => rect.width > 0 && rect.height > 0);

  function rectsOf(node, start, end) {
    range.setStart(node, start);
    range.setEnd(node, end);
    return solid(range.getClientRects());
  }

  /** The pieces that the browser has broken a text node into, each with its rectangle. */
  function* piecesOf(node) {
    const { data } = node;
    const last = data.trimEnd().length;
    for (let start = 0, end; start < last; start = end) {
      while (/\s/.test(data[start])) start++;
      let rects = rectsOf(node, start, (end = last));
      if (rects.length > 1) {
        let fits = start + 1;
        while (end - fits > 1) {
          const middle = (fits + end) >> 1;
          if (rectsOf(node, start, middle).length > 1) end = middle;
          else fits = middle;
        }
        end = fits + (data.codePointAt(fits - 1) > 0xffff);
        rects = rectsOf(node, start, start + data.slice(start, end).trimEnd().length);
      }
      if (rects.length) yield [data.slice(start, end).trimEnd(), rects[0]];
    }
  }

  /** A box's background and borders, as coloured rectangles. */
  function* fillsOf({ el, style }) {
    const painted = parseColour(style.backgroundColor)[3] > 0;
    const sides = style.borderWidth === "0px" ? [] : SIDES;
    for (const rect of painted || sides.length ? solid(el.getClientRects()) : []) {
      if (painted) yield { rect, fill: style.backgroundColor };
      for (const side of sides) {
        const size = parseFloat(style[`border${side}Width`]);
        const flat = side === "Top" || side === "Bottom";
        const x = side === "Right" ? rect.right - size : rect.x;
        const y = side === "Bottom" ? rect.bottom - size : rect.y;
        const edge = { x, y, width: flat ? rect.width : size, height: flat ? size : rect.height };
        if (size) yield { rect: edge, fill: style[`border${side}Color`] };
      }
    }
  }

  function linesOn(box) {
    const lined = box.up((outer) => outer.style.textDecorationLine !== "none", 3);
    const dotted = box.style.textEmphasisStyle !== "none";
    return `${lined?.style.textDecorationLine ?? ""}${dotted ? " dots" : ""}`;
  }

  function* wordsOf({ box, node }) {
    const { style } = box;
    const font = `${style.fontStyle} ${style.fontWeight} ${style.fontSize} ${style.fontFamily}`;
    const lines = linesOn(box);
    const spaced = style.whiteSpace.startsWith("pre");
    const look = { fill: style.color, font, lines, direction: style.direction };
    for (const [text, rect] of piecesOf(node))
      yield { rect, ...look, text: spaced ? text : text.replace(/\s+/g, " ") };
  }

  /** Whether words stand out from the plain colour behind them, as those on a picture may not. */
  function standsOut({ box }) {
    const [ink, ground] = [parseColour(box.style.color), groundOf(box)];
    return ground && [0, 1, 2].some((part) => Math.abs(ink[part] - ground[part]) > 40);
  }

  /** Null where only a photograph would be true to the page; nothing where there are no words. */
  function sketchOf(area, withOptions) {
    const stem = [...area.stem, ...area.headers].filter((token) => !token.box.area?.isQuestion);
    const tokens = [...stem, ...(withOptions ? area.options.flatMap((each) => each.tokens) : [])];
    const words = tokens.filter((token) => token.node instanceof Text);
    if (tokens.some((token) => token.kind !== "text") || !words.every(standsOut)) return null;
    const marks = words.flatMap((token) => [...wordsOf(token)]);
    if (!marks.length) return undefined;

    const frame = words[0].box.up((outer) => words.every((token) => outer.has(token.box)));
    const boxes = new Set();
    for (let { box } of words) for (; box !== frame; box = box.parent) boxes.add(box);
    const fills = [...boxes].sort((a, b) => a.order - b.order).flatMap((box) => [...fillsOf(box)]);
    const reach = (pick, side) => marks.map(({ rect }) => rect[side]).reduce((a, b) => pick(a, b));
    const [left, top] = [reach(Math.min, "left") - MARGIN, reach(Math.min, "top") - MARGIN];
    const round = (length) => Math.round(length * 4) / 4;
    return {
      size: [reach(Math.max, "right") - left, reach(Math.max, "bottom") - top].map(round),
      ground: (groundOf(frame) ?? [0, 0, 0]).slice(0, 3),
      marks: [...fills, ...marks].map(({ rect: { x, y, width, height }, ...mark }) => ({
        ...mark,
        at: [x - left, y - top, width, height].map(round),
      })),
    };
  }

  function figureOf({ kind, node, box }) {
    if (kind === "icon") return box.style.backgroundImage;
    if (box.tag !== "canvas") return node.currentSrc ?? node.outerHTML;
    try {
      return node.toDataURL();
    } catch {
      return ""; // It holds another site's picture.
    }
  }

  /** What sets a question apart from another in the same words: its figures, and which words are
   * stressed. Neither its number nor the order of its options counts. */
  function lookOf(area, withOptions) {
    const options = withOptions ? area.options.flatMap((each) => each.tokens) : [];
    const traits = (token, inStem) => {
      if (token.kind !== "text") return token.text || figureOf(token);
      const { style } = token.box;
      const stress = inStem ? style.fontWeight + style.fontStyle + style.color : "";
      const manner = linesOn(token.box) + stress;
      return manner && manner + token.text.replace(/[\d\s]/g, "");
    };
    const stem = area.stem.map((token) => traits(token, true));
    return [...stem, ...options.map((token) => traits(token, false)).sort()].join("\n");
  }

  function write(brush, { at: [x, y, width], font, lines, direction, text }) {
    Object.assign(brush, { font, direction, textAlign: "left" });
    const { fontBoundingBoxAscent: ascent } = brush.measureText(text);
    brush.fillText(text, x, y + ascent, width + 1);
    const heights = { underline: ascent + 2, "line-through": ascent * 0.7, overline: 0 };
    for (const [line, down] of Object.entries(heights))
      if (lines.includes(line)) brush.fillRect(x, y + down, width, 1);
    const letters = lines.includes("dots") ? [...text].length : 0;
    for (let n = 0; n < letters; n++)
      brush.fillRect(x + (width * (n + 0.5)) / letters - 1.5, y + ascent + 4, 3, 3);
  }

  return {
    /** Each choice question of an element's frame, as JSON text that the host keeps unread and
     * with its look; and the text round them. */
    sketch: (_, withOptions, mostProse) => [
      survey(Infinity)
        .areas.filter((area) => area.kind === "pick")
        .map((area) => [
          number(area),
          JSON.stringify(sketchOf(area, withOptions)) ?? "",
          lookOf(area, withOptions),
        ]),
      mostProse ? proseOf(mostProse) : null,
    ],

    paint(notes) {
      const { size, ground, marks } = JSON.parse(notes);
      const zoom = Math.min(ZOOM, MAX_EDGE / (Math.max(...size) + MARGIN));
      const canvas = document.createElementNS("http://www.w3.org/1999/xhtml", "canvas");
      [canvas.width, canvas.height] = size.map((length) => (length + MARGIN) * zoom);
      const brush = canvas.getContext("2d", { willReadFrequently: true });
      brush.fillStyle = `rgb(${ground})`;
      brush.fillRect(0, 0, canvas.width, canvas.height);
      brush.scale(zoom, zoom);
      for (const mark of marks) {
        brush.fillStyle = mark.fill;
        if (mark.text) write(brush, mark);
        else brush.fillRect(...mark.at);
      }
      return [canvas.toDataURL("image/png").split(",")[1], canvas.width, canvas.height];
    },
  };
};
