// One function per kind of task, each filling in that kind's template.

import { post, reportPlaying, reportReading } from "../report.js";
import { element, fromTemplate, onSubmit } from "./dom.js";

function showVideo(view) {
  reportPlaying(view.querySelector("video"), "/api/en/video");
}

function showDocument(view, { lesson }) {
  const reader = view.querySelector("article");
  for (const { heading, paragraphs } of lesson.sections) {
    const body = paragraphs.map((text) => element("p", {}, text));
    reader.append(element("section", {}, element("h3", {}, heading), ...body));
  }
  reportReading(reader, "/api/en/document");
}

function controls({ id: name, kind, text, options }) {
  const named = { name, ariaLabel: text, required: true };
  if (kind === "blank") return [element("input", { ...named, type: "text" })];
  if (kind === "select") {
    const choices = options.map((label) => new Option(label));
    return [element("select", named, new Option("Choose…", ""), ...choices)];
  }
  const input = kind === "multiple" ? { type: "checkbox" } : { type: "radio", required: true };
  return options.map((value) =>
    element("label", { className: "choice" }, element("input", { ...input, name, value }), value),
  );
}

function questionCard(question, index) {
  const hint = question.kind === "multiple" ? " Select all that apply." : "";
  const legend = element("legend", { className: "prompt" }, `${index + 1}. ${question.text}${hint}`);
  const answers = element("div", { className: "answers" }, ...controls(question));
  return element("fieldset", { className: "card" }, legend, answers);
}

function showResult(view, { lesson: { questions }, marks }) {
  const right = Object.values(marks).filter(Boolean).length;
  view.replaceChildren(fromTemplate("result"));
  view.querySelector(".banner").textContent =
    `Quiz submitted. You scored ${right} of ${questions.length}. No attempts remain.`;
  for (const { id, text } of questions) {
    const verdict = marks[id] ? "Correct" : "Incorrect";
    const badge = element("b", { className: verdict.toLowerCase() }, verdict);
    view.querySelector(".marks").append(element("li", { className: "card" }, text, " ", badge));
  }
}

function showQuiz(view, state) {
  if (state.marks) {
    showResult(view, state);
    return;
  }
  const { questions } = state.lesson;
  const form = view.querySelector("form");
  form.prepend(...questions.map(questionCard));
  onSubmit(form, async () => {
    const data = new FormData(form);
    const answers = Object.fromEntries(questions.map(({ id }) => [id, data.getAll(id)]));
    Object.assign(state, await post("/api/en/quiz", { answers }));
    if (form.isConnected) showResult(view, state);
  });
}

function showDiscussion(view, state) {
  const form = view.querySelector("form");
  const posts = view.querySelector(".posts");
  const postCard = (text) => element("p", { className: "card" }, element("b", {}, "You: "), text);
  const list = () => posts.replaceChildren(...state.posts.map(postCard));
  form.querySelector("label").textContent = state.lesson.topic;
  onSubmit(form, async () => {
    Object.assign(state, await post("/api/en/discussion", { text: form.elements.post.value }));
    form.reset();
    list();
  });
  list();
}

export const views = {
  video: showVideo,
  document: showDocument,
  quiz: showQuiz,
  discussion: showDiscussion,
};
