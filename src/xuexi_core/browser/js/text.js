// Turning tokens into the words that a person reads.

const MAX_LABEL = 6000;

/** What an element is called for those who cannot see it. Kept short, since nobody sees it. */
function givenName(el) {
  const own = el.getAttribute("aria-label") || el.getAttribute("alt") || el.getAttribute("title");
  return clip(
    squeeze(own || (el.localName === "svg" && el.querySelector("title")?.textContent) || ""),
    160,
  );
}

/** @type {Map<Node, Map<Element, HTMLLabelElement[]>>} For each root, each control's labels. */
const labelIndexes = new Map();
let labelLookups = 0;

/** `el.labels`. The browser walks the whole tree for each control, so after a few of them one
 * index serves the rest of the running call. */
function labelElements(el) {
  if (!("labels" in el)) return [];
  if (!labelLookups++)
    queueMicrotask(() => {
      labelLookups = 0;
      labelIndexes.clear();
    });
  if (labelLookups < 12) return [...(el.labels ?? [])];
  const root = el.getRootNode();
  if (!labelIndexes.has(root))
    labelIndexes.set(
      root,
      Map.groupBy(root.querySelectorAll("label"), (label) => label.control),
    );
  return labelIndexes.get(root).get(el) ?? [];
}

function labelsOf(el) {
  const root = el.getRootNode();
  const ids = el.getAttribute("aria-labelledby")?.split(/\s+/) ?? [];
  return [...labelElements(el), ...ids.map((id) => root.getElementById?.(id)).filter(Boolean)];
}

/** Whether a token is a picture with something to say, rather than an icon. */
function isFigure(/** @type {Token} */ token) {
  const { box } = token;
  if (token.kind === "icon")
    return box.rect.height >= 40 && box.style.backgroundImage.startsWith("url");
  if (token.kind !== "picture") return false;
  const { width, height } = box.rect;
  if (box.tag !== "img") return width >= 36 && height >= 16 && (height >= 30 || width > 2 * height);
  return (
    width >= 30 ||
    height >= 30 ||
    (box.inline && !box.el.hasAttribute("alt") && height >= 12 && width !== height)
  );
}

/** What a small picture stands for: its name, or a telling word in its markup. */
function iconName(/** @type {Token} */ token) {
  const { el } = token.box;
  const use = el.querySelector("use");
  const markup = [
    el.getAttribute("class"),
    el.getAttribute("data-icon"),
    use?.getAttribute("href"),
    el.getAttribute("src")?.slice(-40),
  ];
  const name =
    givenName(el) || (el.parentElement?.childNodes.length === 1 && givenName(el.parentElement));
  return name || (markup.join(" ").match(WORDS.iconName)?.[0] ?? "");
}

function wordsOf(/** @type {Token} */ token) {
  if (token.text) return token.text;
  if (!isFigure(token)) return "";
  const drawn =
    token.box.tag === "svg"
      ? [...token.box.el.querySelectorAll("text")].map((el) => el.textContent)
      : [];
  const name = givenName(token.box.el) || clip(squeeze(drawn.join(" ")), 160);
  return name ? ` [picture: ${name}] ` : " [picture] ";
}

/** The tokens from `start` to `end` that a person can see and that say something. */
function seenTokens(
  /** @type {Scan} */ scan,
  /** @type {number} */ start,
  /** @type {number} */ end,
) {
  const found = [];
  for (let at = start; at < end; at++) {
    const token = scan.tokens[at];
    if (token.kind !== "control" && (token.text || isFigure(token)) && isSeen(scan, token))
      found.push(token);
  }
  return found;
}

function join(/** @type {Token[]} */ tokens) {
  let text = "";
  let previous;
  for (const token of tokens) {
    const afterLetter =
      text.length === 1 &&
      previous.box !== token.box &&
      WORDS.letter.test(text) &&
      !/su[bp]/.test(token.box.tag);
    if (previous && (token.space || token.line !== previous.line || afterLetter)) text += " ";
    text += wordsOf(token);
    previous = token;
  }
  return clip(squeeze(text), MAX_LABEL);
}

const textIn = (/** @type {Scan} */ scan, /** @type {Box} */ box) =>
  join(seenTokens(scan, box.start, box.end));

/** Tokens split into the lines that they flow in. */
function linesOf(/** @type {Token[]} */ tokens) {
  const lines = [];
  for (const token of tokens) {
    if (lines.at(-1)?.[0].line === token.line) lines.at(-1).push(token);
    else lines.push([token]);
  }
  return lines;
}

/** What a control is called: the words on it, or failing that its labels, name or icon. */
function nameOf(/** @type {Scan} */ scan, /** @type {Box} */ box) {
  const { el } = box;
  if (box.tag === "input" && box.kind === "button")
    return squeeze(el.value) || givenName(el) || el.type;
  const shown = join(seenTokens(scan, box.start, Math.min(box.end, box.start + 60)));
  if (/[\p{L}\p{N}]/u.test(shown) && !(shown.length === 1 && givenName(el)))
    return clip(shown, 200);
  const labelled = labelsOf(el)
    .map((label) => squeeze(label.innerText ?? ""))
    .join(" ");
  const icons = () =>
    scan.tokens
      .slice(box.start, Math.min(box.end, box.start + 8))
      .filter((token) => token.kind !== "control");
  // Words shrunk to a point are a name for screen readers; words hidden otherwise are not for anyone.
  const spokenName = ({ box: { rect }, text }) =>
    rect.width <= 2 && rect.height <= 2 && clip(squeeze(text), 40);
  const unseen = () =>
    icons()
      .map((token) => (token.text ? spokenName(token) : iconName(token)))
      .find(Boolean);
  return (
    clip(labelled, 200) ||
    givenName(el) ||
    el.getAttribute("placeholder") ||
    shown ||
    unseen() ||
    ""
  );
}

const firstFamily = (/** @type {string} */ families) =>
  families.split(",")[0].replace(/["']/g, "").trim();

/** Font families that the page brings with it and that may draw other characters than they code. */
function ownFonts() {
  const families = new Map(
    [.../** @type {any} */ (document.fonts)].map((face) => [firstFamily(face.family), false]),
  );
  if (!families.size) return families;
  for (const sheet of document.styleSheets) {
    if (sheet.href && new URL(sheet.href).origin !== location.origin) continue;
    for (const rule of sheet.cssRules) {
      if (
        rule instanceof CSSFontFaceRule &&
        /url\("?(?:data|blob):/.test(rule.style.getPropertyValue("src"))
      ) {
        families.set(firstFamily(rule.style.getPropertyValue("font-family")), true);
      }
    }
  }
  return families;
}

/** Whether these tokens have to be looked at to be understood. */
function needsPicture(/** @type {Token[]} */ tokens, /** @type {Map<string, boolean>} */ fonts) {
  return tokens.some((token) => {
    if (token.kind === "formula") return false;
    if (token.kind !== "text" || /[\ue000-\uf8ff]/.test(token.text)) return true;
    if (!fonts.size) return false;
    const family = firstFamily(token.box.style.fontFamily);
    if (!fonts.has(family)) return false;
    return (
      fonts.get(family) ||
      (/\p{Script=Han}/u.test(token.text) &&
        family !== firstFamily(getComputedStyle(document.body).fontFamily))
    );
  });
}
