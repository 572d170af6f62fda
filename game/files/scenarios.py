"""Scenario files, and the changes that a player may make to one at set-up."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import cast, get_args

from msgspec import Struct
from msgspec.structs import replace

from game.core.board import Board, Point
from game.core.errors import BadInput
from game.core.ruleset import AnyRules
from game.core.setup import MOST_FIGURES, BoardEdge, Goal, GoalKind, Setup, Side
from game.files import figures
from game.files.documents import Section, TomlDocument, plain
from game.files.library import DEFAULT_SCENARIO, find, title_of
from game.files.readiness import check_setup, goal_fault, place_fault
from game.files.tiled import read_map
from game.files.warbands import open_warband
from game.rules import RULE_SETS, rule_set

VERSION = 2
MOST_ROUNDS, MOST_GOALS, LONGEST_BRIEFING = 200, 8, 2000
_KEYS = (
    *("version", "title", "briefing", "map", "rules", "preset", "switches"),
    *("round-limit", "tie-break", "deploy", "same-rolls", "side"),
)
# What each kind of goal must say. These may also give a count.
_GOAL_NEEDS = {"hold": ("place",), "loot": ("place", "edge"), "escape": ("edge",)}


class ScenarioFile(Struct, frozen=True):
    setup: Setup
    warnings: tuple[str, ...]
    sources: tuple[Path, ...]  # it, its map, its warbands and all that they refer to


def open_scenario(path: Path) -> ScenarioFile:
    """Read a scenario. BadInput lists all its faults, and those of its map and warbands."""
    document = TomlDocument(path)
    document.check_version(VERSION)
    root = document.root
    if "figure" in root and "side" not in root:
        raise BadInput(f"{path}: this is a warband, not a scenario")
    root.only(_KEYS)
    rules = rule_set(root.word("rules", RULE_SETS, "erik"))
    board, rounds = _board(root), root.whole("round-limit", 30, 1, MOST_ROUNDS) or 30
    entries = root.sections("side", 2)
    sides = [_side(entry, rules, board, rounds) for entry in entries]
    starters = [number for number, entry in enumerate(entries) if entry.truth("first")]
    if len(starters) > 1:
        entries[1].fault("first", "only one side can go first")
    if len(sides) < 2:
        root.fault("side", f"a scenario needs two [[side]] tables, and this has {len(sides)}")
    elif all(any(goal.kind == "hold-out" for goal in side.goals) for side in sides):
        root.fault("side", "only one side can win by hold-out")
    tie_break = root.name("tie-break")
    if board and tie_break and (fault := place_fault(board, tie_break)):
        root.fault("tie-break", fault)
    title = root.name("title", title_of(path))
    briefing = root.text("briefing", most=LONGEST_BRIEFING, lines=True)
    switches = _switches(root, rules)
    options = bool(root.truth("deploy", True)), bool(root.truth("same-rolls"))
    document.finish()
    assert board
    pair = sides[0], sides[1]
    setup = Setup(title, rules.name, board, pair, switches, briefing, rounds, tie_break, *options)
    setup = replace(setup, first=next(iter(starters), None))
    return ScenarioFile(setup, tuple(document.warnings), tuple(dict.fromkeys(document.sources)))


def read_scenario(path: Path) -> Setup:
    return open_scenario(path).setup


def _board(root: Section) -> Board | None:
    document = root.document
    with root.at("map"):
        if not (name := root.text("map")):
            raise BadInput('there is no map; write map = "the-ford" or the like')
        found = read_map(find("map", name, document.path.parent))
        document.warnings += found.warnings
        document.sources += found.sources
        return found.board
    return None


def _switches(root: Section, rules: AnyRules) -> dict[str, str]:
    chosen: dict[str, str] = {}
    with root.at("preset"):
        preset = plain(root.text("preset"))
        rules.settle_switches({}, preset)
        chosen |= rules.presets.get(preset, {})
    table = root.section("switches")
    for name, value in table.values.items():
        with table.at(name):
            word = ("off", "on")[value] if isinstance(value, bool) else plain(table.name(name))
            rules.settle_switches({name[:60]: word})
            chosen[name] = word
    return chosen


def _side(entry: Section, rules: AnyRules, board: Board | None, rounds: int) -> Side:
    entry.only(("name", "warband", "figure", "wins", "first", "sacks"))
    band, listed = _warband(entry), entry.sections("figure", MOST_FIGURES, shorthand="name")
    for figure in listed:
        figure.label = figure.name("name")
        figure.only(figures.PLACED_KEYS)
    if "warband" not in entry and not listed:
        entry.fault("warband", "a side needs a warband, or figures of its own")
    recruits = band.recruits if band else ()
    if listed and (band or "warband" not in entry):
        recruits, _ = figures.read_figures(listed, likely=rules.name, band=recruits)
    goals = []
    for table in entry.sections("wins", MOST_GOALS, shorthand="kind"):
        goals.append(goal := _goal(table))
        if board and (fault := goal_fault(goal, board, len(recruits) or MOST_FIGURES, rounds)):
            table.fault("place", fault)
    name = entry.name(
        "name", band.name if band else f"{recruits[0].name}'s band" if recruits else ""
    )
    return Side(name, recruits, tuple(goals) or (Goal("break"),), _sacks(entry))


def _sacks(entry: Section) -> tuple[Point, ...]:
    listed = entry.values.get("sacks", [])
    spots = [figures.point(at) for at in listed] if isinstance(listed, list) else [None]
    if None in spots:
        entry.fault("sacks", "sacks must be a list of spots in inches, as in [[6, 2.5]]")
    return tuple(filter(None, spots))


def _warband(entry: Section) -> Side | None:
    document = entry.document
    with entry.at("warband"):
        if "warband" in entry:
            path = find("warband", entry.text("warband"), document.path.parent)
            if path == document.path:
                raise BadInput("the scenario names itself as a warband")
            found = open_warband(path)
            document.warnings += found.warnings
            document.sources += found.sources
            return found.side
    return None


def _goal(table: Section) -> Goal:
    kind = table.word("kind", get_args(GoalKind), what="way to win")
    if not table.text("kind"):
        table.fault("kind", 'a way to win needs a kind, as in { kind = "break" }')
    needs = _GOAL_NEEDS.get(kind, ())
    table.only(("kind", "place", "edge", "count"))
    for key in ("place", "edge", "count") if kind else ():
        if key in needs and not table.text(key):
            table.fault(key, f"{kind} needs {'an edge' if key == 'edge' else 'a place'}")
        elif key in table and key not in needs and not (needs and key == "count"):
            table.fault(key, f"{kind} takes no {key}")
    edge = table.word("edge", get_args(BoardEdge)) or None
    count = table.whole("count", 1, 1, MOST_ROUNDS) or 1
    return Goal(cast(GoalKind, kind or "break"), table.name("place"), count, cast(BoardEdge, edge))


def words_in(setup: Setup) -> list[str]:
    """All the words of the player's own that a battle shows."""
    recruits = (recruit for side in setup.sides for recruit in side.recruits)
    names = (name for recruit in recruits for name in (recruit.name, recruit.weapon_name))
    return [setup.title, setup.briefing, *(side.name for side in setup.sides), *names]


def on_board(setup: Setup, board: Board) -> Setup:
    """The same fight on another board, where the sides line up afresh."""
    first, second = (
        replace(side, recruits=tuple(replace(it, at=None) for it in side.recruits), sacks=())
        for side in setup.sides
    )
    tie_break = setup.tie_break if setup.tie_break and board.place(setup.tie_break) else ""
    return replace(setup, board=board, sides=(first, second), tie_break=tie_break)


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
    warnings: list[str] | None = None,
) -> Setup:
    """A scenario by name or path, with another rule set, map, warbands or switches if wished.

    A fight that could not be fought is BadInput. The files' warnings are added to `warnings`.
    """
    warnings = [] if warnings is None else warnings
    found = open_scenario(find("scenario", scenario))
    setup = found.setup
    warnings += found.warnings
    book = rule_set(rules or setup.rules)
    own = {s.name: setup.switches[s.name] for s in book.switches if s.name in setup.switches}
    if preset:
        # A preset decides every switch that any preset does, so `printed` undoes `brisk`.
        book.settle_switches({}, preset)
        own = {k: v for k, v in own.items() if not any(k in p for p in book.presets.values())}
    sides = list(setup.sides)
    for number, name in enumerate(warbands):
        if name:
            band = open_warband(find("warband", name))
            warnings += band.warnings
            sides[number] = replace(band.side, goals=sides[number].goals)
    if last_man:
        for number, side in enumerate(sides):
            goals = tuple(Goal("last-man") if g.kind == "break" else g for g in side.goals)
            sides[number] = replace(side, goals=goals)
    setup = replace(
        setup,
        rules=book.name,
        sides=(sides[0], sides[1]),
        switches=book.settle_switches({**own, **(switches or {})}, preset),
        same_rolls=same_rolls or setup.same_rolls,
    )
    if board:
        table = read_map(find("map", board))
        warnings += table.warnings
        setup = on_board(setup, table.board)
    try:
        check_setup(setup)
    except BadInput as bad:
        raise bad.within(f"{scenario} on {board}" if board else scenario) from None
    return setup
