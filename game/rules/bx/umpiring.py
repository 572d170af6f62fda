"""How both B/X modes carry out the umpire's rulings (T13)."""

from itertools import dropwhile

from msgspec.structs import replace

from game.core import victory
from game.core.battle import Step
from game.core.ruling import RULE, Umpiring
from game.core.table import ACTOR
from game.rules.bx import casualties
from game.rules.bx.attacks import Shoot, Strike, Throw, resolve
from game.rules.bx.blow import Swing, take_damage
from game.rules.bx.marks import (
    ACTED,
    DECLARED,
    MORALE_DUE,
    SIMULTANEOUS,
    WITHDRAWING,
    BxBattle,
    BxFigure,
    BxStage,
    mark,
    unmarked,
)
from game.rules.bx.mode import Mode
from game.rules.bx.warrior import Warrior


class BxUmpiring(Umpiring[Warrior]):
    def __init__(self, mode: Mode) -> None:
        self.mode = mode
        self._strike, self._shoot, self._throw = Strike(mode), Shoot(mode), Throw(mode)

    def missile(self, figure: BxFigure) -> str:
        ways, weapons = (self._shoot, self._throw), figure.profile.weapons
        return next((each.name for way in ways for each in weapons if way.suits(each)), "")

    def shoots(self, figure: BxFigure) -> bool:
        return self._shoot.suits(figure.profile.weapon)

    def _swing(self, live: BxStage, missile: bool) -> Swing:
        launches = any(map(self._shoot.suits, live.actor.profile.weapons))
        way = (self._shoot if launches else self._throw) if missile else self._strike
        return way.swing(live.battle, live.actor, live.target)

    def arm(self, live: BxStage, missile: bool) -> str:
        weapon = self._swing(live, missile).weapon
        live.change(ACTOR, live.actor.profile.holding(weapon))
        return weapon.name

    def pay_for_shot(self, live: BxStage) -> None:
        self.mode.pay_for_attack(live, self._swing(live, missile=True), live.actor.profile)

    def roll_attack(self, live: BxStage, missile: bool, /) -> None:
        resolve(self.mode, live, self._swing(live, missile))

    def spend_attack(self, live: BxStage) -> None:
        live.put(unmarked(live.actor, DECLARED).marked(ACTED))
        owed = [Step(name, (live.actor.id, live.target.id)) for name in ("back-blow", "pole-arm")]
        live.update(agenda=tuple(step for step in live.battle.agenda if step not in owed))

    def wound(self, live: BxStage, weapon: str, place: str, damage: int) -> bool:
        """These rules have no locations, so the place is only shown."""
        if damage:
            if place:
                live.tell("located", RULE, location=place)
            take_damage(live, live.target.profile, damage, weapon, {"location": place})
        return damage > 0

    def revived(self, profile: Warrior) -> Warrior:
        return replace(profile, senseless=0, spared=False, hands_lost=min(profile.hands_lost, 1))

    def let_go(self, live: BxStage) -> None:
        mark(live, live.actor.id, WITHDRAWING, 0)
        casualties.end_brawl(live, live.actor)

    def arrive(self, live: BxStage) -> None:
        victory.arrive(live)

    def remove_casualties(self, live: BxStage) -> None:
        for figure in live.battle.figures:
            mark(live, figure.id, MORALE_DUE, 0)
        casualties.remove_casualties(live)

    def move_on(self, battle: BxBattle, whole_round: bool, first: int) -> BxBattle:
        if not battle.round:
            return replace(battle, agenda=(Step("round"),))
        stops = ("tidy",) if whole_round else ("initiative", "turn", "tidy")
        agenda = tuple(dropwhile(lambda step: step.name not in stops, battle.agenda))
        if agenda[0].name == "initiative":
            sides = (battle.side(side) for side in (first, 1 - first))
            turns = (Step("turn", tuple(figure.id for figure in side)) for side in sides)
            agenda = (*turns, *agenda[1:])
        return replace(battle.marked(SIMULTANEOUS, 0), agenda=agenda)
