"""The order of a feud's three years (F1), and the ways to move it on."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from game.ai import PLAYERS
from game.campaign import (
    aftermath,
    cards,
    fallen,
    founding,
    market,
    men,
    outcome,
    staging,
    tables,
    thing,
)
from game.campaign.draft import Draft, Luck
from game.campaign.outcome import Outcome
from game.campaign.questions import Decision, Fight, Work
from game.campaign.saga import ending
from game.campaign.state import BATTLES, Card, Feud, Fought, House, Step, season_of
from game.core.errors import BadInput, IllegalChoice, unknown
from game.core.match import HUMAN
from game.core.record import Record
from game.core.setup import Side
from game.rules import rule_set

DEAL, FIGHT = "deal", "fight"


def begin(
    seed: int,
    rules: str = "erik",
    players: tuple[str, str] = (HUMAN, "thrall"),
    bands: tuple[Side | None, Side | None] = (None, None),
    preset: str = "",
) -> Feud:
    """A new feud. The first house makes its own choices, and so does a second that is human."""
    rule_set(rules).settle_switches({}, preset)
    for player in players:
        if player not in PLAYERS:
            raise BadInput(unknown("player", player, PLAYERS))
    if players[1] == HUMAN != players[0]:
        raise BadInput("in a solo feud the player has the first house")
    nobody = House("", 0, 0)
    feud = Feud(seed, rules, players, "", (nobody, nobody), preset=preset)
    draft = Draft(replace(feud, cause=Luck(feud, "cause").pick(list(tables.houses().causes))))
    for house, band in enumerate(bands):
        founding.found(draft, house, band)
    draft.tell("begins", "F1", 0, thing=tables.houses().causes[draft.feud.cause].thing)
    founding.lay_blame(draft)
    founding.fill_purses(draft)
    draft.push(*[Step("season")] * BATTLES, Step("end"))
    return _play_on(draft)


def waiting(feud: Feud) -> Decision | Fight | Work | None:
    """What the feud needs next. Nothing, once it is over."""
    if feud.over:
        return None
    step = feud.agenda[0]
    if step.name == DEAL:
        doing = "Asking round for trouble" if feud.cards[0].kind == "venture" else "Sending for kin"
        return Work(doing, partial(staging.deal, feud))
    if step.name == FIGHT:
        card = feud.cards[0].seated
        assert card.setup
        players = feud.players[card.house], feud.players[1 - card.house]
        return Fight(card.setup, players, Luck(feud, "battle", feud.number).below(10**9), card)
    return _DECISIONS[step.name].ask(feud, step)


def choose(feud: Feud, key: str) -> Feud:
    decision = waiting(feud)
    if not isinstance(decision, Decision):
        raise IllegalChoice("No choice is being asked for.")
    if key not in (keys := [option.key for option in decision.options]):
        raise IllegalChoice(unknown("choice", key, keys))
    step = feud.agenda[0]
    draft = _answering(feud, step.name)
    _DECISIONS[step.name].answer(draft, step, key)
    return _play_on(draft)


def dealt(feud: Feud, dealt_cards: tuple[Card, ...]) -> Feud:
    """Go on with the result of the `Work`."""
    draft = _answering(feud, DEAL)
    draft.change(cards=dealt_cards)
    return _play_on(draft)


def deal_the_default(feud: Feud, games: int | None = None) -> tuple[Card, ...]:
    """The `Work`, for a player who will take the default: the other cards get no board."""
    first = feud.cards[0]
    key = cards.usual(feud.cards) if first.kind == "venture" else first.key
    return tuple(
        staging.staged(feud, card, games) if key in (card.daring, card.key) else card
        for card in feud.cards
    )


def fought(feud: Feud, record: Record) -> Feud:
    """Go on from the record of the `Fight`."""
    fight = waiting(feud)
    if not isinstance(fight, Fight) or record.start.setup.title != fight.setup.title:
        raise IllegalChoice("That is not the battle which the feud is waiting for.")
    if not record.latest().result:
        raise IllegalChoice("The battle is not over.")
    return decided(feud, outcome.of_record(feud.cards[0], record))


def decided(feud: Feud, result: Outcome) -> Feud:
    draft, card = _answering(feud, FIGHT), feud.cards[0]
    if card.setup and (home := staging.home_of(feud, card)) and home not in feud.boards:
        draft.change(boards={**feud.boards, home: card.setup.board})
    battle = Fought(card, result.winner, result.how, result.rounds, result.at_limit, result.moment)
    draft.change(battles=(*feud.battles, battle), cards=())
    aftermath.settle(draft, card, result)
    return _play_on(draft)


def _answering(feud: Feud, name: str) -> Draft:
    if feud.over or feud.agenda[0].name != name:
        raise IllegalChoice("The feud is not waiting for that.")
    return Draft(replace(feud, agenda=feud.agenda[1:], told=len(feud.ledger)))


def _play_on(draft: Draft) -> Feud:
    """Take steps until one needs a player, a battle or a worker."""
    while draft.feud.agenda and (step := draft.feud.agenda[0]).name not in (DEAL, FIGHT):
        decision = None
        if step.name in _DECISIONS:
            decision = _DECISIONS[step.name].ask(draft.feud, step)
            if decision and (step.house == 0 or draft.feud.hotseat):
                break
        draft.change(agenda=draft.feud.agenda[1:])
        if decision:
            _DECISIONS[step.name].answer(draft, step, decision.default)
        elif step.name in _STEPS:
            _STEPS[step.name](draft, step)
    return draft.feud


def _season(draft: Draft, step: Step) -> None:
    feud = draft.feud
    if feud.number == BATTLES:
        feasts = _in_turn(feud, "feast")
        draft.push(*feasts, *_preparing(0), *_preparing(1), Step("reckoning"))
    elif season_of(feud.number) == "autumn":
        winter = Step("summons"), Step("yule")
        draft.push(*_preparing(0), *_preparing(1), Step("clashes"), *winter)
    elif feud.hotseat:
        spring = season_of(feud.number) == "spring"
        house = _less_famous(draft) if spring else 1 - feud.battles[-1].card.house
        draft.push(*_preparing(house), Step("ventures", house))
    else:
        draft.push(*_preparing(0), *_preparing(1), Step("ventures", 0), Step("gossip", 1))


def _preparing(house: int) -> tuple[Step, ...]:
    return Step("muster", house), Step("market", house)


def _in_turn(feud: Feud, name: str) -> list[Step]:
    """F17: the house with more Fame goes first, so that the other knows what to beat."""
    houses = sorted((0, 1), key=lambda house: -feud.houses[house].fame)
    return [Step(name, house) for house in houses]


def _less_famous(draft: Draft) -> int:
    first, second = (house.fame for house in draft.feud.houses)
    if first != second:
        return 0 if first < second else 1
    die = draft.luck("lot").dice(1)
    house = 0 if die[0] <= 3 else 1
    draft.tell("picks-by-lot", "F14", house, dice=die)
    return house


def _muster(draft: Draft, step: Step) -> None:
    feud, house = draft.feud, step.house
    if feud.houses[house].hindered and season_of(feud.number) == "autumn":
        draft.change_house(house, hindered=False)
        if fit := feud.fit(house):
            best = max(reversed(fit), key=lambda man: men.weight(feud, man))
            draft.change_man(best.id, back_for=feud.number + 1)
            draft.tell("hindered", "F13", house, best.id)
    men.call_farmhands(draft, house, feud.number)
    men.share_out(draft, house)


def _offer_ventures(draft: Draft, step: Step) -> None:
    draft.change(cards=cards.ventures(draft.feud, step.house, draft.feud.number))
    draft.push(Step(DEAL), Step("venture", step.house), Step(FIGHT))


def _offer_clashes(draft: Draft, step: Step) -> None:
    picker = _less_famous(draft)
    offered = cards.clashes(draft.feud, picker)
    if picker == 1 and not draft.feud.hotseat:
        offered = offered[:1]  # the computer takes the first, so the other needs no board
    draft.change(cards=offered)
    _tell_of_kin(draft)
    draft.push(Step(DEAL), Step("clash", picker), Step(FIGHT))


def _call_the_reckoning(draft: Draft, step: Step) -> None:
    draft.change(cards=(cards.reckoning(draft.feud),))
    _tell_of_kin(draft)
    for house in (0, 1):
        if marks := cards.supporters(draft.feud, house):
            draft.tell("supporters", "F18", house, marks=marks)
    draft.push(Step(DEAL), Step(FIGHT))


def _tell_of_kin(draft: Draft) -> None:
    for house in (0, 1):
        if marks := cards.kin(draft.feud, house):
            draft.tell("kin", "F14", house, marks=marks)


def _take_card(draft: Draft, step: Step, key: str) -> None:
    card = next(card for card in draft.feud.cards if key in (card.daring, card.key))
    draft.change(cards=(card,))
    if card.kind == "clash":
        draft.tell("picks", "F14", step.house, title=card.title)


def _gossip(draft: Draft, step: Step) -> None:
    """F19: the rival's own venture, in the season of the battle just fought."""
    battle = len(draft.feud.battles)
    men.call_farmhands(draft, step.house, battle)
    offered = cards.ventures(draft.feud, step.house, battle)
    card = next(card for card in offered if card.daring == cards.usual(offered))
    result = outcome.rolled(draft.feud.rules, card, draft.luck("gossip"))
    aftermath.settle(draft, card, result, gossip=True)


def _end(draft: Draft, step: Step) -> None:
    for house in (0, 1):
        key, title = ending(draft.feud, house)
        draft.tell("ending", "F18", house, key=key, title=title, fame=draft.feud.houses[house].fame)


class _Topic(NamedTuple):
    ask: Callable[[Feud, Step], Decision | None]  # None if there is nothing to choose
    answer: Callable[[Draft, Step, str], None]


_DECISIONS = {
    "market": _Topic(market.ask, market.answer),
    "venture": _Topic(cards.ask_venture, _take_card),
    "clash": _Topic(cards.ask_clash, _take_card),
    "dying": _Topic(fallen.ask, fallen.answer),
    "thing": _Topic(thing.ask, thing.answer),
    "feast": _Topic(thing.ask_feast, thing.answer_feast),
}
_STEPS: dict[str, Callable[[Draft, Step], None]] = {
    "season": _season,
    "muster": _muster,
    "ventures": _offer_ventures,
    "clashes": _offer_clashes,
    "reckoning": _call_the_reckoning,
    "gossip": _gossip,
    "summons": thing.summon,
    "yule": lambda draft, step: draft.push(*_in_turn(draft.feud, "feast")),
    "end": _end,
}
