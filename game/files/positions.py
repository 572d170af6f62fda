"""Saving a set-up, or a battle's present position, as a scenario with its map."""

from pathlib import Path
from typing import Any, cast

from msgspec.structs import replace

from game.core import victory
from game.core.battle import NOBODY, AnyBattle, AnyFigure, Fate, Loot
from game.core.board import INCH
from game.core.errors import BadInput
from game.core.ruleset import AnyRules
from game.core.setup import Goal, Recruit, Setup, Side, StartingFate
from game.files import figures, toml_text
from game.files.library import read_back
from game.files.readiness import check_setup
from game.files.scenarios import VERSION, read_scenario
from game.files.text import write_bytes
from game.files.tiled import write_map
from game.files.warbands import as_he_stands
from game.rules import rule_set

_SETTLED: dict[Fate, StartingFate] = {"fleeing": "fled", "senseless": "out"}


def position(rules: AnyRules, battle: AnyBattle) -> Setup:
    """A set-up that starts with everyone where he stands or lies, as hurt as he is.

    Rounds played, and rounds for which a place has been held, are taken off.
    """
    rounds = max(1, battle.setup.round_limit - max(0, battle.round - 1))
    sides = _side(rules, battle, 0), _side(rules, battle, 1)
    needed = [goal.count for side in sides for goal in side.goals if goal.kind == "hold"]
    first = battle.setup.first if battle.turn == NOBODY else battle.turn
    setup = replace(
        battle.setup, sides=sides, round_limit=max([rounds, *needed]), deploy=False, first=first
    )
    laid = victory.lay_out_loot(setup)
    return replace(setup, sides=tuple(_with_sacks(battle, sides[n], n, laid) for n in (0, 1)))


def _side(rules: AnyRules, battle: AnyBattle, side: int) -> Side:
    name = battle.setup.sides[side].name
    recruits = tuple(_recruit(rules, battle, figure) for figure in battle.side(side))
    if all(recruit.fate != "fighting" for recruit in recruits):
        raise BadInput(f"{name}: nobody is left standing")
    goals = (
        replace(it.goal, count=max(1, it.needed - it.done)) if it.goal.kind == "hold" else it.goal
        for it in victory.progress(battle, side)
    )
    return Side(name, recruits, tuple(goals))


def _fate(rules: AnyRules, figure: AnyFigure) -> StartingFate:
    if figure.fighting and rules.strength(figure.profile)[0] <= 0:
        return "dead"  # in mid-step, a casualty may not yet have been laid down
    return _SETTLED.get(figure.fate, cast(StartingFate, figure.fate))


def _recruit(rules: AnyRules, battle: AnyBattle, figure: AnyFigure) -> Recruit:
    now, start = rules.strength(figure.profile)
    whole = rules.with_strength(figure.profile, max(now, start))
    recruit = as_he_stands(rules, battle.recruit(figure), whole, figure.leader)
    fate = _fate(rules, figure)
    loot = fate in ("fighting", "escaped") and victory.carrying(battle, figure)
    strength = now if 0 < now < start else None
    return replace(recruit, at=figure.at, strength=strength, fate=fate, loot=loot)


def _with_sacks(battle: AnyBattle, band: Side, side: int, laid: tuple[Loot, ...]) -> Side:
    """The band with its loose sacks, unless they would be laid just there in any case."""
    sacks = [sack.at for sack in battle.loot if (sack.side, sack.carrier) == (side, NOBODY)]
    sacks += [
        figure.at
        for figure, recruit in zip(battle.side(side), band.recruits, strict=True)
        if victory.carrying(battle, figure) and not recruit.loot
    ]
    usual = [sack.at for sack in laid if (sack.side, sack.carrier) == (side, NOBODY)]
    return band if sacks == usual else replace(band, sacks=tuple(sacks))


def write_scenario(setup: Setup, path: Path) -> None:
    """Save a scenario that needs no other warband, with its map beside it as a .tmx.

    A fight that could not be fought is refused.
    """
    check_setup(setup)
    defaults = rule_set(setup.rules).settle_switches({})
    table = {
        "version": VERSION,
        "title": setup.title,
        "briefing": setup.briefing,
        "map": path.with_suffix(".tmx").name,
        "rules": setup.rules,
        "switches": {k: value for k, value in setup.switches.items() if value != defaults[k]},
        "round-limit": setup.round_limit,
        "tie-break": setup.tie_break if setup.board.place(setup.tie_break) else "",
        "deploy": None if setup.deploy else False,
        "same-rolls": setup.same_rolls or None,
        "side": [
            {
                "name": side.name,
                "wins": [_goal_entry(goal) for goal in side.goals],
                "first": number == setup.first or None,
                "sacks": [[x / INCH, y / INCH] for x, y in side.sacks] or None,
                "figure": [figures.figure_entry(recruit, path) for recruit in side.recruits],
            }
            for number, side in enumerate(setup.sides)
        ],
    }
    # The map is replaced only once the scenario is known to be good.
    trial = path.with_name(f".{path.stem}.trial.tmx")
    write_map(replace(setup.board, tile_art=b""), trial)
    try:
        read_back(path, toml_text.encode(table | {"map": trial.name}), read_scenario)
    finally:
        trial.unlink()
    write_map(setup.board, path.with_suffix(".tmx"))
    write_bytes(path, toml_text.encode(table))


def _goal_entry(goal: Goal) -> dict[str, Any] | str:
    if not (goal.place or goal.edge):
        return goal.kind
    return {"kind": goal.kind, "place": goal.place, "edge": goal.edge, "count": goal.count}
