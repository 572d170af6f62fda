"""The counters that a B/X battle keeps beside its figures, and the questions that they answer."""

from game.core.battle import NOBODY, Battle, Figure
from game.core.contact import CONTACT_OVER_OBSTACLE, in_contact
from game.core.stage import Stage
from game.rules.bx.warrior import Warrior

BxBattle = Battle[Warrior]
BxFigure = Figure[Warrior]
BxStage = Stage[Warrior]

# A figure's, until the round ends.
MOVED = "moved"
ACTED = "acted"  # he has made his attack, or given it up
CHARGED = "charged"
SURPRISED = "surprised"
FOUGHT = "fought"  # he attacked or was attacked
READY = "ready-"  # with a verb: a slow attack or late talent, declared at that figure's id + 1
ROUND_MARKS = (MOVED, ACTED, CHARGED, SURPRISED, FOUGHT, READY)

# A figure's, for longer.
OWED = "owed"  # he has used next round's attack already (B8)
BEHIND = "behind-"  # with the id of a foe who was busy when he came up (B13)
BRAWL = "brawl"  # his opponent's id + 1
WITHDRAWING = "withdrawing"
SHAKEN = "shaken"  # he must check this morale at once
WAKES = "wakes"  # the round at whose end he comes to
ANSWERED = "answered"  # the enemy has acted since he raised or lowered his shield

# The battle's.
TOGETHER = "together"  # both sides are acting, so casualties wait (B6)
LATE = "late"  # the time for slow attacks has come


def mark(stage: BxStage, number: int, name: str, value: int = 1) -> None:
    stage.put(stage.battle.figures[number].marked(name, value))


def unmarked(figure: BxFigure, *prefixes: str) -> BxFigure:
    for name in figure.marks:
        if name.startswith(prefixes):
            figure = figure.marked(name, 0)
    return figure


def brawling_with(figure: BxFigure) -> int:
    return figure.marks.get(BRAWL, NOBODY + 1) - 1


def declared(figure: BxFigure) -> tuple[str, int] | None:
    """The verb and target that he has put off until the round's end."""
    for name, value in figure.marks.items():
        if name.startswith(READY):
            return name.removeprefix(READY), value - 1
    return None


def busy(figure: BxFigure) -> str:
    """Why he has no attack left this round."""
    if not figure.marks:
        return ""
    if SURPRISED in figure.marks:
        return "He is surprised (B10)."
    if ACTED in figure.marks:
        return "He has no attack left this round (B6)."
    return "He acts at the end of the round (B6)." if declared(figure) else ""


def within_reach(battle: BxBattle, figure: BxFigure) -> list[BxFigure]:
    """The enemies in contact with him, the fleeing and senseless too, but those last."""
    (x, y), near = figure.at, figure.radius + CONTACT_OVER_OBSTACLE
    foes = [
        foe
        for foe in battle.side(1 - figure.side)
        if abs(foe.at[1] - y) - foe.radius <= near
        and abs(foe.at[0] - x) - foe.radius <= near
        and foe.on_table
        and in_contact(battle, figure, foe)
    ]
    return sorted(foes, key=lambda foe: not foe.fighting)
