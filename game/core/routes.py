"""Finding routes. A search only proposes one: `movement` judges and prices it."""

from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from heapq import heappush
from math import inf, sqrt
from typing import NamedTuple

from game.core.battle import NOBODY, AnyBattle, AnyFigure
from game.core.best_first import best_first
from game.core.board import Path, Point
from game.core.contact import CONTACT, CONTACT_OVER_OBSTACLE, touches
from game.core.geometry import COMPASS, between, distance, offset, towards
from game.core.movement import Walk, affordable, meeting, new_enemies, price, walk
from game.core.waypoints import Waypoint, ring, waypoints

_GLANCING = 0.45  # how far from a tangent a useful leg may be, as a cosine
_SIDESTEP = 15
_SNAP = 8  # how far short of its end a route may stop, on meeting an enemy

Toll = Callable[[float, float], float]  # a leg's cost, from its length and the rough part of it


def by_the_inch(length: float, rough: float) -> float:
    return length + rough


def avoiding_rough(length: float, rough: float) -> float:
    return inf if rough else length


def all_doubled(length: float, rough: float) -> float:
    return 2 * length


def tolls(battle: AnyBattle) -> tuple[Toll, ...]:
    """A move that is halved as a whole has two ways to go, and each needs its own search."""
    whole = battle.setup.switches["rough"] == "whole-move"
    return (avoiding_rough, all_doubled) if whole else (by_the_inch,)


class Stop(NamedTuple):
    """A place that a search has reached, and the cheapest way there."""

    at: Point
    cost: float
    path: Path


class Search:
    """Shortest paths for one figure, among the bases within `horizon` of him."""

    def __init__(self, battle: AnyBattle, figure: AnyFigure, horizon: float, toll: Toll) -> None:
        self.battle, self.figure, self.toll = battle, figure, toll
        self.ground = battle.ground
        at, radius = figure.at, figure.radius
        sight = horizon + radius + CONTACT_OVER_OBSTACLE
        self.near = near = [
            other
            for other in battle.figures
            if other.on_table and other.id != figure.id
            if distance(at, other.at) - other.radius <= sight
        ]
        hostile = {foe.id for foe in new_enemies(battle, figure)}
        self.foes = [other for other in near if other.id in hostile]
        self._bounds = [self._bound(other, other.id in hostile) for other in near]

    @cached_property
    def points(self) -> list[Waypoint]:
        """His own place, and the rings round the bases near him."""
        points, hostile = [Waypoint(self.figure.at)], {foe.id for foe in self.foes}
        for other in self.near:
            clearance = self.figure.radius + other.radius + (CONTACT if other.id in hostile else 0)
            points += ring(other.at, clearance)
            if other.id in hostile and self.behind_obstacle(other):
                points += ring(other.at, clearance - CONTACT + CONTACT_OVER_OBSTACLE)
        return points

    def behind_obstacle(self, foe: AnyFigure) -> bool:
        reach = self.figure.radius + foe.radius + CONTACT_OVER_OBSTACLE
        return any(self.ground.obstacles_within(foe.at, reach))

    def _bound(self, other: AnyFigure, hostile: bool) -> tuple[int, int, int, int, AnyFigure]:
        """A base's centre, how near he may come, and how near before it could matter."""
        both = self.figure.radius + other.radius
        contact = CONTACT_OVER_OBSTACLE if hostile and self.behind_obstacle(other) else CONTACT
        matters = both + contact + 1 if hostile else both
        return *other.at, both * both, matters * matters, other

    def leg(self, a: Point, b: Point, last: bool = False) -> float:
        """The cost of going straight. Only the last leg may end in contact with a new enemy."""
        radius = self.figure.radius
        (ax, ay), dx, dy = a, b[0] - a[0], b[1] - a[1]
        span = dx * dx + dy * dy
        brushed = []
        for x, y, least, matters, other in self._bounds:  # comes_within, unrolled for speed
            x, y = x - ax, y - ay
            along = x * dx + y * dy
            if along <= 0:
                apart: float = x * x + y * y
            elif along >= span:
                apart = (x - dx) * (x - dx) + (y - dy) * (y - dy)
            else:
                apart = (x * dy - y * dx) * (x * dy - y * dx) / span
            if apart < least:
                return inf
            if apart < matters:
                brushed.append(other)
        if not self.ground.on_board(b, radius) or self.ground.barrier(a, b, radius):
            return inf
        cost = self.toll(sqrt(span), self.ground.rough_length(a, b))
        for foe in brushed if cost < inf else ():  # last, being the slowest test
            stop = meeting(self.battle, radius, a, b, foe)
            if stop and not (last and distance(stop, b) <= _SNAP):
                return inf
        return cost

    def stops(self, limit: float) -> Iterator[Stop]:
        """Every waypoint within the limit, cheapest first. A leg is tested only when it is next."""
        start, radius, rate = self.figure.at, self.figure.radius, self.toll(1.0, 0.0)
        fixed = waypoints(self.battle.setup.board, radius)
        # As floats, which Python multiplies faster than whole numbers.
        waiting = {
            number: (float(at[0]), float(at[1]), *(outward or (0.0, 0.0)), number, at)
            for number, (at, outward) in enumerate((*self.points, *fixed))
            if distance(start, at) * rate <= limit and self.clear_of_bases(at)
            if not 0 < number < len(self.points) or self.ground.fits(at, radius)
        }
        west_to_east = sorted(waiting.values())
        queue: list[tuple[float, int, bool, Stop]] = [(0.0, 0, True, Stop(start, 0.0, ()))]
        ceilings = dict.fromkeys(waiting, float(limit))  # the cheapest way known to each
        reached: set[int] = set()
        for _, number, tested, stop in best_first(queue, reached):
            x, y, out_x, out_y, _, at = waiting[number]
            if not tested:
                cost = stop.cost + self.leg(stop.at, at)
                if cost <= ceilings[number]:
                    ceilings[number] = cost
                    heappush(queue, (cost, number, True, Stop(at, cost, (*stop.path, at))))
                continue
            del west_to_east[bisect_left(west_to_east, waiting.pop(number))]
            reached.add(number)
            yield stop
            bx, by = stop.path[-2] if len(stop.path) > 1 else start
            # No good route doubles back, unless its last leg only stepped clear of something.
            hx, hy = (x - bx, y - by) if distance((bx, by), at) > _SIDESTEP else (0.0, 0.0)
            spent = stop.cost
            left = (limit - spent) / rate + 1
            west, east = (bisect_left(west_to_east, (edge,)) for edge in (x - left, x + left))
            for ox, oy, facing_x, facing_y, other, _ in west_to_east[west:east]:
                dx, dy = ox - x, oy - y
                if dx * hx + dy * hy < 0.0:
                    continue
                length = sqrt(dx * dx + dy * dy)
                least = spent + length * rate
                if least > ceilings[other]:
                    continue
                slack = _GLANCING * length + 6.0
                if abs(dx * out_x + dy * out_y) > slack:
                    continue
                if abs(dx * facing_x + dy * facing_y) <= slack:
                    heappush(queue, (least, other, False, stop))

    def clear_of_bases(self, at: Point) -> bool:
        ax, ay = at
        for x, y, least, _, _ in self._bounds:
            if (x - ax) * (x - ax) + (y - ay) * (y - ay) < least:
                return False
        return True


def contact_spots(battle: AnyBattle, figure: AnyFigure, foe: AnyFigure) -> list[Point]:
    """Places where he could stand in contact with the foe, over an obstacle too."""
    both = figure.radius + foe.radius
    halfway = [
        ((a[0] + b[0]) / 2, (a[1] + b[1]) / 2)
        for a, b in zip(COMPASS, COMPASS[1:] + COMPASS[:1], strict=True)
    ]
    ways = [*COMPASS, *((x * 1.0353, y * 1.0353) for x, y in halfway)]
    spots = (
        offset(foe.at, way, both + apart - 1.5)
        for apart in (CONTACT_OVER_OBSTACLE, CONTACT)
        for way in ways
    )
    return [
        spot
        for spot in spots
        if touches(battle, spot, figure.radius, foe) and battle.ground.fits(spot, figure.radius)
    ]


class Router:
    """Everywhere that a figure can go with an allowance, ready to be asked as the mouse moves."""

    def __init__(
        self, battle: AnyBattle, figure: AnyFigure, allowance: int, search: bool = True
    ) -> None:
        """Without a `search` he goes only straight, until it is given stops found elsewhere."""
        self.battle, self.figure, self.allowance = battle, figure, allowance
        searches = [Search(battle, figure, allowance, toll) for toll in tolls(battle)]
        start = Stop(figure.at, 0.0, ())
        self.searches = [(s, list(s.stops(allowance)) if search else [start]) for s in searches]

    def take_stops(self, stops: list[list[Stop]]) -> None:
        self.searches = [(s, found) for (s, _), found in zip(self.searches, stops, strict=True)]

    def to_point(self, point: Point) -> Walk | None:
        """The cheapest legal move that ends there."""
        return self._best(lambda stop: (point,), lambda walked: True)

    def to_enemy(self, foe: AnyFigure) -> Walk | None:
        """The cheapest legal move into contact with him."""
        battle, radius = self.battle, self.figure.radius
        free = self.searches[0][0].clear_of_bases
        spots = [spot for spot in contact_spots(battle, self.figure, foe) if free(spot)]
        reach = radius + foe.radius + CONTACT - 1.5
        furthest = self.allowance + _SNAP + reach + CONTACT_OVER_OBSTACLE

        def ends(stop: Stop) -> list[Point]:
            if stop.cost + distance(stop.at, foe.at) > furthest:
                return []
            return [towards(foe.at, stop.at, reach), *spots]

        return self._best(ends, lambda walked: touches(battle, walked.path[-1], radius, foe))

    def to_within(self, point: Point, reach: int) -> Walk | None:
        """The cheapest legal move that ends no further than that from a point."""
        round_it = [offset(point, way, reach - 1.5) for way in COMPASS]

        def ends(stop: Stop) -> list[Point]:
            if distance(stop.at, point) <= reach:
                return [stop.at]
            return [towards(point, stop.at, reach - 1.5), *round_it]

        return self._best(ends, lambda walked: distance(walked.path[-1], point) <= reach)

    def _best(
        self, ends: Callable[[Stop], Iterable[Point]], wanted: Callable[[Walk], bool]
    ) -> Walk | None:
        best = None
        for search, stops in self.searches:
            tries = [(s.cost + distance(s.at, end), s, end) for s in stops for end in ends(s)]
            for least, stop, end in sorted(t for t in tries if t[0] <= self.allowance + _SNAP):
                if best and least >= best.cost + _SNAP:
                    break
                cost = stop.cost + search.leg(stop.at, end, last=True)
                if cost > self.allowance + 2 * _SNAP or (best and cost >= best.cost + _SNAP):
                    continue
                walked = walk(self.battle, self.figure, (*stop.path, end))
                legal = not walked.refusal and affordable(walked.cost, self.allowance)
                if legal and wanted(walked) and (best is None or walked.cost < best.cost - 1):
                    best = walked
        return best


def as_far_as(battle: AnyBattle, figure: AnyFigure, path: Path, allowance: int) -> Walk | None:
    """As much of a route as he can afford, if that much is legal."""
    start = figure.at
    kept: Path = ()
    for end in path:
        if not affordable(price(battle, start, (*kept, end)), allowance):
            kept += _last_leg(battle, start, kept, end, allowance)
            break
        kept += (end,)
    walked = walk(battle, figure, kept)
    if walked.refusal and len(kept) > 1:  # rounding bent the last leg into what it skirted
        walked = walk(battle, figure, kept[:-1])
    moved = not walked.refusal and (walked.path[-1] != start or walked.meets != NOBODY)
    return walked if moved and affordable(walked.cost, allowance) else None


def _last_leg(battle: AnyBattle, start: Point, kept: Path, end: Point, allowance: int) -> Path:
    here = kept[-1] if kept else start
    length = distance(here, end)
    low, high = 0.0, min(length, allowance - price(battle, start, kept))
    reach = high - 0.75  # allows for rounding, and is right wherever the going is firm
    best: Path = ()
    while high - low > 1:
        point = between(here, end, reach / length)
        if affordable(price(battle, start, (*kept, point)), allowance):
            low, best = reach, (point,)
        else:
            high = reach
        reach = (low + high) / 2
    return best
