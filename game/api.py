"""What `import game` offers. Its types are its own, so the engine can change behind them."""

import os
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from statistics import median
from typing import Any

from msgspec.structs import replace

from game.ai import computer, judge
from game.core import events, match
from game.core.actions import Aim
from game.core.battle import NOBODY, AnyBattle, AnyFigure
from game.core.board import INCH
from game.core.errors import BadInput, ErikError, IllegalChoice
from game.core.questions import DONE, Choice, Question
from game.core.record import Record
from game.core.routes import Router
from game.core.ruleset import AnyRules
from game.core.setup import Setup
from game.files import saves
from game.files.library import DEFAULT_SCENARIO
from game.files.scenarios import load_setup
from game.rules import rule_set
from game.saga import line_of

__all__ = ["Choice", "ErikError"]

File = str | os.PathLike[str]
_OWN_PLAYER = "custom"
_FARTHEST = 51  # inches: the diagonal of the largest board


@dataclass(frozen=True)
class Figure:
    """A figure at one moment."""

    id: int
    side: int
    name: str
    at: tuple[float, float]  # inches from the top left
    kit: str  # in the words that `odds` takes
    strength: int  # ERIK or hit points
    fate: str  # "fighting", "dead", "fled" and so on


def _figure(rules: AnyRules, figure: AnyFigure) -> Figure:
    at = figure.at[0] / INCH, figure.at[1] / INCH
    kit, strength = rules.write(figure.profile), rules.strength(figure.profile)[0]
    return Figure(figure.id, figure.side, figure.name, at, kit, strength, figure.fate)


def _figures(battle: AnyBattle) -> tuple[Figure, ...]:
    rules = rule_set(battle.setup.rules)
    return tuple(_figure(rules, figure) for figure in battle.figures)


class Scenario:
    """A fight that is ready to be played. Made by `load_scenario`."""

    def __init__(self, setup: Setup) -> None:
        self._setup = setup
        self.title, self.rules = setup.title, setup.rules
        self.sides = setup.sides[0].name, setup.sides[1].name

    def __repr__(self) -> str:
        return f"<Scenario {self.title!r}, by the rules {self.rules!r}>"


class Event:
    """One thing that happened. `actor` and `target` are figures' ids, or None."""

    def __init__(self, event: events.Event) -> None:
        line = line_of(event)
        self._after = event.after
        self.kind, self.rule, self.round = event.kind, event.rule, event.after.round
        self.text, self.why, self.by_umpire = line.say, line.why, event.by_umpire
        self.side, self.actor, self.target = (
            None if each == NOBODY else each for each in (event.side, event.actor, event.target)
        )
        self.dice = tuple((roll.sides, face) for roll in event.rolls for face in roll.faces)

    @property
    def figures(self) -> tuple[Figure, ...]:
        """Everyone, just after it."""
        return _figures(self._after)

    def __repr__(self) -> str:
        return f"<Event {self.kind}: {self.text}>"


class Replay:
    """A battle that was played. Made by `play` and `read_replay`."""

    def __init__(self, record: Record, bookmarks: Sequence[saves.Bookmark] = ()) -> None:
        self._record, self._bookmarks, last = record, bookmarks, record.latest()
        self.scenario, self.seed, self.rounds = Scenario(last.setup), record.seed, last.round
        self.finished = last.result is not None
        self.winner = last.result.winner if last.result else None

    @cached_property
    def events(self) -> tuple[Event, ...]:
        return tuple(map(Event, self._record.events()))

    @property
    def figures(self) -> tuple[Figure, ...]:
        """Everyone, at the end."""
        return _figures(self._record.latest())

    def save(self, path: File) -> None:
        """Write a file that `erik replay` opens."""
        saves.write(Path(path), self._record, bookmarks=self._bookmarks)


class Decision:
    """A question put to your player, who returns one of its choices. It holds no dice."""

    def __init__(self, rules: AnyRules, battle: AnyBattle, question: Question, seed: int) -> None:
        self._rules, self._battle, self._question, self._seed = rules, battle, question, seed
        self.side, self.topic, self.round = question.side, question.topic, battle.round
        self.ready = question.figures

    @cached_property
    def figures(self) -> tuple[Figure, ...]:
        return _figures(self._battle)

    @cached_property
    def choices(self) -> tuple[Choice, ...]:
        """Every legal choice but the moves, which are too many to list. "done" comes last."""
        battle, question = self._battle, self._question
        offers = (self._rules.offers(battle, question, battle.figures[n]) for n in self.ready)
        listed = [choice for menu in offers for offer in menu for choice in offer.choices]
        return (*listed, Choice(DONE)) if question.phase else tuple(listed)

    def odds(self, choice: Choice) -> dict[str, float]:
        """The exact chances of an attack, as from `game.odds`. Empty for any other choice."""
        if refusal := self._rules.refusal(self._battle, self._question, choice):
            raise IllegalChoice(refusal)
        action = self._rules.actions.get(choice.verb)
        found = action.odds(self._battle, choice) if action else None
        return dict(found.chances) if found else {}

    def move(self, figure: int, to: tuple[float, float] | Figure) -> Choice | None:
        """The cheapest move to a point, or into contact with an enemy. None if out of reach."""
        if figure not in self.ready:
            return None
        battle, mover = self._battle, self._battle.figures[figure]
        for offer in self._rules.offers(battle, self._question, mover):
            if offer.action.aim is not Aim.ROUTE or offer.refusal:
                continue
            router = Router(battle, mover, offer.action.allowance(battle, mover))
            if isinstance(to, Figure):
                walk = router.to_enemy(battle.figures[to.id])
            else:
                walk = router.to_point((round(to[0] * INCH), round(to[1] * INCH)))
            if walk:
                choice = Choice(offer.action.verb, figure, self._question.target, path=walk.path)
                if not self._rules.refusal(battle, self._question, choice):
                    return choice
        return None

    def advice(self, level: str = "thrall") -> Choice:
        """What one of the game's own players would choose."""
        player = computer(level, self._seed, self.side)
        return player.choose(self._rules, self._battle, self._question)


Player = str | Callable[[Decision], Choice]


class _Plugged:
    def __init__(self, decide: Callable[[Decision], Choice], seed: int) -> None:
        self._decide, self._seed, self._asked = decide, seed, 0

    def choose(self, rules: AnyRules, battle: AnyBattle, question: Question) -> Choice:
        self._asked += 1
        choice: Any = self._decide(Decision(rules, battle, question, self._seed + self._asked))
        if not isinstance(choice, Choice):
            raise IllegalChoice(f"A player must return a Choice, not {choice!r}.")
        return replace(choice, automatic=True)


@dataclass(frozen=True)
class Results:
    """What came of many battles."""

    games: int
    wins: tuple[int, int]  # in the order of the players
    draws: int
    median_rounds: float


def load_scenario(
    name: File = DEFAULT_SCENARIO,
    *,
    rules: str | None = None,
    map: File | None = None,
    warbands: Sequence[File] = (),
    preset: str = "",
    switches: Mapping[str, str] | None = None,
) -> Scenario:
    """A scenario by shipped name or path, with other rules, map, warbands or switches if wished."""
    if isinstance(warbands, str) or len(warbands) > 2:
        raise BadInput("warbands is a list of at most two, one for each side")
    setup = load_setup(
        os.fspath(name),
        rules=rules,
        board=None if map is None else os.fspath(map),
        warbands=[os.fspath(band) for band in warbands],
        preset=preset,
        switches=switches,
    )
    return Scenario(setup)


def play(
    scenario: Scenario, players: Sequence[Player] = ("thrall", "thrall"), *, seed: int = 0
) -> Replay:
    """One whole battle. A player is a computer's name, or a function from Decision to Choice."""
    if isinstance(players, str) or len(players) != 2:
        raise BadInput('players is a pair, such as ("thrall", "random")')
    first, second = (each if isinstance(each, str) else _OWN_PLAYER for each in players)
    minds = [
        computer(each, seed, side) if isinstance(each, str) else _Plugged(each, seed)
        for side, each in enumerate(players)
    ]
    played = match.Match.begin(rule_set(scenario.rules), scenario._setup, seed, (first, second))
    played.play(*minds)
    return Replay(played.record)


def simulate(
    scenario: Scenario,
    players: Sequence[Player] = ("thrall", "thrall"),
    *,
    games: int = 100,
    seed: int = 0,
    swap: bool = False,
) -> Results:
    """Many battles, the nth with the seed `seed + n`. `swap` changes seats every other game."""
    if games < 1:
        raise BadInput("games must be at least 1")
    wins, rounds = [0, 0], []
    for number in range(games):
        swapped = swap and number % 2 == 1
        replay = play(scenario, players[::-1] if swapped else players, seed=seed + number)
        rounds.append(replay.rounds)
        if replay.winner is not None:
            wins[replay.winner ^ swapped] += 1
    return Results(games, (wins[0], wins[1]), games - sum(wins), median(rounds))


def odds(
    attacker: str,
    target: str,
    *,
    rules: str = "erik",
    inches: float | None = None,
    action: str | None = None,
    switches: Mapping[str, str] | None = None,
) -> dict[str, float]:
    """The exact chances of one attack, as `erik odds --json` gives them."""
    if inches is not None and not 0 <= inches <= _FARTHEST:
        raise BadInput(f"inches is from 0 to {_FARTHEST}")
    book = rule_set(rules)
    distance = None if inches is None else round(inches * INCH, 6)
    settled = book.settle_switches(switches or {})
    return dict(book.odds(attacker, target, settled, distance, action).chances)


def read_replay(path: File) -> Replay:
    """Any saved battle, finished or not."""
    saved = saves.read(Path(path))
    return Replay(saved.record, saved.bookmarks)


def win_chances(replay: Replay) -> list[float]:
    """The first side's chance of winning after each of `replay.events`. A draw counts half."""
    if not isinstance(replay, Replay):
        raise BadInput(f"win_chances takes a Replay, from play or read_replay, not {replay!r}")
    return judge.win_chances(replay._record)
