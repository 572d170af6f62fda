"""The art that ships baked, so that the quick battle opens finished and the rest painted."""

from msgspec.structs import replace

from game.art.figures import ICONS, POSES, PROPS
from game.art.requests import Kind, Request, sharp_sizes, shield_of, tile_orders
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


def shipped_orders() -> list[Request]:
    others = sorted(
        path for path in (ASSETS / "scenarios").glob("*.toml") if path.stem != DEFAULT_SCENARIO
    )
    boards = (load_setup(str(path)).board for path in others)
    return quick_battle_orders() + [tile for b in boards for tile in tile_orders(b, FIRST_LOOK)]


def quick_battle_orders() -> list[Request]:
    setup = load_setup(DEFAULT_SCENARIO)
    rules = rule_set(setup.rules)
    battle = muster(rules, setup, 0)
    orders = tile_orders(setup.board, _size("tile"))
    for figure in battle.figures:
        orders += _likely(rules.model(battle, figure))
    for side in (0, 1):
        orders += [_order("icon", word, side) for word in ICONS]
        orders += [_order("prop", name, side) for name in PROPS]
    for colour in ("red", "blue", "bone"):
        orders += [_order("die", 6, face, colour) for face in range(1, 7)]
    return orders


def _likely(fresh: Model) -> list[Request]:
    """A man fresh and wounded in every pose, and standing with his shield broken."""
    orders = [_order("shield", *shield_of(fresh))] if fresh.shield else []
    for model in (fresh, replace(fresh, signs=(*fresh.signs, "wounded"))):
        orders += [_order("portrait", model), _order("body", model)]
        for facing in (-1, 1):
            orders += [_order("figure", model, pose, facing) for pose in POSES]
            if model.shield == "held":
                orders.append(_order("figure", replace(model, shield="broken"), "stand", facing))
    return orders


def _order(kind: Kind, *subject: object) -> Request:
    return Request(kind, subject, _size(kind))


def _size(kind: Kind) -> int:
    return sharp_sizes(kind, AT_1080P[kind])[0]
