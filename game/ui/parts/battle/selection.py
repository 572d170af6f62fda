"""The figure that the player has picked, and what pointing somewhere would make him do."""

from dataclasses import dataclass
from dataclasses import replace as changed
from functools import cached_property
from typing import Any

from msgspec.structs import replace

from game.core.actions import Aim, Offer
from game.core.battle import NOBODY, AnyBattle, AnyFigure
from game.core.board import Point, inches
from game.core.contact import gap, in_contact, nearest_first
from game.core.geometry import distance, towards
from game.core.movement import Walk
from game.core.questions import Choice, Question
from game.core.ruleset import AnyRules
from game.core.victory import LOOT_RADIUS, carrying
from game.saga.pronouns import name_of
from game.scene.battle_scene import Preview
from game.scene.board.marks import Ghost, Overlay, Tape
from game.ui.parts.battle.routing import Reach
from game.ui.parts.battle.surveyor import Surveyor

AnyOffer = Offer[Any]
_AT_FIGURES = (Aim.ENEMY, Aim.FRIEND)
_TO_PICK = {
    Aim.FRIEND: "a marked friend",
    Aim.ENEMY: "an enemy",
    Aim.ROUTE: "where to go",
    Aim.SPOT: "a marked spot",
}
_ON_A_SACK = 2 * LOOT_RADIUS  # it is drawn standing up from its place


@dataclass(frozen=True)
class Intent:
    """What a click would do, and how to show it beforehand."""

    choice: Choice | None = None
    refusal: str = ""
    tape: Tape | None = None
    ghost: Ghost | None = None
    preview: Preview | None = None


class Selection:
    """One figure's options at one question. `verb` is an action that the player has picked."""

    def __init__(
        self,
        rules: AnyRules,
        battle: AnyBattle,
        question: Question,
        number: int,
        verb: str = "",
        surveyor: Surveyor | None = None,
    ) -> None:
        self._surveyor = surveyor
        self.rules, self.battle, self.question, self.verb = rules, battle, question, verb
        self.figure: AnyFigure = battle.figures[number]
        self.offers = rules.offers(battle, question, self.figure)
        self._last: tuple[tuple[Point, int, bool], Intent] | None = None

    def armed(self, *aims: Aim) -> list[AnyOffer]:
        """The offers that a click on the board may mean."""
        return [
            offer
            for offer in self.offers
            if offer.action.aim in aims and not offer.refusal
            if (offer.action.verb == self.verb if self.verb else self._by_default(offer))
        ]

    @property
    def prompt(self) -> str:
        """What a picked action still needs, if the player has picked one."""
        action = self.rules.actions.get(self.verb)
        if not (action and action.aim in _TO_PICK):
            return ""
        return f"{self.figure.name}, {action.label.lower()}: pick {_TO_PICK[action.aim]}, or Esc."

    def _by_default(self, offer: AnyOffer) -> bool:
        # A click on a friend picks him up, and one on the ground answers only a phase.
        return offer.action.aim is not Aim.FRIEND and self.question.phase

    @cached_property
    def plain(self) -> AnyOffer | None:
        """What a plain click does: a move or an attack that no standing order holds back."""
        aimed = (offer for offer in self.offers if offer.action.aim in (Aim.ROUTE, Aim.ENEMY))
        usable = (offer for offer in aimed if not offer.refusal)
        return next((o for o in usable if not o.action.order(self.battle, self.figure)), None)

    @cached_property
    def targets(self) -> tuple[int, ...]:
        """Those whom a click would attack or help."""
        offers = self.armed(*_AT_FIGURES)
        return tuple({choice.target: None for offer in offers for choice in offer.choices})

    @cached_property
    def reach(self) -> Reach | None:
        for offer in self.armed(Aim.ROUTE):
            allowance = offer.action.allowance(self.battle, self.figure)
            return Reach(self.battle, self.figure, allowance, self._surveyor)
        return None

    @property
    def reach_overlay(self) -> Overlay | None:
        if self.reach and (field := self.reach.field):
            return Overlay(field, ((self.reach.allowance, ""),))
        return None

    @property
    def spots(self) -> dict[Point, Choice]:
        return {c.path[-1]: c for offer in self.armed(Aim.SPOT) for c in offer.choices}

    def aims_at(self, other: AnyFigure) -> bool:
        """Whether a click on this friend is meant as a target."""
        return other.side == self.figure.side and bool(self.armed(Aim.FRIEND))

    @cached_property
    def sacks(self) -> list[Point]:
        """The loose loot that a move of his might take."""
        if not self.armed(Aim.ROUTE) or carrying(self.battle, self.figure):
            return []
        own = (loot for loot in self.battle.loot if loot.side == self.figure.side)
        return [loot.at for loot in own if loot.carrier == NOBODY]

    def sack_at(self, point: Point) -> Point | None:
        near = (sack for sack in self.sacks if distance(sack, point) <= _ON_A_SACK)
        return min(near, key=lambda sack: distance(sack, point), default=None)

    def points_of_interest(self) -> list[Point]:
        """Where the keyboard's aim jumps to."""
        figures = self.battle.figures
        foes = nearest_first(self.figure, self.battle.fighters(1 - self.figure.side))
        return [
            *self.spots,
            *self.sacks,
            *(f.at for f in [figures[n] for n in self.targets] or foes),
        ]

    @cached_property
    def settled_attack(self) -> Intent:
        """An attack whose target is already settled, such as a free hack, if there is one."""
        for offer in self.offers:
            if offer.action.aim is Aim.NOTHING and self.question.target != NOBODY:
                for choice in offer.choices:
                    if preview := self._preview(self.battle, choice):
                        return Intent(choice, preview=preview)
        return Intent()

    def intent(self, point: Point, over: int) -> Intent:
        """What a click at this point, over this figure or nobody, would do."""
        asked = point, over, bool(self.reach and self.reach.field)
        if self._last is None or self._last[0] != asked:
            intent = self._intent(point, over)
            refusal = name_of(self.battle, self.figure).fit(intent.refusal)
            self._last = asked, changed(intent, refusal=refusal)
        return self._last[1]

    def _intent(self, point: Point, over: int) -> Intent:
        figure = self.figure
        other = None if over == NOBODY else self.battle.figures[over]
        for offer in self.armed(Aim.ZONE):
            choice = Choice(offer.action.verb, figure.id, path=(point,))
            return self._checked(choice, ghost=point)
        if other and (other.side != figure.side or self.aims_at(other)):
            return self._at_figure(other)
        if other and distance(point, other.at) < other.radius * (0.5 if other is figure else 1):
            return Intent()
        for spot, choice in self.spots.items():
            if distance(point, spot) <= figure.radius:
                tape = Tape((figure.at, spot), self.rules.actions[choice.verb].label)
                return Intent(choice, tape=tape, ghost=Ghost(figure.id, spot))
        if self.reach and (sack := self.sack_at(point)):
            return self._along(self.reach.to_sack(sack), sack)
        if self.reach:
            return self._along(self.reach.to_point(point), point)
        routes = (offer.refusal for offer in self.offers if offer.action.aim is Aim.ROUTE)
        return Intent(refusal=next(routes, "") if self.question.phase else "")

    def _checked(self, choice: Choice, ghost: Point, tape: Tape | None = None) -> Intent:
        refusal = self.rules.refusal(self.battle, self.question, choice)
        tape = tape and Tape(tape.path, tape.label, not refusal)
        return Intent(
            None if refusal else choice, refusal, tape, Ghost(choice.figure, ghost, not refusal)
        )

    def _along(self, walked: Walk, point: Point) -> Intent:
        figure = self.figure
        if walked.refusal:
            label = inches(walked.cost) if walked.cost else "No way"
            return Intent(refusal=walked.refusal, tape=Tape((figure.at, point), label, False))
        verb = self.armed(Aim.ROUTE)[0].action.verb
        choice = Choice(verb, figure.id, self.question.target, path=walked.path)
        tape = Tape((figure.at, *walked.path), inches(walked.cost))
        return self._checked(choice, walked.path[-1], tape)

    def _at_figure(self, other: AnyFigure) -> Intent:
        battle, figure = self.battle, self.figure
        if other.id == self.question.target and not self.verb and self.settled_attack.choice:
            return self.settled_attack
        if self.reach and not self.armed(*_AT_FIGURES):
            if in_contact(battle, figure, other):
                return Intent(refusal=f"He is in contact with {other.name} already (T3).")
            bases = figure.radius + other.radius
            moving = self._along(self.reach.to_enemy(other), other.at)
            action = self.armed(Aim.ROUTE)[0].action
            tape = moving.ghost and moving.tape
            there = action.foreseen(battle, figure, tape.path[1:]) if tape else figure
            preview = self._coming_attack(battle.with_figure(there), other)
            if not (preview or tape):  # out of reach, but worth sizing up
                there = replace(figure, at=towards(other.at, figure.at, bases))
                preview = self._coming_attack(battle.with_figure(there), other)
                preview = preview and preview._replace(verb="v")
            return Intent(moving.choice, moving.refusal, moving.tape, moving.ghost, preview)
        refusals = []
        aim = Aim.FRIEND if other.side == figure.side else Aim.ENEMY
        aimed = [offer for offer in self.offers if offer.action.aim is aim]
        # The reason worth giving is that of an attack which he could make on somebody else.
        for offer in self.armed(*_AT_FIGURES) or self._allowed_first(aimed):
            choice = Choice(offer.action.verb, figure.id, other.id)
            if not (refusal := self.rules.refusal(battle, self.question, choice)):
                line = Tape((figure.at, other.at), inches(gap(figure, other)))
                flight = None if in_contact(battle, figure, other) else line
                return Intent(choice, tape=flight, preview=self._preview(battle, choice))
            refusals.append(refusal)
        return Intent(refusal=next(iter(refusals or [o.refusal for o in self.offers]), ""))

    def _allowed_first(self, offers: list[AnyOffer]) -> list[AnyOffer]:
        return sorted(offers, key=lambda o: bool(o.action.refusal(self.battle, self.figure)))

    def _coming_attack(self, battle: AnyBattle, foe: AnyFigure) -> Preview | None:
        """The attack that he could make on this enemy later in the turn."""
        figure = battle.figures[self.figure.id]
        for action in self.rules.actions.values():
            choice = Choice(action.verb, figure.id, foe.id)
            aimed = action.attack and action.aim is Aim.ENEMY
            if aimed and not (action.refusal(battle, figure) or action.fault(battle, choice)):
                return self._preview(battle, choice)
        return None

    def _preview(self, battle: AnyBattle, choice: Choice) -> Preview | None:
        action = self.rules.actions[choice.verb]
        odds = action.preview(battle, choice)
        return Preview(choice.figure, choice.target, action.does, odds) if odds else None
