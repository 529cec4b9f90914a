// Finding write areas and native selects, and reading what they hold.

/** @type {WeakSet<Element>} Fields that were once password fields, in case the page reveals them. */
const passwords = new WeakSet();

function hintsOf(el) {
  const attributes = ["name", "id", "autocomplete", "placeholder", "aria-label"].map(
    (name) => el.getAttribute(name) ?? "",
  );
  const labels = labelElements(el)
    .map((label) => label.textContent)
    .filter((text) => text.length < 40 && !/[?？]/.test(text));
  return [...attributes, ...labels]
    .filter((text) => text.length < 60)
    .join(" ")
    .replace(/_/g, " ");
}

/** @returns {"password" | "code" | "card" | null} */
function secretOf(el) {
  if (el.localName !== "input" || KIND_BY_TYPE[el.type]) return null;
  if (el.type === "password") passwords.add(el);
  if (passwords.has(el)) return "password";
  // Dropdowns say autocomplete="new-password" to keep the browser's own suggestions away.
  const hints = hintsOf(el).replace(el.role === "combobox" ? "new-password" : "", "");
  if (WORDS.card.test(hints)) return "card";
  if (WORDS.code.test(hints) && !WORDS.captcha.test(hints)) return "code";
  const masked = /disc|circle|square/.test(
    getComputedStyle(el).getPropertyValue("-webkit-text-security"),
  );
  return masked || WORDS.password.test(hints) ? "password" : null;
}

const isMonospace = (/** @type {CSSStyleDeclaration} */ style) =>
  /mono|courier|consol|menlo/i.test(style.fontFamily);

/** A code editor with the column of line numbers beside it; any other editor as it is. */
function withGutter(/** @type {Scan} */ scan, /** @type {Box} */ box) {
  const { parent, rect } = box;
  const isInGutter = (token) => !token.text || token.box.rect.right <= rect.left + 1;
  const isCode = parent.depth > 1 && isMonospace(parent.style) && !box.inline;
  return isCode && scan.tokens.slice(parent.start, parent.end).every(isInGutter) ? parent : box;
}

/** The pane of a code editor that takes its input through an element that cannot be seen. */
function codePaneOf(/** @type {Scan} */ scan, /** @type {Box} */ box) {
  if (
    (box.tag !== "textarea" && !box.el.editContext) ||
    box.display === "none" ||
    (isShown(box) && box.rect.width > 30 && box.rect.height > 10)
  )
    return null;
  const pane = box.parent.up((outer) => outer.rect.height > 30 && outer.rect.width > 100, 2);
  return pane &&
    isShown(pane) &&
    (isMonospace(pane.style) ||
      isMonospace(box.style) ||
      scan.inside(pane).some((inner) => inner.chars > 1 && isMonospace(inner.style))) &&
    pane.last - pane.order > 4 &&
    /absolute|fixed/.test(box.style.position)
    ? pane
    : null;
}

function isSiteField(/** @type {Box} */ box) {
  const { el } = box;
  if (box.zone & (IN.nav | IN.toolbar) || isSearchBox(el)) return true;
  // A field in the strip above the page's title is the site's, whatever it is called.
  const title = box.rect.top + scrollY < 80 && el.getRootNode().querySelector("h1");
  if (title && title.getBoundingClientRect().top >= box.rect.bottom) return true;
  return (
    !el.form?.[7] && // of fewer than eight controls
    !!el.form?.querySelector("input[type=password]") &&
    !secretOf(el) &&
    WORDS.account.test(hintsOf(el))
  );
}

function isSearchBox(el) {
  if (el.type === "search" || el.getAttribute("role") === "searchbox") return true;
  const own = ["placeholder", "aria-label", "name", "title"].map(
    (name) => el.getAttribute(name) ?? "",
  );
  const mentions = own.filter(
    (text) => text.length < 30 && WORDS.search.test(text) && !WORDS.example.test(text),
  );
  if (el.localName !== "input" || !mentions.length) return false;
  return mentions.some((text) => text !== el.name && WORDS.justSearch.test(text)) || !isAsked(el);
}

/** Whether the words that go with a field put a question or set a task. */
function isAsked(/** @type {HTMLInputElement} */ el) {
  const wordings = labelsOf(el).map((label) => squeeze(label.textContent));
  const isOwn = (outer) =>
    outer &&
    outer !== document.body &&
    outer.childElementCount < 8 &&
    outer.querySelectorAll("input:not([type=hidden]),select,textarea,a[href]").length === 1;
  for (let outer = el.parentElement; isOwn(outer); outer = outer.parentElement)
    wordings.push(squeeze(outer.textContent));
  const before = el.previousElementSibling ?? el.parentElement?.previousElementSibling;
  if (before?.matches("p,legend,h2,h3,h4")) wordings.push(squeeze(before.textContent));
  const asks = (text) =>
    WORDS.question.test(text) || WORDS.numbered.test(text) || /.{12}[.。]$/.test(text);
  // A form that holds this field alone, and only fetches a page, is a query whatever it asks.
  const isQuery =
    el.form?.hasAttribute("action") &&
    !/post/i.test(el.form.getAttribute("method")) &&
    isOwn(el.form);
  return !isQuery && wordings.some((text) => text.length < 400 && asks(text));
}

function findFields(/** @type {Scan} */ scan) {
  const areas = [];
  for (const box of scan.controls) {
    const { el, kind } = box;
    if (box.area && box.area.form !== "ticks") continue;
    if (kind === "select") {
      const overlaid = box.style.opacity === "0" && box.rect.width > 20 && isShown(box.parent);
      if ((isShown(box) || overlaid) && !(box.zone & (IN.nav | IN.toolbar)))
        areas.push(new Area("pick", "select", box, [overlaid ? box.parent : box]));
    } else if (areas.at(-1)?.form === "code" && areas.at(-1).box.has(box)) {
      continue;
    } else if (codePaneOf(scan, box)) {
      areas.push(new Area("write", "code", box, [codePaneOf(scan, box)]));
    } else if (kind === "editor") {
      if (box.tag === "body" || isShown(box))
        areas.push(new Area("write", "editor", box, [withGutter(scan, box)]));
    } else if (kind === "slider") {
      if (isShown(box) && !el.querySelector("input") && !(box.zone & (IN.nav | IN.toolbar)))
        areas.push(new Area("write", "slider", box));
    } else if (kind === "field" && (secretOf(el) || !isSiteField(box))) {
      if (isShown(box) || (el.type === "range" && isShown(box.parent)))
        areas.push(new Area("write", el.type === "range" ? "slider" : "field", box));
    }
  }
  for (const area of areas) {
    area.anchor.area = area;
    take(scan, area.box, area);
    if (area.form === "select") area.multi = area.anchor.el.multiple;
  }
  return areas;
}

/** The real options of a select: not its prompt. */
function selectOptions(/** @type {HTMLSelectElement} */ el) {
  const isPrompt = (option) =>
    !option.label.trim() ||
    (option.index === 0 &&
      !el.multiple &&
      (option.value === "" || option.disabled || WORDS.placeholder.test(option.label)));
  return [...el.options].filter((option) => !option.hidden && !isPrompt(option));
}

/** An editor that places each line itself may keep them in any order. */
function inDrawnOrder(/** @type {Element} */ el) {
  const nodes = /** @type {any[]} */ ([...el.childNodes]);
  const top = (node) => parseFloat(node.style?.top);
  return nodes.every((node) => top(node) >= 0) ? nodes.sort((a, b) => top(a) - top(b)) : nodes;
}

/** The text of an editor, a line for each block. */
function editorText(/** @type {Element} */ root, /** @type {(el: Element) => boolean} */ skips) {
  let text = "";
  const visit = (node) => {
    if (node.nodeType === Node.TEXT_NODE) {
      const kept = getComputedStyle(node.parentElement).whiteSpace !== "normal";
      text += kept
        ? node.data
        : /^[ \t\n]*\n[ \t\n]*$/.test(node.data)
          ? ""
          : node.data.replace(/[ \t\n]+/g, " ");
    } else if (node.localName === "br") text += "\n";
    else if (
      node.nodeType === Node.ELEMENT_NODE &&
      node.checkVisibility({ visibilityProperty: true }) &&
      (node === root || !skips(node))
    ) {
      const block = !getComputedStyle(node).display.startsWith("inline");
      if (block && text && !text.endsWith("\n")) text += "\n";
      inDrawnOrder(node).forEach(visit);
      if (block && text && !text.endsWith("\n")) text += "\n";
    }
  };
  visit(root);
  return text
    .replace(/\u00a0/g, " ")
    .replace(/[\u200b\ufeff]/g, "")
    .replace(/\n+$/, "");
}

/** What a field holds. A secret one says only whether it is filled. */
function valueOf(el, /** @type {Element | null} */ pane = null) {
  if (pane) {
    const isGutter = (inner) =>
      inner.localName === "textarea" ||
      (/^[\d\s]+$/.test(inner.textContent) &&
        inner.offsetWidth < 70 &&
        getComputedStyle(inner).display === "block");
    return editorText(pane, isGutter).trimEnd();
  }
  if (el.isContentEditable)
    return editorText(
      el,
      (inner) => inner.getAttribute("contenteditable") === "false" && isOn(inner, "aria-hidden"),
    );
  if (secretOf(el)) return el.value ? "filled" : "";
  return String(el.value ?? el.getAttribute("aria-valuenow") ?? "");
}

const paneOf = (/** @type {Area} */ area) => (area?.form === "code" ? area.box.el : null);

/** The order of the parts of a date or time field, which follows the browser's language. */
function dateLayout(/** @type {HTMLInputElement} */ { type, step }) {
  const day = /** @type {const} */ ({ year: "numeric", month: "2-digit", day: "2-digit" });
  const second = Number(step) % 60 ? "2-digit" : undefined;
  const time = /** @type {const} */ ({ hour: "numeric", minute: "2-digit", second });
  const fields = {
    date: day,
    time,
    "datetime-local": { ...day, ...time },
    month: { year: day.year, month: "long" },
  }[type];
  if (!fields) return type === "week" ? ["week", "year"] : null;
  return new Intl.DateTimeFormat(undefined, fields)
    .formatToParts(0)
    .map((part) => part.type)
    .filter((part) => part !== "literal");
}

/** The rows of the list that hangs from a field while it has the focus. */
function suggestionsOf(/** @type {Element} */ el) {
  if (el.localName !== "input" || focused() !== el || secretOf(el)) return [];
  const { left, top, bottom } = el.getBoundingClientRect();
  const floats = (outer) =>
    !holds(outer, el) && /absolute|fixed/.test(getComputedStyle(outer).position);
  const list = [bottom + 20, top - 20]
    .map((y) => closest(hitAt(left + 16, y), floats))
    .find(Boolean);
  if (!list) return [];
  const scan = new Scan(list);
  return linesOf(seenTokens(scan, 0, scan.tokens.length))
    .filter((line) => !(line[0].box.zone & (IN.button | IN.status)))
    .map((line) => ({ label: join(line), id: idOf(commonBox(line[0].box, line.at(-1).box).el) }));
}

/** How a field takes its text. */
function fieldFacts(el, /** @type {Area | undefined} */ area) {
  const slides = el.type === "range" || el.role === "slider";
  if (
    !slides &&
    !paneOf(area) &&
    !el.isContentEditable &&
    !(el.localName === "textarea" || (el.localName === "input" && !KIND_BY_TYPE[el.type]))
  )
    return null;
  return {
    type: slides ? "range" : el.isContentEditable || paneOf(area) ? "editor" : el.type,
    value: valueOf(el, paneOf(area)),
    locked: isDisabled(el) || !!el.readOnly || isOn(el, "aria-readonly"),
    code: !!paneOf(area) || (el.isContentEditable && isMonospace(getComputedStyle(el))),
    bounds: slides
      ? [el.min || el.ariaValueMin || 0, el.max || el.ariaValueMax || 100].map(Number)
      : null,
    most: el.maxLength > 0 ? el.maxLength : null,
    layout: el.localName === "input" ? dateLayout(el) : null,
    suggestions: suggestionsOf(el),
    suggests: el.hasAttribute("aria-autocomplete") || el.hasAttribute("list"),
  };
}
