"""The two houses at the start of a feud (F2)."""

from msgspec.structs import replace

from game.campaign import men, tables
from game.campaign.draft import Draft
from game.campaign.state import ROSTER, Man
from game.core.setup import Recruit, Side
from game.rules import rule_set


def found(draft: Draft, house: int, band: Side | None) -> None:
    rules = tables.rules()
    luck = draft.luck("founders", house)
    recruits = _chief_first(draft.feud.rules, band)[:ROSTER] if band else []
    kinships = ["", *luck.shuffled(rules.kinships[1:])]
    ranks = (*rules.founders, 1)[: len(recruits) or len(rules.founders)]
    chief = len(draft.feud.men)
    for place, rank in enumerate(ranks):
        name = recruits[place].name if recruits else men.new_name(draft.feud)
        gear = rules.starting_kit[draft.feud.rules]
        man = Man(chief + place, house, name, rank, gear, luck.below(2), kinship=kinships[place])
        if recruits:
            man = _as_he_came(draft.feud.rules, man, recruits[place])
        draft.change(men=(*draft.feud.men, man))
        draft.tell("founder", "F2", house, man.id, title=men.title(man))
    families = draft.luck("families").shuffled(rules.names["houses"])
    wanted = [band.name] if band else []
    name = next(each for each in wanted + families if each != draft.feud.houses[0].name)
    draft.change_house(house, name=name, chief=chief)


def lay_blame(draft: Draft) -> None:
    """F8: so that there is a score to settle in the first clash."""
    chiefs = [house.chief for house in draft.feud.houses]
    for house, chief in enumerate(chiefs):
        draft.change_man(chief, grudge=chiefs[1 - house])
        draft.tell("blames", "F8", house, chief, chiefs[1 - house])


def fill_purses(draft: Draft) -> None:
    """One roll serves both houses."""
    dice = draft.luck("purse").dice(3)
    for house in (0, 1):
        draft.gain(house, silver=100 * sum(dice))
        draft.tell("purse", "F2", house, dice=dice, silver=100 * sum(dice))


def _chief_first(rules: str, band: Side) -> list[Recruit]:
    return sorted(band.recruits, key=lambda recruit: not rule_set(rules).kit_of(recruit).leader)


def _as_he_came(rules: str, man: Man, recruit: Recruit) -> Man:
    """He keeps his class, gear, looks and maimings. His ratings give way to his rank."""
    words = rule_set(rules).kit_of(recruit).words
    maimings = tuple(maiming for maiming, word in men.MAIMING_WORDS.items() if word in words)
    return replace(
        man,
        gear=men.lasting_gear(rules, words),
        maimings=maimings,
        weapon_name=recruit.weapon_name,
        paint=recruit.paint,
        portrait=recruit.portrait,
    )
