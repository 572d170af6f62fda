"""The command line of `tools/build`."""

import argparse
import sys

from tools.builds import archive, check
from tools.builds.toolchain import ROOT, SYSTEMS, Refused, Toolchain


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser("tools/build", description="See docs/dev/builds.md.")
    commands = parser.add_subparsers(dest="command", required=True)
    for system in SYSTEMS:
        commands.add_parser(system, help=f"make the archive for {system.title()}, in dist/")
    checking = commands.add_parser("check", help="play an archive from dist/ in a real window")
    checking.add_argument("system", choices=SYSTEMS)
    checking.add_argument("--display", help="an idle X display to use, in place of a new Xvfb")
    commands.add_parser("test", help="run pytest on Windows' Python, with any further arguments")
    return parser


def main() -> None:
    testing = sys.argv[1:2] == ["test"]
    given = _parser().parse_args(["test"] if testing else None)
    try:
        if testing:
            toolchain = Toolchain("windows")
            toolchain.prepare()
            toolchain.python("-m", "pytest", "-p", "no:cacheprovider", *sys.argv[2:], cwd=ROOT)
        elif given.command == "check":
            check.check(Toolchain(given.system), given.display)
        else:
            archive.build(Toolchain(given.command))
    except Refused as refusal:
        sys.exit(f"build: {refusal}")
    except KeyboardInterrupt:
        sys.exit(130)
