"""Spending silver on iron and men (F9, F10)."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from game.campaign import men, tables
from game.campaign.draft import Draft
from game.campaign.questions import Decision, Option
from game.campaign.state import BAND, BATTLES, ROSTER, Feud, Maiming, Man, Step
from game.core.battle import NOBODY
from game.core.english import listed
from game.rules import LAUNCHERS

SENSIBLE, KEEP, HIRE, REFORGE = "sensible", "keep", "hire", "reforge"
_HOUSECARL = 3
_OF_A_KIND = 2
_WORTH_BUYING = 0.001  # marks for each piece of silver


class Purchase(NamedTuple):
    key: str
    label: str
    price: int
    marks: float  # what it adds to the band
    man: int = NOBODY


def purchases(feud: Feud, house: int) -> Iterator[Purchase]:
    """All that the house can pay for, each for the best of the men who gain most by it."""
    rules, silver = tables.rules(), feud.houses[house].silver
    band = men.band(feud, house)
    for key, ware in rules.wares.items():
        if ware.price > silver or feud.rules not in ware.words:
            continue
        gains = [(_gain(feud.rules, man.rank, man.gear, man.maimings, key), man) for man in band]
        if offers := [(gain, man) for gain, man in gains if gain is not None]:
            gain, man = max(offers, key=lambda offer: offer[0])
            yield Purchase(key, f"{ware.label} for {man.name}", ware.price, gain, man.id)
    broken = next((man for man in feud.roster(house) if man.heirloom == "broken"), None)
    if broken and silver >= rules.reforge:
        gain = men.weight(feud, replace(broken, heirloom="whole")) - men.weight(feud, broken)
        yield Purchase(REFORGE, f"Reforge {broken.weapon_name}", rules.reforge, gain, broken.id)
    may_hire = feud.houses[house].hired_in != feud.year and len(feud.roster(house)) < ROSTER
    if may_hire and silver >= rules.hire:
        hired = Man(NOBODY, house, "", _HOUSECARL, rules.starting_kit[feud.rules])
        gain = men.weight(feud, hired) - min(men.weight(feud, man) for man in band[1:BAND])
        yield Purchase(HIRE, "Hire a housecarl", rules.hire, gain)


@lru_cache(maxsize=16384)
def _gain(
    rules: str, rank: int, gear: tuple[str, ...], maimings: tuple[Maiming, ...], key: str
) -> float | None:
    """The marks that a ware adds to such a man, or None if it is not for him."""
    if (better := improved(rules, gear, maimings, key)) is None:
        return None
    before, after = (men.weight_of(rules, rank, each, maimings, False) for each in (gear, better))
    return round(after - before, 2)


def improved(
    rules: str, gear: tuple[str, ...], maimings: tuple[Maiming, ...], key: str
) -> tuple[str, ...] | None:
    """His gear with a ware, or None if he has as good or may not have it."""
    ware = tables.rules().wares[key]
    word = ware.words[rules]
    if word in gear:
        return None
    if word in LAUNCHERS:
        return None if LAUNCHERS & set(gear) else men.lawful(rules, (*gear, word), maimings)
    if ware.slot == "weapon":  # it takes the place of his first
        kept = tuple(each for each in gear if each != men.first_weapon(rules, gear))
        kept = men.without_shield(kept) if men.takes_two_hands(rules, word) else kept
    elif ware.slot == "shield":
        if men.worn(rules, gear, "shield") or any(men.takes_two_hands(rules, w) for w in gear):
            return None
        kept = gear
    else:
        return men.in_better(rules, gear, maimings, ware.slot, word)
    return men.lawful(rules, (word, *kept), maimings)


def buy(draft: Draft, house: int, purchase: Purchase) -> None:
    draft.gain(house, silver=-purchase.price)
    if purchase.key == HIRE:
        draft.change_house(house, hired_in=draft.feud.year)
        hired = men.join(draft, house, _HOUSECARL, "hired")
        draft.tell("hired", "F9", house, hired.id, silver=purchase.price)
    elif purchase.key == REFORGE:
        old = draft.feud.men[purchase.man].weapon_name
        name = men.name_weapon(draft, purchase.man)
        draft.tell("reforged", "F10", house, purchase.man, old=old, weapon=name)
    else:
        man = draft.feud.men[purchase.man]
        draft.change_man(
            man.id, gear=improved(draft.feud.rules, man.gear, man.maimings, purchase.key)
        )
        ware = tables.rules().wares[purchase.key].label.lower()
        draft.tell("bought", "F9", house, man.id, ware=ware, silver=purchase.price)


def _reserve(feud: Feud) -> int:
    """What a sensible house keeps for the Thing and the next feast."""
    rules = tables.rules()
    if feud.number == BATTLES:
        return 0
    if feud.year == 3:
        return sum(rules.feasts[:2])
    return rules.habits.kept_for_the_thing if feud.number % 3 == 0 else 0


def _has_enough(feud: Feud, house: int, key: str) -> bool:
    """Marks are measured on mixed bands, so a sensible one has few of any odd weapon."""
    ware = tables.rules().wares.get(key)
    if ware is None or ware.slot != "weapon" or key == "sword":
        return False
    most = 1 if ware.words[feud.rules] in LAUNCHERS else _OF_A_KIND
    return sum(ware.words[feud.rules] in man.gear for man in feud.roster(house)) >= most


def buy_sensibly(draft: Draft, house: int) -> list[Purchase]:
    """Whatever gives most marks for its price, again and again."""
    bought: list[Purchase] = []
    while True:
        spare = draft.feud.houses[house].silver - _reserve(draft.feud)
        offers = [each for each in purchases(draft.feud, house) if each.price <= spare]
        offers = [each for each in offers if not _has_enough(draft.feud, house, each.key)]
        best = max(offers, key=lambda each: each.marks / each.price, default=None)
        if best is None or best.marks / best.price < _WORTH_BUYING:
            return bought
        buy(draft, house, best)
        bought.append(best)


def _in_words(feud: Feud, basket: list[Purchase]) -> str:
    """Each ware is named once, with all whom it is for."""
    sentences = []
    for key in dict.fromkeys(each.key for each in basket):
        same = [each for each in basket if each.key == key]
        if len(same) > 1 and (ware := tables.rules().wares.get(key)):
            names = listed([feud.men[each.man].name for each in same])
            sentences.append(f"{ware.label} each for {names}.")
        else:
            sentences += [f"{each.label}." for each in same]
    return " ".join(sentences)


def ask(feud: Feud, step: Step) -> Decision | None:
    if not (offers := list(purchases(feud, step.house))):
        return None
    silver = feud.houses[step.house].silver
    options = []
    draft = Draft(feud)
    if basket := buy_sensibly(draft, step.house):
        does = _in_words(draft.feud, basket)  # which has any man who is hired on the way
        cost = sum(each.price for each in basket)
        options.append(Option(SENSIBLE, "Buy sensibly", does, cost=cost))
    keeping = "Silver pays for feasts, which bring Fame, and for weregild at the Thing."
    options.append(Option(KEEP, f"Keep {silver} silver", keeping))
    for each in offers:
        does = f"The band weighs {each.marks:+.1f} marks."
        if abs(each.marks) < 0.05:
            does = "A matter of taste: the band weighs the same."
        options.append(
            Option(each.key, each.label, does, cost=each.price, man=each.man, again=True)
        )
    prompt = f"The house has {silver} silver, and a pedlar has heard of it."
    return Decision("market", "F9", step.house, "Iron", prompt, tuple(options), options[0].key)


def answer(draft: Draft, step: Step, key: str) -> None:
    if key == SENSIBLE:
        buy_sensibly(draft, step.house)
    elif key != KEEP:
        offers = purchases(draft.feud, step.house)
        buy(draft, step.house, next(each for each in offers if each.key == key))
        draft.push(step)
