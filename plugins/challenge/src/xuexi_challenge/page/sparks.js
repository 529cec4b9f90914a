const GRAVITY = 260;
const DRAG = 2.6;

/** Particles. A place is worked out from the age, so a dropped frame changes nothing. */
export class Sparks {
  #all = [];

  burst(x, y, { colour, count, speed, size, life }) {
    const born = performance.now();
    for (let n = 0; n < count; n++) {
      const angle = Math.random() * 2 * Math.PI;
      const push = speed * (0.3 + Math.random());
      const [dx, dy] = [Math.cos(angle) * push, Math.sin(angle) * push];
      this.#all.push({ x, y, dx, dy, angle, colour, size, born, life });
    }
  }

  /** Draws those that are left, and says how many they are. */
  draw(pen) {
    const now = performance.now();
    this.#all = this.#all.filter((spark) => now - spark.born < spark.life);
    for (const { x, y, dx, dy, angle, colour, size, born, life } of this.#all) {
      const age = (now - born) / 1000;
      const flown = (1 - Math.exp(-DRAG * age)) / DRAG;
      pen.save();
      pen.translate(x + dx * flown, y + dy * flown + GRAVITY * age * (age / (age + 0.8)));
      pen.rotate(angle + age * 7);
      pen.globalAlpha = Math.min(1, 2.5 * (1 - (now - born) / life));
      pen.fillStyle = colour;
      pen.fillRect(-size / 2, -size / 3, size, size / 1.5);
      pen.restore();
    }
    return this.#all.length;
  }
}
