"""Changes to a position. Each gives a new set-up, which `made_legal` makes a legal one."""

from collections.abc import Callable, Iterator
from math import cos, sin, tau
from typing import get_args

from msgspec.structs import replace

from game.core.battle import FOOT_RADIUS, AnyBattle, AnyFigure, Battle
from game.core.board import INCH, OBSTACLE_THICKNESS, Board, Point, Shape, inches
from game.core.deployment import muster
from game.core.errors import BadInput
from game.core.geometry import bounds, comes_within, inside
from game.core.ground import outline
from game.core.movement import standing_refusal
from game.core.setup import BoardEdge, Goal, Recruit, Setup, Side
from game.files import outfit
from game.files.positions import position
from game.files.tiled.limits import LARGEST_INCHES, SMALLEST_INCHES
from game.rules import rule_set
from game.ui.parts.kit_editor import band

Place = tuple[int, int]  # a figure's side, and his place in it

_BREAK = (Goal("break"),)
_ROUNDS_TO_HOLD = 3


def from_battle(battle: AnyBattle) -> Setup:
    """The battle as it stands, with what was settled before its first round."""
    rules = rule_set(battle.setup.rules)
    setup = position(rules, battle)
    return replace(setup, switches=setup.switches | rules.under_way(battle))


def place_of(setup: Setup, figure: int) -> Place:
    split = len(setup.sides[0].recruits)
    return (0, figure) if figure < split else (1, figure - split)


def id_of(setup: Setup, place: Place) -> int:
    return place[1] + place[0] * len(setup.sides[0].recruits)


def with_side(setup: Setup, side: int, new: Side) -> Setup:
    return replace(setup, sides=(setup.sides[0], new) if side else (new, setup.sides[1]))


def with_recruit(setup: Setup, place: Place, recruit: Recruit) -> Setup:
    return with_side(setup, place[0], band.changed(setup.sides[place[0]], place[1], recruit))


def with_shapes(setup: Setup, shapes: tuple[Shape, ...]) -> Setup:
    return replace(setup, board=replace(setup.board, shapes=shapes))


def with_rules(setup: Setup, rules: str) -> Setup:
    """Wounds do not carry over: one rule set's strength is not another's."""
    first, second = (
        replace(side, recruits=tuple(replace(it, strength=None) for it in side.recruits))
        for side in setup.sides
    )
    return replace(setup, rules=rules, switches={}, sides=(first, second))


def lengths_with(*own: int) -> dict[int, str]:
    """The lengths offered for a side of the board, with their captions."""
    whole = range(SMALLEST_INCHES * INCH, LARGEST_INCHES * INCH + 1, INCH)
    return {length: inches(length) for length in sorted({*whole, *own})}


def resized(setup: Setup, width: int, height: int) -> Setup:
    """A photograph was only measured wrongly, so it stretches. Any other board is cut or grows."""
    if setup.board.tile_art and setup.board.shows != "both":
        return stretched(setup, width, height)
    return _cut(replace(setup, board=replace(setup.board, tile_art=b"")), width, height)


def stretched(setup: Setup, width: int, height: int) -> Setup:
    across, down = width / setup.board.width, height / setup.board.height
    return mapped(setup, width, height, lambda at: (round(at[0] * across), round(at[1] * down)))


def mapped(setup: Setup, width: int, height: int, move: Callable[[Point], Point]) -> Setup:
    """On a board of that size, with every point of terrain, every figure and every sack moved."""

    def on_it(at: Point) -> Point:
        x, y = move(at)
        return max(1, min(x, width - 1)), max(1, min(y, height - 1))

    first, second = (
        replace(
            side,
            recruits=tuple(replace(it, at=it.at and on_it(it.at)) for it in side.recruits),
            sacks=tuple(map(on_it, side.sacks)),
        )
        for side in setup.sides
    )
    shapes = tuple(replace(it, points=tuple(map(move, it.points))) for it in setup.board.shapes)
    return _cut(with_shapes(replace(setup, sides=(first, second)), shapes), width, height)


def _cut(setup: Setup, width: int, height: int) -> Setup:
    """Terrain left wholly off the board goes."""

    def shows(shape: Shape) -> bool:
        left, top, right, bottom = bounds(shape.points)
        return left < width and top < height and right >= 0 and bottom >= 0

    shapes = tuple(filter(shows, setup.board.shapes))
    board = replace(setup.board, width=width, height=height)
    for side, band_ in enumerate(setup.sides):
        for index, it in enumerate(band_.recruits):
            if it.at and it.fate != "fighting":  # the living find room for themselves
                at = min(it.at[0], width - FOOT_RADIUS), min(it.at[1], height - FOOT_RADIUS)
                setup = with_recruit(setup, (side, index), replace(it, at=at))
    return replace(setup, board=replace(board, shapes=_paired(setup.board, shapes)))


def sketched(setup: Setup, shape: Shape, side: int) -> Setup:
    """One more piece. A set-up zone replaces that side's, and a place replaces its namesake."""
    board = setup.board
    if shape.terrain == "deploy":
        zones = [shape if n == side else replace(shape, points=board.zone(n)) for n in (0, 1)]
        return with_shapes(setup, (*(it for it in board.shapes if it.terrain != "deploy"), *zones))
    old = board.place(shape.name) if shape.terrain == "objective" else None
    return with_shapes(setup, (*(it for it in board.shapes if it is not old), shape))


def rubbed_out(setup: Setup, shape: Shape) -> Setup:
    shapes = tuple(it for it in setup.board.shapes if it is not shape)
    return with_shapes(setup, _paired(setup.board, shapes))


def _paired(board: Board, shapes: tuple[Shape, ...]) -> tuple[Shape, ...]:
    """Zones go together, or the second side's would become the first's."""
    if all(zone in shapes for zone in board.of("deploy")):
        return shapes
    return tuple(shape for shape in shapes if shape.terrain != "deploy")


def shape_at(board: Board, at: Point) -> Shape | None:
    """The piece that is pointed at: a line before an area, and the smaller before the larger."""

    def touches(shape: Shape) -> bool:
        if shape.terrain == "obstacle":
            return any(comes_within(at, a, b, OBSTACLE_THICKNESS) for a, b in outline(shape))
        return inside(at, shape.points)

    def rank(shape: Shape) -> tuple[bool, bool, int]:
        left, top, right, bottom = bounds(shape.points)
        area = (right - left) * (bottom - top)
        return shape.terrain != "obstacle", shape.terrain == "deploy", area

    return min(filter(touches, board.shapes), key=rank, default=None)


def goals_for(setup: Setup, side: int) -> list[tuple[Goal, ...]]:
    """The ways of winning that the table offers a side, after the one that it has."""
    band_ = setup.sides[side]
    places = [shape.name for shape in setup.board.of("objective") if shape.name]
    edges, half = get_args(BoardEdge), (len(band_.recruits) + 1) // 2
    extras = [Goal("kill-leader"), Goal("hold-out")]
    extras += [Goal("hold", place, _ROUNDS_TO_HOLD) for place in places]
    extras += [Goal("escape", count=half, edge=edge) for edge in edges]
    extras += [Goal("loot", place, 1, edge) for place in places for edge in edges]
    offered = [_BREAK, (Goal("last-man"),), *((goal, *_BREAK) for goal in extras)]
    return list(dict.fromkeys([*offered, band_.goals]))


def made_legal(setup: Setup, seed: int, newest: Place | None = None) -> Setup:
    """Every rating rolled, every base on ground that takes it, and no goal without its place.

    Whoever cannot stand where he is steps aside. The `newest` figure gives way to all others.
    """
    rules, board = rule_set(setup.rules), setup.board
    for number, side in enumerate(setup.sides):
        goals = tuple(goal for goal in side.goals if not goal.place or board.place(goal.place))
        setup = with_side(setup, number, replace(side, goals=goals or _BREAK))
    setup = replace(setup, tie_break=setup.tie_break if board.place(setup.tie_break) else "")
    return position(rules, muster(rules, _placed(setup, newest), seed))


def _placed(setup: Setup, newest: Place | None) -> Setup:
    rules = rule_set(setup.rules)
    waiting = {
        (side, index): replace(
            outfit.lone_figure(rules, it, False)[1], id=id_of(setup, (side, index)), at=it.at
        )
        for side in (0, 1)
        for index, it in enumerate(setup.sides[side].recruits)
        if it.at and it.fate == "fighting"
    }
    standing: list[AnyFigure] = []

    def fits(figure: AnyFigure, at: Point) -> bool:
        return not standing_refusal(Battle(setup, tuple(standing)), figure, at)

    for place, figure in list(waiting.items()):
        if place != newest and fits(figure, figure.at):
            standing.append(waiting.pop(place))
    for place, figure in waiting.items():
        at = next((at for at in _around(setup.board, figure) if fits(figure, at)), None)
        if at is None:
            raise BadInput(f"That would leave {figure.name} nowhere to stand.")
        standing.append(replace(figure, at=at))
        recruit = setup.sides[place[0]].recruits[place[1]]
        setup = with_recruit(setup, place, replace(recruit, at=at))
    return setup


def _around(board: Board, figure: AnyFigure) -> Iterator[Point]:
    """Spots ever further from his own. The near ones are close enough to end in contact (T3)."""
    x = max(figure.radius, min(figure.at[0], board.width - figure.radius))
    y = max(figure.radius, min(figure.at[1], board.height - figure.radius))
    yield x, y
    far = 0
    while far < board.width + board.height:
        step = 3 if far < 130 else 30
        far += step
        count = round(tau * far / (2 * step))
        for turn in (tau * n / count for n in range(count)):
            yield round(x + far * cos(turn)), round(y + far * sin(turn))
