"""The kin and supporters who turn out for a house (F14, F18)."""

from itertools import product

from game.campaign import men, tables
from game.campaign.draft import Luck
from game.campaign.state import Card, Feud, Man
from game.core.battle import NOBODY
from game.generate.ventures import ventures

_MOST_STAND_INS = 3
_RELUCTANCE = 0.5  # marks: a house's own man is not left at home for a slightly closer fit


def with_help(feud: Feud, band: list[Man], marks: float, names: list[str]) -> list[Man]:
    """The band, that much heavier: by a seventh man, or by others who stand in for its least."""
    rules = tables.rules()
    if not marks:
        return band
    kit = rules.starting_kit[feud.rules]
    mailed = men.in_better(feud.rules, kit, (), "armour", rules.wares["mail"].words[feud.rules])
    kinds = list(product(range(1, len(rules.titles) + 1), (kit, mailed or kit)))
    wanted = men.total_weight(feud, band) + marks

    def helped(stand_ins: int, extra: int, kind: tuple[int, tuple[str, ...]]) -> list[Man]:
        helpers = [Man(NOBODY, band[0].house, name, *kind) for name in names[: stand_ins + extra]]
        return band[: len(band) - stand_ins] + helpers

    def misfit(men_out: list[Man]) -> float:
        at_home = len(band) - sum(man.id != NOBODY for man in men_out)
        return abs(men.total_weight(feud, men_out) - wanted) + _RELUCTANCE * at_home

    ways = product(range(_MOST_STAND_INS + 1), (0, 1), kinds)
    return min((helped(*way) for way in ways), key=misfit)


def free_names(feud: Feud) -> list[str]:
    taken = {man.name for man in feud.men}
    free = [name for name in tables.rules().names["men"] if name not in taken]
    return [*Luck(feud, "cousins", feud.number).shuffled(free), "Gest"]


def helpers(feud: Feud, house: int, supporters: bool) -> list[str]:
    """Their names. Supporters are men who fought against the house in its ventures."""
    taken = {man.name for man in feud.men}
    cousins = free_names(feud)[house:-1:2]
    met = [
        fought.card.setup.sides[1].recruits[0].name
        for fought in feud.battles
        if supporters
        and fought.card.house == house
        and fought.card.setup
        and _among_men(fought.card)
    ]
    names = [
        *(name for name in reversed(met) if name not in taken),
        *(f"Cousin {c}" for c in cousins),
    ]
    return [
        *dict.fromkeys(names),
        *(f"{nth} Cousin" for nth in ("Second", "Third", "Fourth", "Fifth")),
    ]


def _among_men(card: Card) -> bool:
    return card.kind == "venture" and ventures()[card.key].foes not in ("dead", "trolls")
