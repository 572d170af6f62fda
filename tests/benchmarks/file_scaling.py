"""How reading a warband, roster or scenario grows: python -m tests.benchmarks.file_scaling"""

import tempfile
from contextlib import suppress
from pathlib import Path

from game.core.errors import BadInput
from game.files.scenarios import load_setup
from game.files.warbands import open_warband
from tests.benchmarks.map_scaling import compare

KIT = "erik=7 spear shield leather"


def figures(count, table="figure"):
    return "".join(f'[[{table}]]\nname = "Ulf {n}"\nkit = "{KIT}"\n' for n in range(count))


def rows(count):
    return "name,kit\n" + "".join(f"Ulf {n},{KIT}\n" for n in range(count))


def a_side(count):
    return 'map = "the-ford"\n' + f"[[side]]\n{figures(count, 'side.figure')}" * 2


def comments(count):
    return "# He owes me a cow.\n" * count + figures(6)


def empty_rows(count):
    return rows(6) + ",\n" * count


def faults(count):
    return figures(6) + "".join(f"key{n} = 1\n" for n in range(count))


def refuse(path):
    with suppress(BadInput):
        open_warband(path)
        raise AssertionError("it was read")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        toml, csv = Path(folder) / "file.toml", Path(folder) / "file.csv"
        compare(toml, figures, (2, 20), open_warband)
        compare(csv, rows, (2, 20), open_warband)
        compare(toml, a_side, (2, 20), lambda path: load_setup(str(path)))
        compare(toml, comments, (4_000, 40_000), open_warband)
        compare(csv, empty_rows, (4_000, 40_000), open_warband)
        compare(toml, faults, (4_000, 40_000), refuse)
