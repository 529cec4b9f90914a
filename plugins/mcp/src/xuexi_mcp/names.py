"""What other programs call a preset."""

import re
from pathlib import Path

from xuexi_hookspecs.commands import Launcher


def preset_name(launcher: Launcher) -> str:
    """The preset's name, or its file's, as one word that can be part of a slash command."""
    options = launcher.options
    preset = options[options.index("--preset") + 1] if "--preset" in options else "course"
    return re.sub(r"[^\w-]+", "-", Path(preset).stem)
