"""The attacks and choices that Vikings adds, and the standing orders for them."""

from collections.abc import Iterator

from msgspec.structs import replace

from game.core.actions import Action, Moving, Plain
from game.core.battle import Step
from game.core.board import INCH
from game.core.cards import ASK, NEVER, Order
from game.core.contact import engaged, touches
from game.core.geometry import COMPASS, offset
from game.core.questions import Choice
from game.core.table import ACTOR
from game.rules.bx.attacks import IN_A_BRAWL, ModeAction, Strike, actor_and_target, resolve
from game.rules.bx.blow import Swing
from game.rules.bx.casualties import end_brawl
from game.rules.bx.kit_table import WeaponType
from game.rules.bx.marks import (
    ACTED,
    ENEMY_HAS_ACTED,
    SLOW_PHASE,
    BxBattle,
    BxFigure,
    BxStage,
    in_brawl,
    mark,
)
from game.rules.bx.mode import Mode
from game.rules.bx.moves import ends_in_contact, walk_path
from game.rules.bx.vikings.kit import DISFIGURE, KIT, TAKE_EYE, TAKE_HAND
from game.rules.bx.vikings.maiming import TOP_DAMAGE, Maim
from game.rules.bx.warrior import FISTS, Warrior, Weapon

CALM = "calm"  # a mark: he has been offered the rage, and refused it
ORDERS = (
    Order(
        "rage", "First taste of melee", {ASK: "Ask me", "berserk": "Go berserk", NEVER: "Keep calm"}
    ),
    Order("calm", "Men who kept calm", {NEVER: "Stay calm", ASK: "Ask me each round"}),
    Order("maim", "A natural 20", {ASK: "Ask me", "top-damage": "Top damage"}),
    Order("mercy", "Men beaten by fists", {"spare": "Spare", "kill": "Kill", ASK: "Ask me"}),
    Order("step-back", "Out of a brawl", {"step-back": "Step back", NEVER: "Stay", ASK: "Ask me"}),
)


class _SpecialStrike(Strike):
    """A blow that takes one of certain weapons, which he draws if he must."""

    lacking: str  # the refusal if he has none

    def suits(self, weapon: WeaponType) -> bool:
        raise NotImplementedError

    def weapon(self, figure: BxFigure) -> Weapon:
        carried = (weapon for weapon in figure.profile.weapons if self.suits(KIT.of(weapon)))
        return next(carried, FISTS)

    def unable(self, figure: BxFigure) -> str:
        if self.weapon(figure) == FISTS:
            return self.lacking
        return IN_A_BRAWL if in_brawl(figure) else super().unable(figure)


class TwoHands(_SpecialStrike):
    verb, label, rule, key = "two-hands", "Two hands", "V5", "g"
    does = "lunges at"
    effect = "A spear thrust that rolls two damage dice and keeps the higher, outdoors."
    cost = "His attack. It is slow, and his shield is slung until the enemy has acted."
    lacking = "Only a spear may be held in one hand or two (V5)."

    def suits(self, weapon: WeaponType) -> bool:
        return weapon.either_grip

    def unable(self, figure: BxFigure) -> str:
        if figure.profile.hands_lost:
            return "He has only one hand (V15)."
        return super().unable(figure)

    def swing(self, battle: BxBattle, figure: BxFigure, target: BxFigure) -> Swing:
        return super().swing(battle, figure, target)._replace(two_hands=True)

    def perform(self, live: BxStage, choice: Choice) -> None:
        armed = live.actor.profile.holding(self.weapon(live.actor))
        live.change(ACTOR, replace(armed, lowered="two-hands"))
        # The shield is slung from when the blow is declared, and not again when it falls.
        if SLOW_PHASE not in live.battle.marks:
            mark(live, choice.figure, ENEMY_HAS_ACTED, 0)
        super().perform(live, choice)


class Bash(Strike):
    verb, label, rule, key = "bash", "Shield bash", "V12", "b"
    does = "bashes"
    effect = "A blow with the shield behind it, at +2 to hit."
    cost = "His attack, and his shield's protection until the enemy has acted."

    def unable(self, figure: BxFigure) -> str:
        if figure.profile.calling != "fighter":
            return "Only a fighter may bash (V12)."
        if not self.mode.shield_in_hand(figure.profile.holding(self.weapon(figure))):
            return "He has no shield in use (V12)."
        return super().unable(figure)

    def swing(self, battle: BxBattle, figure: BxFigure, target: BxFigure) -> Swing:
        return super().swing(battle, figure, target)._replace(bash=True)

    def perform(self, live: BxStage, choice: Choice) -> None:
        mark(live, choice.figure, ENEMY_HAS_ACTED, 0)
        super().perform(live, choice)


class BreakHaft(_SpecialStrike):
    verb, label, rule, key = "break-haft", "Break haft", "V13", "j"
    does = "hews at the haft of"
    effect = "A blow at an enemy's weapon, ignoring armour. Damage of 3 or more breaks it."
    cost = "His attack. The enemy is not hurt."
    lacking = "It takes an axe or a sword to break a haft (V13)."

    def suits(self, weapon: WeaponType) -> bool:
        return weapon.breaks_hafts

    def swing(self, battle: BxBattle, figure: BxFigure, target: BxFigure) -> Swing:
        return super().swing(battle, figure, target)._replace(manner=self.verb)

    def nothing_to_break(self, target: BxFigure) -> str:
        weapon = target.profile.weapon
        if KIT.of(weapon).unbreakable:
            return f"A {weapon} cannot be broken (V5)."
        return "" if KIT.of(weapon).hafted else f"{target.name} holds nothing with a haft (V13)."

    def fault(self, battle: BxBattle, choice: Choice) -> str:
        return self.nothing_to_break(actor_and_target(battle, choice)[1]) or super().fault(
            battle, choice
        )


class BreakShield(BreakHaft):
    verb, label, key = "break-shield", "Break shield", "i"
    does = "hews at the shield of"
    effect = "A blow at an enemy's shield, ignoring armour. Damage of 5 or more breaks it."
    lacking = "It takes an axe to break a shield (V13)."

    def suits(self, weapon: WeaponType) -> bool:
        return weapon.breaks_shields

    def nothing_to_break(self, target: BxFigure) -> str:
        held = self.mode.shield_in_hand(target.profile)
        return "" if held else f"{target.name} holds no shield (V13)."


class Brawl(Strike):
    verb, label, rule, key = "brawl", "Punch", "V16", "p"
    does = "punches"
    effect = "A punch for d3 that ignores armour, and knocks out on a natural 18 or more."
    cost = "His attack. A hit locks the two in a brawl, where armour helps neither."

    def weapon(self, figure: BxFigure) -> Weapon:
        return FISTS


class Escape(Strike):
    verb, label, rule, key = "escape", "Break free", "V19", "l"
    does = "tries to break from"
    effect = 'A hit does no damage, but ends the brawl and lets him step back 1".'

    def unable(self, figure: BxFigure) -> str:
        if not in_brawl(figure):
            return "He is in no brawl (V19)."
        return "A berserker never lets go (V19)." if figure.profile.berserk else ""

    def swing(self, battle: BxBattle, figure: BxFigure, target: BxFigure) -> Swing:
        return super().swing(battle, figure, target)._replace(manner="escape")

    def perform(self, live: BxStage, choice: Choice) -> None:
        mark(live, choice.figure, ACTED)
        if resolve(self.mode, live, self.swing(live.battle, live.actor, live.target)).hit:
            end_brawl(live, live.actor)
            live.tell("breaks-free", self.rule)
            live.push(Step("step-back", (choice.figure,)))


class StepBack(ModeAction, Moving[Warrior]):
    verb, label, rule, key = "step-back", "Step back", "V19", "b"
    effect = 'Free of the brawl, he steps up to 1" out of contact.'
    cost = "Nothing."

    def allowance(self, battle: BxBattle, figure: BxFigure) -> int:
        return INCH

    def candidates(self, battle: BxBattle, figure: BxFigure, target: int) -> Iterator[Choice]:
        foes = battle.fighters(1 - figure.side)
        for far in (INCH - 1, INCH // 2 - 1):
            for way in COMPASS:
                spot = offset(figure.at, way, far)
                if not any(touches(battle, spot, figure.radius + 20, foe) for foe in foes):
                    yield Choice(self.verb, figure.id, target, path=(spot,))

    def fault(self, battle: BxBattle, choice: Choice) -> str:
        if fault := super().fault(battle, choice):
            return fault
        return "That is no step back (V19)." if ends_in_contact(battle, choice) else ""

    def order(self, battle: BxBattle, figure: BxFigure) -> str:
        return "step-back"

    def perform(self, live: BxStage, choice: Choice) -> None:
        walk_path(self.mode, live, choice.path, "steps-back", self.rule)


class Berserk(Action[Warrior]):
    verb, label, rule, key = "berserk", "Go berserk", "V9", "g"
    effect = "He acts first in every round, and rolls one more damage die, keeping the highest."
    cost = (
        "For the rest of the battle he must make for the nearest enemy, and never leaves a melee."
    )

    def refusal(self, battle: BxBattle, figure: BxFigure) -> str:
        if figure.profile.calling != "fighter":
            return "Only a fighter may choose to go berserk (V9)."
        if figure.profile.berserk:
            return "He is berserk already (V9)."
        return "" if engaged(battle, figure) else "He is in no melee (V9)."

    def order(self, battle: BxBattle, figure: BxFigure) -> str:
        return "calm" if CALM in figure.marks else "rage"

    def perform(self, live: BxStage, choice: Choice) -> None:
        live.change(ACTOR, replace(live.actor.profile, berserk=True))
        live.tell("berserk", self.rule)


def actions(mode: Mode) -> list[Action[Warrior]]:
    return [
        *(each(mode) for each in (TwoHands, Bash, BreakHaft, BreakShield, Brawl, Escape, StepBack)),
        Berserk(),
        Maim(
            TOP_DAMAGE,
            "Top damage",
            "V14",
            "d",
            "maim",
            effect="The blow does the most damage that its dice allow.",
            cost="The chance of a lasting injury.",
        ),
        Maim(
            TAKE_HAND,
            "Take a hand",
            "V15",
            "w",
            "maim",
            effect="Usual damage, and the enemy can use no shield, bow or two-handed weapon.",
            cost="Top damage.",
        ),
        Maim(
            TAKE_EYE,
            "Take an eye",
            "V15",
            "i",
            "maim",
            effect="Usual damage, and the enemy is −1 in melee and −2 with missiles, or blind.",
            cost="Top damage.",
        ),
        Maim(
            DISFIGURE,
            "Disfigure",
            "V15",
            "f",
            "maim",
            effect="Usual damage, and an enemy who may run checks morale now, then at 2 lower.",
            cost="Top damage.",
        ),
        Plain(
            "spare",
            "Spare",
            "V16",
            "s",
            "mercy",
            effect="The beaten foe is out of the battle, but lives.",
            cost="Nothing.",
        ),
        Plain(
            "kill",
            "Finish off",
            "V16",
            "f",
            "mercy",
            effect="The beaten foe dies.",
            cost="Nothing.",
        ),
    ]
