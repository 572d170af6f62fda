"""Judging and pricing a move (T2, T4, T5, T6). Finding one is `routes`."""

from collections.abc import Iterator
from math import inf, sqrt

from msgspec import Struct

from game.core.battle import NOBODY, AnyBattle, AnyFigure
from game.core.board import Path, Point, inches
from game.core.contact import CONTACT, CONTACT_OVER_OBSTACLE, touches
from game.core.geometry import between, comes_within, distance, heading, nearest_on, offset
from game.core.ground import HALF_OBSTACLE, Edge

MOST_BENDS = 200
_ROUNDING = 1e-6
_OFF_BOARD = "That is off the board (T2)."


class Walk(Struct, frozen=True):
    """What comes of following a path."""

    path: Path  # as far as he gets: he stops on meeting a new enemy
    cost: float
    meets: int = NOBODY
    refusal: str = ""


def base_in_the_way(battle: AnyBattle, figure: AnyFigure, a: Point, b: Point) -> AnyFigure | None:
    """A base that his own would overlap on the way from a to b."""
    radius = figure.radius
    (ax, ay), (bx, by) = a, b
    left, right = (ax - radius, bx + radius) if ax < bx else (bx - radius, ax + radius)
    top, bottom = (ay - radius, by + radius) if ay < by else (by - radius, ay + radius)
    for other in battle.figures:
        (ox, oy), size = other.at, other.radius
        if (
            left - size < ox < right + size
            and top - size < oy < bottom + size
            and other.id != figure.id
            and other.on_table
            and comes_within(other.at, a, b, radius + other.radius)
        ):
            return other
    return None


def standing_refusal(battle: AnyBattle, figure: AnyFigure, at: Point) -> str:
    """Why his base cannot be set down here, or nothing if it can."""
    if not battle.ground.on_board(at, figure.radius):
        return _OFF_BOARD
    if shape := battle.ground.in_the_way(at, figure.radius):
        return f"His base would overlap the {shape.called} (T2)."
    if other := base_in_the_way(battle, figure, at, at):
        return f"His base would overlap {other.name}'s (T2)."
    return ""


def _leg_refusal(battle: AnyBattle, figure: AnyFigure, a: Point, b: Point) -> str:
    ground = battle.ground
    if not ground.on_board(b, figure.radius):
        return _OFF_BOARD
    if shape := ground.barrier(a, b, figure.radius):
        if shape.terrain == "obstacle":
            return f"The {shape.called} is in the way: crossing it takes a turn of its own (T6)."
        return f"The {shape.called} is impassable (T7)."
    if other := base_in_the_way(battle, figure, a, b):
        return f"{other.name} is in the way (T2)."
    return ""


def new_enemies(battle: AnyBattle, figure: AnyFigure, span: float = inf) -> list[AnyFigure]:
    """Those on meeting whom he must stop, if he goes no more than `span` across or down."""
    (x, y), near = figure.at, span + figure.radius + CONTACT_OVER_OBSTACLE + 2
    found = []
    for foe in battle.side(1 - figure.side):
        (fx, fy), far = foe.at, near + foe.radius
        close = -far <= fy - y <= far and -far <= fx - x <= far
        if close and foe.fate == "fighting" and not touches(battle, figure.at, figure.radius, foe):
            found.append(foe)
    return found


def _span(start: Point, path: Path) -> int:
    return max([max(abs(x - start[0]), abs(y - start[1])) for x, y in path])


def meeting(battle: AnyBattle, radius: int, a: Point, b: Point, foe: AnyFigure) -> Point | None:
    """The first point from a to b at which a base is in contact with the foe."""
    reach = radius + foe.radius + CONTACT_OVER_OBSTACLE + 1
    if not comes_within(foe.at, a, b, reach):
        return None
    walls = [edge for _, edge in battle.ground.obstacles_within(foe.at, reach)]
    if not walls:
        reach += CONTACT - CONTACT_OVER_OBSTACLE
    length = distance(a, b)
    dx, dy = heading(a, b)
    fx, fy = foe.at[0] - a[0], foe.at[1] - a[1]
    abreast, aside = fx * dx + fy * dy, fx * dy - fy * dx
    if abs(aside) >= reach:
        return None
    chord = sqrt(reach * reach - aside * aside)
    first, last = max(1, int(abreast - chord)), int(min(length, abreast + chord)) + 1
    ends = [between(a, b, min(n / (length or 1), 1)) for n in (first, last)] if walls else []
    if walls and all(_on_one_side(wall, (foe.at, *ends)) for wall in walls):
        # No obstacle can come between them, so only the steps near his base need be tried.
        close = reach + CONTACT - CONTACT_OVER_OBSTACLE + 1
        if abs(aside) >= close:
            return None
        first = max(first, int(abreast - sqrt(close * close - aside * aside)) - 1)
    for step in range(first, last + 1):
        point = between(a, b, step / length) if step < length else b
        if touches(battle, point, radius, foe):
            return point
    return None


def _on_one_side(wall: Edge, points: tuple[Point, ...]) -> bool:
    """Whether all are on the same side of a wall's line, by more than rounding could undo."""
    (x, y), (dx, dy) = wall[0], heading(*wall)
    sides = [(px - x) * dy - (py - y) * dx for px, py in points]
    return min(sides) > 2 or max(sides) < -2


def price(battle: AnyBattle, start: Point, path: Path) -> float:
    """What a path costs, by the `rough` switch."""
    ground = battle.ground
    length = rough = 0.0
    for end in path:
        length += distance(start, end)
        rough += ground.rough_length(start, end)
        start = end
    if rough > _ROUNDING and battle.setup.switches["rough"] == "whole-move":
        return 2 * length
    return length + rough


class _LastWalk:
    """A move is proposed, checked and made with the same figures, and need be walked only once."""

    known: tuple[object, object, object, Path, Walk] = None, None, None, (), Walk((), 0)


_last_walk = _LastWalk()


def walk(battle: AnyBattle, figure: AnyFigure, path: Path) -> Walk:
    """Follow a path leg by leg, whatever it costs."""
    setup, figures, walker, way, walked = _last_walk.known
    if not (
        figures is battle.figures and walker is figure and setup is battle.setup and way == path
    ):
        walked = _walk(battle, figure, path)
        _last_walk.known = battle.setup, battle.figures, figure, path, walked
    return walked


def _walk(battle: AnyBattle, figure: AnyFigure, path: Path) -> Walk:
    if not path or len(path) > MOST_BENDS:
        return Walk((), 0, refusal="A move needs a path (T4).")
    foes = new_enemies(battle, figure, _span(figure.at, path))
    walked: list[Point] = []
    here, meets = figure.at, NOBODY
    for end in path:
        for foe in foes:
            if stop := meeting(battle, figure.radius, here, end, foe):
                end, meets = stop, foe.id
        if refusal := _leg_refusal(battle, figure, here, end):
            return Walk((), 0, refusal=refusal)
        walked.append(here := end)
        if meets != NOBODY:
            break
    return Walk(tuple(walked), price(battle, figure.at, tuple(walked)), meets)


def affordable(cost: float, allowance: int) -> bool:
    return cost <= allowance + _ROUNDING


def move_refusal(battle: AnyBattle, figure: AnyFigure, path: Path, allowance: int) -> str:
    walked = walk(battle, figure, path)
    if walked.refusal or affordable(walked.cost, allowance):
        return walked.refusal
    return too_far(battle, figure, walked, allowance)


def cost_told(walked: Walk, allowance: int) -> float:
    """The cost of a move that is too far, raised so that it never rounds to the allowance."""
    return max(walked.cost, allowance + 10)


def too_far(battle: AnyBattle, figure: AnyFigure, walked: Walk, allowance: int) -> str:
    legs = zip((figure.at, *walked.path), walked.path, strict=False)
    rough = any(battle.ground.rough_length(a, b) for a, b in legs)
    why = ", with rough ground at double (T5)" if rough else " (T4)"
    cost = cost_told(walked, allowance)
    return f"Too far: that costs {inches(cost)} and {figure.name} has {inches(allowance)}{why}."


def crossings(battle: AnyBattle, figure: AnyFigure) -> Iterator[Point]:
    """Where he could land, over each stretch of obstacle that he is touching."""
    ground, at = battle.ground, figure.at
    clearance = figure.radius + HALF_OBSTACLE
    landed: list[Point] = []
    for _, (a, b) in ground.obstacles_within(at, clearance + CONTACT + _ROUNDING):
        foot = nearest_on(at, a, b)
        along = heading(a, b)
        # He may come down a little to one side, to clear a corner or another base.
        for slip in (0, 15, -15, 30, -30):
            over = (foot[0] + along[0] * slip, foot[1] + along[1] * slip)
            facing = (b[0] - a[0]) * (at[1] - a[1]) > (b[1] - a[1]) * (at[0] - a[0])
            far_side = (along[1], -along[0]) if facing else (-along[1], along[0])
            spot = offset(over, far_side, clearance + 1)
            if (
                comes_within(spot, a, b, clearance + CONTACT)
                and any(ground.obstacles_between(at, spot))
                and not standing_refusal(battle, figure, spot)
            ):
                if all(distance(spot, other) > figure.radius for other in landed):
                    landed.append(spot)
                    yield spot
                break


def touching_obstacle(battle: AnyBattle, figure: AnyFigure) -> bool:
    reach = figure.radius + HALF_OBSTACLE + CONTACT + _ROUNDING
    return any(battle.ground.obstacles_within(figure.at, reach))
