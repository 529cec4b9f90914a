"""Draw the practice course's videos and posters. Needs Pillow, and ffmpeg on the PATH.

The results are committed, so run this only after changing a scene. The pictures hold no words:
those are in the captions file beside each video.
"""

import math
import random
import shutil
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

from PIL import Image, ImageDraw, ImageOps

STATIC = Path(__file__).parents[1] / "plugins/agent/src/xuexi_agent/practice/static"
SECONDS, FPS = 6, 20
CANVAS, SIZE = (1920, 1080), (960, 540)  # drawn large and shrunk, which smooths the edges
CHIME = "0.12*sin(2*PI*330*pow(1.25,floor(t/2))*t)*exp(-2*mod(t,2))"

Scene = Callable[[float], Image.Image]


def sky(top: str, bottom: str) -> Image.Image:
    return ImageOps.colorize(Image.linear_gradient("L").resize(CANVAS), top, bottom)


def water_cycle(progress: float) -> Image.Image:
    """Vapour rises from the sea, and a cloud drifts to the mountains and rains."""
    image = sky("#7cc4ee", "#fff3dc")
    draw = ImageDraw.Draw(image, "RGBA")
    for radius, alpha in ((210, 45), (160, 80), (110, 255)):
        draw.circle((300, 240), radius, (255, 219, 112, alpha))
    draw.polygon([(850, 860), (1270, 480), (1700, 860)], "#7d9fc0")
    draw.polygon([(1130, 860), (1620, 370), (2130, 860)], "#557ba3")
    draw.polygon([(1500, 490), (1620, 370), (1745, 490), (1670, 468), (1600, 515)], "#ffffff")
    for level, colour, speed in ((770, "#47a9d6", 1), (850, "#2a8cc2", -1), (950, "#1b73aa", 2)):
        phase = progress * math.tau * speed
        crest = [(x, level + 12 * math.sin(x / 70 + phase)) for x in range(0, 1921, 10)]
        draw.polygon([*crest, CANVAS, (0, 1080)], colour)
    draw.ellipse((900, 720, 2700, 1500), "#5cb585")
    draw.ellipse((1150, 850, 2900, 1600), "#3b9870")
    for n in range(28):
        rise = (progress * 2 + n * 0.37) % 1
        spot = (330 + n * 17 + 130 * rise + 16 * math.sin(rise * 9 + n), 760 - 380 * rise)
        draw.circle(spot, 7 + n % 3 * 3, (255, 255, 255, int(220 * math.sin(rise * math.pi))))
    cloud = 720 + 640 * progress
    for n in range(30 if progress > 0.55 else 0):
        x, y = cloud - 170 + n * 12, 340 + 380 * ((progress * 6 + n * 0.618) % 1)
        draw.line((x, y, x - 7, y + 34), "#2a7fc0", 6)
    for dx, radius in ((-150, 75), (-40, 125), (85, 100), (175, 60)):
        draw.circle((cloud + dx, 330 - radius), radius, "#ffffff")
    draw.rectangle((cloud - 150, 260, cloud + 175, 330), "#ffffff")
    return image


def draw_moon(draw: ImageDraw.ImageDraw, x: float, y: float, radius: float, phase: float) -> None:
    """Draw the Moon as the northern hemisphere sees it; `phase` runs from new (0) to new (1)."""
    draw.circle((x, y), radius, "#2c3763")
    side = 1 if phase < 0.5 else -1
    arc = [(math.sin(math.radians(a)), math.cos(math.radians(a))) for a in range(0, 181, 3)]
    limb = [(x + side * radius * s, y + radius * c) for s, c in arc]
    bulge = side * radius * math.cos(phase * math.tau)
    draw.polygon(limb + [(x + bulge * s, y + radius * c) for s, c in reversed(arc)], "#fbeec1")


def moon_phases(progress: float) -> Image.Image:
    """The Moon waxes and wanes over a ridge of hills."""
    image = sky("#0d1433", "#35478a")
    draw = ImageDraw.Draw(image, "RGBA")
    stars = random.Random(1)
    for _ in range(140):
        spot = (stars.uniform(0, 1920), stars.uniform(0, 850))
        draw.circle(spot, stars.uniform(1.5, 3.5), (255, 255, 255, stars.randint(70, 220)))
    draw_moon(draw, 960, 400, 220, progress)
    for step, x in enumerate((200, 400, 600, 1320, 1520, 1720)):
        draw_moon(draw, x, 400 + abs(x - 960) ** 2 / 3800, 56, (step + 1 + step // 3) / 8)
    for level, colour, width in ((840, "#1b2554", 190), (940, "#0f1638", 270)):
        ridge = [(x, level + 45 * math.sin(x / width + level)) for x in range(0, 1921, 10)]
        draw.polygon([*ridge, CANVAS, (0, 1080)], colour)
    return image


def film(scene: Scene, folder: Path, poster_at: float) -> None:
    count = SECONDS * FPS
    frames = b"".join(scene(n / count).resize(SIZE).tobytes() for n in range(count))
    arguments = (
        f"-y -v error -f rawvideo -pix_fmt rgb24 -s {SIZE[0]}x{SIZE[1]} -r {FPS} -i - "
        f"-f lavfi -i aevalsrc='{CHIME}':d={SECONDS} -c:v libvpx-vp9 -pix_fmt yuv420p "
        "-crf 42 -b:v 0 -cpu-used 4 -c:a libopus -b:a 16k -cues_to_front 1 -fflags +bitexact"
    )
    command = ["ffmpeg", *arguments.split(), str(folder / "lesson.webm")]
    subprocess.run(command, input=frames, check=True)
    scene(poster_at).save(folder / "poster.jpg", quality=75, optimize=True)


if __name__ == "__main__":
    if shutil.which("ffmpeg") is None:
        sys.exit("ffmpeg is not on the PATH. Install it and run this again.")
    film(water_cycle, STATIC / "en", poster_at=0.7)
    film(moon_phases, STATIC / "zh", poster_at=0.5)
