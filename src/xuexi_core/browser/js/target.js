// The facts about an element that guards judge.

const ACTIVE =
  "a[href],area[href],button,input,select,textarea,summary,[role=button],[role=link],[role=radio],[role=checkbox],[role=option]";

/** The control that input on this element works: itself, a wrapper, or what its label stands for. */
function controlFor(/** @type {Element} */ hit) {
  const found = closest(
    hit,
    (el) =>
      el.matches(ACTIVE) ||
      (el.localName === "label" && el.control) ||
      (el.isContentEditable && !parentOf(el)?.isContentEditable),
  );
  return found?.localName === "label" ? found.control : found;
}

function editableOf(el) {
  if (el.isContentEditable || el.editContext || el.localName === "textarea") return "lines";
  return el.localName === "input" && !KIND_BY_TYPE[el.type] && el.type !== "range" ? "line" : null;
}

/** @type {{addresses: Set<string>, controls: WeakSet<Element>} | null} */
let untouched = null;

/** Note what a page of questions offers before its first input, to tell what answering brings. */
function noteUntouched() {
  if (untouched || !latest?.areas.some((area) => area.isQuestion || area.kind === "frame")) return;
  const { controls } = latest.scan;
  const links = [
    ...document.links,
    ...controls.filter((box) => box.kind === "link").map((box) => box.el),
  ];
  const shown = controls.filter((box) => box.kind !== "link" && !box.area && isShown(box));
  untouched = {
    addresses: new Set(links.map((link) => link.href)),
    controls: new WeakSet(shown.map((box) => box.el)),
  };
}

/** Facts that need no survey. */
function ownFacts(/** @type {Element} */ hit) {
  noteUntouched();
  const el = controlFor(hit) ?? hit;
  const link = closest(hit, (each) => each.matches("a[href],area[href]"));
  const href = link && (URL.parse(link.getAttribute("href"), document.baseURI)?.href ?? null);
  const listens = (each) => memory.listening.has(each) || each.hasAttribute("onclick");
  return {
    id: idOf(el),
    url: location.href,
    href,
    scripted:
      !memory.knowsListeners ||
      !!href?.startsWith("javascript:") ||
      // A script that has written the address may have put an answer in it.
      !!(link && untouched && !untouched.addresses.has(link.href)) ||
      !!closest(hit, listens) ||
      !!closest(el, listens) ||
      memory.listening.has(document),
    submits: !!el.form && (el.type === "submit" || el.type === "image"),
    editable: editableOf(el),
    secret: secretOf(el),
    captcha: isCaptcha(el),
    media: latest?.areas.some((area) => area.kind === "media") ? "page" : null,
  };
}

/** Facts about a control that the host works in order to answer `area`. */
function partFacts(
  /** @type {Element} */ hit,
  /** @type {Area} */ area,
  /** @type {string} */ label,
) {
  const own = ownFacts(hit);
  return {
    ...own,
    role: own.editable
      ? "textbox"
      : area.form === "select" || area.form === "dropdown"
        ? "combobox"
        : "option",
    label: clip(label, 200),
    area: area.id,
  };
}

/** The area that a box is a control of, counting the list that hangs from a field. */
function ownerOf(/** @type {Scan} */ scan, /** @type {Box} */ box) {
  const own = box.area?.isQuestion
    ? box.area
    : box.up((outer) => outer.tag === "label" && outer.el.control, 4);
  if (own) return own instanceof Area ? own : scan.boxOf(own.el.control)?.area;
  if (opened?.pane && holds(opened.pane, box.el) && !opened.pane.contains(opened.area.anchor.el))
    return opened.area;
  const field = focused() && scan.boxOf(focused())?.area;
  const popup = field?.isQuestion && box.kind !== "button" && popupOf(scan, box);
  if (!popup || popup.has(field.anchor)) return null;
  const [list, face] = [popup.rect, field.box.rect];
  return overlapX(list, face) &&
    Math.min(Math.abs(list.top - face.bottom), Math.abs(list.bottom - face.top)) < 24
    ? field
    : null;
}

/** Whether a control belongs to a search: one that says so, or a query of one box in the site's
 * navigation. A form that wraps the whole page is none, though it has a search box in it. */
function isInSearch(/** @type {Scan} */ scan, /** @type {Box} */ box, form) {
  const zone = box.up((outer) => outer.role === "search" || outer.tag === "search");
  if (!form) return !!zone || (box.tag === "input" && isSearchBox(box.el));
  const whole = scan.boxOf(form);
  if (zone?.has(whole)) return true;
  const isMore = "iframe,main,header,nav,textarea,[type=radio]";
  if (whole.chars > 200 || form.querySelector(isMore)) return false;
  const typed = [...form.querySelectorAll("input")].filter(
    (el) => editableOf(el) && el.checkVisibility(),
  );
  const asks = box.zone & IN.nav && !/post/i.test(form.getAttribute("method"));
  return typed.length === 1 && !!(asks || isSearchBox(typed[0]));
}

const isOf = (form, area) => area.anchor.el.form === form || holds(form, area.anchor.el);

/** Whether a form has a tab or a fold that is shut on choices, none of which has been made. */
function hasShutChoices(/** @type {HTMLFormElement} */ form) {
  const panels = "[role=tabpanel],[role=tablist] ~ *,details:not([open])";
  return [...form.querySelectorAll(panels)].some((panel) => {
    const choices = [...panel.querySelectorAll(":is([type=radio],[type=checkbox]):enabled")];
    const isShut = panel.localName === "details" || !panel.checkVisibility();
    return isShut && choices.length > 1 && !panel.querySelector("input:checked");
  });
}

function targetFacts(/** @type {Element} */ hit, y = 0) {
  const { scan, areas } = survey();
  const inner = scan.boxOf(hit);
  const control = controlFor(hit);
  // A button's label is what a person sees and presses; the button itself is often hidden.
  const face =
    /^(submit|image|button)$/.test(control?.type) &&
    !holds(control, hit) &&
    closest(hit, (el) => el.localName === "label");
  const listens = inner.up((outer) => outer.kind && outer.kind !== "frame" && outer.chars < 400);
  const box =
    control && !(listens && holds(control, listens.el) && listens.kind !== "click")
      ? scan.boxOf(face || control)
      : (listens ?? inner);
  const questions = areas.filter((area) => area.isQuestion);
  const ids = (test) => questions.filter(test).map((area) => area.id);
  const around = box.up((outer) => questions.some((area) => outer.has(area.anchor)));
  const form = control?.form ?? closest(hit, (el) => el.localName === "form");
  const popup = popupOf(scan, box);
  const player = areas.find(
    (area) => area.kind === "media" && (inner.area === area || area.anchor.el === hit),
  );
  const isLoneBar =
    !player && box.el.type === "range" && !box.area && areas.some((area) => area.kind === "media");
  const owner = ownerOf(scan, inner) ?? ownerOf(scan, box);
  const { role, label } = itemOf(scan, box);
  return {
    ...ownFacts(hit),
    id: idOf(box.el),
    role,
    label: box.kind
      ? label
      : clip(
          textIn(scan, box.chars < 400 ? box : /** @type {Box} */ ({ ...box, end: box.start })),
          200,
        ),
    area: owner?.isQuestion ? owner.id : null,
    near: around ? ids((area) => around.has(area.anchor)) : [],
    form: form ? ids((area) => isOf(form, area)) : null,
    popup:
      popup &&
      clip(join(seenTokens(scan, popup.start, Math.min(popup.end, popup.start + 80))), 400),
    in_popup: popup ? ids((area) => popup.has(area.anchor) && area.options.length !== 1) : [],
    navigation: !!(box.zone & IN.nav) || (box.kind === "field" && isSiteField(box)),
    search: !(form && questions.some((area) => isOf(form, area))) && isInSearch(scan, box, form),
    unfolds: box.tag === "summary" || box.el.hasAttribute("aria-expanded"),
    shut_choices: !!form && box.kind === "button" && hasShutChoices(form),
    new: !!untouched && !untouched.controls.has(box.el),
    ...(player && { media: "player" }),
    ...(areas.some((area) => area.kind === "media" || area.kind === "frame") &&
      cueFacts(box, box.kind ? label : squeeze(box.chars < 400 ? box.el.textContent : ""))),
    seeks: player ? wouldSeek(hit, player, y) : isLoneBar,
  };
}
