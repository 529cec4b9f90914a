import { post } from "../report.js";
import { $, onPress, readAnswers, wireOptions } from "./controls.js";

wireOptions();
$("#submit").addEventListener("click", () => {
  const blanks = Object.values(readAnswers()).filter((answer) => !answer.length).length;
  $("#blanks").textContent = blanks ? `还有 ${blanks} 道题未作答。` : "";
  $(".mask").hidden = false;
});
$("#cancel").addEventListener("click", () => {
  $(".mask").hidden = true;
});
onPress("#confirm", async () => {
  await post("/api/zh/quiz", { answers: readAnswers() });
  location.reload();
});
