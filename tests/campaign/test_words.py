"""The hall's sentences do not repeat themselves."""

from msgspec.structs import replace

from game import campaign
from game.campaign.state import Entry
from tests.feuds import steps


def test_a_story_names_its_man_once_a_season_and_lists_like_deeds():
    feud = steps()[0][0]
    man = next(man for man in feud.men if not man.called.woman)
    told = next(entry for entry in feud.ledger if entry.man == man.id)

    def fact(kind: str, **facts) -> Entry:
        return replace(told, kind=kind, battle=1, facts={"name": "Hall", **facts})

    ledger = (
        fact("bought", ware="a bow", silver=200),
        fact("bought", ware="a helmet", silver=100),
        fact("fells", foe="Geir", weapon="a spear"),
        fact("fells", foe="Aud", weapon="a spear"),
        fact("breaks", weapon="spear"),
        fact("fells", foe="Knut", weapon="a dagger"),
    )
    assert campaign.story(replace(feud, ledger=ledger), man.id) == [
        "The first spring: Hall gets a bow and a helmet, for 300 silver. He fells Geir and Aud "
        "with a spear. His spear breaks. He fells Knut with a dagger."
    ]


def test_the_sensible_basket_names_each_ware_once():
    markets = [waiting for _, waiting, _ in steps() if getattr(waiting, "topic", "") == "market"]
    baskets = [it.options[0].does for it in markets if it.default == "sensible"]
    assert any("A mail shirt each for" in basket for basket in baskets)
    assert all(basket.count("A mail shirt") <= 1 for basket in baskets)
