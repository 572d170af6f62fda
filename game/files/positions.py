"""Saving a set-up, or a battle's present position, as a scenario with its map."""

from pathlib import Path
from typing import Any

from msgspec.structs import replace

from game.core import victory
from game.core.battle import AnyBattle, AnyFigure
from game.core.errors import BadInput
from game.core.ruleset import AnyRules
from game.core.setup import Goal, Recruit, Setup, Side
from game.files import figures, toml_text
from game.files.library import read_back
from game.files.readiness import check_setup
from game.files.scenarios import VERSION, read_scenario
from game.files.text import write_bytes
from game.files.tiled import write_map
from game.files.warbands import as_he_stands
from game.rules import rule_set


def position(rules: AnyRules, battle: AnyBattle) -> Setup:
    """A set-up that starts with those still fighting where they stand, as hurt as they are.

    Rounds played, and what has been done towards holding, looting or escaping, are taken off.
    """
    first, second = (_side(rules, battle, side) for side in (0, 1))
    rounds = max(1, battle.setup.round_limit - max(0, battle.round - 1))
    needed = [goal.count for side in (first, second) for goal in side.goals if goal.kind == "hold"]
    return replace(
        battle.setup, sides=(first, second), round_limit=max([rounds, *needed]), deploy=False
    )


def _side(rules: AnyRules, battle: AnyBattle, side: int) -> Side:
    name = battle.setup.sides[side].name
    # In mid-step, a casualty may not yet have been laid down.
    fighters = [f for f in battle.fighters(side) if rules.strength(f.profile)[0] > 0]
    if not fighters:
        raise BadInput(f"{name}: nobody is left standing")
    goals = []
    for progress in victory.progress(battle, side):
        goal, left = progress.goal, max(1, progress.needed - progress.done)
        if goal.kind in ("loot", "escape"):
            goal = replace(goal, count=min(left, len(fighters)))
        goals.append(replace(goal, count=left) if goal.kind == "hold" else goal)
    return Side(name, tuple(_recruit(rules, battle, figure) for figure in fighters), tuple(goals))


def _recruit(rules: AnyRules, battle: AnyBattle, figure: AnyFigure) -> Recruit:
    now, start = rules.strength(figure.profile)
    whole = rules.with_strength(figure.profile, max(now, start))
    recruit = as_he_stands(rules, battle.recruit(figure), whole, figure.leader)
    return replace(recruit, at=figure.at, strength=now if now < start else None)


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
                "figure": [figures.figure_entry(recruit, path) for recruit in side.recruits],
            }
            for side in setup.sides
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
