"""The poses and facings that a miniature is baked in, and which pictures he can share.

A facing is 1 (towards the viewer), 2 (side on) or 3 (away), and negative when it is to the left.
"""

from functools import lru_cache

from msgspec.structs import replace

from game.core.colours import with_rim, without_rim
from game.core.model import BLOODLESS, Model, Paint

FACINGS = (1, 2, 3, -3, -2, -1)  # in the order of turning round
STRIDES = ("right-stride", "left-stride")
FALLING = ("topple", "tumble", "fallen")
POSES = (
    "stand", *STRIDES, "climb", "wind-up", "strike", "follow", "throw", "guard", "flinch", *FALLING,
)  # fmt: skip
# These stay on show. The rest are over before they could be baked.
HELD = ("stand", "guard", "fallen")

_NEXT_BEST = {
    "follow": "strike", "throw": "strike", "climb": "right-stride", "tumble": "topple",
    "topple": "flinch",
}  # fmt: skip
_DRESSED_WOUNDS = ("wounded", "arm-wound", "leg-wound")
_BLOODY = (*_DRESSED_WOUNDS, "mortal-wound", "lost-hand", "disfigured")
_ON_THE_BASE = ("mortal-wound", "broken-weapon", "loot")


def turns_between(start: int, end: int) -> int:
    """The fewest sixths of a turn from one facing to another, along `FACINGS` or against it.

    A man who turns right round shows his face on the way, and not his back.

    >>> turns_between(1, 3), turns_between(1, -1), turns_between(2, -2), turns_between(-2, 2)
    (2, -1, -3, 3)
    """
    turns = (FACINGS.index(end) - FACINGS.index(start) + 3) % 6 - 3
    return 3 if turns == -3 and start < 0 else turns


def turned(start: int, end: int, most: int) -> int:
    """The facing after at most so many sixths of a turn towards another."""
    turns = max(-most, min(turns_between(start, end), most))
    return FACINGS[(FACINGS.index(start) + turns) % 6]


@lru_cache(maxsize=2048)
def figure_subject(model: Model, pose: str, facing: int) -> tuple[Model, str, int]:
    """The one name of all the requests that would give the same picture."""
    unseen = {"parrying", "loot"}
    if pose == "stand" and "parrying" in model.signs:
        pose = "guard"
    if pose in FALLING:
        unseen |= {*_DRESSED_WOUNDS, "two-hands"}
        facing = facing // 2 if abs(facing) == 2 else facing
    if not any(sign in _BLOODY and sign not in unseen for sign in model.signs):
        unseen.add(BLOODLESS)
    signs = tuple(sign for sign in model.signs if sign not in unseen)
    return replace(without_rim(model), signs=signs), pose, facing


@lru_cache(maxsize=256)
def base_subject(model: Model, fallen: bool) -> tuple[Model, bool]:
    """All that his base depends on. Most men of a side share one."""
    signs = () if fallen else tuple(sign for sign in model.signs if sign in _ON_THE_BASE)
    if BLOODLESS in model.signs and (fallen or "mortal-wound" in signs):
        signs += (BLOODLESS,)
    plain = Model(model.side, "", model.radius, signs=signs, paint=with_rim(Paint(), model.paint))
    if model.shield == "broken" and not fallen:
        plain = replace(
            plain, name=model.name, people=model.people, paint=model.paint, shield="broken"
        )
    return plain, fallen


def shows_blood(model: Model) -> bool:
    return BLOODLESS not in model.signs and any(sign in _BLOODY for sign in model.signs)


def nearest_views(pose: str, facing: int) -> list[tuple[str, int]]:
    """This pose and facing, and then those that could pass for it, the best first."""
    poses = [pose]
    while poses[-1] not in ("stand", "fallen"):
        poses.append(_NEXT_BEST.get(poses[-1], "stand"))
    others = sorted(FACINGS, key=lambda way: (abs(turns_between(facing, way)), way * facing < 0))
    return [(each, facing) for each in poses] + [(poses[-1], way) for way in others[1:]]


def likely_views(facing: int) -> list[tuple[int, str, int]]:
    """Every pose and facing, with a rank: the lower, the sooner a man so standing may need it."""
    ranks = {
        "stand": 0, "right-stride": 1, "left-stride": 1, "wind-up": 2, "strike": 2, "guard": 3,
        "flinch": 3, "fallen": 3, "follow": 4, "topple": 4, "tumble": 5, "climb": 6, "throw": 6,
    }  # fmt: skip
    return [
        (rank + abs(turns_between(facing, way)) * (3 if rank else 2), pose, way)
        for pose, rank in ranks.items()
        for way in FACINGS
    ]
