// One thing with a ref, as the outline tells it: its role, name, value, state and place.

(lib, own) => {
  const MAX_OPTIONS = 40;
  const MARKED = /(?:^|[\s_-])(active|selected|current|checked|clicked)(?:\s|$)/;

  const place = ({ x, y, width, height }) => [x, y, width, height];

  function states(box) {
    const { el } = box;
    const aria = (name) => el.getAttribute(`aria-${name}`);
    const expanded = box.tag === "summary" ? String(el.parentElement.open) : aria("expanded");
    const marked = [box, box.parent.chars === box.chars ? box.parent : box]
      .flatMap((each) => [each.el.getAttribute("class"), own.pictureOf(each)])
      .join(" ")
      .match(MARKED)?.[1];
    const ticked = box.kind === "choice" && (lib.tickState(box.control) ? "checked" : "unchecked");
    const told = ["selected", "pressed", "checked"].find((name) => aria(name) === "true");
    return [
      ticked || told || marked,
      expanded && (expanded === "true" ? "expanded" : "collapsed"),
      aria("haspopup") && aria("haspopup") !== "false" && "has-popup",
      aria("invalid") === "true" && "invalid",
      lib.isDisabled(el) && "disabled",
      el.readOnly && "readonly",
      el.required && "required",
      el === lib.focused() && "focused",
    ];
  }

  function scrolling({ el, tag, style }) {
    if (tag === "html" || tag === "body" || !/auto|scroll/.test(style.overflowY)) return null;
    const end = el.scrollHeight - el.clientHeight;
    return end > 4 ? `scrolled ${Math.round(el.scrollTop)}/${end}` : null;
  }

  function fieldFacts(box, node) {
    const { el } = box;
    if (box.kind === "select") {
      const options = [...el.options].filter((each) => !each.hidden);
      node.role = el.multiple || el.size > 1 ? "listbox" : "combobox";
      node.value = [...el.selectedOptions].map((each) => own.squeeze(each.label)).join(", ");
      node.options = options.slice(0, MAX_OPTIONS).map((each) => own.squeeze(each.label));
      node.notes.push(el.multiple && "multiple");
      if (options.length > MAX_OPTIONS) node.notes.push(`${options.length} options in all`);
    } else if (box.kind === "file") {
      node.value = [...el.files].map((file) => file.name).join(", ");
    } else if (["field", "editor", "slider"].includes(box.kind)) {
      const range = [el.min || el.ariaValueMin || 0, el.max || el.ariaValueMax || 100];
      node.value = lib.valueOf(el);
      if (node.role === "slider") node.notes.push(range.join(".."));
      else if (lib.secretOf(el)) node.notes.push("secret");
      else if (box.tag === "textarea") node.notes.push("multiline");
      else if (box.tag === "input" && el.type !== "text") node.notes.push(el.type);
    }
  }

  function nodeOf(box, role, name, detail) {
    const { style } = box;
    const node = { i: lib.number(box.el), role, name, notes: [...states(box), scrolling(box)] };
    fieldFacts(box, node);
    const isField = node.value !== undefined || box.kind === "choice";
    if (!isField && (name.length < 3 || !["link", "button"].includes(role))) {
      node.notes.push(name ? own.vivid(style.backgroundColor) : own.paint(style.backgroundColor));
      if (name && own.vivid(style.color)) node.notes.push(`${own.vivid(style.color)} text`);
    }
    if (!isField && style.opacity < 0.8) node.notes.push("faded");
    const floats = role === "draggable" || (style.position === "absolute" && role !== "button");
    if (detail || (!isField && (floats || !name))) node.place = place(box.rect);
    node.notes = node.notes.filter(Boolean);
    return node;
  }

  function leafOf(scan, box, role, detail) {
    const node = nodeOf(box, role, own.nameIn(scan, box), detail);
    const isMute = !/[\p{L}\p{N}]/u.test(node.name) && node.value === undefined;
    if (!isMute && (detail || role === "menuitem"))
      node.notes.push(...[own.pictureMark(scan, box)].filter(Boolean));
    if (isMute && box.kind !== "choice") {
      if (role !== "box") node.icon = own.iconWords(scan, box);
      const mark = !node.name && own.pictureMark(scan, box);
      if (mark) node.notes.push(mark);
      if (parseFloat(box.style.borderRadius) >= 50) node.notes.push("round");
    }
    return node;
  }

  return { place, scrolling, nodeOf, leafOf };
};
