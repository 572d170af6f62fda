"""`jarl`: chooses each move by the judge's chance of winning, with the rest of the turn planned."""

from msgspec.structs import replace

from game.ai.judge import Judge
from game.ai.karl import Karl
from game.ai.outlook import Spot
from game.ai.planning import Plan, Planner
from game.core import victory
from game.core.battle import AnyBattle
from game.core.live_table import LiveTable, NoSource

_SHORT_LIST = 4
# What `karl`'s outlook counts for beside the judge. It sees each exact match-up, which the judge
# does not, and its impatience keeps him from waiting for ever.
_SECOND_OPINION = 0.4


class Jarl(Karl):
    def __init__(self, seed: str = "", looks_ahead: bool = True) -> None:
        super().__init__(seed)
        self.looks_ahead = looks_ahead

    def next_move(self, planner: Planner) -> Spot | None:
        """The foremost man who has somewhere better to be."""
        judge, plan = Judge(planner.battle), list(planner.standing)
        placed: set[int] = set()  # those who are judged as standing where the plan has them
        if self.looks_ahead and len(planner.movers) > 1:
            plan, placed = _rough_plan(planner), set(planner.movers)
        for index in planner.movers:
            placed.discard(index)
            battle = planner.battle
            for other in sorted(placed):
                battle = _after(planner, battle, plan[other])
            plan[index] = self._best_spot(planner, judge, battle, plan, index)
            if plan[index].choice:
                return plan[index]
            placed.add(index)
        return None

    def _best_spot(
        self, planner: Planner, judge: Judge, battle: AnyBattle, plan: Plan, index: int
    ) -> Spot:
        spots, side = _short_list(planner, plan, index), planner.question.side
        man = planner.standing[index].figure
        price = 0.0  # of a point of his worth
        if any(spot.toll for spot in spots):
            without = battle.with_figure(replace(man, fate="dead"))
            loss = judge.lead(battle, side) - judge.lead(without, side)
            price = max(0.0, loss) / (planner.outlook.knowledge.worth(man.profile) + 1e-6)

        def value(spot: Spot) -> float:
            outlook = planner.value([*plan[:index], spot, *plan[index + 1 :]])
            lead = judge.lead(_after(planner, battle, spot), side) - price * spot.toll
            return lead + _SECOND_OPINION * outlook / planner.outlook.unit

        if len(spots) > 1:
            spots.sort(key=value, reverse=True)
        return planner.first_legal(spots, planner.standing[index])


def _after(planner: Planner, battle: AnyBattle, spot: Spot) -> AnyBattle:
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


def _short_list(planner: Planner, plan: Plan, index: int) -> list[Spot]:
    """A man's best spots by the outlook, his best of each kind, and the furthest from the enemy."""
    ranked = planner.ranked(plan, index, planner.spots(index))
    kinds = {(spot.purpose, *spot.touching): spot for spot in reversed(ranked)}
    furthest = sorted(ranked, key=lambda spot: min(spot.gaps))[-1:]
    kept = {id(spot) for spot in (*ranked[:_SHORT_LIST], *kinds.values(), *furthest)}
    return [spot for spot in ranked if id(spot) in kept]


def _rough_plan(planner: Planner) -> Plan:
    """Where they are all likely to go: the better of starting from standing and from attacking."""
    spots = [_short_list(planner, planner.standing, index) for index in planner.movers]
    starts = list(planner.standing), _all_attack(planner, spots)
    return max((_improved(planner, start, spots) for start in starts), key=planner.value)


def _all_attack(planner: Planner, spots: list[list[Spot]]) -> Plan:
    """Everybody goes in. From here he finds the attacks that no one man would start alone."""
    plan = list(planner.standing)
    for index, own in enumerate(spots):
        if not plan[index].touching:
            bold = [s for s in own if s.purpose in ("close", "advance", "task") and s.acts]
            bold.sort(key=lambda spot: -spot.strike[0])
            free = [spot for spot in bold if planner.fits(plan, index, spot)]
            plan[index] = planner.first_legal(free, plan[index])
    return plan


def _improved(planner: Planner, plan: Plan, spots: list[list[Spot]]) -> Plan:
    """Each man in turn takes his best spot, given the others'."""
    for index in planner.movers:
        plan[index] = planner.first_legal(planner.ranked(plan, index, spots[index]), plan[index])
    return plan
