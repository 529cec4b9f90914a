// Served after the benchmark's own core.js: one try, no time limit, and no score on show.
/* global core */

core.countdownTimer = () => {};

core.startEpisode = () => {
  core.createDisplay();
  for (const id of ["reward-display", "click-canvas"])
    document.getElementById(id).style.display = "none";
  core.cover_div ??= document.body.appendChild(document.createElement("div"));
  core.cover_div.id = "sync-task-cover";
  core.cover_div.textContent = "This task has ended.";
  core.cover_div.style.display = "block";
};

core.beginOnce = (seed) => {
  Math.seedrandom(seed);
  core.EPISODE_MAX_TIME = 2 ** 31 - 1;
  core.startEpisodeReal();
  const said = core.getUtterance();
  return said.utterance ?? said;
};
