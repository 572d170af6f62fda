"""How one figure moves through a walk, a blow or a fall. Times are in seconds."""

from itertools import pairwise
from math import pi, sin

from game.art.poses import STRIDES
from game.core.battle import AnyFigure
from game.core.board import Path
from game.core.geometry import Vector, distance, heading
from game.scene.board.facing import facing_towards
from game.scene.board.placing import Placing

SWING = 0.07  # from the end of the wind-up to the impact
FALL = 0.42  # from the last flinch to the ground
_STEP = 0.17
_IMPACT = 0.1  # for which a blow is held where it lands
_DRAW_BACK, _LUNGE = 7, 14
_VAULT = 34


def ease(share: float) -> float:
    share = min(max(share, 0), 1)
    return share * share * (3 - 2 * share)


def hump(share: float, start: float = 0, end: float = 1) -> float:
    """Up from 0 to 1 and back, between two times."""
    return sin(pi * min(max((share - start) / (end - start), 0), 1))


def shifted(at: Vector, way: Vector, length: float) -> Vector:
    return at[0] + way[0] * length, at[1] + way[1] * length


def length_of(path: Path) -> float:
    return sum(distance(*leg) for leg in pairwise(path))


def _along(path: Path, far: float) -> Vector:
    for start, end in pairwise(path):
        if far <= (leg := distance(start, end)):
            return shifted(start, heading(start, end), max(far, 0))
        far -= leg
    return path[-1]


def _on_the_way(path: Path, share: float) -> Placing:
    """He looks a little way ahead, so that a kink in the path does not turn him."""
    far = length_of(path) * share
    facing = facing_towards(_along(path, far - 20), _along(path, far + 30))
    still = facing_towards(path[0], path[-1])
    return Placing(_along(path, far), "stand", still, passing_facing=facing)


def walking(path: Path, time: float, seconds: float) -> Placing:
    """A walk or a trot: a stride, the feet passing, and the other stride."""
    share = min(max(time / seconds, 0), 1)
    placing = _on_the_way(path, (share + ease(share)) / 2)
    if not 0 < share < 1:
        return placing
    step, part = divmod(share * max(2, round(seconds / _STEP)), 1)
    pose = STRIDES[int(step) % 2] if part < 0.68 else "stand"
    return placing._replace(passing_pose=pose, bounce=4 * hump((part + 0.66) % 1))


def climbing(path: Path, share: float) -> Placing:
    """A knee up, a scramble to the top, a pause there and a jump down."""
    up, down = ease((share - 0.12) / 0.36), ease((share - 0.6) / 0.3)
    placing = _on_the_way(path, (up + down) / 2)
    pose = "climb" if share < 0.52 else STRIDES[1] if share < 0.88 else "guard"
    return placing._replace(
        lift=_VAULT * (up - down**2), passing_pose=pose, bounce=9 * hump(share, 0.56, 0.88)
    )


def attacking(actor: AnyFigure, at: Vector, since: float, until: float, left: float) -> Placing:
    """A blow, so long `since` it began and `until` it lands, with so long `left` to recover."""
    way, facing = heading(actor.at, at), facing_towards(actor.at, at)
    if until > SWING:
        back = shifted(actor.at, way, -_DRAW_BACK * ease(since / 0.25))
        return Placing(back, "wind-up", facing, passing_pose="guard" if since < 0.05 else "")
    swung = min(1 - until / SWING, 1)
    reach = (swung * (_LUNGE + _DRAW_BACK) - _DRAW_BACK) * ease(left / 0.2 if until < 0 else 1)
    pose = "strike"
    if -until > min(_IMPACT, (left - until) / 4):
        pose = "follow" if left > 0.04 else "stand"
    lunge = shifted(actor.at, way, reach)
    return Placing(lunge, "strike", facing, passing_pose=pose, bounce=6 * hump(swung))


def shooting(actor: AnyFigure, at: Vector, since: float, until: float, thrown: bool) -> Placing:
    """A shot or a throw, so long `since` he began to aim and `until` he lets go."""
    way, facing = heading(actor.at, at), facing_towards(actor.at, at)
    if until > 0:
        return Placing(shifted(actor.at, way, -4 * ease(since / 0.15)), "wind-up", facing)
    place = shifted(actor.at, way, -4 * (1 - ease(-until / 0.08)))
    if thrown:
        return Placing(place, "throw", facing)
    return Placing(place, "strike", facing, passing_pose="follow" if until < -0.2 else "")


def falling(figure: AnyFigure, until: float) -> Placing:
    """Over backwards, so long `until` he hits the ground. He bounces once."""
    share = 1 - until / FALL
    if share >= 1:
        return Placing(figure.at, "fallen", bounce=6 * hump(-until, 0, 0.16))
    pose = "flinch" if share < 0.3 else "topple" if share < 0.68 else "tumble"
    return Placing(figure.at, "flinch", passing_pose=pose, bounce=13 * hump(share, 0.2, 1))
