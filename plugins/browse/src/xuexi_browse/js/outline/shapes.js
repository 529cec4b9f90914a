// The shapes of an SVG drawing.

(lib, own) => {
  const MAX_SHAPES = 150;
  const SHAPES = "circle,ellipse,rect,line,polyline,polygon,path,text,image,use";

  function isInSight(el, frame) {
    const rect = el.getBoundingClientRect();
    const style = getComputedStyle(el);
    const fills = own.colourName(style.fill) && Number(style.fillOpacity) > 0.05;
    const isDrawn = fills || own.colourName(style.stroke) || style.fill.startsWith("url");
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
    const fill = tag !== "line" && own.paint(style.fill);
    const node = {
      i: lib.number(el),
      role: tag,
      name: tag === "text" ? own.squeeze(el.textContent) : lib.givenName(el),
      notes: [fill || (own.paint(style.stroke) && `${own.paint(style.stroke)} outline`)].filter(
        Boolean,
      ),
      place: own.place(el.getBoundingClientRect()),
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

  function shapesIn(box) {
    const shapes = [...box.el.querySelectorAll(SHAPES)].filter((el) => isInSight(el, box.rect));
    const more = shapes.length > MAX_SHAPES ? [`(${shapes.length} shapes in all)`] : [];
    return [...shapes.slice(0, MAX_SHAPES).map(shapeNode), ...more];
  }

  return { shapeNode, shapesIn };
};
