"""Leaving a melee once the moves are over, as when the standing orders passed over them."""

from collections.abc import Callable
from functools import partial

from game.core.actions import FREE, NO_ROLL, Aim, Explanation
from game.core.battle import NOBODY, AnyFigure
from game.core.cards import ASK
from game.core.contact import engaged
from game.core.live_table import LiveTable, NoSource, Waiting
from game.core.match import AnyMatch
from game.core.orders import ENGAGED
from game.core.questions import Answer, Choice, Question
from game.core.record import Played
from game.ui.parts.battle.play import Play
from game.ui.parts.battle.selection import AnyOffer, Selection
from game.ui.screens.battle.actions import ActionLine

Pick = Callable[[int, str], None]
_LATER = Explanation(
    "From his next turn the moves wait for him, so that he can leave.", FREE, NO_ROLL
)


def leaving_lines(play: Play, selection: Selection, pick: Pick) -> list[ActionLine]:
    """For an engaged man in a later phase: leave now if nothing has been rolled, or next turn."""
    battle, figure, rules = selection.battle, selection.figure, selection.rules
    ways = [action for action in rules.actions.values() if action.order(battle, figure) == ENGAGED]
    offered = any(action.verb in selection.question.verbs for action in ways)
    if offered or not (ways and selection.question.phase and engaged(battle, figure)):
        return []
    step, offers = _missed_chance(play.match, figure)
    lines = [
        ActionLine(
            offer.action.label,
            "",
            partial(_go_back, play, step, offer, figure.id, pick),
            offer.action.rule,
            offer.refusal,
            explain=partial(offer.action.explain, battle, figure, None),
        )
        for offer in offers
        if offer.action.aim is not Aim.SPOT or not offer.refusal
    ]
    later = partial(_ask_next_turn, play, figure)
    return lines or [
        ActionLine("Leave next turn", "", later, ways[-1].rule, explain=lambda: _LATER)
    ]


def _missed_chance(match: AnyMatch, figure: AnyFigure) -> tuple[int, list[AnyOffer]]:
    """The step at which he could have left, and how, if going back there loses nothing."""

    def routine(answer: Answer) -> bool:
        if not isinstance(answer, Choice):
            return False
        if answer.figure == NOBODY:
            return True
        return answer.automatic and match.battle.figures[answer.figure].side == figure.side

    record = match.record
    line = record.line()
    for step in reversed(range(0 if record.pending else len(line))):
        entry, before = line[step], line[step - 1].after if step else record.start
        if not (isinstance(entry, Played) and all(map(routine, entry.answers))):
            break
        if before.round != match.battle.round:
            break
        try:
            LiveTable(match.rules, before, [], NoSource()).play()
        except Waiting as waiting:
            if isinstance(asked := waiting.question, Question) and figure.id in asked.figures:
                then = before.figures[figure.id]
                offers = match.rules.offers(before, asked, then)
                if ways := [o for o in offers if o.action.order(before, then) == ENGAGED]:
                    return step, ways
    return 0, []


def _go_back(play: Play, step: int, offer: AnyOffer, number: int, pick: Pick) -> None:
    play.runner.go_back(step)
    play.follow()
    play.playback.skip()
    if offer.action.aim is Aim.NOTHING:
        pick(number, "")
        play.runner.answer(offer.choices[0])
    else:
        pick(number, offer.action.verb)


def _ask_next_turn(play: Play, figure: AnyFigure) -> None:
    play.runner.orders.give(figure, ENGAGED, ASK)
    play.runner.changed()
    play.app.notify(f"This turn's moves are over. From now on they will wait for {figure.name}.")
