// The page on which xuexi asks the person. Everything shown is built as nodes, never from markup.

/**
 * @typedef {string | {tag: string, attributes: Record<string, string>, children: Piece[]}} Piece
 * @typedef {{text: Piece[], options: Piece[][], multi: boolean, images: string[]}} Prompt
 */

const MATHML = "http://www.w3.org/1998/Math/MathML";
const socket = new WebSocket(new URL("socket", location.href).href.replace(/^http/, "ws"));

/** @type {Record<string, string>} */
let phrases = {};
/** @type {HTMLElement[]} */
let cards = [];

/** @param {string} id */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {(Node | string)[]} children
 */
function make(tag, properties = {}, children = []) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/** @param {Piece} piece @returns {Node | string} */
function render(piece) {
  if (typeof piece === "string") return piece;
  const element = document.createElementNS(MATHML, piece.tag);
  for (const [name, value] of Object.entries(piece.attributes)) element.setAttribute(name, value);
  element.append(...piece.children.map(render));
  return element;
}

/** @param {Prompt} prompt @param {number} n @param {Prompt[]} all */
function makeCard(prompt, n, all) {
  const kind = phrases[prompt.options.length ? (prompt.multi ? "several" : "one") : "write"];
  const place = all.length > 1 ? `${n + 1} / ${all.length} · ` : "";
  const card = make("section", { className: "card", role: "group" }, [
    make("p", { className: "kind" }, [place + kind]),
    make("p", { className: "question", id: `q${n}` }, prompt.text.map(render)),
    ...prompt.images.map((src) => make("img", { src, alt: phrases.picture })),
    ...(prompt.options.length ? makeOptions(prompt, n) : [make("textarea", { rows: 3 })]),
  ]);
  for (const element of [card, ...card.querySelectorAll("textarea")]) {
    element.setAttribute("aria-labelledby", `q${n}`);
  }
  return card;
}

/** @param {Prompt} prompt @param {number} n */
function makeOptions(prompt, n) {
  const inputs = prompt.options.map(() =>
    make("input", { type: prompt.multi ? "checkbox" : "radio", name: `a${n}` }),
  );
  const labels = prompt.options.map((option, index) =>
    make("label", {}, [
      inputs[index],
      make("span", {}, option.map(render)),
      make("kbd", { ariaHidden: "true", hidden: index > 8 }, [String(index + 1)]),
    ]),
  );
  const clear = make("button", { className: "clear", tabIndex: -1 }, [phrases.clear]);
  clear.addEventListener("click", () => {
    for (const input of inputs) input.checked = false;
    showCount();
  });
  return [...labels, clear];
}

/** @param {HTMLElement} card @returns {string | number[]} */
function answerOf(card) {
  const inputs = [...card.querySelectorAll("input")];
  const chosen = inputs.flatMap((input, index) => (input.checked ? [index] : []));
  return card.querySelector("textarea")?.value.trim() ?? chosen;
}

function showCount() {
  const done = cards.filter((card) => answerOf(card).length).length;
  byId("count").textContent = phrases.answered
    .replace("{done}", String(done))
    .replace("{count}", String(cards.length));
}

/** @param {{title: string, intro: Piece[], prompts: Prompt[], phrases: typeof phrases}} content */
function showForm(content) {
  phrases = content.phrases;
  cards = content.prompts.map(makeCard);
  document.documentElement.lang = phrases.lang;
  document.title = `${content.title} · xuexi`;
  byId("title").textContent = content.title;
  byId("intro").replaceChildren(...content.intro.map(render));
  byId("prompts").replaceChildren(...cards);
  for (const id of ["send", "dismiss", "keys"]) byId(id).textContent = phrases[id];
  byId("form").hidden = false;
  showCount();
  const first = /** @type {HTMLElement | null} */ (document.querySelector("input, textarea"));
  first?.focus({ preventScroll: true });
}

/** @param {string} ending */
function showEnding(ending) {
  if (byId("form").hidden) return;
  byId("form").hidden = true;
  byId("ending").textContent = phrases[ending];
}

/** @param {(string | number[])[] | null} answers */
function send(answers) {
  if (!byId("form").hidden) socket.send(JSON.stringify({ answers }));
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  if (event.isComposing || event.repeat || event.altKey) return;
  if (event.ctrlKey || event.metaKey) {
    if (event.key === "Enter") send(cards.map(answerOf));
    return;
  }
  const card = document.activeElement?.closest(".card");
  const input = card?.querySelectorAll("input")[Number(event.key) - 1];
  if (input) {
    input.focus();
    input.click();
  } else if (event.key === "Backspace" || event.key === "Delete") {
    card?.querySelector("button")?.click();
  }
}

socket.addEventListener("message", (event) => {
  const message = JSON.parse(event.data);
  if (message.ended) showEnding(message.ended);
  else showForm(message);
});
socket.addEventListener("close", () => showEnding("withdrawn"));
document.addEventListener("keydown", onKey);
document.addEventListener("input", showCount);
byId("send").addEventListener("click", () => send(cards.map(answerOf)));
byId("dismiss").addEventListener("click", () => send(null));
