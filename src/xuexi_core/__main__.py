"""The ``xuexi`` program."""

import io
import sys

from xuexi_core.daemon.client import fast_call


def main() -> None:
    """Answer a warm ``xuexi call`` at once; load the command line for anything else."""
    _write_utf8()
    status = fast_call(sys.argv[1:])
    if status is not None:
        sys.exit(status)

    from xuexi_core.cli.program import program

    program(prog_name="xuexi")


def _write_utf8() -> None:
    """Pages come in every script, which a locale's code page would refuse or lose."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")


if __name__ == "__main__":
    main()
