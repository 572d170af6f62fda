"""Sheets for a real table, as one PDF."""

from collections.abc import Collection
from pathlib import Path

from game.art.studio import Studio
from game.core.battle import AnyBattle
from game.core.ruleset import AnyRules
from game.export.output import Work, check_destination, put
from game.export.printing.paper import Paper
from game.export.printing.reference import print_reference
from game.export.printing.rosters import print_rosters
from game.export.printing.tiles import print_board

PARTS = ("rules", "rosters", "board")


def print_sheets(
    rules: AnyRules,
    battle: AnyBattle,
    path: Path,
    studio: Studio,
    size: str = "a4",
    parts: Collection[str] = PARTS,
) -> Work:
    """Write the sheets for a mustered battle. `size` is "a4" or "letter"."""
    check_destination(path, ".pdf")
    paper = Paper(size, battle.setup.title)
    if "rules" in parts:
        print_reference(paper, rules, battle.setup)
    if "rosters" in parts:
        print_rosters(paper, rules, battle, studio)
    if "board" in parts:
        yield from print_board(paper, battle, studio)
    return put(path, bytes(paper.pdf.output()))
