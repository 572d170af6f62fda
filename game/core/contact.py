"""Who touches whom, and who can shoot at whom (T3, T8)."""

from collections.abc import Iterable

from game.core.battle import AnyBattle, AnyFigure, Battle, Figure, P
from game.core.board import Point
from game.core.geometry import comes_within, distance

CONTACT = 5
CONTACT_OVER_OBSTACLE = 35


def gap(a: AnyFigure, b: AnyFigure) -> float:
    """The distance from base edge to base edge."""
    return distance(a.at, b.at) - a.radius - b.radius


def touches(battle: AnyBattle, at: Point, radius: int, other: AnyFigure) -> bool:
    """Whether a base standing here would be in contact with the other."""
    dx, dy = other.at[0] - at[0], other.at[1] - at[1]
    apart, both = dx * dx + dy * dy, radius + other.radius
    if apart > (both + CONTACT_OVER_OBSTACLE) * (both + CONTACT_OVER_OBSTACLE):
        return False
    return apart <= (both + CONTACT) * (both + CONTACT) or any(
        battle.ground.obstacles_between(at, other.at)
    )


def in_contact(battle: AnyBattle, a: AnyFigure, b: AnyFigure) -> bool:
    return touches(battle, a.at, a.radius, b)


def foes_touching(battle: Battle[P], figure: Figure[P]) -> list[Figure[P]]:
    """The standing enemies in contact with a figure."""
    at, radius = figure.at, figure.radius
    x, y = at
    near = radius + CONTACT_OVER_OBSTACLE
    found = []
    for foe in battle.side(1 - figure.side):
        (fx, fy), far = foe.at, near + foe.radius
        close = -far <= fy - y <= far and -far <= fx - x <= far
        if close and foe.fate == "fighting" and touches(battle, at, radius, foe):
            found.append(foe)
    return found


def engaged(battle: AnyBattle, figure: AnyFigure) -> bool:
    at, radius = figure.at, figure.radius
    x, y = at
    near = radius + CONTACT_OVER_OBSTACLE
    for foe in battle.side(1 - figure.side):
        (fx, fy), far = foe.at, near + foe.radius
        close = -far <= fy - y <= far and -far <= fx - x <= far
        if close and foe.fate == "fighting" and touches(battle, at, radius, foe):
            return True
    return False


def nearest_first(figure: Figure[P], others: Iterable[Figure[P]]) -> list[Figure[P]]:
    at = figure.at
    return sorted(others, key=lambda other: distance(at, other.at) - other.radius)


def sees(battle: AnyBattle, a: AnyFigure, b: AnyFigure) -> bool:
    return battle.ground.screen(a.at, b.at) is None


def shot_refusal(battle: AnyBattle, shooter: AnyFigure, target: AnyFigure) -> str:
    """Why no missile may go from the one to the other, or nothing if it may."""
    if engaged(battle, target):
        return f"{target.name} is engaged, and cannot be shot at (T8)."
    a, b = shooter.at, target.at
    ax, ay = a
    dx, dy, length = b[0] - ax, b[1] - ay, distance(a, b) + 1
    for other in battle.figures:
        (x, y), wide = other.at, other.radius * length
        if (
            -wide < (x - ax) * dy - (y - ay) * dx < wide  # a quick look first
            and other.id not in (shooter.id, target.id)
            and other.on_table
            and comes_within(other.at, a, b, other.radius)
        ):
            return f"{other.name} is in the line of the shot (T8)."
    if screen := battle.ground.screen(a, b):
        return f"The {screen.called} blocks the shot (T8)."
    return ""
