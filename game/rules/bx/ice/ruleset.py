"""Land of Ice as a rule set."""

from collections.abc import Mapping

from msgspec.structs import replace

from game.core.battle import Step
from game.core.cards import Switch
from game.core.deployment import DEPLOYMENT
from game.core.kit import Kit
from game.core.table import Table
from game.rules.bx import ruleset
from game.rules.bx.ice import actions, meeting, words
from game.rules.bx.ice.mode import IceMode, talents
from game.rules.bx.ice.weather import weather, with_weather
from game.rules.bx.marks import BxBattle
from game.rules.bx.warrior import Warrior
from game.rules.bx.words import SCORES


class Ice(ruleset.Bx):
    name, title, revision = "ice", "Land of Ice", 2
    switches = (
        *ruleset.SWITCHES,
        Switch("weather", ("rolled", "clear", "snowfall", "blizzard"), "L6", "Weather"),
    )
    orders = (*ruleset.ORDERS, *actions.ORDERS)
    vocabulary = words.VOCABULARY
    slots = (vocabulary.class_slot, *vocabulary.slots)
    ratings = tuple(
        words.VOCABULARY.ratings[name]
        for name in ("level", "hp", *SCORES, "morale", "plus", "major-wounds")
    )
    opening = (Step("weather"), *DEPLOYMENT, Step("surprise"), Step("boasts"), Step("round"))

    def __init__(self) -> None:
        mode = IceMode()
        super().__init__(mode, actions.actions(mode), actions.STEPS | meeting.STEPS)

    def parse(self, text: str) -> Kit:
        return words.read(text)

    def enlist(self, table: Table, kit: Kit, switches: Mapping[str, str]) -> Warrior:
        warrior = super().enlist(table, kit, switches)
        return replace(warrior, talents=talents(warrior))

    def recovered(self, start: Warrior, end: Warrior) -> Warrior:
        """One who ends a battle with half his hit points gone has a major wound (L9)."""
        wounds = start.major_wounds
        if 2 * end.lost >= end.start:
            wounds = min(words.MOST_WOUNDS, wounds + 1)
        return replace(start, lost=0, unaware=False, defending=False, major_wounds=wounds)

    def under_way(self, battle: BxBattle) -> dict[str, str]:
        switches = super().under_way(battle)
        if battle.round or weather(battle):
            switches["weather"] = weather(battle) or "clear"
        return switches

    def _on_bare_board(
        self, first: Warrior, second: Warrior, apart: int, switches: Mapping[str, str]
    ) -> BxBattle:
        return with_weather(
            super()._on_bare_board(first, second, apart, switches), switches.get("weather")
        )

    def weather(self, battle: BxBattle) -> str:
        return weather(battle)
