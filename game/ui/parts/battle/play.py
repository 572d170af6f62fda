"""A battle on screen: its match, who answers its questions, and how much has been shown."""

from collections.abc import Iterable

from game.core.board import INCH, Point
from game.core.match import HUMAN, AnyMatch
from game.core.questions import Throw
from game.core.ruling import Ruling
from game.scene.battle_scene import Scene
from game.scene.board.framing import Subject, for_playing, for_watching, places_of
from game.scene.board.recap import Recap, recap_for
from game.scene.drawing.memo import Memo
from game.scene.playback import Playback
from game.ui.parts.battle.board_view import BoardView
from game.ui.parts.battle.runner import MatchRunner
from game.ui.parts.battle.true_size import TrueSize
from game.ui.toolkit.app import App


def _with_room(points: Iterable[Point]) -> tuple[Point, ...]:
    """A lesson also points at places near its figures, where nothing comes to happen."""
    return tuple((x + way, y + way) for x, y in points for way in (-INCH, INCH))


class Play:
    """The rules never wait for the picture, which shows their events at its own pace.

    The first `told` events count as shown already. The match stands still until `start`.
    """

    def __init__(
        self, app: App, match: AnyMatch, told: int = 0, runner: MatchRunner | None = None
    ) -> None:
        self.app, self.match = app, match
        self.runner = runner or MatchRunner(match, app.jobs)
        self.playback = Playback(match.record.start, match.events[:told])
        app.studio.forget_figures()
        self.whole_screen = False  # whether close-ups are given all of it
        self.scene = Scene(match.rules, app.studio)
        self.view = BoardView(match.battle.setup.board)
        self.true_size = TrueSize(app, self.view)
        self._followed = self.runner.changes
        self._spent: Memo[frozenset[int]] = Memo()
        self._started = False
        self._recap: Memo[Recap] = Memo()
        self._subject: Memo[Subject] = Memo()
        self.view.frame_by_itself(app, self.subject)

    def start(self) -> None:
        """Let the standing orders answer what they can."""
        self._started = True
        self.runner.changed()
        self.follow()

    def put_away(self) -> None:
        """Stop thinking, and free the pictures now: the next battle has other art."""
        self.runner.stop()
        self.scene = Scene(self.match.rules, self.app.studio)
        self.app.studio.tidy()

    def follow(self) -> None:
        """Give the playback whatever the runner has done since the last call."""
        if self._followed != self.runner.changes:
            self._followed = self.runner.changes
            self.playback.follow(self.match.events, self.match.battle)

    def update(self, dt: float) -> None:
        """Let the computer play, and show what has happened."""
        playback, hurrying = self.playback, self.runner.hurrying
        self.runner.update(watched=not (playback.busy or playback.paused))
        self.follow()
        if hurrying and not self.runner.asking:
            playback.skip()
        self.animate(dt)

    def animate(self, dt: float, pace: float = 1) -> None:
        """Move the picture on, at `pace` times the player's chosen speed, and play its sounds."""
        settings = self.app.settings
        self.playback.speed = pace * settings.speed
        self.playback.reduced_motion = settings.reduced_motion
        on_show = self.whole_screen and settings.close_ups != "none"
        self.playback.close_ups = "show" if on_show else settings.close_ups
        if self.match.held and settings.close_ups != "none":
            self.playback.close_ups = "card"  # none may hide the board from the umpire
        self.playback.blood = settings.blood
        still = self.app.resting and not self.playback.moving  # snow and flames stop
        for sound in self.playback.advance(0 if still else dt):
            self.app.sound.play(sound)
        battle = self.match.battle
        asked = (self.runner.asking or self.throw) and self.up_to_date
        self.view.steer(dt, (battle.round, battle.turn) if asked else None)

    def subject(self) -> Subject:
        """What the camera should show now."""
        key = self.playback.told, len(self.playback.events), self.runner.changes
        return self._subject.get(key, self._find_subject)

    def _find_subject(self) -> Subject:
        match, playback = self.match, self.playback
        if not self._started:  # a lesson, which is played beforehand: one view holds all of it
            men = [figure.at for figure in match.record.start.figures]
            return Subject(_with_room((*men, *places_of(match.events))))
        if match.held:  # he may want any part of the board, and it must keep still
            board = match.battle.setup.board
            return Subject(((0, 0), (board.width, board.height)))
        shown = playback.frame.battle
        watched = for_watching(shown, playback.events, playback.told)
        sides = [side for side, player in enumerate(match.players) if player == HUMAN]
        if not sides or not shown.round or match.battle.result:
            return watched
        # The rules are ahead of the picture, so the camera is there before he is asked.
        his = for_playing(match.rules, match.battle, sides, self.runner.asking)
        coming = places_of(playback.events[playback.told :]) if playback.busy else ()
        shots = (attack.start for attack in self.recap.attacks)
        return Subject(his.needed and (*his.needed, *coming), (*his.wanted, *shots))

    @property
    def recap(self) -> Recap:
        """What the enemy did, from when a player is asked until he acts."""
        if not (question := self.runner.asking):
            return Recap()
        playback = self.playback
        key = question.side, len(playback.events), self.runner.changes
        return self._recap.get(
            key, lambda: recap_for(question.side, playback.events, playback.saga)
        )

    @property
    def throw(self) -> Throw | None:
        """The roll of real dice that the match is waiting for."""
        question = None if self.match.with_umpire else self.match.question
        return question if isinstance(question, Throw) else None

    @property
    def up_to_date(self) -> bool:
        """Whether the picture has reached the question.

        For a phase it need only show the same turn. For any other it must show every event.
        """
        if self.playback.paused or ((question := self.runner.asking) and not question.phase):
            return not self.playback.busy
        shown, battle = self.playback.frame.battle, self.match.battle
        return (shown.round, shown.turn) == (battle.round, battle.turn)

    @property
    def player_names(self) -> tuple[str, str]:
        first, second = (player.capitalize() for player in self.match.players)
        return first, second

    @property
    def spent(self) -> frozenset[int]:
        """The figures to mark as spent: none while the picture is behind the match."""
        if self.playback.busy:
            return frozenset()
        return self._spent.get(self.match.battle, self._find_spent)

    def _find_spent(self) -> frozenset[int]:
        battle, rules = self.match.battle, self.match.rules
        fighters = (figure for figure in battle.figures if figure.fighting)
        return frozenset(figure.id for figure in fighters if rules.card(battle, figure).spent)

    def catch_up(self) -> None:
        if not self.up_to_date:
            self.playback.skip()

    def pause(self) -> None:
        self.playback.paused = not self.playback.paused

    def step(self) -> None:
        if not self.playback.busy:
            self.runner.update(watched=True)
            self.follow()
        self.playback.step()

    def skip(self) -> None:
        if not self.runner.asking:
            self.runner.hurry()
        self.playback.skip()

    def undo(self) -> None:
        self.runner.undo()
        self.follow()
        self.playback.skip()

    def hold(self, held: bool) -> None:
        self.runner.hold(held)
        self.follow()
        if held:
            self.playback.paused = False
            self.playback.skip()

    def rule(self, ruling: Ruling) -> None:
        """The umpire never waits for the picture: his last ruling is shown as done."""
        self.playback.skip()
        self.match.rule(ruling)
        self.runner.changed()
        self.follow()

    def seat(self, side: int, player: str) -> None:
        self.match.seat(side, player)
        self.runner.changed()

    def concede(self, side: int) -> None:
        self.match.concede(side)
        self.runner.changed()

    def call_time(self) -> None:
        self.match.call_time()
        self.runner.changed()
