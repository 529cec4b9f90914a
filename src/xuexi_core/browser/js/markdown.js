// The visible page as Markdown. A frame is left as a mark for the host to fill.

const FRAME_MARK = "\u0000";

function controlMarkdown(/** @type {Box} */ box) {
  const { el, kind } = box;
  if (kind === "frame")
    return memory.frames.has(el)
      ? `\n\n${FRAME_MARK}${memory.frames.get(el)}${FRAME_MARK}\n\n`
      : "";
  if (kind === "choice") return tickState(box.control) ? "[x] " : "[ ] ";
  if (kind === "media") return `[${box.tag}]`;
  if (kind === "button") return `[${el.value}]`;
  if (kind === "select")
    return `[${[...el.selectedOptions].map((option) => option.label).join(", ")}]`;
  if (kind !== "field" && kind !== "editor") return "";
  return `[${valueOf(el) || (secretOf(el) ? "empty" : "___")}]`;
}

function tokenMarkdown(
  /** @type {Scan} */ scan,
  /** @type {number} */ at,
  /** @type {boolean} */ verbatim,
) {
  const token = scan.tokens[at];
  const isStyledTick = token.kind === "control" && token.box.area?.form === "ticks";
  if (!isStyledTick && !isSeen(scan, token)) return "";
  if (token.kind === "control") return ` ${controlMarkdown(token.box)}`;
  const words = wordsOf(token).replaceAll(FRAME_MARK, "");
  const spaced = token.space && scan.tokens[at - 1]?.line === token.line;
  const text = (spaced ? " " : "") + words;
  return verbatim ? text : text.replace(/\s+/g, " ");
}

function markdownOf(/** @type {Scan} */ scan, /** @type {Box} */ box, verbatim = false) {
  verbatim ||= box.tag === "pre";
  const children = scan.children(box);
  if (box.tag === "table" && !box.el.querySelector("table,iframe")) return tableMarkdown(scan, box);
  const parts = [];
  let at = box.start;
  const flush = (end) => {
    for (; at < end; at++) {
      const broken = at > box.start && scan.tokens[at - 1].line !== scan.tokens[at].line;
      parts.push((broken ? "\n" : "") + tokenMarkdown(scan, at, verbatim));
    }
  };
  for (const child of children) {
    flush(child.start);
    const broken =
      child.inline &&
      at > box.start &&
      child.end > at &&
      scan.tokens[at - 1].line !== scan.tokens[at].line;
    parts.push((broken ? "\n" : "") + markdownOf(scan, child, verbatim));
    at = child.end;
  }
  flush(box.end);
  if (box.area?.form === "pane" && box.area.anchor === box && box.el.querySelector("canvas"))
    parts.push(
      `\n\n[shown in part: ${pdfOf(box.area) ? "eye_text with this document's number gives it all" : "hand_scroll draws more of it"}]`,
    );
  return dress(box, parts.join(""), verbatim);
}

/** @type {WeakMap<Element, number>} The number of each list item that has been written out. */
const listPlaces = new WeakMap();

function placeOf(/** @type {HTMLLIElement} */ item) {
  const first = /** @type {HTMLOListElement} */ (item.parentElement).start;
  const place = item.value || (listPlaces.get(item.previousElementSibling) ?? first - 1) + 1;
  listPlaces.set(item, place);
  return place;
}

function dress(
  /** @type {Box} */ box,
  /** @type {string} */ inner,
  /** @type {boolean} */ verbatim,
) {
  const { tag } = box;
  const text =
    verbatim || inner.includes("```") ? inner.trim() : inner.trim().replace(/(?<=\S) {2,}/g, " ");
  if (!text) return verbatim ? inner : "";
  if (tag === "pre") return `\n\n\`\`\`\n${inner.replace(/^\n+|\s+$/g, "")}\n\`\`\`\n\n`;
  if (verbatim) return inner;
  if (box.heading === box) return `\n\n${"#".repeat(Number(tag[1]) || 2)} ${squeeze(text)}\n\n`;
  if (tag === "li") {
    const bullet =
      box.parent.tag === "ol" && box.style.listStyleType !== "none" ? `${placeOf(box.el)}.` : "-";
    return `\n${bullet} ${text.replace(/\n+/g, "\n  ")}`;
  }
  if (tag === "blockquote") return `\n\n> ${text.replace(/\n+/g, "\n> ")}\n\n`;
  const wrap = { strong: "**", b: "**", em: "*", code: "`" }[tag];
  if (wrap) return inner.replace(inner.trim(), () => wrap + text + wrap);
  if (box.inline) return inner;
  return /^(?:p|ul|ol|fieldset|section)$/.test(tag) ? `\n\n${text}\n\n` : `\n${text}\n`;
}

function tableMarkdown(/** @type {Scan} */ scan, /** @type {Box} */ table) {
  const inside = scan.inside(table);
  const rows = inside
    .filter((box) => box.tag === "tr")
    .map((row) =>
      scan.children(row).map((cell) => squeeze(markdownOf(scan, cell)).replaceAll("|", "\\|")),
    )
    .filter((cells) => cells.some(Boolean));
  if (!rows.length) return "";
  rows.splice(
    1,
    0,
    rows[0].map(() => "---"),
  );
  const caption = inside.find((box) => box.tag === "caption");
  return `\n\n${caption ? `${textIn(scan, caption)}\n` : ""}${rows.map((cells) => `| ${cells.join(" | ")} |`).join("\n")}\n\n`;
}

/** The text of the frame, or of one thing in it, or else where to get that text. */
function readText(/** @type {number | null} */ id) {
  const el = id === null ? null : elementOf(id);
  const { scan, byId } = survey();
  const area = byId.get(id);
  if (area?.form === "player") return { captions: captionsOf(el) };
  const tidy = (text) =>
    text
      .replace(/[ \t]+\n/g, "\n")
      .replace(/\n{3,}/g, "\n\n")
      .trim();
  const text = tidy(
    markdownOf(
      scan,
      area?.isQuestion ? area.block : (area?.box ?? scan.boxOf(el) ?? scan.boxes[0]),
    ),
  );
  const lacksStem = area?.isQuestion && !area.block.has(area.stem[0]?.box);
  const unlisted = (["select", "dropdown"].includes(area?.form) && pickState(area).options) || [];
  const options = unlisted.map((label) => `- ${label}`).join("\n");
  return {
    text: [lacksStem && area.label, text, options].filter(Boolean).join("\n\n"),
    document: memory.token,
    pdf: area?.kind === "document" ? pdfOf(area) : isPdf() ? location.href : null,
  };
}
