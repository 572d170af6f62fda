"""Who has which figure in the participation game, and since when."""

from contextlib import suppress

from msgspec.structs import replace

from game.core.battle import AnyBattle, AnyFigure
from game.core.errors import BadInput
from game.export.visitors.cards import Participant
from game.export.visitors.exploits import Stint
from game.scene.drawing.visitor_marks import MARKS, Visitor

MOST_VISITORS = 6
MOST_FIGURES = 2
LONGEST_NAME = 20


class Claims:
    def __init__(self) -> None:
        self.owners: dict[int, str] = {}  # by figure
        self.marks: dict[str, int] = {}  # by visitor
        self.names: dict[int, str] = {}  # that visitors have given their figures
        self._stints: list[tuple[str, Stint]] = []  # those who have left as well

    def visitor(self, name: str) -> Visitor:
        return Visitor(name, self.marks[name])

    @property
    def worn(self) -> dict[int, Visitor]:
        return {number: self.visitor(owner) for number, owner in self.owners.items()}

    def named(self, battle: AnyBattle) -> AnyBattle:
        """The battle with its figures' new names. Each keeps the face that he was chosen for."""
        for number, name in self.names.items():
            figure, sides = battle.figures[number], list(battle.setup.sides)
            if name != figure.name:
                recruits = list(sides[figure.side].recruits)
                recruits[number - battle.side(figure.side)[0].id] = battle.recruit(figure).renamed(
                    name
                )
                sides[figure.side] = replace(sides[figure.side], recruits=tuple(recruits))
                battle = replace(battle, setup=replace(battle.setup, sides=(sides[0], sides[1])))
                battle = battle.with_figure(replace(figure, name=name))
        return battle

    def settle(self, moment: int) -> None:
        """Note that the figures have these owners from a moment of the battle on."""
        unnoted = dict(self.owners)
        for place, (visitor, stint) in enumerate(self._stints):
            if stint.until is None and unnoted.get(stint.figure) == visitor:
                del unnoted[stint.figure]
            elif stint.until is None:
                self._stints[place] = visitor, stint._replace(until=moment)
        self._stints += [(visitor, Stint(number, moment)) for number, visitor in unnoted.items()]

    @property
    def players(self) -> list[Participant]:
        """Everyone who has had a figure, in the order that they came."""
        stints: dict[str, list[Stint]] = {}
        for visitor, stint in self._stints:
            stints.setdefault(visitor, []).append(stint)
        return [Participant(visitor, own, self.marks[visitor]) for visitor, own in stints.items()]

    def renewed(self, battle: AnyBattle) -> "Claims":
        """For another battle: those who are still here, with the figures that they began with."""
        claims = Claims()
        for player in self.players:
            if player.visitor in self.owners.values():
                claims.marks[player.visitor] = self.marks[player.visitor]
                first = (it.figure for it in player.stints if it.since == player.stints[0].since)
                for number in first:
                    if number in claims.owners or number >= len(battle.figures):
                        continue
                    with suppress(BadInput):
                        claims.claim(battle, battle.figures[number], player.visitor)
        claims.names = {n: name for n, name in self.names.items() if n in claims.owners}
        return claims

    def free_for(self, battle: AnyBattle, visitor: str, side: int) -> list[AnyFigure]:
        """Those whom he could claim: of this side, or if it has none of the other."""
        for each in (side, 1 - side):
            free = (figure for figure in battle.fighters(each) if figure.id not in self.owners)
            if allowed := [it for it in free if not self.refusal(battle, it, visitor)]:
                return allowed
        return []

    def on(self, battle: AnyBattle, side: int) -> bool:
        return any(figure.id in self.owners for figure in battle.side(side))

    def standing(self, battle: AnyBattle) -> dict[int, str]:
        """Whoever has lost his figures has room for others, and takes up no place."""
        return {n: owner for n, owner in self.owners.items() if battle.figures[n].on_table}

    def refusal(self, battle: AnyBattle, figure: AnyFigure, visitor: str) -> str:
        others = {n: owner for n, owner in self.standing(battle).items() if n != figure.id}
        own = [n for n, owner in others.items() if owner.casefold() == visitor.casefold()]
        if not visitor:
            return "Give your name first."
        if own and battle.figures[own[0]].side != figure.side:
            return f"{visitor} fights for the other side."
        if len(own) >= MOST_FIGURES:
            return f"{visitor} has two figures already."
        if not own and len(set(others.values())) >= MOST_VISITORS:
            return "Six are playing already. One of them may take a second figure."
        return ""

    def claim(self, battle: AnyBattle, figure: AnyFigure, visitor: str) -> None:
        if refusal := self.refusal(battle, figure, visitor):
            raise BadInput(refusal)
        others = (owner for number, owner in self.owners.items() if number != figure.id)
        known = (*others, *(name for name, _ in self._stints))
        spelt = next((it for it in known if it.casefold() == visitor.casefold()), visitor)
        self.owners[figure.id] = spelt
        self._give_mark(battle, spelt)

    def _give_mark(self, battle: AnyBattle, visitor: str) -> None:
        """He keeps his own, unless it went to another while he had no figure."""
        playing = {self.marks[it] for it in self.standing(battle).values() if it != visitor}
        if visitor not in self.marks or self.marks[visitor] in playing:
            named = {*self.owners.values(), *(name for name, _ in self._stints)}
            given = {mark for name, mark in self.marks.items() if name in named}
            self.marks[visitor] = min(range(len(MARKS)), key=lambda n: (n in playing, n in given))
