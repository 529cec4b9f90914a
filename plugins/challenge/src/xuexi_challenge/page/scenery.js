// A city at sunset that goes by in time with the music.
const HORIZON = 0.8;

export function drawScenery({ pen, width, height }, beats, pulse, hot) {
  const horizon = height * HORIZON;
  const sky = pen.createLinearGradient(0, 0, 0, horizon);
  sky.addColorStop(0, hot ? "#2a0a4e" : "#120a2e");
  sky.addColorStop(0.5, hot ? "#8a1f86" : "#43197f");
  sky.addColorStop(1, hot ? "#ffb057" : "#f0609a");
  pen.fillStyle = sky;
  pen.fillRect(0, 0, width, horizon);
  stars(pen, width, horizon, beats);
  sun(pen, width * 0.76, height * 0.3, height * (0.17 + 0.005 * pulse));
  skyline(pen, width, horizon, {
    shift: beats * 14,
    wide: 54,
    tall: height * 0.56,
    fill: "#351569",
  });
  skyline(pen, width, horizon, {
    shift: beats * 38,
    wide: 96,
    tall: height * 0.36,
    fill: "#1d0d47",
  });
  floor(pen, width, height, horizon, beats, pulse);
}

/** The same number from 0 to 1 whenever it is asked about the same thing. */
const chance = (n) => Math.abs(Math.sin(n * 127.1) * 43758.5453) % 1;

function stars(pen, width, horizon, beats) {
  pen.fillStyle = "#fff";
  for (let n = 1; n < 46; n++) {
    pen.globalAlpha = 0.45 + 0.35 * Math.sin(beats * 0.8 + n);
    pen.fillRect(chance(n) * width, chance(n + 0.5) * horizon * 0.45, 2, 2);
  }
  pen.globalAlpha = 1;
}

function sun(pen, x, y, radius) {
  const glow = pen.createLinearGradient(0, y - radius, 0, y + radius);
  glow.addColorStop(0, "#ffe98a");
  glow.addColorStop(0.75, "#ff5fa8");
  pen.save();
  pen.beginPath();
  pen.arc(x, y, radius, 0, 2 * Math.PI);
  pen.clip();
  pen.fillStyle = glow;
  const band = radius / 6;
  for (let n = 0; n < 12; n++) {
    const gap = n < 3 ? -1 : band * 0.07 * (n - 2);
    pen.fillRect(x - radius, y - radius + n * band, 2 * radius, band - gap);
  }
  pen.restore();
}

function skyline(pen, width, horizon, { shift, wide, tall, fill }) {
  for (let n = Math.floor(shift / wide); n * wide - shift < width; n++) {
    const x = n * wide - shift;
    const top = horizon - tall * (0.5 + 0.5 * chance(n + wide));
    pen.fillStyle = fill;
    pen.fillRect(x, top, wide - 5, horizon - top);
    pen.fillStyle = "#ffd95e55";
    for (let pane = 0; pane < 9; pane++) {
      if (chance(n * 9 + pane) < 0.6) continue;
      pen.fillRect(
        x + wide * (0.15 + 0.25 * (pane % 3)),
        top + 12 + 16 * Math.floor(pane / 3),
        5,
        7,
      );
    }
  }
}

function floor(pen, width, height, horizon, beats, pulse) {
  pen.fillStyle = "#150833";
  pen.fillRect(0, horizon, width, height - horizon);
  pen.strokeStyle = `rgb(255 107 181 / ${0.4 + 0.25 * pulse})`;
  pen.lineWidth = 1.5;
  pen.beginPath();
  for (const depth of [0, 0.12, 0.32, 0.6, 0.95]) {
    const y = horizon + depth * (height - horizon);
    pen.moveTo(0, y);
    pen.lineTo(width, y);
  }
  for (let n = -10; n <= 10; n++) {
    const offset = ((n - (beats % 1)) * width) / 16;
    pen.moveTo(width / 2 + offset, horizon);
    pen.lineTo(width / 2 + offset * 2.6, height);
  }
  pen.stroke();
}
