"""Land of Ice as a rule set, and its figures in words."""

from collections.abc import Mapping

from msgspec.structs import replace

from game.core.battle import Step
from game.core.cards import Rating, Slot, Switch
from game.core.deployment import DEPLOYMENT
from game.core.errors import BadInput
from game.core.kit import Kit
from game.core.table import Table
from game.rules.bx import ruleset
from game.rules.bx.ice import actions, meeting
from game.rules.bx.ice.kit import KIT
from game.rules.bx.ice.mode import IceMode, talents, under_sky, weather
from game.rules.bx.marks import BxBattle
from game.rules.bx.warrior import Warrior
from game.rules.bx.words import MOST_WEAPONS, NO_ERIK, RATINGS, SCORES, Vocabulary

MOST_WOUNDS = 20
VOCABULARY = Vocabulary(
    IceMode.callings,
    (
        Slot("Weapons", tuple(KIT.weapons), MOST_WEAPONS),
        Slot("Off hand", ("shield", *(f"off-hand={weapon}" for weapon in KIT.one_handed))),
        Slot("Armour", tuple(KIT.armour)),
        Slot("Headgear", tuple(KIT.headgear)),
        Slot("Mount", ("mounted", "sled")),
        Slot("State", ("defending", "unaware"), 2),
    ),
    {
        **RATINGS,
        "plus": Rating("plus", "Enchantment", 0, 5, 0),
        "major-wounds": Rating("major-wounds", "Major wounds", 0, MOST_WOUNDS, 0),
    },
    {
        **NO_ERIK,
        "lance": "there are no lances (L18)",
        "plate": "armour is leather or chain (B3)",
        "sax": "that is no weapon of the Land of Ice; a short-sword is nearest (L4)",
        **dict.fromkeys(("helmet", "horned-helmet"), "only a full-helm counts here (L5)"),
        **dict.fromkeys(("berserk", "two-hands"), "that belongs to Vikings (L1)"),
        **{
            f"off-hand={weapon}": "two weapons must both be one-handed melee weapons (L20)"
            for weapon in KIT.weapons
            if weapon not in KIT.one_handed
        },
        **dict.fromkeys(
            ("half-giant", "dwarf", "elf", "magic-user"),
            f"the classes are {', '.join(IceMode.callings)} (L1)",
        ),
    },
)


class Ice(ruleset.Bx):
    name, title, revision = "ice", "Land of Ice", 1
    switches = (
        *ruleset.SWITCHES,
        Switch("weather", ("rolled", "clear", "snowfall", "blizzard"), "L6", "Weather"),
    )
    orders = (*ruleset.ORDERS, *actions.ORDERS)
    vocabulary = VOCABULARY
    slots = (Slot("Class", tuple(IceMode.callings)), *vocabulary.slots)
    ratings = tuple(
        VOCABULARY.ratings[name]
        for name in ("level", "hp", *SCORES, "morale", "plus", "major-wounds")
    )
    opening = (Step("weather"), *DEPLOYMENT, Step("surprise"), Step("boasts"), Step("round"))

    def __init__(self) -> None:
        mode = IceMode()
        super().__init__(mode, actions.actions(mode), actions.STEPS | meeting.STEPS)

    def check(self, text: str) -> Kit:
        kit = VOCABULARY.read(text)
        faults = []
        for word in kit.words:
            if word.startswith("plus=") and not any(each in KIT.weapons for each in kit.words):
                faults.append(f"{word}: he has no weapon to enchant (L4)")
            if word.startswith("off-hand=") and not any(
                each in KIT.one_handed for each in kit.words
            ):
                faults.append(f"{word}: two weapons must both be one-handed (L20)")
            if word == "defending" and "shield" not in kit.words:
                faults.append("defending: shield defence takes a shield (L19)")
        if faults:
            raise BadInput(*faults)
        return kit

    def enlist(self, table: Table, kit: Kit, switches: Mapping[str, str]) -> Warrior:
        warrior = super().enlist(table, kit, switches)
        return replace(warrior, talents=talents(warrior))

    def recovered(self, start: Warrior, end: Warrior) -> Warrior:
        """One who ends a battle with half his hit points gone has a major wound (L9)."""
        wounds = min(MOST_WOUNDS, start.major_wounds + (2 * end.lost >= end.start))
        return replace(start, lost=0, unaware=False, defending=False, major_wounds=wounds)

    def under_way(self, battle: BxBattle) -> dict[str, str]:
        known = battle.round or weather(battle)
        return super().under_way(battle) | (
            {"weather": weather(battle) or "clear"} if known else {}
        )

    def _alone(
        self, first: Warrior, second: Warrior, apart: int, switches: Mapping[str, str]
    ) -> BxBattle:
        return under_sky(super()._alone(first, second, apart, switches), switches.get("weather"))

    def weather(self, battle: BxBattle) -> str:
        return weather(battle)
