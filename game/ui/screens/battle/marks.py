"""What is marked on the board and shown on the sheet, given what the player points at."""

from game.core.actions import Aim
from game.core.battle import NOBODY, AnyBattle
from game.core.board import inches
from game.core.contact import engaged
from game.core.deployment import zone
from game.saga import line_of
from game.scene.battle_scene import Preview
from game.scene.board.marks import Ghost, Marks, Overlay, Tip
from game.scene.board.recap import Recap
from game.ui.parts.battle.play import Play
from game.ui.parts.battle.selection import Intent, Selection
from game.ui.screens.battle.pointer import Pointer
from game.ui.screens.battle.umpire import KEY as UMPIRE_KEY

_REST = 0.15  # seconds
_UMPIRE_MAY = f" The umpire's hand ({UMPIRE_KEY}) can allow it."


class BoardMarks:
    """Made afresh for each question, and keeps what is slow to work out until then."""

    def __init__(self, play: Play, pointer: Pointer, has_umpire: bool) -> None:
        self.play, self.pointer, self._has_umpire = play, pointer, has_umpire
        self._resting = NOBODY, 0.0  # on whom the pointer rests, and since when
        self.ready = {number: self._tag(play.match.battle, number) for number in pointer.undecided}

    def _tag(self, battle: AnyBattle, number: int) -> str:
        question, figure = self.play.runner.asking, battle.figures[number]
        assert question
        for verb in question.verbs:
            action = self.play.match.rules.actions[verb]
            if action.aim is Aim.ROUTE and question.phase and not action.refusal(battle, figure):
                return inches(action.allowance(battle, figure))
        return ""

    def marks(self) -> tuple[Marks, Preview | int | None]:
        """The marks, and what the sheet should show."""
        play, view = self.play, self.play.view
        battle = play.match.battle
        selection = self.pointer.selection if play.up_to_date else None
        over = NOBODY if view.measuring else self.pointer.over
        acting = not (view.measuring or self.pointer.choosing)
        intent = selection.intent(view.aim, over) if selection and view.aim and acting else Intent()
        hostile = over != NOBODY and (
            not selection or battle.figures[over].side != selection.figure.side
        )
        # Contours would only clutter a melee that he is in, or about to join.
        striking = intent.choice and (
            not intent.tape or (hostile and engaged(battle, battle.figures[over]))
        )
        wanted = hostile and not (striking or play.playback.busy)
        threat = self._threat(over if wanted else NOBODY)
        ghost, spots = intent.ghost, tuple(selection.spots) if selection else ()
        if view.keyboard and view.aim and view.measuring:
            spots = (view.aim,)
        elif view.keyboard and view.aim and selection and not ghost and over == NOBODY:
            ghost = Ghost(selection.figure.id, view.aim, legal=False)
        asked_about = selection.question.target if selection else NOBODY
        deploying = selection and selection.armed(Aim.ZONE)
        marks = Marks(
            selected=selection.figure.id if selection else NOBODY,
            target=over if hostile else asked_about,
            ready=self.ready if selection else {},
            targets=frozenset(selection.targets if selection else ()),
            spent=play.spent,
            overlay=threat or (selection.reach_overlay if selection else None),
            tapes=tuple(tape for tape in (intent.tape, view.tape) if tape),
            ghost=ghost,
            spots=spots,
            zone=zone(battle, selection.figure.side) if selection and deploying else (),
            tip=self._tip(intent, over),
            names=view.names,
            recap=play.recap if selection else Recap(),
        )
        return marks, self._sheet(selection, intent, over)

    def _sheet(
        self, selection: Selection | None, intent: Intent, over: int
    ) -> Preview | int | None:
        """A preview, somebody's card, or with None the blow that is being told."""
        playback, pointer = self.play.playback, self.pointer
        blow = playback.frame.blow
        telling = playback.moving and bool(blow) and blow[-1] >= playback.told - 1
        if telling and pointer.lingering:
            return None
        picked = (
            selection.figure.id if selection and selection.battle.round and not telling else NOBODY
        )
        cards = (number for number in (over, pointer.inspected, picked) if number != NOBODY)
        return (
            intent.preview
            or (selection.settled_attack.preview if selection else None)
            or next(cards, None)
        )

    def _threat(self, number: int) -> Overlay | None:
        """His contours, once the pointer has rested on him. They are slow, so the odds go first."""
        match, now = self.play.match, self.play.app.time
        if number != self._resting[0]:
            self._resting = number, now
        if number == NOBODY or now - self._resting[1] < _REST:
            return None
        figure = match.battle.figures[number]
        if not figure.fighting or match.battle.result:
            return None
        return self.pointer.threats.of(match.rules, match.battle, figure)

    def _tip(self, intent: Intent, over: int) -> Tip | None:
        pointer, aim = self.pointer, self.play.view.aim
        if not aim or self.play.view.measuring:
            return None
        if pointer.awaiting_second_tap and intent.choice:
            return Tip(aim, "Tap again to do it")
        # A barred tape shows that a move is refused. With no tape, only words can.
        unmarked = over != NOBODY and not intent.tape and not self.play.playback.busy
        if intent.refusal and (pointer.explaining or unmarked):
            return Tip(aim, intent.refusal + _UMPIRE_MAY * self._umpire_could_allow(over))
        words = self._why_idle(over) if pointer.explaining and over != NOBODY else ""
        return Tip(aim, words) if words else None

    def _umpire_could_allow(self, over: int) -> bool:
        """Whether it is an attack that was refused."""
        selection = self.pointer.selection
        if not (self._has_umpire and selection) or over == NOBODY or selection.reach:
            return False
        hostile = selection.battle.figures[over].side != selection.figure.side
        return hostile and any(offer.action.attack for offer in selection.offers)

    def _why_idle(self, number: int) -> str:
        """Why one of the asked side cannot be picked up."""
        match, question = self.play.match, self.play.runner.asking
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
