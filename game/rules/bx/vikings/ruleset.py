"""Vikings as a rule set."""

from msgspec.structs import replace

from game.core.battle import Step
from game.core.cards import Switch
from game.core.deployment import DEPLOYMENT
from game.core.kit import Kit
from game.rules.bx import ruleset
from game.rules.bx.marks import BxBattle
from game.rules.bx.vikings import actions, steps, words
from game.rules.bx.vikings.maiming import one_handed
from game.rules.bx.vikings.mode import VikingsMode
from game.rules.bx.vikings.shop import SHOP
from game.rules.bx.vikings.umpiring import VikingsUmpiring
from game.rules.bx.warrior import Warrior
from game.rules.bx.words import RATINGS


class Vikings(ruleset.Bx):
    name, title, revision = "vikings", "Vikings", 2
    switches = (*ruleset.SWITCHES, Switch("gear", ("own", "bought"), "V1", "Gear"))
    orders = (*ruleset.ORDERS, *actions.ORDERS)
    vocabulary = words.VOCABULARY
    slots = (vocabulary.class_slot, *vocabulary.slots)
    ratings = tuple(RATINGS[name] for name in ("level", "hp", "str", "dex", "con", "morale"))
    opening = (Step("shopping"), *DEPLOYMENT, Step("surprise"), Step("round"))
    shop = SHOP
    to_break = "no berserker standing"

    def __init__(self) -> None:
        mode = VikingsMode()
        super().__init__(mode, actions.actions(mode), steps.STEPS)
        self.umpiring = VikingsUmpiring(mode)

    def parse(self, text: str) -> Kit:
        return words.read(text)

    def under_way(self, battle: BxBattle) -> dict[str, str]:
        return super().under_way(battle) | {"gear": "own"}

    def recovered(self, start: Warrior, end: Warrior) -> Warrior | None:
        """Maiming lasts (V15). A man with no eyes or no hands fights no more."""
        if end.blind or end.hands_lost == 2:
            return None
        rested = replace(one_handed(start) if end.hands_lost else start, lost=0, unaware=False)
        return replace(
            rested, hands_lost=end.hands_lost, eyes_lost=end.eyes_lost, disfigured=end.disfigured
        )
