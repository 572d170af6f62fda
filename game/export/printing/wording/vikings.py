"""Vikings, in few words."""

from collections.abc import Iterator

from msgspec.structs import replace

from game.core.board import inches
from game.core.model import Model
from game.core.modifiers import signed
from game.export.printing.wording import bx
from game.export.printing.wording.bx import MAN, SHOT, SWORD, bonus
from game.export.printing.wording.parts import Entry, Reference, Spot, Stage, Topic, spoken, winning
from game.rules.bx.attacks import CHARGE
from game.rules.bx.blow import Swing
from game.rules.bx.kit_table import NO_ARMOUR
from game.rules.bx.marks import BxBattle, BxFigure
from game.rules.bx.vikings.kit import DISFIGURE, KIT, TAKE_EYE, TAKE_HAND
from game.rules.bx.vikings.mode import KNOCKOUT, TO_BREAK, VikingsMode
from game.rules.bx.warrior import FISTS, Warrior

_MODE = VikingsMode()
_INDOORS = bonus(_MODE, SWORD._replace(indoors=True))


def _weapons_for(injury: str) -> str:
    names = (row.name.split("-")[-1] for row in KIT.weapons.values() if injury in row.injuries)
    return ", ".join(dict.fromkeys(names))


def _events(battle: BxBattle) -> tuple[Topic, ...]:
    one_eyed, scarred = replace(MAN, eyes_lost=1), replace(MAN, disfigured=True)
    face = f"Checks morale now, then {signed(scarred.current_morale - MAN.morale)}."
    if battle.setup.switches["morale"] == "off":
        face = "Only a scar."
    return (
        Topic("Top", "The most damage possible. **Or** roll damage, and maim:"),
        Topic("Hand", f"({_weapons_for(TAKE_HAND)}) No shield, bow or two hands. Both: out."),
        Topic(
            "Eye",
            f"({_weapons_for(TAKE_EYE)}, missile) Melee {bonus(_MODE, SWORD, one_eyed)}, missiles "
            f"{bonus(_MODE, SHOT, one_eyed)}. Both: cannot attack.",
        ),
        Topic("Face", f"({_weapons_for(DISFIGURE)}, fist) {face}"),
    )


def _more(battle: BxBattle) -> Iterator[Topic]:
    yield bx.leaving(_MODE)
    yield Topic(
        "Berserk",
        "An engaged fighter may choose it before a round's d6. From then he acts first, adds a "
        "damage die, must close, and never shoots, leaves or flees.",
    )
    yield Topic(
        "Shield bash",
        f"A fighter takes {bonus(_MODE, SWORD._replace(bash=True))}, but has no shield until the "
        "enemy has acted.",
    )
    yield Topic(
        "Breaking",
        f"Attack AC {NO_ARMOUR.ac}, with Dex. Sword or axe: {TO_BREAK['break-haft']} damage "
        f"breaks a haft. Axe: {TO_BREAK['break-shield']} breaks a shield.",
    )
    yield Topic(
        "Brawling",
        f"Anyone may punch: AC {NO_ARMOUR.ac}, with shield and Dex. A natural {KNOCKOUT}–20 knocks "
        "out for 2d6 rounds: lost, and always hit. Other hits lock both together, using fists or "
        "sax against that AC. Escaping takes a hit.",
    )
    yield winning(battle, ", unless a berserker stands")


def reference(battle: BxBattle) -> Reference:
    melee = "Whoever has not shot strikes an enemy he touches. Two hands strike last in the round."
    helmet = signed(-KIT.headgear["helmet"].ac_bonus)
    return Reference(
        bx.lead(battle),
        tuple(bx.turn(_MODE, battle, melee)),
        (
            Stage("Attack", ((20, 14),), bx.TO_HIT, branches=True),
            Stage(
                "Damage",
                ((6, 2), (6, 5)),
                "Roll the dice on his card. Of several, the best counts. At least 1.",
            ),
            Stage("Wounds", (), "Cross off hit points. At 0 he is out."),
        ),
        "AC: lower is better",
        Model(0, "Erik", armour="chain", headgear="helmet"),
        (
            Spot("head", f"Helmet **{helmet}**"),
            Spot("chest", bx.armour_words(_MODE)),
            Spot("arms", f"Shield **{signed(-KIT.shield.ac_bonus)}**"),
        ),
        "A natural 20: choose",
        _events(battle),
        tuple(_more(battle)),
        f"All but sax and fists are {_INDOORS} to hit.",
    )


def _notes(battle: BxBattle, warrior: Warrior) -> Iterator[str]:
    if warrior.calling == "half-giant" and not warrior.berserk:
        yield (
            f"After a round of fighting he goes **berserk** on a d20 under {_MODE.save(warrior)}."
        )
    if (helmet := KIT.headgear_of(warrior)) and helmet.charge_die:
        yield f"**Horns**: +d{helmet.charge_die} damage if he charged {inches(CHARGE)} or more."
    rows = [KIT.of(weapon) for weapon in dict.fromkeys(warrior.weapons)]
    if warrior.shield and any(row.either_grip for row in rows):
        yield "**Two hands**: last, and no shield until the enemy has acted."
    if any(row.two_handed and not row.launcher for row in rows) and not warrior.berserk:
        yield "**Two hands**: he strikes last."
    if hafted := [spoken(row.name) for row in rows if row.hafted]:
        yield f"Has a haft: {', '.join(hafted)}."
    if warrior.calling != "fighter":
        yield "Cannot choose to go berserk, or bash."
    if battle.setup.board.of("indoors"):
        yield f"**Indoors**: {_INDOORS} but for sax and fists, and no die for two hands."
    if KIT.melee_weapon(warrior) != FISTS:
        punch = bx.attack(_MODE, warrior, "", Swing())
        yield f"A punch {punch.hits}, for {punch.damage}."


def entry(battle: BxBattle, figure: BxFigure) -> Entry:
    warrior = figure.profile
    ticks = [("Berserk", 1)] * (warrior.calling in ("fighter", "half-giant"))
    ticks += [("Hand", 2), ("Eye", 2), ("Face", 1)]
    if quiver := max((KIT.of(weapon).quiver for weapon in warrior.weapons), default=0):
        ticks.append(("Arrows", quiver - warrior.arrows_shot))
    return bx.entry(_MODE, battle, figure, list(_notes(battle, warrior)), ticks)
