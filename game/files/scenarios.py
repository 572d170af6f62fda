"""Scenario files, and the changes that a player may make to one at set-up."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from game.core.setup import Goal, Setup
from game.files.documents import read_document
from game.files.library import DEFAULT_SCENARIO, find
from game.files.tiled import read_map
from game.files.warbands import read_warband
from game.rules import rule_set

VERSION = 1


class _Side(Struct, forbid_unknown_fields=True):
    warband: str
    wins: tuple[Goal, ...] = (Goal("break"),)


class _Scenario(Struct, forbid_unknown_fields=True, rename="kebab"):
    title: str
    map: str
    side: tuple[_Side, _Side]
    briefing: str = ""
    rules: str = "erik"
    round_limit: int = 30
    tie_break: str = ""
    switches: dict[str, str] = {}


def read_scenario(path: Path) -> Setup:
    scenario = read_document(path, _Scenario, VERSION)
    first, second = (
        replace(read_warband(find("warband", side.warband, path.parent)), goals=side.wins)
        for side in scenario.side
    )
    return Setup(
        scenario.title,
        scenario.rules,
        read_map(find("map", scenario.map, path.parent)).board,
        (first, second),
        scenario.switches,
        scenario.briefing,
        scenario.round_limit,
        scenario.tie_break,
    )


def load_setup(
    scenario: str = DEFAULT_SCENARIO,
    *,
    rules: str | None = None,
    board: str | None = None,
    warbands: Sequence[str | None] = (),
    preset: str = "",
    switches: Mapping[str, str] | None = None,
    last_man: bool = False,
    same_rolls: bool = False,
) -> Setup:
    """A scenario by name or path, with another rule set, map, warbands or switches if wished."""
    setup = read_scenario(find("scenario", scenario))
    book = rule_set(rules or setup.rules)
    own = {s.name: setup.switches[s.name] for s in book.switches if s.name in setup.switches}
    book.settle_switches({}, preset)
    chosen = {**own, **book.presets.get(preset, {}), **(switches or {})}
    sides = list(setup.sides)
    for number, name in enumerate(warbands):
        if name:
            sides[number] = replace(read_warband(find("warband", name)), goals=sides[number].goals)
    if last_man:
        for number, side in enumerate(sides):
            goals = tuple(Goal("last-man") if g.kind == "break" else g for g in side.goals)
            sides[number] = replace(side, goals=goals)
    return replace(
        setup,
        rules=book.name,
        board=read_map(find("map", board)).board if board else setup.board,
        sides=(sides[0], sides[1]),
        switches=book.settle_switches(chosen),
        same_rolls=same_rolls,
    )
