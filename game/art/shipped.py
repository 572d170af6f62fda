"""The art that ships baked, so that the quick battle opens finished and the rest painted."""

from functools import cache

from msgspec.structs import replace

from game.art import piece_names
from game.art.figures import ICONS, PROPS
from game.art.figures.weapons import WEAPONS
from game.art.poses import FACINGS, POSES, base_subject, figure_subject
from game.art.requests import (
    BRIEF_POSE_SIZE,
    FIRST_LOOK,
    Kind,
    Request,
    sharp_sizes,
    shield_of,
    tile_requests,
)
from game.core.deployment import muster
from game.core.model import Model, bloodless
from game.files.library import DEFAULT_SCENARIO
from game.files.scenarios import load_setup
from game.places import ASSETS
from game.rules import rule_set

# The largest that each kind is drawn at 1080p. Smaller windows scale the same art down.
AT_1080P: dict[Kind, int] = {
    "piece": 200,
    "tile": 90,
    "base": 190,
    "figure": 190,
    "prop": 90,
    "portrait": 96,
    "body": 400,
    "icon": 64,
    "shield": 64,
    "die": 128,
}
_BAKED_LATER = ("climb", "follow", "tumble")  # a like pose does well enough until they are


def shipped_requests() -> list[Request]:
    others = sorted(
        path for path in (ASSETS / "scenarios").glob("*.toml") if path.stem != DEFAULT_SCENARIO
    )
    boards = (load_setup(str(path)).board for path in others)
    return quick_battle_requests() + [tile for b in boards for tile in tile_requests(b, FIRST_LOOK)]


@cache
def quick_battle_men() -> tuple[Model, ...]:
    setup = load_setup(DEFAULT_SCENARIO)
    rules = rule_set(setup.rules)
    battle = muster(rules, setup, 0)
    return tuple(rules.model(battle, figure) for figure in battle.figures)


def quick_battle_requests() -> list[Request]:
    requests = tile_requests(load_setup(DEFAULT_SCENARIO).board, _size("tile"))
    for model in quick_battle_men():
        requests += _likely(model)
    for side in (0, 1):
        requests += [_request("icon", word, side) for word in ICONS]
        requests += [_request("prop", name, side) for name in PROPS]
    for colour in ("red", "blue", "bone"):
        requests += [_request("die", 6, face, colour) for face in range(1, 7)]
    drawn = [f"drawn:{word}" for word, shape in WEAPONS.items() if shape.drawn]
    common = [*piece_names.PROPS, *drawn, *(f"weapon:{word}" for word in WEAPONS)]
    pieces = [(name, Model(0, "")) for name in common]
    pieces += [piece for model in quick_battle_men() for piece in piece_names.usual_pieces(model)]
    requests += [piece_names.piece_request(*piece, _size("piece")) for piece in pieces]
    return list(dict.fromkeys(requests))


def _likely(fresh: Model) -> list[Request]:
    """A man standing every way, sharp when zoomed, and smaller in all but a few poses."""
    requests = [_request("shield", *shield_of(fresh))] if fresh.shield else []
    for model in (fresh, replace(fresh, signs=(*fresh.signs, "wounded"))):
        requests += [_request("portrait", model), _request("body", model)]
    for model, fallen in ((fresh, False), (fresh, True), (bloodless(fresh), True)):
        requests.append(_request("base", *base_subject(model, fallen)))
    for facing in FACINGS:
        requests.append(_request("figure", *figure_subject(fresh, "stand", facing)))
        requests += [
            Request("figure", figure_subject(fresh, pose, facing), BRIEF_POSE_SIZE)
            for pose in POSES
            if pose not in ("stand", *_BAKED_LATER)
            and (pose != "throw" or fresh.weapon == "javelin")
        ]
    return requests


def _request(kind: Kind, *subject: object) -> Request:
    return Request(kind, subject, _size(kind))


def _size(kind: Kind) -> int:
    return sharp_sizes(kind, AT_1080P[kind])[0]
