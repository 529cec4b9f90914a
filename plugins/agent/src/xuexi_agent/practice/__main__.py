"""Serve the practice course until interrupted."""

from . import SKINS, serve
from .hosting import serving_command

main = serving_command(serve, SKINS, "Serve the practice course. GET /score/SKIN gives the score.")

if __name__ == "__main__":
    main()
