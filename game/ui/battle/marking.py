"""What is marked on the board and shown on the sheet, given what the player points at."""

from typing import TYPE_CHECKING

from game.core.actions import Aim
from game.core.battle import NOBODY, AnyBattle
from game.core.board import inches
from game.core.deployment import zone
from game.scene.marks import Ghost, Marks, Overlay, Tip
from game.scene.stagecraft import Preview
from game.ui.battle.hand import Hand, Intent
from game.ui.battle.threat import threat_of

if TYPE_CHECKING:
    from game.ui.battle.screen import BattleScreen


class Marker:
    """Keeps what is slow to work out until the battle changes."""

    def __init__(self, screen: "BattleScreen") -> None:
        self.screen = screen
        battle, question = screen.match.battle, screen.flow.asking
        rules = screen.match.rules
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
        over = NOBODY if view.measuring else screen.pointed_figure()
        acting = hand and view.aim and not view.measuring
        intent = hand.intent(view.aim, over) if hand and view.aim and acting else Intent()
        hostile = over != NOBODY and (not hand or battle.figures[over].side != hand.figure.side)
        threat = self._threat(over) if hostile and not screen.playback.busy else None
        ghost = intent.ghost
        if view.keyboard and view.aim and hand and not ghost and over == NOBODY:
            ghost = Ghost(hand.figure.id, view.aim, legal=False)
        marks = Marks(
            selected=hand.figure.id if hand else NOBODY,
            target=over if hostile else hand.question.target if hand else NOBODY,
            ready=self.ready if hand else {},
            spent=frozenset() if screen.playback.busy else self.spent,
            overlay=threat or reach_of(hand),
            tapes=tuple(tape for tape in (intent.tape, view.tape) if tape),
            ghost=ghost,
            spots=tuple(hand.spots) if hand else (),
            zone=zone(battle, hand.figure.side) if hand and hand.armed(Aim.ZONE) else (),
            tip=self._tip(intent),
        )
        at_rest = hand and battle.round and not screen.playback.moving
        cards = (over, screen.inspected, hand.figure.id if hand and at_rest else NOBODY)
        shown = next((number for number in cards if number != NOBODY), None)
        sheet = intent.preview or (hand and hand.standing_preview())
        return marks, sheet or shown

    def _threat(self, number: int) -> Overlay | None:
        match = self.screen.match
        figure = match.battle.figures[number]
        if number not in self._threats:
            fighting = figure.fighting and not match.battle.result
            self._threats[number] = (
                threat_of(match.rules, match.battle, figure) if fighting else None
            )
        return self._threats[number]

    def _tip(self, intent: Intent) -> Tip | None:
        aim = self.screen.view.aim
        if aim and self.screen.awaiting_second_tap and intent.choice:
            return Tip(aim, "Tap again to do it")
        if aim and intent.refusal and self.screen.explaining:
            return Tip(aim, intent.refusal)
        return None


def reach_of(hand: Hand | None) -> Overlay | None:
    if not (hand and hand.reach):
        return None
    return Overlay(hand.reach.field, ((hand.reach.allowance, ""),))
