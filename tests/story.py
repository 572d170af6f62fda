"""Little battles, played with given dice."""

from msgspec.structs import replace

from game.core.board import Board, Shape
from game.core.deployment import muster
from game.core.match import Match
from game.core.questions import DONE, Choice, Question, Throw
from game.core.record import Record
from game.core.setup import Goal, Recruit, Setup, Side
from game.rules import rule_set

NAMES = (
    ("Arne", "Arn", "Asa", "Atli", "Aud", "Alf"),
    ("Bo", "Bera", "Bui", "Bolli", "Bard", "Brand"),
)


def spot(x, y):
    return round(x * 100), round(y * 100)


def shape(terrain, *points, look="wall", **more):
    return Shape(terrain, tuple(spot(*point) for point in points), look, **more)


def box(terrain, left, top, right, bottom, **more):
    return shape(terrain, (left, top), (right, top), (right, bottom), (left, bottom), **more)


class Story:
    """Figures are (words, x, y) in inches, and are numbered from the first side's first."""

    def __init__(self, first, second, *shapes, rules="erik", goals=None, switches=None, **more):
        goals = goals or ((Goal("last-man"),),) * 2
        sides = tuple(
            Side(
                f"Side {side}",
                tuple(
                    Recruit(name, words, at=spot(x, y))
                    for name, (words, x, y) in zip(NAMES[side], band, strict=False)
                ),
                goals[side],
            )
            for side, band in enumerate((first, second))
        )
        setup = Setup("A story", rules, Board(shapes=shapes), sides, switches or {})
        self.rules = rule_set(rules)
        start = muster(self.rules, replace(setup, **more), 0)
        record = Record(self.rules.revision, 0, ("human", "human"), start)
        self.match = Match(self.rules, record, by_hand=lambda throw: True)

    @property
    def battle(self):
        return self.match.battle

    @property
    def question(self):
        return self.match.question

    @property
    def kinds(self):
        return [event.kind for event in self.match.events]

    def __getitem__(self, number):
        return self.battle.figures[number]

    def roll(self, **dice):
        """Give the dice asked for next, in order. Each name says what they must be for."""
        for why, faces in dice.items():
            assert isinstance(self.question, Throw), f"wanted {why} dice, got {self.question}"
            assert self.question.why == why.rstrip("0123456789").replace("_", "-")
            self.match.throw(faces if isinstance(faces, tuple) else (faces,))
        return self

    def do(self, verb, figure=-1, target=-1, item="", path=()):
        assert isinstance(self.question, Question), f"wanted a choice, got {self.question}"
        self.match.answer(Choice(verb, figure, target, item, tuple(spot(*p) for p in path)))
        return self

    def done(self):
        return self.do(DONE)

    def refusal(self, verb, figure=-1, target=-1, item="", path=()):
        choice = Choice(verb, figure, target, item, tuple(spot(*p) for p in path))
        return self.rules.refusal(self.battle, self.question, choice)
