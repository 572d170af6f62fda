"""The art that ships baked, so that the quick battle opens finished and the rest painted."""

from msgspec.structs import replace

from game.art.figures import ICONS, POSES, PROPS
from game.art.requests import Kind, Request, sharp_sizes, shield_of, tile_requests
from game.core.deployment import muster
from game.core.model import Model
from game.files.library import DEFAULT_SCENARIO
from game.files.scenarios import load_setup
from game.places import ASSETS
from game.rules import rule_set

# The largest that each kind is drawn at 1080p. Smaller windows scale the same art down.
AT_1080P: dict[Kind, int] = {
    "tile": 90,
    "figure": 90,
    "prop": 90,
    "portrait": 96,
    "body": 400,
    "icon": 64,
    "shield": 64,
    "die": 128,
}
FIRST_LOOK = 56  # pixels to the inch: a board takes seconds to paint, so each ships small


def shipped_requests() -> list[Request]:
    others = sorted(
        path for path in (ASSETS / "scenarios").glob("*.toml") if path.stem != DEFAULT_SCENARIO
    )
    boards = (load_setup(str(path)).board for path in others)
    return quick_battle_requests() + [tile for b in boards for tile in tile_requests(b, FIRST_LOOK)]


def quick_battle_requests() -> list[Request]:
    setup = load_setup(DEFAULT_SCENARIO)
    rules = rule_set(setup.rules)
    battle = muster(rules, setup, 0)
    requests = tile_requests(setup.board, _size("tile"))
    for figure in battle.figures:
        requests += _likely(rules.model(battle, figure))
    for side in (0, 1):
        requests += [_request("icon", word, side) for word in ICONS]
        requests += [_request("prop", name, side) for name in PROPS]
    for colour in ("red", "blue", "bone"):
        requests += [_request("die", 6, face, colour) for face in range(1, 7)]
    return requests


def _likely(fresh: Model) -> list[Request]:
    """A man fresh and wounded in every pose, and standing with his shield broken."""
    requests = [_request("shield", *shield_of(fresh))] if fresh.shield else []
    for model in (fresh, replace(fresh, signs=(*fresh.signs, "wounded"))):
        requests += [_request("portrait", model), _request("body", model)]
        for facing in (-1, 1):
            requests += [_request("figure", model, pose, facing) for pose in POSES]
            if model.shield == "held":
                requests.append(
                    _request("figure", replace(model, shield="broken"), "stand", facing)
                )
    return requests


def _request(kind: Kind, *subject: object) -> Request:
    return Request(kind, subject, _size(kind))


def _size(kind: Kind) -> int:
    return sharp_sizes(kind, AT_1080P[kind])[0]
