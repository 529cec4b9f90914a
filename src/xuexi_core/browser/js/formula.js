// Formulas, as the TeX that a renderer keeps or else as MathML written on one line.

/** The formula that an element draws, or "". */
function formulaOf(el, /** @type {string} */ tag) {
  if (tag === "math") return mathText(el);
  if (tag !== "span" && tag !== "div" && !tag.includes("-")) return "";
  const next = el.nextElementSibling;
  if (next?.localName === "script" && next.type.startsWith("math/tex"))
    return `$${next.textContent.trim()}$`;
  const first = el.firstElementChild;
  if (!first) return "";
  // A drawing hidden from screen readers, beside MathML hidden from the eye.
  const last = el.lastElementChild;
  const twin = isOn(last, "aria-hidden") ? first : isOn(first, "aria-hidden") ? last : null;
  if (!twin) return "";
  const math = twin.localName === "math" ? twin : twin.firstElementChild;
  if (math?.localName === "math") return mathText(math);
  const tex = el.getAttribute("data-latex") ?? first.getAttribute("data-latex");
  return tex ? `$${tex}$` : "";
}

function mathText(/** @type {Element} */ math) {
  const tex =
    math.querySelector("annotation[encoding*=tex i]")?.textContent ??
    math.getAttribute("data-latex") ??
    math.getAttribute("alttext");
  return `$${squeeze(tex ?? linear(math))}$`;
}

function linear(/** @type {Element} */ el) {
  const parts = [...el.children].map(linear);
  const [a, b, c] = parts;
  switch (el.localName) {
    case "annotation":
    case "annotation-xml":
    case "mphantom":
      return "";
    case "mfrac":
      return `\\frac{${a}}{${b}}`;
    case "msqrt":
      return `\\sqrt{${parts.join("")}}`;
    case "mroot":
      return `\\sqrt[${b}]{${a}}`;
    case "msup":
    case "mover":
      return `${a}^{${b}}`;
    case "msub":
    case "munder":
      return `${a}_{${b}}`;
    case "msubsup":
    case "munderover":
      return `${a}_{${b}}^{${c}}`;
    case "mfenced":
      return `(${parts.join(",")})`;
    case "mtable":
      return `\\begin{matrix}${parts.join("\\\\")}\\end{matrix}`;
    case "mtr":
      return parts.join("&");
    default:
      return parts.length ? parts.join("") : el.textContent.trim();
  }
}
