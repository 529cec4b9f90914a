import { post, reportPlaying } from "../report.js";
import { $, onPress, readAnswers, wireOptions } from "./controls.js";

const QUESTION_AT_SECONDS = 3;
const video = $("video");
const mask = $(".mask");

function interrupt() {
  if (!mask.isConnected || video.currentTime < QUESTION_AT_SECONDS) return;
  video.pause();
  mask.hidden = false;
  if (document.fullscreenElement) document.exitFullscreen();
}

reportPlaying(video, "/api/zh/video");
if (mask) {
  wireOptions();
  video.addEventListener("timeupdate", interrupt);
  video.addEventListener("play", interrupt);
  onPress("#answer", async () => {
    const { right } = await post("/api/zh/interruption", { answers: readAnswers() });
    if (right) mask.remove();
    else $(".tip").textContent = "回答错误，请再试一次。";
  });
}
