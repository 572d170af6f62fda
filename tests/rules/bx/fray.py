"""B/X stories: no surprise or weather unless asked for, and phases passed over at a word."""

from game.core.questions import Choice, Question
from game.saga import line_of
from tests.story import Story

CALM = {"vikings": {"surprise": "off"}, "ice": {"surprise": "off", "weather": "clear"}}


class Fray(Story):
    def __init__(self, rules, first, second, *shapes, goals=None, deploy=False, **switches):
        switches = CALM[rules] | switches
        super().__init__(
            first, second, *shapes, rules=rules, goals=goals, switches=switches, deploy=deploy
        )

    def to(self, topic=None, side=None):
        """Decline everything until that question, or until dice are wanted."""
        while isinstance(question := self.question, Question):
            if question.topic == topic and side in (None, question.side):
                return self
            if question.phase:
                self.done()
            else:
                self.pick("keep-quiet")
        assert topic is None, f"wanted {topic}, got {self.question}"
        return self

    def pick(self, verb):
        return self.do(verb, self.question.figures[0], self.question.target)

    def round(self, first=6, second=1):
        """Go on to the next round's initiative."""
        return self.to().roll(initiative1=first, initiative2=second)

    def attack(self, verb, figure, target, **dice):
        topic = "missiles" if verb in ("shoot", "throw") else "melee"
        return self.to(topic, self[figure].side).do(verb, figure, target).roll(**dice)

    def last(self, *kinds):
        return next(event for event in reversed(self.match.events) if event.kind in kinds)

    def why(self, kind):
        return line_of(self.last(kind)).why

    @property
    def need(self):
        """What the latest attack roll had to show."""
        rolls = (e for e in self.match.events if any(r.why == "attack" for r in e.rolls))
        return list(rolls)[-1].facts["need"]

    def odds(self, verb, figure, target):
        return self.rules.actions[verb].odds(self.battle, Choice(verb, figure, target))

    def card(self, number):
        return self.rules.card(self.battle, self[number])

    def line(self, number, label):
        return dict(self.card(number).lines)[label]

    def model(self, number):
        return self.rules.model(self.battle, self[number])

    def weapons(self, number):
        return [str(weapon) for weapon in self[number].profile.weapons]


def duel(rules, first, second, *shapes, apart=0, **switches):
    """Figure 0 and figure 1, in contact or that many inches apart."""
    one, other = [(f"base=0.8 {first}", 5, 2)], [(f"base=0.8 {second}", 5, 2.8 + apart)]
    return Fray(rules, one, other, *shapes, **switches)
