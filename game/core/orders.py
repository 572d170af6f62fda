"""Standing orders, which answer a player's routine questions."""

from collections.abc import Iterator

from msgspec.structs import replace

from game.core import victory
from game.core.actions import Action, Aim
from game.core.battle import NOBODY, AnyBattle, AnyFigure
from game.core.cards import ASK, OBVIOUS
from game.core.geometry import inside
from game.core.questions import DONE, Choice, Question
from game.core.ruleset import AnyRules

ENGAGED = "engaged"  # the order that keeps a man in his melee


def needed_elsewhere(battle: AnyBattle, figure: AnyFigure) -> bool:
    """Whether a goal calls him away: to an edge, to a loose sack, or to ground that counts."""
    side, setup = figure.side, battle.setup
    if victory.way_out(battle, figure):
        return True
    if any((loot.side, loot.carrier) == (side, NOBODY) for loot in battle.loot):
        return True
    names = [goal.place for goal in setup.sides[side].goals if goal.kind == "hold"]
    for goal in setup.sides[1 - side].goals:
        if goal.kind == "hold" and victory.holder(battle, goal.place) == 1 - side:
            names.append(goal.place)
    if victory.last_round(battle):
        names.append(setup.tie_break)
    places = [place for name in names if name and (place := setup.board.place(name))]
    return bool(places) and not any(inside(figure.at, place.points) for place in places)


class Orders:
    """Both sides' standing orders. A figure's own order overrides his side's."""

    def __init__(self, rules: AnyRules) -> None:
        self._rules = rules
        defaults = {order.name: next(iter(order.values)) for order in rules.orders}
        self._sides = (defaults, dict(defaults))
        self._figures: dict[tuple[int, int, str], str] = {}

    def of_side(self, side: int, name: str) -> str:
        return self._sides[side][name]

    def of(self, figure: AnyFigure, name: str) -> str:
        return self._figures.get((figure.side, figure.id, name)) or self._sides[figure.side][name]

    def give_side(self, side: int, name: str, value: str) -> None:
        """Give an order to everyone on a side, whatever each was told before."""
        self._sides[side][name] = value
        self._figures = {k: v for k, v in self._figures.items() if (k[0], k[2]) != (side, name)}

    def give(self, figure: AnyFigure, name: str, value: str) -> None:
        self._figures[figure.side, figure.id, name] = value

    def stored(self) -> list[tuple[int, int, str, str]]:
        """Side, figure (NOBODY for all), order and value: plain data for a saved game."""
        sides = [(side, NOBODY, *order) for side in (0, 1) for order in self._sides[side].items()]
        return sides + [(*key, value) for key, value in self._figures.items()]

    def restore(self, stored: object) -> None:
        """Take up stored orders, passing over any that these rules do not have."""
        known = {order.name: order.values for order in self._rules.orders}
        for entry in stored if isinstance(stored, list) else ():
            match entry:
                case (0 | 1 as side, int(number), str(name), str(value)):
                    if value not in known.get(name, ()):
                        continue
                    if number == NOBODY:
                        self._sides[side][name] = value
                    else:
                        self._figures[side, number, name] = value

    def undecided(self, battle: AnyBattle, question: Question) -> list[int]:
        """The figures with something to do that no order settles. They hold the question open."""
        figures = (battle.figures[number] for number in question.figures)
        return [f.id for f in figures if any(self._open(battle, question, f))]

    def attackers(self, battle: AnyBattle, question: Question) -> list[int]:
        """The figures who would lose an attack if the phase ended now."""
        figures = (battle.figures[number] for number in question.figures)
        return [f.id for f in figures if any(a.attack for a in self._open(battle, question, f))]

    def answer(self, battle: AnyBattle, question: Question) -> Choice | None:
        """The orders' answer, if nothing is left for the player to decide."""
        if any(any(self._open(battle, question, battle.figures[n])) for n in question.figures):
            return None
        return self.finish(battle, question)

    def finish(self, battle: AnyBattle, question: Question) -> Choice | None:
        """The next thing that the orders call for, as when a player ends a phase early."""
        for number in question.figures:
            figure = battle.figures[number]
            for verb in question.verbs:
                action = self._rules.actions[verb]
                order = action.order(battle, figure)
                if order and self.of(figure, order) == verb and not action.refusal(battle, figure):
                    for choice in action.choices(battle, figure, question.target):
                        if action.could_hit(battle, choice):
                            return replace(choice, automatic=True)
                        if not question.phase:
                            return self._harmless(battle, question, figure) or choice
        return Choice(DONE, automatic=True) if question.phase else None

    def for_the_obvious(self, battle: AnyBattle, question: Question) -> Question:
        """The question for Space, less what the player keeps for himself for any of its figures."""
        optional = {order.name for order in self._rules.orders if OBVIOUS in order.values}
        figures = [battle.figures[number] for number in question.figures]

        def kept(verb: str) -> bool:
            orders = ((f, self._rules.actions[verb].order(battle, f)) for f in figures)
            return any(name in optional and self.of(f, name) != OBVIOUS for f, name in orders)

        return replace(question, verbs=tuple(verb for verb in question.verbs if not kept(verb)))

    def _harmless(self, battle: AnyBattle, question: Question, figure: AnyFigure) -> Choice | None:
        """For a man ordered to strike who could only fumble: the last thing on offer instead."""
        offers = self._rules.offers(battle, question, figure)
        choices = [c for offer in offers if not offer.action.attack for c in offer.choices]
        return replace(choices[-1], automatic=True) if choices else None

    def _settles(self, order: str, battle: AnyBattle, figure: AnyFigure) -> bool:
        """Whether an order answers for him. None keeps him from a goal without asking."""
        if self.of(figure, order) == ASK:
            return False
        return not (order == ENGAGED and needed_elsewhere(battle, figure))

    def _open(
        self, battle: AnyBattle, question: Question, figure: AnyFigure
    ) -> Iterator[Action[object]]:
        for verb in question.verbs:
            action = self._rules.actions[verb]
            order = action.order(battle, figure)
            if (order and self._settles(order, battle, figure)) or action.refusal(battle, figure):
                continue
            choices = action.choices(battle, figure, question.target)
            if action.aim in (Aim.ROUTE, Aim.ZONE) or any(
                order or action.could_hit(battle, choice) for choice in choices
            ):
                yield action
