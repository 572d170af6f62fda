"""How near a side is to each of its goals, as numbers for the judge."""

from functools import lru_cache
from typing import NamedTuple

from game.ai.approach import Destination, to_edge, to_place, to_point
from game.ai.chart import Chart, chart_of
from game.ai.forecast import Forecast, Man
from game.core import victory
from game.core.battle import NOBODY, AnyBattle
from game.core.board import INCH, Point, Shape
from game.core.geometry import distance, inside
from game.core.setup import BoardEdge

_NO_WAY = 60 * INCH
_SLOWEST = INCH // 2  # a pace below this is reckoned as this


class Slaying(NamedTuple):
    """Breaking the enemy, or killing them all."""

    slays: float = 0.0
    slain_soon: float = 0.0  # higher, the fewer must still fall
    slaying_ease: float = 0.0  # by the worth of those who must, beside our own
    slaying_ease_after: float = 0.0


class Hunting(NamedTuple):
    """Killing their leader."""

    hunts: float = 0.0
    hunting_ease: float = 0.0
    hunting_ease_after: float = 0.0
    quarry_hurt: float = 0.0
    hunters_near: float = 0.0


class Holding(NamedTuple):
    holds: float = 0.0
    held_soon: float = 0.0
    in_possession: float = 0.0
    possession_soon: float = 0.0
    more_inside: float = 0.0
    more_inside_after: float = 0.0
    holders_near: float = 0.0
    rivals_near: float = 0.0


class Running(NamedTuple):
    """Getting men or loot away."""

    runs: float = 0.0
    loots: float = 0.0
    last_away_soon: float = 0.0
    last_away_at_once: float = 0.0
    all_away_soon: float = 0.0
    runners_health: float = 0.0
    runners_engaged: float = 0.0
    runners_chased: float = 0.0
    runners_to_spare: float = 0.0
    few_to_run: float = 0.0


class Lasting(NamedTuple):
    """Being there at the round limit."""

    holds_out: float = 0.0
    held_out_soon: float = 0.0
    held_out_at_once: float = 0.0
    tie_break_near: float = 0.0


NAMES = (*Slaying._fields, *Hunting._fields, *Holding._fields, *Running._fields, *Lasting._fields)


def races(forecast: Forecast, side: int) -> tuple[float, ...]:
    """A value for each of NAMES. Of two goals of one kind, the nearer counts."""
    battle, men, foes = forecast.battle, forecast.sides[side], forecast.sides[1 - side]
    slaying, hunting, holding, running = Slaying(), Hunting(), Holding(), Running()
    holds_out = False
    for progress in victory.progress(battle, side):
        goal, wanted = progress.goal, max(1, progress.needed - progress.done)
        if goal.kind in ("break", "last-man"):
            unremoved = len(battle.fighters(1 - side)) - len(foes)
            slaying = max(slaying, _slaying(men, foes, max(0, wanted - unremoved)))
        elif goal.kind == "kill-leader":
            hunting = _hunting(men, foes)
        elif goal.kind == "hold" and (place := battle.setup.board.place(goal.place)):
            holding = max(holding, _holding(battle, men, foes, place, wanted))
        elif goal.kind == "escape" and goal.edge:
            trips = [(_rounds(man, _to_edge(battle, man, goal.edge)), man) for man in men]
            running = max(running, _running(trips, foes, wanted, len(men), loot=False))
        elif goal.kind == "loot" and goal.edge:
            trips = _loot_trips(battle, side, men, goal.edge)
            running = max(running, _running(trips, foes, wanted, len(men), loot=True))
        elif goal.kind == "hold-out":
            holds_out = True
    if not slaying.slays:  # any side wins when no enemy is left
        slaying = _slaying(men, foes, len(foes))._replace(slays=0.0)
    return *slaying, *hunting, *holding, *running, *_lasting(battle, men, holds_out)


def worth_of(men: list[Man]) -> tuple[float, float]:
    """Now, and after the forecast."""
    now = after = 1e-9
    for man in men:
        now += man.traits.worth
        after += man.traits.worth * man.health
    return now, after


def rounds_left(battle: AnyBattle) -> int:
    return 0 if victory.last_round(battle) else battle.setup.round_limit - battle.round


def _soon(rounds: float, half: float = 3.0) -> float:
    """From 1 for at once, through a half at that many rounds, towards 0."""
    return half / (half + rounds)


def _ease(men: list[Man], victims: list[Man]) -> tuple[float, float]:
    (ours, ours_after), (theirs, theirs_after) = worth_of(men), worth_of(victims)
    return ours / (ours + 2 * theirs), ours_after / (ours_after + 2 * theirs_after)


def _slaying(men: list[Man], foes: list[Man], wanted: int) -> Slaying:
    weakest = sorted(foes, key=lambda foe: foe.traits.worth * foe.health)[:wanted]
    return Slaying(1.0, _soon(wanted, 1.0), *_ease(men, weakest))


def _hunting(men: list[Man], foes: list[Man]) -> Hunting:
    leaders = [foe for foe in foes if foe.figure.leader]
    if not leaders:
        return Hunting(1.0, 1.0, 1.0, 1.0, 1.0)
    return Hunting(1.0, *_ease(men, leaders), 1 - leaders[0].health, _chased(leaders[0], men))


def _chased(man: Man, foes: list[Man]) -> float:
    near = 0.0
    for foe, gap in zip(foes, man.gaps, strict=True):
        soon = _soon(gap / max(foe.traits.pace, _SLOWEST), 1.0)
        near += soon * soon
    return near / (1 + near)


def _rounds(man: Man, way: float) -> float:
    """How many more turns he needs. A melee costs him about one."""
    return max(0.0, way - man.move) / max(man.traits.pace, _SLOWEST) + (man.engaged and way > 0)


def _cost(chart: Chart, at: Point, destination: Destination) -> float:
    field = chart.field(destination.nodes(chart))
    return min([_NO_WAY, *(field[node] for node in chart.nearest(at))])


@lru_cache(maxsize=8192)
def _way_into(chart: Chart, at: Point, place: Shape) -> float:
    return 0.0 if inside(at, place.points) else max(1.0, _cost(chart, at, to_place(place)))


def _near(battle: AnyBattle, men: list[Man], place: Shape) -> tuple[int, float, float]:
    """How many are inside, how many will be left of them, and how near the side is as a whole."""
    count, after, near = 0, 0.0, 0.0
    for man in men:
        way = _way_into(chart_of(battle.setup.board, man.figure.radius), man.figure.at, place)
        if not way:
            count += 1
        if way <= man.move:
            after += man.health
        near += man.health * _soon(_rounds(man, way), 1.0)
    return count, after, near


def _holding(
    battle: AnyBattle, men: list[Man], foes: list[Man], place: Shape, wanted: int
) -> Holding:
    if wanted > rounds_left(battle) + 1:
        return Holding()
    (ours, after, near), (theirs, their_after, their_near) = (
        _near(battle, band, place) for band in (men, foes)
    )
    soon, everyone = _soon(wanted - 1, 1.5), 1 + near + their_near
    return Holding(
        holds=1.0,
        held_soon=soon,
        in_possession=float(ours > theirs),
        possession_soon=soon * (ours > theirs),
        more_inside=(ours - theirs) / (1 + abs(ours - theirs)),
        more_inside_after=(after - their_after) / (1 + abs(after - their_after)),
        holders_near=near / everyone,
        rivals_near=their_near / everyone,
    )


def _to_edge(battle: AnyBattle, man: Man, edge: BoardEdge, start: Point | None = None) -> float:
    board, figure = battle.setup.board, man.figure
    chart = chart_of(board, figure.radius)
    by_chart = _cost(chart, start or figure.at, to_edge(board, figure, edge))
    straight = distance(figure.at, victory.at_edge(board, figure, edge))
    return by_chart if start else max(by_chart, straight)


def _loot_trips(
    battle: AnyBattle, side: int, men: list[Man], edge: BoardEdge
) -> list[tuple[float, Man]]:
    """For each sack still on the table, the rounds to get it away, and who would."""
    sacks = [sack for sack in battle.loot if sack.side == side]
    carriers = {sack.carrier for sack in sacks}
    trips = [(_rounds(m, _to_edge(battle, m, edge)), m) for m in men if m.figure.id in carriers]
    free = [man for man in men if man.figure.id not in carriers]
    for sack in sacks:
        if sack.carrier == NOBODY and free:
            ways = []
            for man in free:
                chart = chart_of(battle.setup.board, man.figure.radius)
                there = _cost(chart, man.figure.at, to_point(sack.at))
                ways.append(_rounds(man, there + _to_edge(battle, man, edge, sack.at)) + 0.5)
            trips.append((min(ways), free.pop(ways.index(min(ways)))))
    return trips


def _running(
    trips: list[tuple[float, Man]], foes: list[Man], wanted: int, men: int, loot: bool
) -> Running:
    if len(trips) < wanted:
        return Running()
    trips = sorted(trips, key=lambda trip: trip[0])[:wanted]
    soon = health = engaged = chased = 0.0
    for rounds, man in trips:
        soon += _soon(rounds) / wanted
        health += man.health / wanted
        engaged += man.engaged / wanted
        chased += _chased(man, foes) / wanted
    last = trips[-1][0]
    spare = 1 - _soon(men - wanted, 2.0)
    return Running(
        1.0, loot, _soon(last), _soon(last, 0.5), soon, health, engaged, chased, spare, 1 / wanted
    )


def _lasting(battle: AnyBattle, men: list[Man], holds_out: bool) -> Lasting:
    left, near = rounds_left(battle), 0.0
    if battle.setup.tie_break and (place := battle.setup.board.place(battle.setup.tie_break)):
        near = _near(battle, men, place)[2]
    return Lasting(
        holds_out,
        holds_out * _soon(left, 5.0),
        holds_out * _soon(left, 1.0),
        _soon(left, 1.0) * near / (2 + near),
    )
