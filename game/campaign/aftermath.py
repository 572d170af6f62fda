"""What follows from a battle: pay, prizes, deeds, grudges and nicknames (F5, F8, F11 to F14)."""

from collections.abc import Iterator

from game.campaign import fallen, men, tables
from game.campaign.draft import Draft
from game.campaign.outcome import Outcome, Part
from game.campaign.state import Card, Feud, Man
from game.core.battle import NOBODY

_HOUSECARL = 3


def settle(draft: Draft, card: Card, outcome: Outcome, gossip: bool = False) -> None:
    """`gossip` marks a rival's venture, which was only rolled (F19)."""
    conceded = outcome.how == "concession" and outcome.winner is not None
    gave_up = _house_on(card, 1 - (outcome.winner or 0)) if conceded else NOBODY
    if card.kind == "venture":
        _pay_for_venture(draft, card, outcome, gossip)
    else:
        _pay_for_meeting(draft, card, outcome)
    best = _men_of_the_day(draft.feud, outcome.parts)
    for part in outcome.parts:
        _settle_grudges(draft, part)
    for part in outcome.parts:
        _write_down(draft, part)
    share = 2 if draft.feud.hotseat and card.kind == "venture" else 1
    for part in outcome.parts:
        house = draft.feud.men[part.man].house
        if house == gave_up or part.fled or not (part.in_reach or _won(card, outcome, house)):
            continue
        if part.man in best:
            draft.tell("man-of-the-day", "F5", house, part.man)
        men.add_deeds(draft, part.man, share * (2 if part.man in best else 1))
    for part in outcome.parts:
        _count_the_cost(draft, part)
    for part in outcome.parts:
        if part.man not in _dying(draft.feud) and draft.feud.men[part.man].fate == "living":
            for reason in _earned_names(draft.feud, part):
                men.nickname(draft, part.man, reason)
    if card.prize and outcome.winner == 0:
        _give_prize(draft, card)


def _house_on(card: Card, side: int) -> int:
    return card.house if side == 0 else 1 - card.house


def _won(card: Card, outcome: Outcome, house: int) -> bool:
    return outcome.winner is not None and _house_on(card, outcome.winner) == house


def _pay_for_venture(draft: Draft, card: Card, outcome: Outcome, gossip: bool) -> None:
    house, share = card.house, 2 if draft.feud.hotseat else 1
    if outcome.winner == 0:
        kind, silver, fame = "won", card.silver, card.fame
    elif outcome.winner == 1 and outcome.how == "concession":
        kind, silver, fame = "conceded", 0, 0
    else:
        kind = "lost" if outcome.winner == 1 else "drawn"
        silver, fame = share * tables.rules().consolation, 0
    draft.gain(house, silver, fame)
    pay = f"{silver} silver and {fame} Fame" if silver else f"{fame} Fame"
    facts = {"title": card.title, "foe": card.foe, "key": card.key, "pay": pay}
    if gossip:
        kind = "gossip-won" if outcome.winner == 0 else "gossip-lost"
    draft.tell(
        kind,
        "F19" if gossip else "F11",
        house,
        NOBODY,
        NOBODY,
        (),
        **facts,
        silver=silver,
        fame=fame,
    )
    if draft.feud.hotseat and outcome.winner == 1:
        draft.gain(1 - house, fame=1)
        draft.tell("gloats", "F19", 1 - house, fame=1)


def _pay_for_meeting(draft: Draft, card: Card, outcome: Outcome) -> None:
    rule = "F14" if card.kind == "clash" else "F18"
    if outcome.winner is None:
        draft.tell("stalemate", rule, card.house, title=card.title)
        return
    winner = _house_on(card, outcome.winner)
    draft.gain(winner, fame=card.fame)
    draft.tell("prevails", rule, winner, title=card.title, fame=card.fame)
    if plunder := min(card.silver, draft.feud.houses[1 - winner].silver):
        draft.gain(winner, silver=plunder)
        draft.gain(1 - winner, silver=-plunder)
        draft.tell("plunder", rule, winner, silver=plunder)


def _avenged(feud: Feud, part: Part) -> list[Man]:
    """F8: the men of his house whose grudges he has settled, himself first."""
    victims = {victim for _, victim, _ in part.victims} - {NOBODY}
    if not victims:
        return []
    wronged = [man for man in feud.roster(feud.men[part.man].house) if man.grudge in victims]
    return sorted(wronged, key=lambda man: man.id != part.man)


def _men_of_the_day(feud: Feud, parts: list[Part]) -> set[int]:
    """F5, F8: each house's best, any avenger, and the next best too if a skald lived to say so."""
    best = {part.man for part in parts if _avenged(feud, part)}
    for house in (0, 1):
        own = [part for part in parts if feud.men[part.man].house == house]
        skald = any("skald" in feud.men[part.man].gear and not part.felled for part in own)
        worthy = [part for part in own if (part.victims or part.harm) and not part.fled]
        worthy.sort(key=lambda part: (part.man in best, len(part.victims), part.harm), reverse=True)
        best.update(part.man for part in worthy[: 2 if skald else 1])
    return best


def _settle_grudges(draft: Draft, part: Part) -> None:
    if not (wronged := _avenged(draft.feud, part)):
        return
    first = wronged[0]
    kind = "revenge" if first.id == part.man else "avenges"
    draft.tell(kind, "F8", first.house, part.man, first.grudge, wronged=first.name)
    for man in wronged:
        draft.change_man(man.id, grudge=NOBODY)


def _write_down(draft: Draft, part: Part) -> None:
    man = draft.feud.men[part.man]
    house = man.house
    draft.tell("fought", "F5", house, man.id)
    for name, victim, weapon in part.victims:
        used = man.weapon_name if weapon == men.first_weapon(draft.feud.rules, man.gear) else ""
        weapon = used or _with(weapon)
        draft.tell("fells", "F5", house, man.id, victim, foe=name, weapon=weapon)
    draft.change_man(man.id, kills=man.kills + len(part.victims))
    for feat in part.feats:
        draft.tell(f"feat-{feat}", "F5", house, man.id)
    for weapon in part.broken:
        draft.tell("breaks", "F10", house, man.id, weapon=weapon.replace("-", " "))
    if man.heirloom == "whole" and men.first_weapon(draft.feud.rules, man.gear) in part.broken:
        draft.change_man(man.id, heirloom="broken")
        draft.tell("heirloom-breaks", "F10", house, man.id, weapon=man.weapon_name)
    for _ in range(part.swigs):
        draft.tell("swigs", "F8", house, man.id)
    if part.fled:
        draft.tell("flees", "F5", house, man.id)
    if part.felled:
        by = part.by or ("his own blunder" if part.own_blunder else "misadventure")
        draft.tell("felled", "F6", house, man.id, part.by_man, by=by, rank=man.rank)
        if part.by_man != NOBODY:
            draft.change_man(man.id, grudge=part.by_man)


def _with(weapon: str) -> str:
    """
    >>> _with("hand-axe"), _with("axe"), _with("fists")
    ('a hand axe', 'an axe', 'his fists')
    """
    words = weapon.replace("-", " ") or "blow"
    if words == "fists":
        return "his fists"
    return f"an {words}" if words[0] in "aeiou" else f"a {words}"


def _count_the_cost(draft: Draft, part: Part) -> None:
    for maiming in part.maimings:
        if draft.feud.men[part.man].fate == "living":
            fallen.tend(draft, part.man, maiming)
    if part.felled and draft.feud.men[part.man].fate == "living":
        fallen.roll_fate(draft, part)


def _dying(feud: Feud) -> list[int]:
    return [step.detail for step in feud.agenda if step.name == "dying"]


def _earned_names(feud: Feud, part: Part) -> Iterator[str]:
    """F8."""
    if feud.men[part.man].nickname:
        return
    own = [entry for entry in feud.ledger if entry.man == part.man]

    def battles(kind: str) -> list[int]:
        return [entry.battle for entry in own if entry.kind == kind]

    if part.own_blunder:
        yield "own-bane"
    if len(part.victims) >= 3:
        yield "thorough"
    if len(battles("felled")) >= 3 and battles("felled")[-3:] == battles("fought")[-3:]:
        yield "horizontal"
    if len(battles("breaks")) >= 2:
        yield "butter-hands"
    if len(battles("swigs")) >= 2:
        yield "ale-bane"
    if part.fled:
        yield "brisk"
    if not part.in_reach and feud.battles[-1].card.goal not in ("escape", "loot"):
        yield "late"


def _give_prize(draft: Draft, card: Card) -> None:
    """F13."""
    house = card.house
    if card.prize == "recruit":
        man = men.join(draft, house, _HOUSECARL, "prize")
        draft.tell("prize-recruit", "F13", house, man.id)
    elif card.prize == "weapon":
        roster = draft.feud.roster(house)
        armed = [man for man in roster if men.first_weapon(draft.feud.rules, man.gear)]
        man = min(armed or roster, key=lambda man: man.heirloom == "whole")
        draft.tell("prize-weapon", "F13", house, man.id, weapon=men.name_weapon(draft, man.id))
    elif card.prize == "mail":
        shirt = tables.rules().wares["mail"].words[draft.feud.rules]
        draft.change_house(house, store=(*draft.feud.houses[house].store, shirt, shirt))
        draft.tell("prize-mail", "F13", house)
        men.share_out(draft, house)
    elif card.prize == "lawyer":
        draft.change_house(house, lawyer=True)
        draft.tell("prize-lawyer", "F13", house)
    else:
        draft.change_house(1 - house, hindered=True)
        draft.tell("prize-hindrance", "F13", house)
