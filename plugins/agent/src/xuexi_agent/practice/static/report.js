// What both skins tell the server: which stretch of a video or document has been shown.

const VIDEO_REPORT_SECONDS = 1;
const READING_REPORT_MS = 400;

export async function post(url, body) {
  const response = await fetch(url, {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(body),
    keepalive: true,
  });
  if (!response.ok) throw new Error(await response.text());
  return response.json();
}

// Stretches count only if they join up, so they have to arrive in order.
function inOrder(url) {
  let queue = Promise.resolve();
  return (stretch) => {
    queue = queue.then(() => post(url, stretch)).catch(console.error);
  };
}

export function reportPlaying(video, url) {
  const send = inOrder(url);
  let start = 0;
  let end = 0;
  let rate = video.playbackRate;
  const fraction = (seconds) => Math.min(seconds / video.duration, 1) || 0;
  const advance = () => {
    if (!video.seeking) end = video.currentTime;
  };
  const report = () => {
    send({ start: fraction(start), end: fraction(end), rate, ongoing: !video.paused });
    start = end;
    rate = video.playbackRate;
  };
  video.addEventListener("timeupdate", () => {
    advance();
    if (end - start >= VIDEO_REPORT_SECONDS) report();
  });
  video.addEventListener("seeking", () => {
    report();
    start = end = video.currentTime;
  });
  video.addEventListener("play", report);
  for (const type of ["pause", "ratechange"]) {
    video.addEventListener(type, () => {
      advance();
      report();
    });
  }
}

// The view is sampled, so scrolling by more than a screenful between samples leaves a gap.
export function reportReading(scroller, url) {
  const send = inOrder(url);
  let resting = false;
  let reportedTop = null;
  const sample = () => {
    const { scrollTop, clientHeight, scrollHeight } = scroller;
    resting = scrollHeight > 0 && scrollTop !== reportedTop;
    if (!resting) return;
    reportedTop = scrollTop;
    send({
      start: Math.max(scrollTop / scrollHeight, 0),
      end: Math.min((scrollTop + clientHeight) / scrollHeight, 1),
    });
    setTimeout(sample, READING_REPORT_MS);
  };
  const wake = () => {
    if (!resting) sample();
  };
  scroller.addEventListener("scroll", wake);
  // A frame may have no size yet when its script runs; this fires once it has.
  new ResizeObserver(wake).observe(scroller);
}
