"""What is marked on the board and shown on the sheet, given what the player points at."""

from typing import TYPE_CHECKING

from game.core.actions import Aim
from game.core.battle import NOBODY, AnyBattle
from game.core.board import inches
from game.core.deployment import zone
from game.saga import line_of
from game.scene.battle_scene import Preview
from game.scene.board.marks import Ghost, Marks, Overlay, Tip
from game.ui.parts.battle.hand import Hand, Intent
from game.ui.screens.battle.threat import threat_of

if TYPE_CHECKING:
    from game.ui.screens.battle.screen import BattleScreen

_REST = 0.15  # seconds


class Marker:
    """Keeps what is slow to work out until the battle changes."""

    def __init__(self, screen: "BattleScreen") -> None:
        self.screen = screen
        battle, question = screen.match.battle, screen.flow.asking
        rules = screen.match.rules
        self._resting = NOBODY, 0.0  # on whom, and since when
        self._threats: dict[int, Overlay | None] = {}
        self.undecided = screen.flow.orders.undecided(battle, question) if question else []
        self.ready = {number: self._tag(battle, number) for number in self.undecided}
        fighters = (figure for figure in battle.figures if figure.fighting)
        self.spent = frozenset(f.id for f in fighters if rules.card(battle, f).spent)

    def _tag(self, battle: AnyBattle, number: int) -> str:
        question, figure = self.screen.flow.asking, battle.figures[number]
        assert question
        for verb in question.verbs:
            action = self.screen.match.rules.actions[verb]
            if action.aim is Aim.ROUTE and question.phase and not action.refusal(battle, figure):
                return inches(action.allowance(battle, figure))
        return ""

    def marks(self) -> tuple[Marks, Preview | int | None]:
        """The marks, and what the sheet should show."""
        screen, view = self.screen, self.screen.view
        battle = screen.match.battle
        hand = screen.hand if screen.up_to_date else None
        over = NOBODY if view.measuring else screen.pointer.over
        acting = not (view.measuring or screen.pointer.choosing)
        intent = hand.intent(view.aim, over) if hand and view.aim and acting else Intent()
        hostile = over != NOBODY and (not hand or battle.figures[over].side != hand.figure.side)
        striking = intent.choice and not intent.tape  # contours would only clutter the scrum
        wanted = hostile and not (striking or screen.playback.busy)
        threat = self._threat(over if wanted else NOBODY)
        ghost, spots = intent.ghost, tuple(hand.spots) if hand else ()
        if view.keyboard and view.aim and view.measuring:
            spots = (view.aim,)
        elif view.keyboard and view.aim and hand and not ghost and over == NOBODY:
            ghost = Ghost(hand.figure.id, view.aim, legal=False)
        marks = Marks(
            selected=hand.figure.id if hand else NOBODY,
            target=over if hostile else hand.question.target if hand else NOBODY,
            ready=self.ready if hand else {},
            targets=frozenset(hand.targets if hand else ()),
            spent=frozenset() if screen.playback.busy else self.spent,
            overlay=threat or reach_of(hand),
            tapes=tuple(tape for tape in (intent.tape, view.tape) if tape),
            ghost=ghost,
            spots=spots,
            zone=zone(battle, hand.figure.side) if hand and hand.armed(Aim.ZONE) else (),
            tip=self._tip(intent, over),
        )
        return marks, self._sheet(hand, intent, over)

    def _sheet(self, hand: Hand | None, intent: Intent, over: int) -> Preview | int | None:
        """A preview, somebody's card, or with None the blow that is being told."""
        playback, pointer = self.screen.playback, self.screen.pointer
        blow = playback.frame.blow
        telling = playback.moving and bool(blow) and blow[-1] >= playback.told - 1
        if telling and pointer.lingering:
            return None
        in_hand = hand.figure.id if hand and hand.battle.round and not telling else NOBODY
        cards = (number for number in (over, pointer.inspected, in_hand) if number != NOBODY)
        return intent.preview or (hand.standing_preview() if hand else None) or next(cards, None)

    def _threat(self, number: int) -> Overlay | None:
        """His contours, once the pointer has rested on him: the odds must not wait for them."""
        match, now = self.screen.match, self.screen.app.time
        if number != self._resting[0]:
            self._resting = number, now
        if number == NOBODY or now - self._resting[1] < _REST:
            return None
        figure = match.battle.figures[number]
        if number not in self._threats:
            fighting = figure.fighting and not match.battle.result
            self._threats[number] = (
                threat_of(match.rules, match.battle, figure) if fighting else None
            )
        return self._threats[number]

    def _tip(self, intent: Intent, over: int) -> Tip | None:
        pointer, aim = self.screen.pointer, self.screen.view.aim
        if not aim or self.screen.view.measuring:
            return None
        if pointer.awaiting_second_tap and intent.choice:
            return Tip(aim, "Tap again to do it")
        # A barred tape shows that a move is refused. With no tape, only words can.
        unmarked = over != NOBODY and not intent.tape and not self.screen.playback.busy
        if intent.refusal and (pointer.explaining or unmarked):
            return Tip(aim, intent.refusal)
        words = self._why_idle(over) if pointer.explaining and over != NOBODY else ""
        return Tip(aim, words) if words else None

    def _why_idle(self, number: int) -> str:
        """Why one of the asked side cannot be picked up."""
        match, question = self.screen.match, self.screen.flow.asking
        figure = match.battle.figures[number]
        if not question or figure.side != question.side or number in question.figures:
            return ""
        if not question.phase:
            return f"The question is for {match.battle.figures[question.figures[0]].name}."
        moving = any(match.rules.actions[verb].aim is Aim.ROUTE for verb in question.verbs)
        last = next((event for event in reversed(match.events) if event.actor == number), None)
        if moving and last and (line := line_of(last)).cue == "pace":
            return f"{line.say} {line.why.removesuffix('.')} ({last.rule})."
        return f"{figure.name} has nothing left to do in this phase."


def reach_of(hand: Hand | None) -> Overlay | None:
    if not (hand and hand.reach):
        return None
    return Overlay(hand.reach.field, ((hand.reach.allowance, ""),))
