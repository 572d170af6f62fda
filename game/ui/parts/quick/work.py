"""What a worker does to get a fresh battle ready. Slow imports wait, to keep launch quick."""

from collections.abc import Iterator
from pathlib import Path

from game.art.poses import FACINGS, base_subject, figure_subject
from game.art.requests import FIRST_LOOK, Kind, Request, sharp_sizes, shield_of, tile_requests
from game.art.shipped import AT_1080P
from game.art.store import Store
from game.core.deployment import muster
from game.core.setup import Setup, Side
from game.rules import rule_set

_RULES = "erik"  # of quick battles


def deal(seed: int, checked: bool = True) -> Setup:
    from game.generate.battles import CHECKING_GAMES, fresh_battle  # noqa: PLC0415

    return fresh_battle(_RULES, seed, games=CHECKING_GAMES if checked else 0).setup


def deal_to_file(rules: str, seed: int, band: Side | None, path: Path) -> Path:
    from game.files.positions import write_scenario  # noqa: PLC0415
    from game.generate.battles import fresh_battle  # noqa: PLC0415

    write_scenario(fresh_battle(rules, seed, band).setup, path)
    return path


def bake(setup: Setup, window_height: int) -> Iterator[None]:
    """Put the art of a battle's opening in the cache, the most noticeable first."""
    from game.art import baking  # noqa: PLC0415

    def size(kind: Kind) -> int:
        return sharp_sizes(kind, AT_1080P[kind] * window_height / 1080)[0]

    rules = rule_set(setup.rules)
    battle = muster(rules, setup, 0)
    men = [rules.model(battle, figure) for figure in battle.figures]
    requests = [
        *tile_requests(setup.board, FIRST_LOOK),
        *(Request("base", base_subject(man, False), size("base")) for man in men),
        *(
            Request("figure", figure_subject(man, "stand", 1 - 2 * man.side), size("figure"))
            for man in men
        ),
        *(Request("portrait", (man,), size("portrait")) for man in men),
        *(Request("shield", shield_of(man), size("shield")) for man in men if man.shield),
        *tile_requests(setup.board, size("tile")),
        *(
            Request("figure", figure_subject(man, "stand", facing), size("figure"))
            for facing in FACINGS
            for man in men
        ),
        *(Request("body", (man,), size("body")) for man in men),
    ]
    store = Store()
    for request in requests:
        if not store.get(request):
            store.put(request, baking.bake(request))
            yield
