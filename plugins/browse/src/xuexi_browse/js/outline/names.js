// What a thing is called, and what can be said of one that has no words.

(lib, own) => {
  const ICONS =
    /(?<![a-z])(?:search|close|cancel|trash|delete|remove|edit|add|plus|minus|star|heart|like|share|repost|reply|forward|send|back|next|prev|previous|up|down|left|right|menu|more|settings|home|user|cart|download|upload|play|pause|stop|print|save|copy|refresh|info|help|calendar|mail|phone|filter|sort|expand|collapse|bold|italic|underline|attach|folder|file|zoom)(?![a-z])/gi;

  const squeeze = (text) => text.replace(/\s+/g, " ").trim();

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

  /** What one element is called in the outline. */
  function name(el) {
    const { scan } = lib.survey();
    if (el.ownerSVGElement) return own.shapeNode(el).name;
    const box = scan.boxOf(el);
    const name = nameIn(scan, box);
    return /[\p{L}\p{N}]/u.test(name) ? name : name || iconWords(scan, box);
  }

  return { squeeze, pictureOf, iconWords, nameIn, pictureMark, isPictured, name };
};
