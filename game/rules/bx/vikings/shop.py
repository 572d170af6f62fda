"""Rolled silver, and what a sensible Viking does with it (V1)."""

from collections.abc import Sequence
from types import MappingProxyType

from game.core.errors import BadInput
from game.core.kit import Kit
from game.core.shop import Shop
from game.core.table import Table
from game.rules.bx.vikings.kit import KIT
from game.rules.bx.vikings.words import VOCABULARY, read
from game.rules.bx.warrior import modifier
from game.rules.bx.words import numbers

# Shopping lists, with the most pressing item first. Of items joined by a slash he buys the first
# that he may have and can pay for.
_ARCHER = "sax bow/sling chain/leather helmet hand-axe"
_CHAMPION = "sword hand-axe shield chain/leather horned-helmet/helmet sax"
_TASTES = (
    "sword shield chain/leather helmet sax spear",
    "battle-axe/hand-axe chain/leather horned-helmet/helmet sax hand-axe",
    "spear shield helmet chain/leather spear sax",
    _ARCHER,
    "hand-axe shield horned-helmet leather hand-axe sax",
    "sword/sax shield sling leather helmet sax",
)
_LAUNCHERS = tuple(name for name, weapon in KIT.weapons.items() if weapon.launcher)


class VikingShop(Shop):
    title, rule, coin = "The shop", "V1", "silver"
    prices = MappingProxyType({name: item.price for name, item in KIT.items.items()})
    notes = MappingProxyType({name: item.note for name, item in KIT.items.items()})
    tastes = len(_TASTES)

    def serves(self, kit: Kit) -> bool:
        return kit.words[0] in VOCABULARY.callings

    def roll_purse(self, table: Table) -> int:
        return 100 * sum(table.roll(3, 6, self.rule, "silver"))

    def receipt(self, kit: Kit) -> tuple[int, tuple[str, ...]] | None:
        purse = numbers(kit).get("silver")
        return (purse, tuple(VOCABULARY.gear(kit.words))) if purse else None

    def suggest(self, kit: Kit, purse: int, taste: int) -> tuple[str, ...]:
        goods: list[str] = []
        wants, scores = _TASTES[taste % self.tastes], numbers(kit)
        if wants == _ARCHER and modifier(scores.get("str", 10)) > modifier(scores.get("dex", 10)):
            wants = _CHAMPION
        for want in wants.split():
            for word in want.split("/"):
                try:
                    self.dress(kit, purse, (*goods, word))
                except BadInput:
                    continue
                goods.append(word)
                break
        if goods[0] == "sax":  # an archer keeps his sidearm on his belt
            goods.sort(key=lambda word: word not in _LAUNCHERS)
        return tuple(goods)

    def dress(self, kit: Kit, purse: int, goods: Sequence[str]) -> str:
        old = (*VOCABULARY.gear(kit.words), "two-hands")
        own = [word for word in kit.words if word not in old and not word.startswith("silver=")]
        if twice := [
            w for w in goods if goods.count(w) > 1 and w not in VOCABULARY.slot("Weapons")
        ]:
            raise BadInput(f"{twice[0]}: one is enough (T10)")
        dressed = read(" ".join((*own, f"silver={purse}", *goods)))
        return " ".join((*dressed.words, *kit.table_words()))


SHOP = VikingShop()
