export const $ = (id) => document.getElementById(id);

export const calm = matchMedia("(prefers-reduced-motion: reduce)");

export function make(tag, properties = {}, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

/** Fills a parent with children that know their place, as the CSS variable `--n`. */
export function fill(parent, children) {
  children.forEach((child, n) => child.style.setProperty("--n", n));
  parent.replaceChildren(...children);
}

/** A canvas's context, cleared if its size has changed, that draws in CSS pixels. */
export function surface(canvas) {
  const { clientWidth: width, clientHeight: height } = canvas;
  const scale = Math.min(devicePixelRatio, 2);
  const [across, down] = [Math.round(width * scale), Math.round(height * scale)];
  if (canvas.width !== across || canvas.height !== down) {
    Object.assign(canvas, { width: across, height: down });
  }
  const pen = canvas.getContext("2d");
  pen.setTransform(scale, 0, 0, scale, 0, 0);
  return { pen, width, height };
}

export function mood(name) {
  $("cat").dataset.mood = name;
}
