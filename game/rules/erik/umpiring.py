"""How ERIK carries out the umpire's rulings (T13)."""

from itertools import dropwhile
from types import MappingProxyType

from msgspec.structs import replace

from game.core.battle import Step
from game.core.ruling import RULE, Umpiring
from game.core.table import ACTOR
from game.rules.erik import spectacles, turn
from game.rules.erik.attacks import shot_between
from game.rules.erik.blow import Harm, take_harm
from game.rules.erik.exchange import Shot, draw_sidearm, loosed, melee, missile
from game.rules.erik.fighter import Fighter, Protection, armour_on
from game.rules.erik.kit import BOWS, THROWN
from game.rules.erik.turn import ErikBattle, ErikFigure, ErikStage


def _shot(live: ErikStage) -> Shot:
    return shot_between(live.battle, live.actor, live.target)


class ErikUmpiring(Umpiring[Fighter]):
    injuries = MappingProxyType({"leg": "Lamed", "arm": "Arm hurt", "shield": "Shield broken"})

    def missile(self, figure: ErikFigure) -> str:
        weapons = figure.profile.weapons
        return next((each for kind in (BOWS, THROWN) for each in weapons if each in kind), "")

    def shoots(self, figure: ErikFigure) -> bool:
        return figure.profile.weapon in BOWS

    def arm(self, live: ErikStage, missile: bool) -> str:
        fighter = live.actor.profile
        if missile:
            return live.change(ACTOR, fighter.holding(self.missile(live.actor))).weapon
        return draw_sidearm(live, ACTOR, fighter).weapon or "fist"

    def pay_for_shot(self, live: ErikStage) -> None:
        loosed(live, live.actor.profile, _shot(live))

    def roll_attack(self, live: ErikStage, missile_attack: bool, /) -> None:
        self.arm(live, missile_attack)
        if missile_attack:
            missile(live, live.actor.profile, live.target.profile, _shot(live))
        else:
            melee(live, live.actor.profile, live.target.profile)

    def spend_attack(self, live: ErikStage) -> None:
        def without_him(step: Step) -> Step:
            if step.name != "fight":
                return step
            return Step(step.name, tuple(n for n in step.args if n != live.actor.id))

        hack = Step("parting-hack", (live.actor.id, live.target.id))
        live.update(agenda=tuple(without_him(step) for step in live.battle.agenda if step != hack))

    def wound(self, live: ErikStage, weapon: str, place: str, damage: int) -> bool:
        target = live.target.profile
        armour = armour_on(target.cover, place) if place else Protection()
        if not (damage or armour.value):
            return False
        if place:
            live.tell("located", RULE, location=place)
        take_harm(live, weapon, Harm(damage, place, damage + armour.value), armour, target)
        return True

    def injury_refusal(self, figure: ErikFigure, injury: str) -> str:
        lacking = injury == "shield" and not figure.profile.shield
        return f"{figure.name} has no shield." if lacking else ""

    def injure(self, live: ErikStage, injury: str) -> None:
        fighter = live.actor.profile
        if injury == "shield":
            live.change(ACTOR, replace(fighter, shield=False, shield_broken=True))
            live.tell("guard-breaks", RULE, guard="shield")
        else:
            hurt = spectacles.hurt_leg if injury == "leg" else spectacles.hurt_arm
            hurt(live, spectacles.Fumble(fighter, fighter))

    def let_go(self, live: ErikStage) -> None:
        live.put(live.actor.marked(turn.LEAVING, 0))

    def arrive(self, live: ErikStage) -> None:
        turn.arrive(live)

    def remove_casualties(self, live: ErikStage) -> None:
        turn.remove_casualties(live)

    def move_on(self, battle: ErikBattle, whole_round: bool, first: int) -> ErikBattle:
        if not battle.round:
            return replace(battle, agenda=(Step("round", (first,)),))
        rest = dropwhile(lambda step: step.name != "end-turn", battle.agenda)
        kept = (step for step in rest if not (whole_round and step.name == "turn"))
        return replace(battle, agenda=tuple(kept))
