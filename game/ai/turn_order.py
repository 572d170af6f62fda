"""Who has yet to move and to attack, read from a battle's agenda."""

from collections.abc import Collection
from typing import NamedTuple

from game.core.battle import AnyBattle
from game.rules.bx.marks import ACTED, MOVED, SURPRISED, declared
from game.rules.erik.spectacles import STUNNED
from game.rules.erik.turn import CROSSED, ROLLED, STUNNED_NOW


class TurnOrder(NamedTuple):
    """Figures' ids, by what they have still to come."""

    moving: Collection[int] = ()  # in the turn that is being played
    attacking: Collection[int] = ()
    following: Collection[int] = ()  # a whole turn, before the others have another
    striking_late: Collection[int] = ()  # only a blow, at that time


def erik_order(battle: AnyBattle) -> TurnOrder:
    side, still_to_move = battle.turn, False
    fighting: tuple[int, ...] = ()
    for step in battle.agenda:
        if step.name in ("turn", "round"):
            side, still_to_move = step.args[0], True
            break
        if step.name == "fighting":
            still_to_move = True
            break
        if step.name in ("fight", "end-turn"):
            fighting = step.args
            break
    else:
        return TurnOrder()
    following = [f.id for f in battle.side(1 - side) if STUNNED not in f.marks]
    if not still_to_move:
        return TurnOrder((), fighting, following)
    men = battle.side(side)
    return TurnOrder(
        [f.id for f in men if f.move or ROLLED not in f.marks],
        [f.id for f in men if f.marks.keys().isdisjoint((CROSSED, STUNNED, STUNNED_NOW))],
        following,
    )


def bx_order(battle: AnyBattle) -> TurnOrder:
    moving: set[int] = set()
    attacking: set[int] = set()
    following: set[int] = set()
    for step in battle.agenda:
        if step.name in ("initiative", "round"):
            break
        if step.name == "move":
            moving.update(step.args[1:])
        elif step.name == "attack":
            attacking.update(n for n in step.args[2:] if battle.figures[n].side == step.args[1])
        elif step.name == "slow-attack":
            attacking.update(step.args[1:])
        elif step.name == "turn":
            following.update(step.args)
    late = []
    for figure in battle.figures:
        if marks := figure.marks:
            if MOVED in marks:
                moving.discard(figure.id)
            if declared(figure):
                late.append(figure.id)
                attacking.discard(figure.id)
            elif ACTED in marks or SURPRISED in marks:
                attacking.discard(figure.id)
                following.discard(figure.id)
    if not (moving or attacking or late):
        # Between turns, the next to come is as good as begun.
        turn = next((s.args for s in battle.agenda if s.name == "turn"), ())
        moving = attacking = following.intersection(turn)
        following = following - moving
    return TurnOrder(moving, attacking, following, late)
