"""What the two B/X modes say alike."""

from collections.abc import Iterator

from msgspec.structs import replace

from game.core.modifiers import signed, total
from game.export.printing.wording.parts import (
    Armour,
    Attack,
    Entry,
    Topic,
    rough,
    sentences,
    spoken,
)
from game.rules.bx.blow import Swing, number
from game.rules.bx.card import printed_lines
from game.rules.bx.casualties import checks_morale
from game.rules.bx.kit_table import NO_ARMOUR
from game.rules.bx.marks import BxBattle, BxFigure
from game.rules.bx.mode import SURPRISED_ON, Mode
from game.rules.bx.warrior import Warrior, Weapon, modifier

MAN = Warrior("", 1, 4)  # a follower, who has no bonus of his own
SWORD, SHOT = Swing(Weapon("sword")), Swing(Weapon("bow"), "missile")
TO_HIT = (
    "Take the target's **AC** from the number on his card. That or more hits. 20 always hits, "
    "and 1 misses."
)


def bonus(mode: Mode, swing: Swing, attacker: Warrior = MAN, target: Warrior = MAN) -> str:
    return signed(total(mode.hit_modifiers(swing, attacker, target)))


def lead(battle: BxBattle) -> str:
    return sentences(
        "Each round, the side with the higher d6 takes its turn first. On a tie, move figures "
        "alternately, and nobody falls until all have attacked.",
        battle.setup.switches["surprise"] == "rolled"
        and f"**Surprise**, before the battle: a side that alone rolls 1–{SURPRISED_ON} on d6 "
        "loses round 1.",
    )


def turn(mode: Mode, battle: BxBattle, melee: str) -> Iterator[Topic]:
    if (morale := battle.setup.switches["morale"]) != "off":
        when = "At its first loss, and at" if morale == "printed" else "Once, at"
        yield Topic(
            "Morale",
            f"{when} half lost, each man rolls 2d6. Over his morale, he flees and is lost.",
        )
    move = sentences(
        "Up to his move, or **run** double without engaging or attacking.",
        "Touching an enemy stops and **engages** him.",
        rough(battle),
        "Crossing an obstacle takes his turn, and d20 at or under Dex.",
    )
    yield Topic("Move", move)
    short, long = (bonus(mode, SHOT._replace(range_band=band)) for band in ("short", "long"))
    cover = bonus(mode, SHOT._replace(cover=True))
    yield Topic(
        "Missiles",
        f"Neither figure engaged, and no base between. Cards give three ranges: short is {short}, "
        f"long {long}. Target touching an obstacle between: {cover}. Thrown weapons are gone.",
    )
    yield Topic("Melee", melee)


def leaving(mode: Mode) -> Topic:
    return Topic(
        "Leaving a fight",
        "Withdraw half a move, and he may strike first. Or retreat a whole move: his foes use "
        f"their next attack at once, {bonus(mode, SWORD._replace(retreating=True))}, ignoring his "
        "shield.",
    )


def armour_words(mode: Mode) -> str:
    worn = [replace(NO_ARMOUR, name="none"), *mode.kit.armour.values()]
    return ", ".join(f"{it.name} **{it.ac}**" for it in worn).capitalize()


def attack(mode: Mode, warrior: Warrior, label: str, swing: Swing) -> Attack:
    """THAC0 and his own bonuses as one number."""
    need = mode.thac0(warrior).amount - total(mode.hit_modifiers(swing, warrior, warrior))
    return Attack(label, str(mode.damage(swing, warrior)), f"hits {need} − AC")


def _attacks(mode: Mode, warrior: Warrior) -> Iterator[Attack]:
    weapons = list(dict.fromkeys(warrior.weapons))
    if (last_resort := mode.kit.melee_weapon(warrior)) not in weapons:
        weapons.append(last_resort)
    for weapon in weapons:
        row, holder, count = mode.kit.of(weapon), warrior.holding(weapon), warrior.weapons.count
        name = str(weapon) + f" ×{count(weapon)}" * (count(weapon) > 1)
        if not row.launcher:
            yield attack(mode, holder, name, Swing(weapon, two_hands=row.two_handed))
        if row.either_grip and not warrior.hands_lost:
            yield attack(mode, holder, " two hands", Swing(weapon, two_hands=True))
        if ranges := row.ranges:
            label = f"{name if row.launcher else ' thrown'} {ranges.short}/{ranges.medium}/"
            yield attack(mode, holder, f'{label}{ranges.long}"', Swing(weapon, "missile"))


def _armour(mode: Mode, warrior: Warrior) -> tuple[Armour, ...]:
    """A blow has no location, so these are the parts of his AC."""

    def change(amount: int) -> str:
        return signed(amount) if amount else "0"

    body = next(mode.armour(warrior))
    shield = total(mode.shield(warrior)) if warrior.shield else 0
    held = "shield" if mode.shield_in_hand(warrior) else "shield, if held"
    dexterity = warrior.scores.dexterity
    return (
        Armour("body", number(body.amount), body.reason),
        Armour("head", change(total(mode.headgear(warrior))), spoken(warrior.headgear)),
        Armour("arm", change(shield), held if shield else ""),
        Armour(f"Dex {dexterity}", change(-modifier(dexterity))),
    )


def entry(
    mode: Mode,
    battle: BxBattle,
    figure: BxFigure,
    notes: list[str],
    ticks: list[tuple[str, int]],
) -> Entry:
    warrior = replace(figure.profile, defending=False, lowered="")
    (rank, level), *lines = printed_lines(mode, battle, figure)
    move, _, in_snow = dict(lines)["Move"].partition(", or ")
    if in_snow:
        notes.insert(0, f"**Moves** {in_snow}.")
    if warrior.calling == "thief":
        notes.append(_backstab(mode, warrior))
    numbers = [("AC", number(mode.armour_class(warrior))), ("Move", move)]
    if battle.setup.switches["morale"] != "off":
        steady = not checks_morale(battle, figure)
        numbers.append(("Morale", "never" if steady else str(warrior.current_morale)))
    return Entry(
        f"{rank}, {level}",
        tuple(numbers),
        tuple(_attacks(mode, warrior)),
        _armour(mode, warrior),
        tuple(notes),
        "Hit points",
        tuple(ticks),
    )


def _backstab(mode: Mode, thief: Warrior) -> str:
    amount = signed(total(mode.thief_modifiers(SWORD._replace(unaware=True), thief)))
    return (
        f"**Backstab** {amount}, double damage: a surprised foe, or once on one already fighting."
    )
