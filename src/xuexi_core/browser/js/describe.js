// What the host is told: areas with their present state, the page's marks, and things to press.

function pickState(/** @type {Area} */ area) {
  const { el } = area.anchor;
  if (area.form === "select") {
    const options = selectOptions(el);
    const labels = options.map((option) => squeeze(option.label));
    const all = withTakenLabels(el, labels);
    const taken = all === labels ? [] : all.filter((label) => !labels.includes(label));
    return {
      options: all,
      chosen: labels.filter((_, at) => options[at].selected),
      off: [...taken, ...labels.filter((_, at) => options[at].matches(":disabled"))],
      locked: isDisabled(el),
    };
  }
  if (area.form === "dropdown") {
    const known = knownLists.get(el);
    return {
      options: known?.labels ?? null,
      chosen: dropdownChosen(area),
      multi: known?.multi ?? area.multi,
      locked: isDisabled(el),
    };
  }
  const states = chosenStates(area);
  const labels = area.options.map((option) => option.label);
  const isOff = ({ box }) =>
    isDisabled(box.control) ||
    (area.form === "plain" &&
      (box.style.pointerEvents === "none" || box.style.cursor === "not-allowed")) ||
    !!box.el.closest("[aria-readonly=true],[inert]:not(body > *)");
  const off = labels.filter((_, at) => isOff(area.options[at]));
  return {
    options: labels,
    chosen: states && labels.filter((_, at) => states[at]),
    off,
    locked: area.locked || off.length === labels.length,
  };
}

function areaState(/** @type {Area} */ area) {
  const { el } = area.anchor;
  switch (area.kind) {
    case "pick":
      return { multi: area.multi, ...pickState(area) };
    case "write":
      return {
        value: valueOf(el, paneOf(area)),
        secret: !!secretOf(el),
        locked: fieldFacts(el, area)?.locked ?? true,
      };
    case "arrange":
      return arrangement(area);
    case "media":
      return area.form === "player" ? { media: mediaState(el) } : {};
    case "frame":
      return {
        frame: memory.frames.get(el) ?? null,
        question: join(area.stem),
        main: isMainFrame(area),
      };
    case "button":
      return { locked: isDisabled(el) };
    default: {
      const answers = (other) => other.isQuestion || other.kind === "frame";
      return {
        mixed:
          !isPdf() && latest.areas.some((other) => answers(other) && area.box.has(other.anchor)),
      };
    }
  }
}

/** What tells the images of a stem from others: their addresses, less what a reload may change. */
function figureOf(/** @type {Area} */ area) {
  const names = area.stem.flatMap(({ box: { tag, el } }) => {
    const address = tag === "img" ? (el.dataset.src ?? el.getAttribute("src") ?? "") : "";
    if (!address || address.startsWith("blob:")) return [];
    if (address.startsWith("data:")) return address.length + address.slice(-200);
    return address.match(/[^/?#]+\.(?:png|jpe?g|gif|svg|webp)(?=$|[?#])/i)?.[0] ?? address;
  });
  return names.join(" ");
}

function describeArea(/** @type {Area} */ area) {
  /** @type {Record<string, any>} */
  const facts = {
    id: area.id,
    kind: area.kind,
    form: area.form,
    label: area.label,
    ...areaState(area),
  };
  if (area.marks.length) facts.marks = area.marks;
  if (area.picture) Object.assign(facts, { picture: true, figure: figureOf(area) });
  if (!facts.off?.length) delete facts.off;
  if (!facts.locked) delete facts.locked;
  return facts;
}

/** The elements that show the options of the page's questions. A lone tick box is no question, nor
 * is a row of them under no wording that asks. */
function optionElements() {
  return (latest?.areas ?? []).flatMap((area) => {
    if (area.form === "select" || area.form === "dropdown")
      return [area.box.el, ...(opened?.area.id === area.id && opened.pane ? [opened.pane] : [])];
    const asks =
      area.multi === false ||
      [WORDS.question, WORDS.numbered, WORDS.several, WORDS.arrange].some((words) =>
        words.test(area.label),
      );
    return area.options.length > 1 && asks
      ? area.options.flatMap(({ cell, box }) => [cell.el, ...labelElements(box.control)])
      : [];
  });
}

/** Whether an element's names or few words tell of a CAPTCHA, apart from what `options` say. */
function tellsOfCaptcha(/** @type {Element} */ el, /** @type {Element[]} */ options) {
  const isFrame = el.localName === "iframe";
  if (!isFrame && options.some((option) => holds(option, el)))
    return WORDS.captcha.test(el.getAttribute("name") ?? "");
  const text = el.childElementCount < 8 ? el.textContent.trim() : "";
  const words = options
    .filter((option) => holds(el, option))
    .reduce(
      (rest, option) => rest.replace(option.textContent.trim(), " "),
      text.length < 80 && !WORDS.numbered.test(text) && !/[?？]/.test(text) ? text : "",
    );
  const names = ["id", "name", "placeholder", ...(isFrame ? ["src"] : [])];
  return WORDS.captcha.test(
    [givenName(el), words, ...names.map((name) => el.getAttribute(name))].join(" "),
  );
}

function isCaptcha(/** @type {Element} */ control) {
  for (let el = control, reach = 4; el && el !== document.body && reach--; el = parentOf(el)) {
    if (tellsOfCaptcha(el, []) && tellsOfCaptcha(el, optionElements())) return true;
    if (el.childElementCount >= 8 || el.textContent.trim().length > 400) break;
  }
  return WORDS.captcha.test(location.pathname);
}

/** Everything that `eye_see` needs from this frame. With `tell`, the model is about to hear of it.
 * Unless `regardless`, it gives nothing while there may be closed shadow roots to be opened. */
function look(/** @type {boolean} */ tell, /** @type {boolean} */ regardless) {
  if (!regardless && suspects().length) return {};
  const { scan, areas, marks } = survey();
  const signs = areas.filter(
    (area) =>
      area.kind === "frame" ||
      area.form === "field" ||
      area.form === "slider" ||
      (area.kind !== "document" && area.options.length < 2),
  );
  const facts = {
    url: location.href,
    title: document.title,
    areas: areas.map(describeArea),
    marks,
    links: scan.controls.reduce((count, box) => count + Number(box.kind === "link"), 0),
    login: areas.some((area) => area.form === "field" && secretOf(area.anchor.el) === "password"),
    scan: asksForScan(scan, areas),
    captcha: signs.slice(0, 60).some((area) => isCaptcha(area.anchor.el)),
    fresh: tell ? freshLines(scan, areas) : [],
  };
  if (tell) memory.untold = false;
  return facts;
}

/** The elements that may hold a closed shadow root: those that take up room with nothing in them. */
function suspects() {
  const { scan } = survey();
  const isRoomy = (el) =>
    el.localName.includes("-") ||
    (el.offsetHeight > 12 && el.offsetWidth > 24 && !el.firstElementChild?.checkVisibility());
  return (scan.suspects = scan.suspects.filter((el) => !memory.examined.has(el) && isRoomy(el)));
}

function takeSuspects() {
  const found = suspects();
  for (const el of found) memory.examined.add(el);
  return found.slice(0, 500);
}

const ROLE_BY_KIND = {
  link: "link",
  button: "button",
  select: "combobox",
  combo: "combobox",
  editor: "textbox",
  field: "textbox",
  file: "file",
  drag: "draggable",
  media: "media",
  click: "clickable",
};

function roleOf(/** @type {Box} */ box) {
  if (box.kind === "choice") return tickType(box);
  if (box.el.type === "range") return "slider";
  return (KIND_BY_ROLE[box.role] ? box.role : ROLE_BY_KIND[box.kind]) ?? "text";
}

/** The number, role and label under which a control is listed. */
function itemOf(/** @type {Scan} */ scan, /** @type {Box} */ box) {
  const area = box.area instanceof Area ? box.area : null;
  const option = area?.options.find((each) => each.box === box);
  if (option)
    return {
      id: idOf(box.el),
      role: area.form === "plain" ? "option" : roleOf(box),
      label: option.label,
    };
  const role = area?.kind === "document" ? "document" : roleOf(box);
  if (area?.anchor === box) return { id: area.id, role, label: clip(area.label, 200) };
  return { id: idOf(box.el), role: roleOf(box), label: nameOf(scan, box) };
}

/** Up to `most` things that can be pressed or filled, with a mark where each frame comes. */
function listItems(/** @type {string} */ find, /** @type {number} */ most) {
  const { scan, areas } = survey();
  const wanted = find.toLowerCase();
  const inAreas = new Set(
    areas.flatMap((area) =>
      area.kind === "frame" || area.form === "page"
        ? []
        : area.options.length
          ? area.options.map((option) => option.box)
          : [area.anchor],
    ),
  );
  const boxes = [...new Set([...scan.controls, ...inAreas])].sort((a, b) => a.order - b.order);
  const items = [];
  for (const box of boxes) {
    if (items.length >= most) break;
    if (box.kind === "frame") {
      if (isShown(box) && memory.frames.has(box.el))
        items.push({ frame: memory.frames.get(box.el) });
      continue;
    }
    // A player's or a viewer's large surfaces listen too, but only its small parts are controls.
    const isPart =
      box.kind === "click" &&
      (box.area?.box
        ? box.area.isQuestion || box.rect.height > 100
        : !box.area && isWording(scan, box));
    // Ruling a link out by its raw text spares asking whether it can be seen.
    if (
      wanted &&
      box.kind === "link" &&
      box.chars > 3 &&
      box.end - box.start === 1 &&
      !squeeze(scan.tokens[box.start].text).toLowerCase().includes(wanted)
    )
      continue;
    if (!inAreas.has(box) && (isPart || !isPressable(scan, box))) continue;
    const item = itemOf(scan, box);
    if (item.label.toLowerCase().includes(wanted)) items.push(item);
  }
  return items;
}

/** Elements that show this text though nothing marks them as controls. */
function findText(/** @type {string} */ find) {
  const { scan } = survey();
  const wanted = find.toLowerCase();
  const says = (tokens) => join(tokens).toLowerCase().includes(wanted);
  const holders = linesOf(scan.tokens.filter((token) => token.text))
    .filter(says)
    .flatMap((line) => {
      const seen = line.filter((token) => isSeen(scan, token));
      const alone = seen.filter((token) => says([token])).map((token) => token.box);
      return alone.length || !says(seen) ? alone : [commonBox(seen[0].box, seen.at(-1).box)];
    });
  return [...new Set(holders)].slice(0, 20).map((box) => ({
    id: idOf(box.el),
    role: "text",
    label: clip(textIn(scan, box), 200),
  }));
}
