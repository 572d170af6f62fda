"""The places that a man might move to."""

from collections.abc import Iterator
from math import inf
from typing import Any

from msgspec.structs import replace

from game.ai.approach import Way, Wayfinder, cost_to, to_enemy
from game.ai.objectives import contested, foes_by_priority, task_of
from game.ai.outlook import Outlook, Spot, effective_gap
from game.core.actions import Action, Aim
from game.core.battle import AnyFigure
from game.core.board import INCH, Path, Point
from game.core.contact import CONTACT, foes_touching, gap, nearest_first
from game.core.geometry import (
    COMPASS,
    Vector,
    between,
    comes_within,
    distance,
    heading,
    inside,
    offset,
    towards,
)
from game.core.movement import affordable, price
from game.core.questions import Choice
from game.core.routes import as_far_as
from game.rules import LAUNCHERS

_PULL = 0.05  # of a man's worth, for each inch nearer to the enemy
_TASK = 0.2  # the same for each inch of a task
_POST = 0.7  # and for standing on ground that counts
_NO_ATTACK = ("run", "retreat", "cross")  # moves that cost him his attack
_WAY_ROUND = 15  # the least that a bend adds
_SHORT_SEARCH = 20  # how hard to look for a way round, in nodes
_FOES_TRIED = 6

# Ways to go, in twelfths of a turn from the enemy, each with the part of his move that he uses.
_ALL_ROUND = (
    *((turns, 1) for turns in (0, 1, -1, 2, -2, 3, -3, 5, -5, 6)),
    *((turns, 2) for turns in (0, 2, -2, 6)),
)


def _turned(way: Vector, turns: int) -> Vector:
    cos, sin = COMPASS[turns % len(COMPASS)]
    return way[0] * cos - way[1] * sin, way[0] * sin + way[1] * cos


def _archer(man: AnyFigure) -> bool:
    return str(man.profile.weapon) in LAUNCHERS


class SpotFinder:
    """One man's possible moves: to his task, into contact, and all round him."""

    def __init__(self, outlook: Outlook, man: AnyFigure) -> None:
        self.outlook, self.man = outlook, man
        self.battle = outlook.battle
        self.task = task_of(self.battle, man)
        self.posts = contested(self.battle, man.side)
        self.in_contact = foes_touching(self.battle, man)
        self.advantage = outlook.advantage(man)

    def stay(self, acts: bool) -> Spot:
        return self._rated(Spot(self.man, acts=acts))

    def spots(self, moves: list[Action[Any]], acts: bool) -> list[Spot]:
        """Where these actions could take him. They are likely to be legal, but not checked."""
        found: dict[Point, Spot] = {}
        for action in filter(self._worth_trying, moves):
            for path, purpose in self._paths(action):
                if path and path[-1] != self.man.at and path[-1] not in found:
                    choice = Choice(action.verb, self.man.id, path=path)
                    there = replace(self.man, at=path[-1])
                    free = acts and action.verb not in _NO_ATTACK
                    spot = self._rated(Spot(there, choice, purpose, free))
                    if not (action.verb == "run" and spot.touching):
                        found[path[-1]] = spot
        return list(found.values())

    def _worth_trying(self, action: Action[Any]) -> bool:
        # With no task a withdrawal does as well as a retreat, and draws no blow at his back.
        return action.verb != "retreat" or self.task.urgent

    def _paths(self, action: Action[Any]) -> Iterator[tuple[Path, str]]:
        battle, man = self.battle, self.man
        if action.aim is Aim.SPOT:
            yield from ((choice.path, "cross") for choice in action.choices(battle, man))
            return
        allowance, foes = action.allowance(battle, man), foes_by_priority(battle, man)
        finder = Wayfinder(battle, man)
        if self.task.destination:
            yield self._this_turn(finder.way(self.task.destination, allowance), allowance), "task"
        contacts: list[Path] = []
        if action.verb != "run":
            for foe in foes[:_FOES_TRIED]:
                if foe not in self.in_contact and gap(man, foe) <= allowance + CONTACT:
                    contacts += self._contacts(finder, foe, allowance)
        yield from ((path, "close") for path in contacts)
        if not (self.in_contact or contacts):
            way = Wayfinder(battle, man, eager=True).way(to_enemy(man, foes[0]), allowance)
            yield self._this_turn(way, allowance), "advance"
        if action.verb != "run":
            yield from ((path, "shift") for path in self._shifts(finder, foes[0], allowance))

    def _shifts(self, finder: Wayfinder, foe: AnyFigure, allowance: int) -> Iterator[Path]:
        man = self.man
        ahead = heading(man.at, foe.at)
        for turns, share in _ALL_ROUND:
            if share == 1 or allowance > INCH:
                end = offset(man.at, _turned(ahead, turns), allowance // share - 1)
                yield self._straight(finder, end, allowance)
        for friend in self.outlook.men:
            if friend.id != man.id and _archer(friend) and not _archer(man):
                threat = nearest_first(friend, self.outlook.foes)[0]
                screen = towards(friend.at, threat.at, friend.radius + man.radius + INCH // 2)
                if distance(man.at, screen) <= allowance:
                    yield self._straight(finder, screen, allowance)

    def _contacts(self, finder: Wayfinder, foe: AnyFigure, allowance: int) -> Iterator[Path]:
        man = self.man
        reach, facing = man.radius + foe.radius + CONTACT - 2, heading(foe.at, man.at)
        found = False
        for turns in (0, 1, -1, 2, -2):
            end = offset(foe.at, _turned(facing, turns), reach)
            if (
                not comes_within(foe.at, man.at, end, reach - 1)
                and finder.clear(man.at, end, foe.id)
                and affordable(price(self.battle, man.at, (end,)), allowance)
            ):
                found = True
                yield (end,)
        if found or effective_gap(self.battle, man, foe) + _WAY_ROUND > allowance:
            return
        way = finder.way(to_enemy(man, foe), allowance, _SHORT_SEARCH)
        if way.arrives and (path := self._this_turn(way, allowance)):
            yield path

    def _this_turn(self, way: Way, allowance: int) -> Path:
        walked = as_far_as(self.battle, self.man, way.path, allowance) if way.path else None
        return walked.path if walked else ()

    def _straight(self, finder: Wayfinder, end: Point, allowance: int) -> Path:
        start = self.man.at
        if not finder.clear(start, end):
            end = between(start, end, 0.5)
            if not finder.clear(start, end):
                return ()
        for _ in range(3):
            cost = price(self.battle, start, (end,))
            if affordable(cost, allowance):
                return (end,)
            end = between(start, end, max(0.5, (allowance - 6) / cost))
        return ()

    def _rated(self, spot: Spot) -> Spot:
        """Surveyed, and with what it is worth besides the blows given and taken there."""
        outlook, task, man = self.outlook, self.task, spot.figure
        outlook.survey(spot)
        if spot.choice and self.in_contact:
            spot.toll = self._cost_of_leaving(spot)
            spot.bonus -= spot.toll * outlook.weight[man.id] if spot.toll > 0 else spot.toll
        if task.destination:
            to_go = cost_to(self.battle, man.radius, man.at, task.destination)
            if task.urgent and (end := task.destination.spot(man.at)):
                last = distance(man.at, end)
                to_go = -3 * INCH if last <= CONTACT else max(to_go, last)
            if to_go < inf:
                spot.bonus -= outlook.unit * _TASK * to_go / INCH
        if self.posts:
            if any(inside(man.at, place.points) for place in self.posts):
                spot.bonus += outlook.unit * _POST
        elif not (task.waits or task.urgent or spot.touching or (spot.shots and spot.shots[0][1])):
            pull = _PULL * (self.advantage + 0.5 * outlook.impatience)
            spot.bonus -= outlook.unit * pull * min(spot.gaps) / INCH
        return spot

    def _cost_of_leaving(self, spot: Spot) -> float:
        """The blows at his back, or for a fighting withdrawal his own last one, which is a gain."""
        knowledge, profile = self.outlook.knowledge, self.man.profile
        assert spot.choice
        if spot.choice.verb == "withdraw":
            if not spot.acts or spot.touching:
                return 0.0
            spot.shots = [(0.0, later, j) for _, later, j in spot.shots]
            return -max(knowledge.last_blow(profile, foe.profile) for foe in self.in_contact)
        cost = 0.0
        for foe in self.in_contact:
            cost += max(0.0, knowledge.parting_blow(foe.profile, profile))
        return cost
