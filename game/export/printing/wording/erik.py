"""ERIK, in few words."""

from collections.abc import Iterator

from game.core.board import inches
from game.core.model import Model
from game.core.modifiers import signed, total
from game.export.printing.wording.parts import (
    Armour,
    Attack,
    Entry,
    Reference,
    Spot,
    Stage,
    Topic,
    rough,
    runs,
    sentences,
    showing,
    span,
    spoken,
    winning,
)
from game.rules.erik import house, spectacles
from game.rules.erik.blow import damage_modifiers, location_modifiers, roll_location
from game.rules.erik.defence import guard_breaks
from game.rules.erik.exchange import LONG_RANGE
from game.rules.erik.fighter import Fighter, armour_on, hit_modifiers
from game.rules.erik.kit import BOWS, TWO_HANDED, WEAPONS, Weight
from game.rules.erik.turn import ErikBattle, ErikFigure, move_for, move_modifiers, shuffling

_D6 = range(1, 7)
_MAN, _RIDER = Fighter(7), Fighter(7, mounted=True)


def _move(fighter: Fighter) -> str:
    return signed(total(move_modifiers(fighter))) + '"'


def _locations() -> dict[str, tuple[int, ...]]:
    """The faces that hit each place, from the lowest."""
    places = {face: roll_location(showing(face), ()) for face in _D6}
    return {place: tuple(f for f in _D6 if places[f] == place) for place in places.values()}


def _damage(weight: Weight) -> str:
    bonus = total(damage_modifiers(weight))
    return ("½d6" if weight == "light" else "d6") + (signed(bonus) if bonus else "")


def _turn(battle: ErikBattle) -> tuple[Topic, ...]:
    move = sentences(
        "Roll for every unengaged figure. Success: move up to the margin, so ERIK 8 rolling 5",
        f"gives {inches(move_for(Fighter(8), 5, False).allowance)}",
        f"(mounted {_move(_RIDER)}, hauberk {_move(Fighter(7, armour='hauberk'))}).",
        'Anyone may move 1" regardless.' if shuffling(battle) else "Failure: stay.",
        "\nTouching an enemy stops and **engages** him.",
        rough(battle),
        "\n**Crossing** an obstacle takes a roll and his whole turn.",
        "\n**Leaving** a fight takes a roll, and gives each foe a free hack.",
    )
    fight = "Each figure may do one thing: strike an enemy he touches, shoot, throw, parry, or "
    return Topic("Move", move), Topic("Fight", fight + "change weapon.")


def _blow(battle: ErikBattle) -> tuple[Stage, ...]:
    above, below = (
        signed(total(location_modifiers(*pair))) for pair in ((_RIDER, _MAN), (_MAN, _RIDER))
    )
    separate = battle.setup.switches["wounds"] == "separate"
    attack = (
        "A roll under his ERIK hits. Any double is **critical**. A critical miss is spectacular."
    )
    shield = (
        "The defender rolls, even after a miss.\n**Matches one** die: blocked.\n**Matches both**: "
        "a hit is not critical; a miss earns a free hack.\n**Beats both**: he takes any hit, but "
        "earns a free hack."
    )
    damage = sentences(
        f"Light weapon half, fearsome {signed(total(damage_modifiers('fearsome')))}.",
        "Critical: add d6. Subtract the armour there.",
        "Cross off wounds; rolls ignore them." if separate else "The rest comes off ERIK.",
        "0 is dead.",
    )
    return (
        Stage("Attack", ((6, 2), (6, 4)), attack, branches=True),
        Stage("Shield", ((6, 4),), shield, defender=True),
        Stage("Where", ((6, 6),), f"See the body. Rider against foot {above}; reverse {below}."),
        Stage("Damage", ((6, 5),), damage),
    )


def _events() -> tuple[Topic, ...]:
    arm = signed(total(hit_modifiers(Fighter(7, arm_wound=True))))
    reach = inches(spectacles.SWEEP_REACH)
    words: dict[object, str] = {
        spectacles.killed_outright: "**Killed** outright.",
        spectacles.last_words: "**Killed**, with fine last words.",
        spectacles.dying: "**Dying**: half ERIK. As his turn starts, 1 on d6 kills him.",
        spectacles.hurt_leg: f"**Hurt leg**: moves {_move(Fighter(7, leg_wound=True))}.",
        spectacles.hurt_arm: f"**Hurt arm**: ERIK {arm} to hit or parry. No missiles.",
        spectacles.scratch: "Only a scratch.",
        spectacles.insult: "**Insult**: foes touching him, or shot at, cannot attack next turn.",
        spectacles.deed_for_the_sagas: (
            f"**Deed**: strike every enemy within {reach}, or throw back the next missile."
        ),
        spectacles.ancestors_stir: "**Ancestors stir**: +2d6 ERIK.",
    }
    table = spectacles.SPECTACLES
    return tuple(Topic(*row) for row in runs(table, lambda roll: words[table[roll]]))


def _more(battle: ErikBattle) -> Iterator[Topic]:
    switches = battle.setup.switches
    yield Topic(
        "Parry",
        "Until his next turn he rolls against each melee blow, after any shield. Success stops "
        "it, but criticals need a critical. A critical success against a miss earns a free hack.",
    )
    swig = " (regain 1)" if switches["swig"] == "heartening" else ""
    yield Topic(
        "Free hack",
        'If he lives: one blow, against no shield or parry. Or he steps back 1", changes weapon, '
        f"or swigs ale{swig}.",
    )
    slow = switches["bows"] == "slow"
    missiles = sentences(
        "Any range, with neither figure engaged and no base between. No free hacks.",
        f"{'Beyond' if slow else 'Throwing beyond'} {inches(LONG_RANGE)}, halve ERIK.",
        slow and "Bows take a turn to reload.",
    )
    yield Topic("Missiles", missiles)
    breaks = span([face for face in _D6 if guard_breaks(showing(face), "shield")])
    yield Topic("Shields", f"One that matches a fearsome hit breaks on {breaks} on d6.")
    if house.shouting(battle):
        yield Topic("Shout", "Once a turn, the leader may swap two unmoved men's move rolls.")
    if house.with_resolve(battle):
        yield Topic(
            "Resolve",
            f"{house.RESOLVE_POINTS} points a side. One re-rolls a failed move, or attacks with "
            "the lowest two of three dice, ignoring shields.",
        )
    yield winning(battle)


def reference(battle: ErikBattle) -> Reference:
    return Reference(
        "Higher d6 starts; sides alternate. A **roll** succeeds if 2d6 is **under** the "
        "figure's ERIK. Halves round up.",
        _turn(battle),
        _blow(battle),
        "The body",
        Model(0, "Erik", armour="studded", headgear="metal-cap"),
        tuple(Spot(place, place.capitalize(), faces) for place, faces in _locations().items()),
        "Spectacular events: 2d6",
        _events(),
        tuple(_more(battle)),
        "A roof changes nothing in these rules.",
    )


def _attacks(fighter: Fighter) -> Iterator[Attack]:
    for name in dict.fromkeys(fighter.weapons):
        weapon, count = WEAPONS[name], fighter.weapons.count(name)
        label = spoken(name) + f" ×{count}" * (count > 1)
        if weapon.shot:
            yield Attack(label, _damage(weapon.shot), weapon.shot)
        elif weapon.melee and weapon.thrown == weapon.melee:
            yield Attack(label, _damage(weapon.melee), "may be thrown")
        elif weapon.melee:
            yield Attack(label, _damage(weapon.melee), weapon.melee)
            if weapon.thrown:
                yield Attack(" thrown", _damage(weapon.thrown), weapon.thrown)
    if not fighter.sidearm:
        yield Attack("fists", _damage(fighter.weight), fighter.weight)


def _notes(fighter: Fighter) -> Iterator[str]:
    both_hands = [spoken(name) for name in fighter.weapons if name in TWO_HANDED]
    unless = f", unless he holds the {both_hands[0]}" if both_hands else ""
    if fighter.shield:
        yield f"**Shield**: rolls the shield die{unless}."
    elif fighter.off_hand:
        yield f"**Off-hand {spoken(fighter.off_hand)}**: a shield, in melee only{unless}."
    else:
        yield "No shield."
    if modifiers := list(move_modifiers(fighter)):
        yield f"**Moves {_move(fighter)}**: {', '.join(it.reason for it in modifiers)}."
    if fighter.sidearm and any(name in BOWS for name in fighter.weapons):
        yield f"Once engaged, he draws his {spoken(fighter.sidearm)} free."
    if any(WEAPONS[name].thrown for name in fighter.weapons):
        yield f"A thrown weapon is gone. Fists do {_damage('light')}."


def entry(battle: ErikBattle, figure: ErikFigure) -> Entry:
    fighter, armour = figure.profile, []
    for place, faces in _locations().items():
        worn = armour_on(fighter.cover, place)
        armour.append(Armour(place, str(worn.value), spoken(worn.name), faces))
    ticks = ["Dying", "Leg", "Arm", "Stunned", "Parrying"]
    ticks += ["Shield broken"] * bool(fighter.shield or fighter.off_hand)
    return Entry(
        fighter.people.capitalize() + " hero" * fighter.hero,
        (("ERIK", str(fighter.erik)),),
        tuple(_attacks(fighter)),
        tuple(armour),
        tuple(_notes(fighter)),
        "Wounds" if fighter.separate_wounds else "ERIK",
        tuple((tick, 1) for tick in ticks),
    )
