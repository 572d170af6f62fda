"""`thrall`: makes for the nearest enemy, shoots when it can, and attacks whenever it could hit."""

from collections.abc import Iterator
from functools import cache
from math import inf
from typing import Any

from msgspec.structs import replace

from game.ai import bx, house_obvious
from game.ai.approach import PATIENCE, Way, Wayfinder, cost_to, to_enemy
from game.ai.objectives import Task, foes_by_priority, task_of
from game.core.actions import Action, Aim
from game.core.battle import NOBODY, AnyBattle, AnyFigure
from game.core.board import Path, Point, Shape
from game.core.contact import engaged, gap
from game.core.geometry import COMPASS, Vector, comes_within, distance, inside, offset
from game.core.movement import Walk, touching_obstacle
from game.core.orders import Orders
from game.core.questions import DONE, Choice, Question
from game.core.routes import as_far_as
from game.core.ruleset import AnyRules
from game.rules import LAUNCHERS

_CROWD = 8  # on a side with more than this, men look less far for a way round each other
_QUEUEING = 12  # the nodes searched by a man who only closes up
_NEIGHBOURS = 140  # friends within this are checked first for blocking a shot
_SHORTEST_MOVE = 10  # a move shorter than this is not worth making, unless it gets him somewhere
_FOES_TRIED = 3  # enemies tried, when the terrain leaves no way to the nearest


class Thrall:
    def __init__(self, seed: str = "") -> None:
        """He leaves nothing to chance, so the seed goes unused."""

    def choose(self, rules: AnyRules, battle: AnyBattle, question: Question) -> Choice:
        if choice := bx.advice(rules, battle, question):
            return choice
        if question.phase and not _menu(rules, question.verbs).moves:
            # Man by man, so that a question costs no more with many figures than with few.
            for number in question.figures:
                if choice := _choice_for_one(rules, battle, question, number):
                    return choice
            return Choice(DONE, automatic=True)
        choice = obvious(rules, battle, question)
        return choice or (
            Choice(DONE) if question.topic == "move" else routine(rules, battle, question)
        )


def obvious(rules: AnyRules, battle: AnyBattle, question: Question) -> Choice | None:
    """The next plain advance or attack in a phase. Players have a key for it too."""
    if not question.phase:
        return None
    if choice := house_obvious.before_moving(rules, battle, question):
        return choice
    menu = _menu(rules, question.verbs)
    figures = [battle.figures[number] for number in question.figures]
    crowded = bool(menu.moves) and len(battle.fighters(question.side)) > _CROWD
    patience = PATIENCE // 2 if crowded else PATIENCE
    if menu.moves:
        figures = front_first(battle, figures)
    for figure in _marching_order(battle, figures) if crowded else figures:
        if menu.attacks and (choice := _attack(battle, figure, menu.attacks)):
            return house_obvious.before_attacking(rules, battle, question, choice)
        usable = _usable(rules, battle, figure, menu.moves)
        if usable and (choice := _advance(rules, battle, figure, usable, patience)):
            return choice
        if usable and crowded:
            patience = _QUEUEING  # one has found no way through, so the rest only close up
    return None


def routine(rules: AnyRules, battle: AnyBattle, question: Question) -> Choice:
    """What the usual standing orders say, or else the first thing on offer."""
    if choice := _orders(rules).finish(battle, question):
        return choice
    for number in question.figures:
        for offer in rules.offers(battle, question, battle.figures[number]):
            if offer.choices:
                return offer.choices[0]
    return Choice(DONE)


class _Menu:
    def __init__(self, rules: AnyRules, verbs: tuple[str, ...]) -> None:
        actions = [rules.actions[verb] for verb in verbs]
        self.attacks = [action for action in actions if action.attack]
        self.moves = [action for action in actions if action.aim in (Aim.ROUTE, Aim.SPOT)]


_menu = cache(_Menu)
_orders = cache(Orders)


def _choice_for_one(
    rules: AnyRules, battle: AnyBattle, question: Question, number: int
) -> Choice | None:
    figure = battle.figures[number]
    if choice := _attack(battle, figure, _menu(rules, question.verbs).attacks):
        return house_obvious.before_attacking(rules, battle, question, choice)
    if "change" in question.verbs:
        choice = _bow_again(rules.actions["change"], battle, figure)
    choice = choice or _orders(rules).finish(battle, replace(question, figures=(number,)))
    return choice if choice and choice.verb != DONE else None


def _bow_again(change: Action[Any], battle: AnyBattle, figure: AnyFigure) -> Choice | None:
    for choice in change.candidates(battle, figure, NOBODY):
        if choice.item in LAUNCHERS and not change.fault(battle, choice):
            in_hand = getattr(figure.profile, "weapon", "")
            return None if in_hand in LAUNCHERS or change.refusal(battle, figure) else choice
    return None


def _enemy_middle(battle: AnyBattle, side: int) -> Vector:
    foes = battle.fighters(1 - side)
    x, y = sum([foe.at[0] for foe in foes]), sum([foe.at[1] for foe in foes])
    return x / (len(foes) or 1), y / (len(foes) or 1)


def front_first(battle: AnyBattle, figures: list[AnyFigure]) -> list[AnyFigure]:
    """Those in front move first, to make room."""
    if len(figures) < 2:
        return figures
    middle = _enemy_middle(battle, figures[0].side)
    return sorted(figures, key=lambda figure: distance(figure.at, middle))


def _marching_order(battle: AnyBattle, figures: list[AnyFigure]) -> Iterator[AnyFigure]:
    """Those likely to stay go last, because each is considered again after every move."""
    side = figures[0].side
    friends, middle = [f.at for f in battle.fighters(side)], _enemy_middle(battle, side)
    queueing, archers = [], []
    for figure in figures:
        if figure.profile.weapon in LAUNCHERS:
            archers.append(figure)
        elif figure.move and _behind_a_friend(figure, friends, middle):
            queueing.append(figure)
        else:
            yield figure
    yield from reversed(queueing)  # the hindmost have the most room
    yield from archers


def _behind_a_friend(figure: AnyFigure, friends: list[Point], enemy: Vector) -> bool:
    (x, y), near = figure.at, 3 * figure.radius
    dx, dy = enemy[0] - x, enemy[1] - y
    return any(
        -near < fx - x < near and -near < fy - y < near and (fx - x) * dx + (fy - y) * dy > 0
        for fx, fy in friends
    )


def _attack(battle: AnyBattle, figure: AnyFigure, attacks: list[Action[Any]]) -> Choice | None:
    for action in attacks:
        if not action.refusal(battle, figure) and not action.order(battle, figure):
            missile = action.verb in ("shoot", "throw")
            for choice in (
                _clear_shots(battle, figure, action) if missile else action.choices(battle, figure)
            ):
                if action.could_hit(battle, choice):
                    return choice
    return None


def _clear_shots(battle: AnyBattle, figure: AnyFigure, action: Action[Any]) -> Iterator[Choice]:
    """His legal shots. Neighbours block most in a crowd, so they are checked first."""
    at = figure.at
    near = [f for f in battle.fighters(figure.side) if 0 < distance(at, f.at) < _NEIGHBOURS]
    for choice in action.candidates(battle, figure, NOBODY):
        target = battle.figures[choice.target].at
        for friend in near:
            if comes_within(friend.at, at, target, friend.radius):
                break
        else:
            if not action.fault(battle, choice):
                yield choice


def _usable(
    rules: AnyRules, battle: AnyBattle, figure: AnyFigure, moves: list[Action[Any]]
) -> list[Action[Any]]:
    usable = [a for a in moves if not a.order(battle, figure) and not a.refusal(battle, figure)]
    if not usable or engaged(battle, figure):
        return []
    return bx.gaits(rules, battle, figure, usable)


def _advance(
    rules: AnyRules, battle: AnyBattle, figure: AnyFigure, usable: list[Action[Any]], patience: int
) -> Choice | None:
    """One figure's plain move: on his task, to find a shot, or at the nearest enemy."""
    move = next((action for action in usable if action.aim is Aim.ROUTE), None)
    allowance = move.allowance(battle, figure) if move else 0
    for way in _ways(rules, battle, figure, allowance, patience):
        if (way.path or way.crossing) and (choice := _along(battle, figure, way, usable)):
            return choice
        if way.crossing or way.arrives:
            break
    return None


def _along(
    battle: AnyBattle, figure: AnyFigure, way: Way, usable: list[Action[Any]]
) -> Choice | None:
    """This turn's part of a way, by the first of the actions that allows it."""
    for action in usable:
        if action.aim is Aim.SPOT:
            path: Path = (way.crossing,) if way.crossing else ()
        elif way.path:
            walked = as_far_as(battle, figure, way.path, action.allowance(battle, figure))
            path = walked.path if walked and not _pointless(battle, figure, walked) else ()
        else:
            continue
        choice = Choice(action.verb, figure.id, path=path)
        if path and not action.fault(battle, choice):
            return choice
    return None


def _pointless(battle: AnyBattle, figure: AnyFigure, walked: Walk) -> bool:
    end = walked.path[-1]
    if distance(figure.at, end) >= _SHORTEST_MOVE or walked.meets != NOBODY:
        return False
    moved = replace(figure, at=end)
    to_a_wall = touching_obstacle(battle, moved) and not touching_obstacle(battle, figure)
    return not (to_a_wall or task_of(battle, figure).destination)


def _ways(
    rules: AnyRules, battle: AnyBattle, figure: AnyFigure, allowance: int, patience: int
) -> Iterator[Way]:
    """What he would do, best first."""
    task = task_of(battle, figure)
    if task.urgent and task.destination:
        yield Wayfinder(battle, figure).way(task.destination, allowance)
    if has_shot(rules, battle, figure):
        return
    if task.destination and not task.urgent:
        yield Wayfinder(battle, figure).way(task.destination, allowance)
    for way in _to_the_fight(rules, battle, figure, task, allowance, patience):
        if (way.path or way.crossing) and getattr(figure.profile, "spent", False):
            return
        yield way


def _to_the_fight(
    rules: AnyRules,
    battle: AnyBattle,
    figure: AnyFigure,
    task: Task,
    allowance: int,
    patience: int,
) -> Iterator[Way]:
    finder = Wayfinder(battle, figure, eager=True)
    if shoots(rules, battle, figure):
        for spot in _shooting_spots(rules, finder, allowance):
            if not task.post or inside(spot, task.post.points):
                yield Way((spot,))
    for foe in foes_by_priority(battle, figure)[:_FOES_TRIED]:
        if task.waits and gap(figure, foe) > allowance:
            continue
        destination = to_enemy(figure, foe)
        way = finder.way(destination, allowance, patience)
        if not task.waits or _reaches_from_post(battle, figure, way, allowance, task.post):
            yield way
        if way.path or cost_to(battle, figure.radius, figure.at, destination) < inf:
            return


def _reaches_from_post(
    battle: AnyBattle, figure: AnyFigure, way: Way, allowance: int, post: Shape | None
) -> bool:
    """Whether a man on guard reaches the enemy at once, without quitting his post."""
    walked = as_far_as(battle, figure, way.path, allowance) if way.arrives else None
    return bool(
        walked and walked.meets != NOBODY and (not post or inside(walked.path[-1], post.points))
    )


def shoots(rules: AnyRules, battle: AnyBattle, figure: AnyFigure) -> bool:
    """Whether he has a bow in hand that he can use."""
    return not rules.actions["shoot"].refusal(battle, figure)


def has_shot(rules: AnyRules, battle: AnyBattle, figure: AnyFigure) -> bool:
    """Whether he has a shot from where he is, or an empty bow to see to."""
    reload = rules.actions.get("reload")
    if reload and not reload.refusal(battle, figure):
        return True
    return _attack(battle, figure, [rules.actions["shoot"]]) is not None


def _shooting_spots(rules: AnyRules, finder: Wayfinder, allowance: int) -> Iterator[Point]:
    """Places a straight walk away that give him a shot."""
    battle, figure = finder.battle, finder.figure
    if all(engaged(battle, foe) for foe in battle.fighters(1 - figure.side)):
        return
    for far in range(min(allowance, 99) or 1, allowance + 1, 100):
        for way in COMPASS:
            spot = offset(figure.at, way, far - 1)
            cost = far + battle.ground.rough_length(figure.at, spot)
            if cost <= allowance + 1 and finder.clear(figure.at, spot):
                moved = replace(figure, at=spot)
                if has_shot(rules, battle.with_figure(moved), moved):
                    yield spot
