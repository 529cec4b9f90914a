import { post } from "../report.js";
import { $, onPress } from "./controls.js";

onPress("#post", async () => {
  const text = $("textarea").value.trim();
  if (!text) {
    $(".tip").textContent = "回复内容不能为空。";
    return;
  }
  await post("/api/zh/discussion", { text });
  location.reload();
});
