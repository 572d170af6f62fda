"""A move as the numbers that `jarl` weighs: the judge's view of it, and the man's own."""

from math import fsum
from typing import NamedTuple

from msgspec.structs import replace

from game.ai.features import nearness
from game.ai.judge import Judge
from game.ai.outlook import Spot
from game.ai.planning import Plan, Planner
from game.core import victory
from game.core.battle import AnyBattle
from game.core.board import INCH
from game.core.contact import gap
from game.core.live_table import LiveTable, NoSource

_FAR = 20 * INCH


class Move(NamedTuple):
    """Harm and worth are measured in usual men. A free enemy is in contact with nobody."""

    lead: float  # the judge's, once he is there
    toll: float  # what the blows that he meets in leaving a melee would take from that
    outlook: float  # what `karl` would make of it
    moves: bool
    withdraws: bool
    leaves_melee: bool
    in_contact: bool
    his_worth: float  # this and the next five are 0 unless he is in contact
    helpers: int  # friends in contact with the enemy whom he would strike
    yet_to_move: float  # his friends
    foe_hurt: float
    harm_given: float
    harm_taken: float
    chargers: float  # free enemies, each by how soon he could come
    soonest_charger: float  # 0 if he is in contact
    chargers_harm: float
    shot_at: float
    shot_now: float
    shots_later: float
    near_foe: float
    near_melee: float
    near_friend: float


def after(planner: Planner, battle: AnyBattle, spot: Spot) -> AnyBattle:
    """The position once a man has gone there, and taken any loot or way out that he finds."""
    if battle.result:
        return battle
    man = planner.outlook.knowledge.moved(spot.figure, spot.choice)
    battle = battle.with_figure(man)
    if spot.choice and (battle.loot or victory.way_out(battle, man)):
        live = LiveTable(planner.rules, battle, [], NoSource())
        live.cast(man.id)
        victory.arrive(live)
        return live.battle
    return battle


def move_features(
    planner: Planner, judge: Judge, battle: AnyBattle, index: int, spots: list[Spot]
) -> list[Move]:
    """For each of one man's spots."""
    side, man = planner.question.side, planner.standing[index].figure
    price = 0.0  # of a point of his worth
    if any(spot.toll for spot in spots):
        without = battle.with_figure(replace(man, fate="dead"))
        loss = judge.lead(battle, side) - judge.lead(without, side)
        price = max(0.0, loss) / (planner.outlook.knowledge.worth(man.profile) + 1e-6)
    leads = [judge.lead(after(planner, battle, spot), side) for spot in spots]
    return [_move(planner, index, *each, price) for each in zip(spots, leads, strict=True)]


def _move(planner: Planner, index: int, spot: Spot, lead: float, price: float) -> Move:
    outlook, unit, standing = planner.outlook, planner.outlook.unit, planner.standing
    plan: Plan = [*standing[:index], spot, *standing[index + 1 :]]
    friends = [each for each in plan if each is not spot]
    busy = {foe for friend in friends for foe in friend.touching}
    free = [foe for foe in range(len(outlook.foes)) if foe not in busy and foe not in spot.touching]
    shots = [(now, later) for now, later, foe in spot.shots if foe not in busy]
    harm, target = spot.strike
    left, whole = planner.rules.strength(outlook.foes[target].profile)
    contact, apart = (1, 0) if spot.touching else (0, 1)
    return Move(
        lead=lead,
        toll=price * spot.toll,
        outlook=planner.value(plan) / unit,
        moves=spot.choice is not None,
        withdraws=spot.choice is not None and spot.choice.verb == "withdraw",
        leaves_melee=bool(standing[index].touching) and not spot.touching,
        in_contact=bool(spot.touching),
        his_worth=contact * (outlook.knowledge.worth(spot.figure.profile) / unit - 1),
        helpers=contact * len([friend for friend in friends if target in friend.touching]),
        yet_to_move=contact * (len(planner.movers) - index - 1) / 4,
        foe_hurt=contact * (1 - left / whole),
        harm_given=contact * harm / unit,
        harm_taken=fsum(spot.threat[foe] for foe in spot.touching) / unit,
        chargers=fsum(spot.coming[foe] for foe in free),
        soonest_charger=apart * max((spot.coming[foe] for foe in free), default=0.0),
        chargers_harm=fsum(spot.threat[foe] for foe in free) / unit,
        shot_at=fsum(spot.shot_at) / unit,
        shot_now=max((now for now, _ in shots), default=0.0) / unit,
        shots_later=max((later for _, later in shots), default=0.0) / unit,
        near_foe=nearness(min(spot.gaps)),
        near_melee=apart * max((nearness(spot.gaps[foe]) for foe in busy), default=0.0),
        near_friend=nearness(min((gap(spot.figure, f.figure) for f in friends), default=_FAR)),
    )
