"""A house's men: their words and weight, who fights, and how they rise (F2 to F5, F8, F10)."""

from collections.abc import Iterable
from functools import cache, lru_cache

from msgspec.structs import replace

from game.campaign import tables
from game.campaign.draft import Draft, Luck
from game.campaign.state import BAND, ROSTER, Card, Feud, Maiming, Man
from game.core.battle import NOBODY
from game.core.errors import BadInput
from game.core.setup import Recruit, Side
from game.generate.marks import band_weight, man_weight
from game.generate.men import man_words
from game.rules import rule_set
from game.rules.bx.ice.words import MOST_WOUNDS
from game.rules.erik.kit import TWO_HANDED

MAIMING_WORDS: dict[Maiming, str] = {"hand": "lost-hand", "eye": "lost-eye", "face": "disfigured"}
_VIRTUES = {"vikings": "str=13", "ice": "plus=1"}  # F10; in ERIK it is +1
_SLOTS = {"armour": "Armour", "head": "Headgear", "weapon": "Weapons", "shield": "Off hand"}
_HEIR_DEEDS = 3
_NICKNAMES_A_BATTLE = 2


@cache
def slot_words(rules: str, slot: str) -> tuple[str, ...]:
    """In the rule set's order, which for armour is from worst to best."""
    label = _SLOTS.get(slot, slot)
    return next((each.words for each in rule_set(rules).slots if each.label == label), ())


def worn(rules: str, gear: tuple[str, ...], slot: str) -> str:
    return next((word for word in gear if word in slot_words(rules, slot)), "")


def first_weapon(rules: str, gear: tuple[str, ...]) -> str:
    return worn(rules, gear, "weapon")


def lasting_gear(rules: str, words: tuple[str, ...]) -> tuple[str, ...]:
    """F2: a figure's class, people, weapons and armour."""
    kept = {word for slot in (*_SLOTS, "Class", "People") for word in slot_words(rules, slot)}
    return tuple(word for word in words if word in kept)


def takes_two_hands(rules: str, word: str) -> bool:
    """The B/X modes know which weapons do, by refusing them to a man with one hand."""
    if word not in slot_words(rules, "weapon"):
        return False
    return word in TWO_HANDED if rules == "erik" else not lawful(rules, (word,), ("hand",))


def without_shield(gear: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(word for word in gear if word != "shield" and not word.startswith("off-hand="))


def one_handed(rules: str, gear: tuple[str, ...]) -> tuple[str, ...]:
    """F7. In ERIK a lost hand costs ERIK instead."""
    if rules == "erik":
        return gear
    return tuple(word for word in without_shield(gear) if not takes_two_hands(rules, word))


def lawful(
    rules: str, gear: tuple[str, ...], maimings: tuple[Maiming, ...]
) -> tuple[str, ...] | None:
    """The gear, or None if the rules do not let him have it."""
    try:
        rule_set(rules).read(_words(rules, 1, gear, maimings, False))
    except BadInput:
        return None
    return gear


@lru_cache(maxsize=8192)
def _words(
    rules: str, rank: int, gear: tuple[str, ...], maimings: tuple[Maiming, ...], heirloom: bool
) -> str:
    if rules == "erik":
        rating, *rest = man_words(rules, rank, " ".join(gear)).split()
        erik = int(rating.removeprefix("erik=")) - len(maimings) + (1 if heirloom else 0)
        return " ".join((f"erik={erik}", *rest))
    words = [man_words(rules, rank, " ".join(gear)), *(MAIMING_WORDS[each] for each in maimings)]
    if heirloom and first_weapon(rules, gear) and "half-giant" not in gear:
        words.append(_VIRTUES[rules])
    return " ".join(words)


def words(rules: str, man: Man) -> str:
    return _words(rules, man.rank, man.gear, man.maimings, man.heirloom == "whole")


def weight(feud: Feud, man: Man) -> float:
    """F4: in marks."""
    return weight_of(feud.rules, man.rank, man.gear, man.maimings, man.heirloom == "whole")


@lru_cache(maxsize=8192)
def weight_of(
    rules: str, rank: int, gear: tuple[str, ...], maimings: tuple[Maiming, ...], heirloom: bool
) -> float:
    return man_weight(rules, _words(rules, rank, gear, maimings, heirloom))


def total_weight(feud: Feud, men: Iterable[Man]) -> float:
    return band_weight(feud.rules, (words(feud.rules, man) for man in men))


def recruit(feud: Feud, man: Man) -> Recruit:
    """He as he stands today, without his nickname."""
    kit = words(feud.rules, man)
    if feud.rules == "ice" and man.scars:
        kit += f" major-wounds={min(man.scars, MOST_WOUNDS)}"
    weapon = "" if man.heirloom == "broken" else man.weapon_name
    standard = " ".join(rule_set(feud.rules).read(kit).words)
    return Recruit(man.name, standard, {}, man.paint, weapon, man.portrait, man.kills)


def survivors(feud: Feud, house: int) -> Side:
    return Side(feud.houses[house].name, tuple(recruit(feud, man) for man in feud.roster(house)))


def grudges(feud: Feud, card: Card) -> list[tuple[int, int]]:
    """F8: each avenger on the board and his foe, as the ids of figures."""
    ids = card.men[0] + card.men[1]
    foes = ((figure, feud.men[man].grudge) for figure, man in enumerate(ids) if man != NOBODY)
    return [(figure, ids.index(foe)) for figure, foe in foes if foe != NOBODY and foe in ids]


def title(man: Man) -> str:
    return tables.rules().titles[man.rank - 1]


def deeds_needed(man: Man) -> int:
    """How many take him from his rank to the next. 0 at the top."""
    return (*tables.rules().deeds, 0)[man.rank - 1]


def reputation(man: Man) -> int:
    """F16, after L9: in percent."""
    return 20 * (man.rank - 1) + 2 * man.scars + (10 if "face" in man.maimings else 0)


def band(feud: Feud, house: int, battle: int = 0) -> list[Man]:
    """F3: the chief and the heaviest of the rest, if they are fit."""
    chief = feud.houses[house].chief
    fit = feud.fit(house, battle)
    return sorted(fit, key=lambda man: (man.id != chief, -weight(feud, man)))[:BAND]


def new_name(feud: Feud) -> str:
    taken = {man.name for man in feud.men}
    names = Luck(feud, "names").shuffled(tables.rules().names["men"])
    return next((name for name in names if name not in taken), f"Thorstein {len(feud.men)}")


def join(draft: Draft, house: int, rank: int, origin: str) -> Man:
    feud = draft.feud
    gear = tables.rules().starting_kit[feud.rules]
    man = replace(Man(len(feud.men), house, new_name(feud), rank, gear), origin=origin)
    draft.change(men=(*draft.feud.men, man))
    if draft.feud.men[draft.feud.houses[house].chief].fate != "living":
        draft.change_house(house, chief=man.id)
    return man


def call_farmhands(draft: Draft, house: int, battle: int) -> None:
    """F3: they make up six fit men, and go again when the house is over-full."""
    while len(draft.feud.fit(house, battle)) < BAND:
        man = join(draft, house, 1 if battle <= 3 else 2, "farmhand")
        draft.tell("farmhand", "F3", house, man.id)
    while len(roster := draft.feud.roster(house)) > ROSTER:
        fighting = band(draft.feud, house, battle)
        spare = [man for man in roster[1:] if man.origin == "farmhand" and man not in fighting]
        if not spare:
            return
        draft.change_man(spare[-1].id, fate="left")
        draft.tell("leaves", "F3", house, spare[-1].id)
        pass_on(draft, spare[-1].id)


def add_deeds(draft: Draft, number: int, deeds: int) -> None:
    """F5."""
    man = draft.change_man(number, deeds=draft.feud.men[number].deeds + deeds)
    while 0 < deeds_needed(man) <= man.deeds:
        man = draft.change_man(number, rank=man.rank + 1, deeds=man.deeds - deeds_needed(man))
        kind = "rank" if deeds_needed(man) else "top-rank"
        draft.tell(kind, "F5", man.house, number, title=title(man))


def nickname(draft: Draft, number: int, reason: str) -> None:
    """F8: one a man, and two a house in a battle."""
    feud, man = draft.feud, draft.feud.men[number]
    today = [e for e in feud.ledger if e.kind == "nickname" and e.battle == len(feud.battles)]
    taken = {each.nickname for each in feud.men}
    free = [name for name in tables.rules().nicknames[reason] if name not in taken]
    enough = sum(entry.house == man.house for entry in today) >= _NICKNAMES_A_BATTLE
    if free and not (man.nickname or enough or " " in man.name):
        draft.change_man(number, nickname=free[0])
        draft.tell("nickname", "F8", man.house, number, plain=man.name, reason=reason)


def name_weapon(draft: Draft, number: int) -> str:
    """F10: his first weapon gains a virtue, and a name that none has had."""
    used = {entry.facts.get("weapon") for entry in draft.feud.ledger}
    names = Luck(draft.feud, "weapons").shuffled(tables.rules().names["weapons"])
    name = next((name for name in names if name not in used), names[0])
    draft.change_man(number, weapon_name=name, heirloom="whole")
    return name


def pass_on(draft: Draft, number: int) -> None:
    """F6: the armour, named weapon and seat of a man who is gone."""
    feud, man = draft.feud, draft.feud.men[number]
    house, roster = feud.houses[man.house], feud.roster(man.house)
    armour = [word for slot in ("armour", "head") if (word := worn(feud.rules, man.gear, slot))]
    draft.change_house(man.house, store=(*house.store, *(w for w in armour if w != "leather")))
    if man.heirloom and (heir := next((each for each in roster if not each.heirloom), None)):
        draft.change_man(heir.id, weapon_name=man.weapon_name, heirloom=man.heirloom)
        draft.tell("inherits", "F10", man.house, heir.id, weapon=man.weapon_name)
    if house.chief == number and roster:
        draft.change_house(man.house, chief=roster[0].id)
        draft.tell("heir", "F6", man.house, roster[0].id)
        add_deeds(draft, roster[0].id, _HEIR_DEEDS)


def share_out(draft: Draft, house: int) -> None:
    """Armour in the store goes to the best fighting men who have worse."""
    rules = draft.feud.rules
    for word in draft.feud.houses[house].store:
        slot = "armour" if word in slot_words(rules, "armour") else "head"
        for man in band(draft.feud, house):
            if gear := in_better(rules, man.gear, man.maimings, slot, word):
                store = list(draft.feud.houses[house].store)
                store.remove(word)
                draft.change_house(house, store=tuple(store))
                draft.change_man(man.id, gear=gear)
                draft.tell("wears", "F9", house, man.id, ware=f"the {word.replace('-', ' ')}")
                break


def in_better(
    rules: str, gear: tuple[str, ...], maimings: tuple[Maiming, ...], slot: str, word: str
) -> tuple[str, ...] | None:
    """His gear with that armour or helmet, or None if he has as good or may not wear it."""
    old, order = worn(rules, gear, slot), slot_words(rules, slot)
    if old and order.index(old) >= order.index(word):
        return None
    return lawful(rules, (*(each for each in gear if each != old), word), maimings)
