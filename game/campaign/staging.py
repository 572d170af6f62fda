"""Giving each card its board and its foes, and checking its odds by games (F12, F13, F20)."""

import re
from contextlib import suppress
from itertools import product

from msgspec.structs import replace

from game.campaign import kin, men, tables
from game.campaign.draft import Luck
from game.campaign.state import Card, Feud, Man
from game.core.battle import NOBODY
from game.core.board import INCH, Board
from game.core.deployment import muster
from game.core.errors import BadInput
from game.core.geometry import distance
from game.core.setup import Setup, Side
from game.files.readiness import check_setup
from game.generate.arithmetic import edge_of, odds_of
from game.generate.battles import clash, deal_venture, measure
from game.generate.boards import with_cairn
from game.generate.marks import man_weight, side_weight
from game.rules import rule_set

_TRUST_IN_MARKS = 30  # the marks tell as much about a clash as this many games do
_HANGOVER = 2
_SHIFTS, _STAGGERS = (200, 150, 100), (0, 100, -100)  # for a split line-up
_GUEST_RANK = 2


def deal(feud: Feud, games: int | None = None) -> tuple[Card, ...]:
    """The cards on offer, ready to fight."""
    return tuple(staged(feud, card, games) for card in feud.cards)


def staged(feud: Feud, card: Card, games: int | None = None) -> Card:
    games = tables.rules().checking_games if games is None else games
    seed = Luck(feud, "board", feud.number, card.key).below(10**9)
    card = (_venture if card.kind == "venture" else _meeting)(feud, card, seed, games)
    assert card.setup
    switches = card.setup.switches | dict(rule_set(feud.rules).presets.get(feud.preset, {}))
    setup = replace(card.setup, switches=switches, in_feud=True)
    return replace(card, setup=setup, turned=card.house == 1)


def home_of(feud: Feud, card: Card) -> str:
    """F20: the name under which its board is kept, if the place is fought over again."""
    if card.kind == "venture":
        return f"farm-{card.house}" if card.goal == "hold-out" and card.place == "farm" else ""
    if card.place == "farm" and tables.houses().meeting(card.key).place:
        return f"farm-{1 - card.aggressor}"
    return "" if tables.houses().meeting(card.key).place else "disputed"


def _old_board(feud: Feud, card: Card) -> Board | None:
    home = home_of(feud, card)
    if board := feud.boards.get(home):
        for entry in feud.ledger:
            if entry.kind == "cairn" and entry.facts["home"] == home:
                board = with_cairn(board, feud.men[entry.man].name)
    return board


def _side(feud: Feud, house: int, band: list[Man]) -> Side:
    return Side(feud.houses[house].name, tuple(men.recruit(feud, man) for man in band))


def _venture(feud: Feud, card: Card, seed: int, games: int) -> Card:
    band = [feud.men[man] for man in card.men[0]]
    if card.twist == "guest":
        name = f"{kin.free_names(feud)[0]} the Guest"
        band.append(
            Man(NOBODY, card.house, name, _GUEST_RANK, tables.rules().starting_kit[feud.rules])
        )
    side = _side(feud, card.house, band)
    if card.twist == "hangover":
        side = _hung_over(side, seed % len(band))
    board, allowance = (
        _old_board(feud, card),
        tables.rules().allowances[feud.rules].get(card.goal, 0),
    )
    dealt = deal_venture(feud.rules, seed, side, card.key, card.odds, games, board, allowance)
    foes = dealt.setup.sides[1]
    ids = tuple(man.id for man in band), (NOBODY,) * len(foes.recruits)
    card = replace(
        card, setup=dealt.setup, odds=dealt.odds, games=dealt.games, foe=foes.name, men=ids
    )
    twists = {"weather": _in_foul_weather, "split": _split, "rival": _with_a_rival}
    if card.twist not in twists:
        return card
    with suppress(BadInput):
        twisted = twists[card.twist](feud, card, dealt.setup)
        check_setup(twisted.setup or dealt.setup)
        return twisted
    return replace(card, twist="")


def _hung_over(side: Side, who: int) -> Side:
    recruits = list(side.recruits)
    kit = re.sub(
        r"\b(erik|hp)=(\d+)",
        lambda found: f"{found[1]}={max(1, int(found[2]) - _HANGOVER)}",
        recruits[who].kit,
    )
    recruits[who] = replace(recruits[who], kit=kit)
    return replace(side, recruits=tuple(recruits))


def _in_foul_weather(feud: Feud, card: Card, setup: Setup) -> Card:
    if card.place == "hall":
        raise BadInput("there is no weather indoors")
    switch = {"weather": "blizzard"} if feud.rules == "ice" else {"rough": "whole-move"}
    return replace(card, setup=replace(setup, switches=setup.switches | switch))


def _split(feud: Feud, card: Card, setup: Setup) -> Card:
    """The outer men go first, each as far towards his flank as the ground allows."""
    battle = muster(rule_set(setup.rules), setup, 0)
    spots = {figure.id: figure.at for figure in battle.figures}
    across = sorted(battle.side(0), key=lambda figure: figure.at[0])
    half = len(across) // 2
    for way, wing in ((-1, across[:half]), (1, across[half:][::-1])):
        for figure in wing:
            x, y = spots.pop(figure.id)
            tried = ((x + way * shift, y + back) for shift, back in product(_SHIFTS, _STAGGERS))
            free = (
                at
                for at in tried
                if battle.ground.fits(at, figure.radius)
                and all(distance(at, other) > INCH for other in spots.values())
            )
            spots[figure.id] = next(free, (x, y))
    own = setup.sides[0]
    recruits = tuple(replace(recruit, at=spots[n]) for n, recruit in enumerate(own.recruits))
    sides = replace(own, recruits=recruits), setup.sides[1]
    return replace(card, setup=replace(setup, sides=sides, deploy=False))


def _with_a_rival(feud: Feud, card: Card, setup: Setup) -> Card:
    """He takes the place of the follower who is nearest to his weight."""
    foes, rivals = setup.sides[1], men.band(feud, 1 - card.house)[1:]
    pairs = [(man, place) for man in rivals for place in range(1, len(foes.recruits))]
    if not pairs:
        raise BadInput("the foe has no followers")

    def misfit(pair: tuple[Man, int]) -> float:
        return abs(men.weight(feud, pair[0]) - man_weight(feud.rules, foes.recruits[pair[1]].kit))

    man, place = min(pairs, key=misfit)
    recruits, ids = list(foes.recruits), list(card.men[1])
    recruits[place], ids[place] = men.recruit(feud, man), man.id
    joined = replace(foes, recruits=tuple(recruits))
    edge = edge_of(card.odds) + side_weight(feud.rules, foes) - side_weight(feud.rules, joined)
    setup = replace(setup, sides=(setup.sides[0], joined))
    return replace(card, setup=setup, odds=odds_of(edge), men=(card.men[0], tuple(ids)))


def _meeting(feud: Feud, card: Card, seed: int, games: int) -> Card:
    bands = [
        kin.with_help(
            feud,
            [feud.men[man] for man in card.men[house]],
            card.help[house],
            kin.helpers(feud, house, supporters=card.kind == "reckoning"),
        )
        for house in (0, 1)
    ]
    sides = _side(feud, 0, bands[0]), _side(feud, 1, bands[1])
    attacker = 1 - card.aggressor if card.goal == "hold-out" else card.aggressor
    setup = clash(feud.rules, seed, card.place, card.goal, sides, attacker, _old_board(feud, card))
    story = (
        tables.houses()
        .meeting(card.key)
        .briefing.format(
            first=sides[card.aggressor].name,
            second=sides[1 - card.aggressor].name,
            thing=tables.houses().causes[feud.cause].thing,
        )
    )
    setup = replace(setup, title=card.title, briefing=f"{story} {setup.briefing}")
    odds = odds_of(men.total_weight(feud, bands[0]) - men.total_weight(feud, bands[1]))
    if games:
        odds += (measure(setup, games, seed) - odds) * games / (games + _TRUST_IN_MARKS)
    ids = tuple(man.id for man in bands[0]), tuple(man.id for man in bands[1])
    return replace(card, setup=setup, odds=odds, games=games, men=ids)
