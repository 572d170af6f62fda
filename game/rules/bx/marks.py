"""What B/X notes in the `marks` of a figure or a battle, like tokens beside a miniature.

Saved battles hold these strings, so they must not change.
"""

from game.core.battle import NOBODY, Battle, Figure
from game.core.live_table import LiveTable
from game.core.questions import Choice
from game.rules.bx.warrior import Warrior

BxBattle = Battle[Warrior]
BxFigure = Figure[Warrior]
BxStage = LiveTable[Warrior]

# On a figure, until the round ends.
MOVED = "moved"
ACTED = "acted"  # he has made his attack, or given it up
CHARGED = "charged"
SURPRISED = "surprised"
FOUGHT = "fought"  # he attacked or was attacked
DECLARED = "ready-"  # and the verb of a slow attack or late talent; holds its target's id + 1
ROUND_MARKS = (MOVED, ACTED, CHARGED, SURPRISED, FOUGHT, DECLARED)

# On a figure, for longer.
NEXT_ATTACK_SPENT = "owed"  # he has used next round's attack already (B8)
BACKSTAB = "behind-"  # and the id of a foe who was already fighting when he came up (B13)
BRAWL = "brawl"  # holds his opponent's id + 1
AWAITS_FIRST_BLOW = "poised"  # his pole arm has met a foe, but nobody has struck yet (L13)
WITHDRAWING = "withdrawing"
MORALE_DUE = "shaken"  # holds the score to check against at once (V15)
WAKES = "wakes"  # holds the round at whose end he wakes (V18)
ENEMY_HAS_ACTED = "answered"  # since he raised or lowered his shield

# On the battle.
SIMULTANEOUS = "together"  # both sides are acting, so casualties wait (B6)
SLOW_PHASE = "late"  # the time for slow attacks has come
SIDE_SURPRISED = "caught-"  # and a side, all of which is surprised (B10)
SEIZES_INITIATIVE = "eager-"  # and a side, which takes the first initiative (L10)


def mark(live: BxStage, number: int, name: str, value: int = 1) -> None:
    live.put(live.battle.figures[number].marked(name, value))


def unmarked(figure: BxFigure, *prefixes: str) -> BxFigure:
    for name in figure.marks:
        if name.startswith(prefixes):
            figure = figure.marked(name, 0)
    return figure


def brawling_with(figure: BxFigure) -> int:
    return figure.marks.get(BRAWL, NOBODY + 1) - 1


def in_brawl(figure: BxFigure) -> bool:
    return BRAWL in figure.marks


def declare(live: BxStage, choice: Choice) -> None:
    """Put an action off until the round's end (B6, L14)."""
    mark(live, choice.figure, f"{DECLARED}{choice.verb}", choice.target + 1)


def declared(figure: BxFigure) -> Choice | None:
    """The action that he has put off until the round's end."""
    for name, value in figure.marks.items():
        if name.startswith(DECLARED):
            return Choice(name.removeprefix(DECLARED), figure.id, value - 1)
    return None


def no_attack_reason(figure: BxFigure) -> str:
    """Why he has no attack left this round."""
    if not figure.marks:
        return ""
    if SURPRISED in figure.marks:
        return "He is surprised (B10)."
    if ACTED in figure.marks:
        return "He has no attack left this round (B6)."
    return "He acts at the end of the round (B6)." if declared(figure) else ""
