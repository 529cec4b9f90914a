// The shell and its router. Completion marks are fetched once, so they change only on a reload.

import { fromTemplate } from "./dom.js";
import { views } from "./views.js";

const $ = (selector) => document.querySelector(selector);
const state = await (await fetch("/api/en/lesson")).json();
const { lesson, tasks } = state;
const pathOf = (task) => `/en/${task.id}`;

function taskLink(task) {
  const link = fromTemplate("task").firstElementChild;
  link.href = pathOf(task);
  link.classList.toggle("done", task.credited);
  link.querySelector("b").textContent = task.title;
  link.querySelector("small").textContent = task.credited ? "Completed" : "Not completed";
  return link;
}

function drawShell() {
  const done = tasks.filter((task) => task.credited).length;
  $("#course").textContent = lesson.course;
  $("#lesson").textContent = lesson.title;
  $("#tally").textContent = `${done} of ${tasks.length} tasks completed`;
  $("#meter").style.width = `${(100 * done) / tasks.length}%`;
  $("nav").append(...tasks.map(taskLink));
}

function route() {
  const task = tasks.find((each) => pathOf(each) === location.pathname) ?? tasks[0];
  const index = tasks.indexOf(task);
  const next = tasks[index + 1];
  for (const link of $("nav").children) {
    link.ariaCurrent = link.pathname === pathOf(task) ? "page" : null;
  }
  document.title = `${task.title} · ${lesson.course}`;
  $("#step").textContent = `Task ${index + 1} of ${tasks.length}`;
  $("h1").textContent = task.title;
  $("#error").textContent = "";
  $("#next").hidden = !next;
  if (next) Object.assign($("#next"), { href: pathOf(next), textContent: "Next task" });
  $("#view").replaceChildren(fromTemplate(task.kind));
  views[task.kind]($("#view"), state);
}

document.addEventListener("click", (event) => {
  const link = event.target.closest("a[href]");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  history.pushState(null, "", link.href);
  route();
  scrollTo(0, 0);
});
addEventListener("popstate", route);
drawShell();
route();
