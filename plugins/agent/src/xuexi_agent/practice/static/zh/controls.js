// Controls as older course sites build them: bare list items and anchors, with click listeners
// and no roles. Only a class, and the colours that it brings, shows which option is chosen.

export const $ = (selector) => document.querySelector(selector);

export function wireOptions() {
  for (const option of document.querySelectorAll(".timu li")) {
    option.addEventListener("click", () => {
      if (option.closest(".timu").dataset.kind === "multiple") {
        option.classList.toggle("cur");
        return;
      }
      for (const each of option.parentElement.children) {
        each.classList.toggle("cur", each === option);
      }
    });
  }
}

function answerTo(question) {
  const blank = question.querySelector("input");
  if (blank) return blank.value.trim() ? [blank.value] : [];
  return [...question.querySelectorAll(".cur span")].map((label) => label.textContent);
}

export function readAnswers() {
  const questions = [...document.querySelectorAll(".timu")];
  return Object.fromEntries(questions.map((each) => [each.dataset.id, answerTo(each)]));
}

export function onPress(selector, send) {
  $(selector).addEventListener("click", () =>
    send().catch(() => {
      $(".tip").textContent = "操作未成功，请刷新页面后查看。";
    }),
  );
}
