"""`jarl`: plans the whole side's turn, and tries his best plans out."""

from game.ai.karl import Karl
from game.ai.lookahead import Playout
from game.ai.outlook import Spot
from game.ai.planning import Plan, Planner

PLAYOUTS = 72  # about how many he makes in a turn
PLAYOUT_WEIGHT = 0.8  # what they count for beside the outlook, if there are many
_SHORT_LIST = 4
_FINALISTS = 3
_MOST_BEHIND = (
    0.25  # how far behind the best, in usual men's worth, a plan may be and still be tried
)


class Jarl(Karl):
    def __init__(self, seed: str = "", playouts: int | None = None) -> None:
        super().__init__(seed)
        self.playouts = playouts

    def next_move(self, planner: Planner) -> Spot | None:
        plans = _plans(planner)
        # He plans again after every move, so the turn's budget is shared among the men.
        men = len(planner.battle.fighters(planner.question.side))
        budget = PLAYOUTS if self.playouts is None else self.playouts
        tries = budget // max(men, 3) // len(plans)
        best = plans[0]
        if tries and len(plans) > 1:
            best = max(plans, key=lambda plan: self._played_out(planner, plan, tries))
        return _first_move(best)

    def _played_out(self, planner: Planner, plan: Plan, tries: int) -> float:
        """A plan's value with its playouts counted in. Every plan gets the same dice."""
        battle, side = planner.battle, planner.question.side
        moves = [spot.choice for spot in plan if spot.choice]
        total = 0.0
        for number in range(tries):
            seed = f"{self.seed} {battle.round} {number}"
            total += Playout(planner.rules, side, moves, seed).play(battle, planner.outlook.unit)
        return planner.value(plan) + PLAYOUT_WEIGHT * total / (tries + 1)


def _first_move(plan: Plan) -> Spot | None:
    return next((spot for spot in plan if spot.choice), None)


def _plans(planner: Planner) -> list[Plan]:
    """The best few, each opening with another move."""
    spots = [_short_list(planner, index) for index in planner.movers]
    starts = [list(planner.standing)]
    if len(spots) > 1:
        starts.append(_all_attack(planner, spots))
    plans = [_improved(planner, start, spots) for start in starts]
    plans += _alternatives(planner, max(plans, key=planner.value), spots)
    plans.sort(key=planner.value, reverse=True)
    least = planner.value(plans[0]) - _MOST_BEHIND * planner.outlook.unit
    distinct = {id(_first_move(plan)): plan for plan in reversed(plans)}
    finalists = sorted(distinct.values(), key=planner.value, reverse=True)[:_FINALISTS]
    return [plan for plan in finalists if planner.value(plan) >= least]


def _short_list(planner: Planner, index: int) -> list[Spot]:
    """A man's best spots as things stand, his best against each set of foes, and going forward."""
    ranked = planner.ranked(planner.standing, index, planner.spots(index))
    kinds = {(spot.purpose, *spot.touching): spot for spot in reversed(ranked)}
    kept = {id(spot) for spot in (*ranked[:_SHORT_LIST], *kinds.values())}
    return [spot for spot in ranked if id(spot) in kept]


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
    """Each man in turn takes his best spot given the others', and then they all think again."""
    spots = list(spots)
    for _ in range(2 if len(spots) > 1 else 1):
        for index in planner.movers:
            ranked = planner.ranked(plan, index, spots[index])
            plan[index] = planner.first_legal(ranked, plan[index])
            spots[index] = [plan[index], *(s for s in ranked[:_FINALISTS] if s is not plan[index])]
    return plan


def _alternatives(planner: Planner, plan: Plan, spots: list[list[Spot]]) -> list[Plan]:
    """The same plan, with its first mover doing something of another kind."""
    index = next((n for n in planner.movers if plan[n].choice), 0)
    kinds: dict[tuple[int, ...], Spot] = {}
    for spot in planner.ranked(plan, index, spots[index]):
        kind = (spot.choice is None, *spot.touching)
        if kind not in kinds and len(kinds) < _FINALISTS and planner.legal(spot):
            kinds[kind] = spot
    return [[*plan[:index], spot, *plan[index + 1 :]] for spot in kinds.values()]
