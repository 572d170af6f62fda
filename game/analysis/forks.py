"""The places in a battle at which `jarl` would have had a man do something else."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from game.ai import computer
from game.analysis.play_outs import Fork, same_phase
from game.core.battle import AnyBattle
from game.core.errors import IllegalChoice
from game.core.geometry import distance
from game.core.live_table import LiveTable, NoSource, Waiting
from game.core.match import HUMAN
from game.core.orders import Orders
from game.core.questions import DONE, Choice, Question
from game.core.record import Edit, Played, Record, Rewind, Seat
from game.core.ruleset import AnyRules

_SAME_PLACE = 40  # two moves that end within half a base of each other are one


class Decision(NamedTuple):
    """A step that began with a choice."""

    step: int
    battle: AnyBattle
    question: Question
    choice: Choice
    after: AnyBattle


def decisions_of(rules: AnyRules, record: Record, side: int) -> list[Decision]:
    """A side's choices after the line-up. If a person ever played it, only his."""
    line, players = record.line(), _players(record, side)
    befores = [record.start, *(entry.after for entry in line)]
    found, by_hand = [], HUMAN in players
    for step, (before, entry) in enumerate(zip(befores, line, strict=False)):
        if not (isinstance(entry, Played) and before.round and entry.answers):
            continue
        choice = entry.answers[0]
        if not isinstance(choice, Choice) or (by_hand and players[step] != HUMAN):
            continue
        question = _question(rules, before)
        # Under corrected rules an old choice may no longer be legal.
        if question and question.side == side and not rules.refusal(before, question, choice):
            found.append(Decision(step, before, question, choice, entry.after))
    return found


def _players(record: Record, side: int) -> list[str]:
    """Who had the side at each entry of the record's line."""
    player, players = record.players[side], list[str]()
    for entry in record.entries:
        if isinstance(entry, Seat) and entry.side == side:
            player = entry.player
        elif isinstance(entry, Rewind):
            del players[entry.to :]
        elif isinstance(entry, Played | Edit):
            players.append(player)
    return players


def _question(rules: AnyRules, battle: AnyBattle) -> Question | None:
    if battle.agenda and battle.agenda[0].name in rules.steps:
        try:
            LiveTable(rules, battle, [], NoSource()).play()
        except Waiting as waiting:
            return waiting.question if isinstance(waiting.question, Question) else None
        except IllegalChoice:
            pass
    return None


def forks_at(rules: AnyRules, decisions: list[Decision], place: int) -> Iterator[Fork]:
    """For the man who acted, or when a phase was ended for each who still might have."""
    step, battle, question, choice, _ = decisions[place]
    if Orders(rules).answer(battle, question):
        return  # the usual standing orders leave nothing to decide
    rest = [
        each
        for each in decisions[place + 1 :]
        if question.topic == "move" and same_phase(each.battle, each.question, battle, question)
    ]
    ended = choice.verb == DONE
    for figure in question.figures if ended else (choice.figure,):
        made = None if ended else choice
        other = _advice(rules, battle, question, figure, rest[-1].after if rest else battle)
        if _alike(made, other) or (other and rules.refusal(battle, question, other)):
            continue
        if other or question.phase:
            later = tuple(each.choice for each in rest if each.choice.verb != DONE)
            yield Fork(step, battle, question, figure, made, other, later, ended)


def _advice(
    rules: AnyRules, battle: AnyBattle, question: Question, figure: int, moved: AnyBattle
) -> Choice | None:
    """What `jarl` would have one man do, with his friends where they were going."""
    for friend in moved.fighters(question.side):
        if friend.id != figure:
            battle = battle.with_figure(friend)
    his = replace(question, figures=(figure,))
    choice = computer("jarl", 0, question.side).choose(rules, battle, his)
    return None if choice.verb == DONE else replace(choice, automatic=False)


def _alike(first: Choice | None, second: Choice | None) -> bool:
    if first is None or second is None:
        return first is second
    if (first.verb, first.target, first.item) != (second.verb, second.target, second.item):
        return False
    return not first.path or distance(first.path[-1], second.path[-1]) < _SAME_PLACE
