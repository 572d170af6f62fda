"""What the two house rules keep count of: the shout (E24) and resolve (E25)."""

from game.core.battle import Battle, Figure
from game.core.live_table import LiveTable
from game.rules.erik.fighter import Fighter

RESOLVE_POINTS = 3

# Marks. Saved battles hold these words.
DICE = "move-dice"  # on a figure: the total of a move roll that a shout may still exchange
SHOUTED = "shouted"  # on a leader, until his turn ends
_SPENT = ("resolve-spent-0", "resolve-spent-1")  # on the battle, for each side


def shouting(battle: Battle[Fighter]) -> bool:
    return battle.setup.switches["shout"] == "on"


def with_resolve(battle: Battle[Fighter]) -> bool:
    return battle.setup.switches["resolve"] == "on"


def leader_standing(battle: Battle[Fighter], side: int) -> Figure[Fighter] | None:
    return next((figure for figure in battle.fighters(side) if figure.leader), None)


def shout_refusal(battle: Battle[Fighter], side: int) -> str:
    """E24: why a side cannot shout now."""
    if not shouting(battle):
        return "The shout is not in play (E24)."
    if not (leader := leader_standing(battle, side)):
        return "There is no leader left to shout (E24)."
    return f"{leader.name} has shouted once this turn (E24)." if SHOUTED in leader.marks else ""


def resolve_left(battle: Battle[Fighter], side: int) -> int:
    """E25."""
    return RESOLVE_POINTS - battle.marks.get(_SPENT[side], 0) if with_resolve(battle) else 0


def spend_resolve(live: LiveTable[Fighter], side: int) -> int:
    """E25: take a point from a side. Returns how many are left."""
    live.battle = live.battle.marked(_SPENT[side], live.battle.marks.get(_SPENT[side], 0) + 1)
    return resolve_left(live.battle, side)
