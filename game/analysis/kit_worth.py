"""What a piece of kit is worth: one band fights without it, and then with it."""

from collections.abc import Sequence
from math import sqrt
from typing import NamedTuple

from msgspec.structs import replace

from game.analysis.simulation import Rearming, Trial
from game.analysis.tally import Z_95, Tally
from game.core.cards import Slot
from game.core.english import listed
from game.core.errors import BadInput, unknown
from game.core.kit import read_kit
from game.core.ruleset import AnyRules
from game.core.setup import Recruit
from game.files import outfit
from game.rules import rule_set

MOST_ITEMS = 4
GAMES = 1000  # enough to tell apart two pieces that differ by 5 points
_SLOTS = ("Weapons", "Off hand", "Armour", "Headgear", "Mount", "Standing")
_MAIL = ("mail-vest", "chain")
_EVERYDAY = {"mail": _MAIL, "mail-shirt": _MAIL, "horse": ("mounted",)}
_CLOSE = 5  # points
_FEWEST_GAMES = 10


def items_of(rules: AnyRules) -> dict[str, Slot]:
    """Everything that can be weighed, with the slot that it fills."""
    return {word: slot for slot in rules.slots if slot.label in _SLOTS for word in slot.words}


def name_of(item: str) -> str:
    """
    >>> name_of("mail-vest"), name_of("off-hand=dagger")
    ('Mail vest', 'Off-hand dagger')
    """
    name = outfit.caption(item)
    return f"Off-hand {name.lower()}" if item.startswith("off-hand=") else name


def read_items(rules: AnyRules, typed: str) -> list[str]:
    """The pieces of kit in a list, each once."""
    known, items = items_of(rules), []
    for word in read_kit(typed, {*known, *_EVERYDAY, "off-hand="}).words:
        item = next((each for each in (word, *_EVERYDAY.get(word, ())) if each in known), None)
        if item is None:
            raise BadInput(unknown(f"piece of {rules.title} kit", word, known))
        items.append(item)
    items = list(dict.fromkeys(items))
    if not 1 <= len(items) <= MOST_ITEMS:
        raise BadInput(f"name 1 to {MOST_ITEMS} pieces of kit, with commas between")
    return items


def by_kit(trial: Trial, items: Sequence[str], side: int) -> list[Trial]:
    """The trial with none of the items, and then with each in turn.

    Only men who could use every one of them are changed, so each is tried on the same men.
    """
    rules, band = rule_set(trial.setup.rules), trial.setup.sides[side]
    men = [_versions(rules, recruit, items) for recruit in band.recruits]
    if not (changed := len([versions for versions in men if versions])):
        names = listed([name_of(item).lower() for item in items])
        raise BadInput(f"none of {band.name} could use {names}")
    labels = ["Without" if len(items) != 2 else "Neither", *map(name_of, items)]
    trials = []
    for number, label in enumerate(labels):
        pairs = zip(men, band.recruits, strict=True)
        recruits = tuple(versions[number] if versions else own for versions, own in pairs)
        rearmed, other = replace(band, recruits=recruits), trial.setup.sides[1 - side]
        setup = replace(trial.setup, sides=(other, rearmed) if side else (rearmed, other))
        trials.append(replace(trial, setup=setup, label=label, rearming=Rearming(side, changed)))
    return trials


def _versions(rules: AnyRules, recruit: Recruit, items: Sequence[str]) -> list[Recruit]:
    """The man with none of the items and with each, or nothing if there is one he cannot use."""
    slots = items_of(rules)
    displaced = {*items, *(w for item in items if slots[item].most == 1 for w in slots[item].words)}
    bare = [word for word in outfit.words_of(rules, recruit) if word not in displaced]
    try:
        kits = [outfit.checked(rules, words) for words in (bare, *([it, *bare] for it in items))]
    except BadInput:
        return []
    men = [replace(recruit, kits={**recruit.kits, rules.name: " ".join(kit)}) for kit in kits]
    if "shield" in items:
        shielded = men[1 + items.index("shield")]
        if rules.model(*outfit.lone_figure(rules, shielded, leader=False)).shield == "slung":
            return []
    return men


class Gap(NamedTuple):
    """A difference between two shares of the games, in points, with its 95% margin."""

    points: float
    margin: float

    def __str__(self) -> str:
        return f"{self.points:+.0f} ± {self.margin:.0f}".replace("-", "−")


def score(trial: Trial, tally: Tally) -> float:
    """The games that the rearmed side won, with a draw counting half."""
    assert trial.rearming
    return tally.side_wins[trial.rearming.side] + tally.draws / 2


def gap(one: tuple[Trial, Tally], other: tuple[Trial, Tally]) -> Gap:
    """Agresti and Caffo's margin, which holds for a few games too."""
    shares, variance = [], 0.0
    for trial, tally in (one, other):
        shares.append(score(trial, tally) / tally.games)
        tempered = (score(trial, tally) + 1) / (tally.games + 2)
        variance += tempered * (1 - tempered) / (tally.games + 2)
    return Gap(100 * (shares[0] - shares[1]), 100 * Z_95 * sqrt(variance))


def is_weighing(findings: Sequence[tuple[Trial, Tally]]) -> bool:
    """Whether these are trials of kit, with games enough to compare."""
    return len(findings) > 1 and all(trial.rearming and tally.games for trial, tally in findings)


def who(trial: Trial) -> str:
    assert trial.rearming
    band = trial.setup.sides[trial.rearming.side]
    men = len(band.recruits)
    if trial.rearming.men == men:
        return f"Given to all of {band.name}."
    return f"Given to {trial.rearming.men} of the {men} in {band.name}. The rest could not use it."


def answer(findings: Sequence[tuple[Trial, Tally]]) -> str:
    """The best piece against the next, or one piece against none. It claims only what is clear."""
    without, *ranked = findings
    ranked.sort(key=lambda finding: -gap(finding, without).points)
    best, rest = ranked[0], ranked[1:]
    lead = gap(best, rest[0] if rest else without)
    first, second = best[0].label, rest[0][0].label.lower() if rest else "going without"
    by = f"{abs(lead.points):.0f} ± {lead.margin:.0f} wins in 100"
    if abs(lead.points) > lead.margin and best[1].games >= _FEWEST_GAMES:
        return f"{first} is worth {'more' if lead.points > 0 else 'less'} than {second}, by {by}."
    if lead.margin <= _CLOSE:
        return f"{first} and {second} are worth about the same: they differ by {by}."
    return f"Too few games to tell {first.lower()} from {second}: they differ by {by}."
