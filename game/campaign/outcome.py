"""What a battle did to each man, read from its record or rolled."""

from collections import Counter

from msgspec import Struct

from game.analysis.chronicle import Chronicle
from game.analysis.deeds import Deeds, deeds_of
from game.campaign import tables
from game.campaign.draft import Luck
from game.campaign.state import MAIMINGS, Card, Maiming
from game.core.battle import NOBODY
from game.core.record import Record

_BREAKAGES = {"weapon-shortened", "weapon-ruined", "weapon-snaps"}
_BREAKAGES_OF_ANY_GEAR = {"gear-breaks", "top-gear-breaks", "guard-breaks"}
_SWIGS = {"swigs", "heartened"}
_MAIMINGS: dict[str, Maiming] = {
    "loses-hand": "hand",
    "loses-eye": "eye",
    "blinded": "eye",
    "disfigured": "face",
}
# The events that the ledger keeps, by their kind in assets/saga/.
FEATS = ("deed", "plucks", "berserk", "song", "insult", "knocked-out", "renowned", "unheard-of")


class Part(Struct):
    """One man's battle."""

    man: int
    felled: bool = False
    by: str = ""  # the enemy who felled him, if one did
    by_man: int = NOBODY
    weapon: str = ""
    outright: bool = False  # E22's 2
    own_blunder: bool = False
    fled: bool = False
    in_reach: bool = True
    victims: list[tuple[str, int, str]] = []  # each one's name and id, and the weapon
    harm: int = 0
    maimings: list[Maiming] = []
    broken: list[str] = []  # weapons
    swigs: int = 0
    feats: list[str] = []


class Outcome(Struct):
    winner: int | None  # a side
    parts: list[Part]
    how: str = ""
    rounds: int = 0
    at_limit: bool = False
    moment: int = 0


def of_record(card: Card, record: Record) -> Outcome:
    chronicle = Chronicle(record)
    result = chronicle.last.result
    assert result
    first, second = card.seated.men
    ids = first + second
    deeds = deeds_of(chronicle)
    parts = [_part(ids, own, deeds) for own in deeds]
    met: Counter[int] = Counter()
    for event, line in zip(chronicle.events, chronicle.lines, strict=True):
        if event.actor == NOBODY:
            continue
        part, kind = parts[event.actor], event.kind
        item = str(event.facts.get("item") or event.facts.get("guard") or "")
        if line.cue in ("swing", "shoot"):
            met.update((event.actor, event.target))
        if kind in _BREAKAGES or (kind in _BREAKAGES_OF_ANY_GEAR and item != "shield"):
            part.broken.append(item)
        elif kind in _SWIGS:
            part.swigs += 1
        elif kind in _MAIMINGS:
            parts[event.target].maimings.append(_MAIMINGS[kind])
        elif kind in FEATS and kind not in part.feats:
            part.feats.append(kind)
        elif kind == "killed-outright":
            part.outright = True
    for number, part in enumerate(parts):
        part.in_reach = bool(met[number])
    own = [part for part in parts if part.man != NOBODY]
    rounds, moment = chronicle.last.round, _best_moment(chronicle)
    winner = 1 - result.winner if card.turned and result.winner is not None else result.winner
    return Outcome(winner, own, result.how, rounds, result.at_limit, moment)


def _part(ids: tuple[int, ...], own: Deeds, everyone: list[Deeds]) -> Part:
    figure = own.figure
    part = Part(ids[figure.id], harm=own.dealt, fled=figure.fate in ("fled", "fleeing"))
    for victim in (everyone[number].figure for number in own.kills):
        if victim.side != figure.side:
            part.victims.append((victim.name, ids[victim.id], victim.hurt_how))
    # One who is dying when the battle ends (E22) is carried off with the fallen.
    if figure.fallen or getattr(figure.profile, "mortal_wound", False):
        part.felled, part.fled = True, False
        part.own_blunder = figure.hurt_how == "own fumble"
        culprit = everyone[figure.hurt_by].figure
        if figure.fallen and figure.hurt_by != NOBODY and culprit.side != figure.side:
            part.by, part.by_man, part.weapon = culprit.name, ids[culprit.id], figure.hurt_how
    return part


def _best_moment(chronicle: Chronicle) -> int:
    """The fall of a leader, or else the last fall, or else the end."""
    falls = [each for each in chronicle.milestones if each.kind == "death"]
    if not falls:
        return chronicle.end
    figures = chronicle.last.figures
    return max(falls, key=lambda fall: (figures[fall.figure].leader, fall.moment)).moment


def rolled(rules: str, card: Card, luck: Luck) -> Outcome:
    """F19: a battle that nobody plays, but which costs what a played one does."""
    rates = tables.rules().rolled[rules]
    winner = 0 if luck.happens(card.odds) else 1
    sides = [[Part(man, by=card.foe, harm=luck.below(10)) for man in men] for men in card.men]
    for side, parts in enumerate(sides):
        falls = rates.winners_fall if side == winner else rates.losers_fall
        flees = 0 if side == winner else rates.losers_flee
        for part in parts:
            fortune = luck.between(0, 1)
            part.felled, part.fled = fortune < falls, fortune > 1 - flees
            part.outright = fortune < rates.killed_outright
            if luck.happens(rates.maimed):
                part.maimings = [luck.pick(MAIMINGS)]
    return Outcome(winner, [part for parts in sides for part in parts if part.man != NOBODY])
