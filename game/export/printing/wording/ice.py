"""Land of Ice, in few words."""

from collections.abc import Iterator

from msgspec.structs import replace

from game.core.board import inches
from game.core.model import Model
from game.core.modifiers import signed, total
from game.export.printing.wording import bx
from game.export.printing.wording.bx import MAN, SWORD, bonus
from game.export.printing.wording.parts import (
    Entry,
    Reference,
    Spot,
    Stage,
    Topic,
    runs,
    sentences,
    spoken,
    winning,
)
from game.rules.bx.ice.actions import MIND_REACH
from game.rules.bx.ice.kit import KIT, RUINED
from game.rules.bx.ice.meeting import WEATHER_BY_FACE, Reaction
from game.rules.bx.ice.mode import ADEPTS, ALONE, IceMode, audience, reputation, sight
from game.rules.bx.ice.weather import roofed
from game.rules.bx.kit_table import WeaponType
from game.rules.bx.marks import BxBattle, BxFigure
from game.rules.bx.warrior import FISTS, reaction_modifier

_MODE = IceMode()
_D6 = range(1, 7)


def _shield(calling: str = "", defending: bool = False) -> int:
    return total(_MODE.shield(replace(MAN, calling=calling, defending=defending)))


def _breakage(row: WeaponType) -> Topic:
    def result(face: int) -> str:
        left = row.remains[face - 1]
        return {RUINED: "ruined", row.name: "unharmed"}.get(left, spoken(left))

    words = ", ".join(f"**{faces}**\N{NO-BREAK SPACE}{left}" for faces, left in runs(_D6, result))
    return Topic(spoken(row.name).capitalize(), words)


def _skies(battle: BxBattle) -> set[str]:
    if roofed(battle.setup.board):
        return set()
    sky = battle.setup.switches["weather"]
    return set(WEATHER_BY_FACE) if sky == "rolled" else {sky}


def _weather(battle: BxBattle) -> Iterator[Topic]:
    if not (skies := _skies(battle)):
        return
    if len(skies) > 1:
        faces = runs(_D6, lambda face: WEATHER_BY_FACE[face - 1])
        sky = "Before all else, roll d6: " + ", ".join(f"{roll} {sky}" for roll, sky in faces) + "."
    else:
        sky = f"{min(skies).capitalize()}."
    words = sentences(
        sky,
        "clear" in skies and "Sides start as far apart as possible.",
        skies != {"clear"} and 'In snow, start 2d6" apart.',
        "blizzard" in skies and f"In a blizzard men see {inches(sight(MAN))}.",
    )
    yield Topic("Weather", words)


def _more(battle: BxBattle) -> Iterator[Topic]:
    yield from _weather(battle)
    moods = runs(range(2, 13), lambda roll: Reaction(False, roll, "").mood.morale)
    changes = ", ".join(f"{rolls}: {signed(change)}" for rolls, change in moods if change)
    yield Topic(
        "Boast",
        sentences(
            "Before round 1, a leader may roll 2d6, +2 if d100 is within his reputation.",
            battle.setup.switches["morale"] != "off" and f"Enemy morale changes ({changes}).",
            "On 2 or less the enemy goes first. On 12 or more, the weakest of four or more leaves.",
            battle.setup.switches["surprise"] == "rolled"
            and "It ends their surprise. The surprised cannot boast first.",
        ),
    )
    yield bx.leaving(_MODE)
    better = signed(_shield(defending=True) - _shield())
    yield Topic(
        "Shield defence",
        f"With a shield, instead of attacking: AC {better} until the enemy has acted.",
    )
    yield Topic(
        "Alone",
        f"With no friend within {inches(ALONE)}, a fighter adds his level to his side's d6, and "
        "acts on that.",
    )
    yield winning(battle)


def reference(battle: BxBattle) -> Reference:
    melee = "Talents first. Then whoever has not attacked strikes an enemy he touches."
    helm = signed(-KIT.headgear["full-helm"].ac_bonus)
    dice = f"A dagger does d{KIT.weapons['dagger'].die}, fists d{KIT.of(FISTS).die}."
    tables = (_breakage(row) for row in KIT.weapons.values() if row.remains)
    return Reference(
        bx.lead(battle),
        tuple(bx.turn(_MODE, battle, melee)),
        (
            Stage("Attack", ((20, 14),), bx.TO_HIT, branches=True),
            Stage(
                "Damage",
                ((6, 5),),
                "Roll the dice on his card. Of two, the better counts. At least 1.",
            ),
            Stage("Wounds", (), "Cross off hit points. At 0 he is out."),
        ),
        "AC: lower is better",
        Model(1, "Erik", armour="chain", headgear="full-helm"),
        (
            Spot("head", f"Full helm **{helm}**"),
            Spot("chest", bx.armour_words(_MODE)),
            Spot(
                "arms",
                f"Shield **{signed(_shield())}**, fighter's **{signed(_shield('fighter'))}**",
            ),
        ),
        "A 1 in melee breaks his weapon: roll d6",
        (*tables, Topic("Others", f"Ruined. {dice}")),
        tuple(_more(battle)),
        "No weather, and pole arms strike last.",
    )


def _notes(battle: BxBattle, figure: BxFigure) -> Iterator[str]:
    warrior = figure.profile
    rows = [KIT.of(weapon) for weapon in warrior.weapons]
    if figure.leader and not warrior.monster:
        charisma = reaction_modifier(warrior.scores.charisma)
        boasts = f", boasts {signed(charisma)}" if charisma else ""
        yield f"**Reputation** {reputation(warrior, audience(battle, figure))}%{boasts}."
    if warrior.talents:
        late = "" if warrior.calling in ADEPTS else ", last in the round"
        yield (
            f"**Talent**, as his attack{late}: d6 damage within {inches(MIND_REACH)} unless "
            "the foe saves, or heal d6 by touch."
        )
    if any(row.long_reach for row in rows):
        yield "**Pole arm**: as a melee begins he attacks at once, in either turn. Indoors, last."
    if any(row.needs_loading for row in rows):
        yield "**Crossbow**: loading takes a round."
    if warrior.mount and not warrior.off_hand:
        riding = bonus(_MODE, SWORD, replace(MAN, mount=warrior.mount))
        yield f"**Rider**: {riding} against foot, with a one-handed weapon."
    if warrior.off_hand:
        yield f"**Off-hand {spoken(warrior.off_hand)}**: on a 1, toss for which may break."
    if plus := max((weapon.plus for weapon in warrior.weapons), default=0):
        yield f"**Enchanted**: breaks only against +{plus} or more, or over {3 * plus} hit dice."
    surprised = _MODE.surprised_on(warrior)
    if surprised > _MODE.surprised_on(MAN) and battle.setup.switches["surprise"] == "rolled":
        yield f"**Full helm**: loses round 1 on a surprise die of {surprised} too."
    if "blizzard" in _skies(battle) and sight(warrior) != sight(MAN):
        yield f"Sees {inches(sight(warrior))} in a blizzard."
    yield f"Saves on d20 of {_MODE.save(warrior)} or more."


def entry(battle: BxBattle, figure: BxFigure) -> Entry:
    warrior = figure.profile
    ticks = [("Weapon broken", 1)] * bool(warrior.weapons) + [("Defending", 1)] * warrior.shield
    ticks += [("Talents", warrior.talents)] * bool(warrior.talents)
    return bx.entry(_MODE, battle, figure, list(_notes(battle, figure)), ticks)
