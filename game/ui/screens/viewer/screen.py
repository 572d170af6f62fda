"""The replay viewer."""

from collections.abc import Iterable
from functools import partial
from pathlib import Path

from pygame.event import Event

from game.analysis.chances import chance_curve
from game.analysis.chronicle import Chronicle
from game.core.battle import NOBODY
from game.core.record import Record
from game.export.pictures import playback_of, players_of
from game.files.saves import Autosaver, Bookmark
from game.scene.battle_scene import Page, Panels, Scene
from game.scene.board.camera import figure_at
from game.scene.board.framing import Subject, for_watching
from game.scene.board.marks import Marks
from game.scene.drawing import furniture, palette
from game.scene.drawing.boxes import Box
from game.scene.drawing.memo import Memo
from game.scene.layout import Layout
from game.ui.parts.battle.board_view import BoardView
from game.ui.parts.battle.panel_scroll import PanelScroll
from game.ui.parts.record_job import RecordJob
from game.ui.parts.save_dialogs import NoteDialog
from game.ui.screens.viewer import large_blow, timeline
from game.ui.screens.viewer.aftermath import AftermathScreen
from game.ui.screens.viewer.bookmarks import Bookmarks
from game.ui.screens.viewer.exporting import ExportDialog
from game.ui.screens.viewer.taking_over import TakeOverDialog
from game.ui.toolkit.app import App
from game.ui.toolkit.controls import Action
from game.ui.toolkit.screen import Screen
from game.ui.toolkit.widgets import Ui

SPEEDS = (0.5, 1.0, 2.0, 4.0, 8.0)
_ARROW, _BAR = ((-5, -10), (9, 0), (-5, 10)), ((7, -10), (11, -10), (11, 10), (7, 10))
_STEP_SIGN, _LEAP_SIGN = (_ARROW,), (tuple((x - 4, y) for x, y in _ARROW), _BAR)


class ViewerScreen(Screen):
    """`home` is where new bookmarks go: the battle's file, or its autosaver if it is in play."""

    def __init__(
        self,
        app: App,
        record: Record,
        bookmarks: Iterable[Bookmark] = (),
        home: Autosaver | Path | None = None,
    ) -> None:
        super().__init__(app)
        self.chronicle = Chronicle(record, bookmarks)
        self.bookmarks = Bookmarks(record, self.chronicle.bookmarks, home)
        self.scene = Scene(self.chronicle.rules, app.studio)
        self.playback = playback_of(self.chronicle)
        self.playback.speed = min(SPEEDS, key=lambda speed: abs(speed - app.settings.speed))
        self.playback.seek(0)
        self.large = large_blow.LargeBlow(app, self.chronicle, self.playback)
        self.view, self.scroll = BoardView(self.chronicle.setup.board), PanelScroll()
        self.timeline = timeline.Timeline(self.chronicle, self.seek)
        self.inspected = NOBODY
        self._subject: Memo[Subject] = Memo()
        self.view.frame_by_itself(app, self.subject)
        self._job = RecordJob(app.jobs, chance_curve, record, done=self.timeline.show_chances)

    def closed(self) -> None:
        self._job.cancel()

    def subject(self) -> Subject:
        events, told = self.playback.events, self.playback.told
        return self._subject.get(
            told, lambda: for_watching(self.chronicle.battle_at(told), events, told)
        )

    @property
    def playing(self) -> bool:
        return self.playback.busy and not self.playback.paused

    def update(self, dt: float) -> None:
        playback = self.playback
        self.large.follow_settings()
        still = self.app.resting or self.app.settings.reduced_motion  # snow and flames stop
        sounds = playback.advance(0 if still and not playback.moving else dt)
        for sound in sounds if playback.speed <= 2 else ():
            self.app.sound.play(sound)
        self.view.follow(playback)
        self.view.steer(dt)
        self.animated = playback.moving or self.view.restless

    def seek(self, moment: int) -> None:
        self.playback.seek(moment)
        self.playback.paused = True

    def play_or_pause(self) -> None:
        self.playback.paused = self.playing
        if not self.playback.busy:
            self.playback.seek(0)

    def step(self, way: int) -> None:
        if way > 0:
            self.playback.step()
        else:
            self.seek(self.playback.told - 1)

    def leap(self, way: int) -> None:
        """To the next wound, death, spectacle, turning point or bookmark, or else to that end."""
        marks: list[int] = [mark.moment for mark in self.chronicle.milestones]
        marks += [mark.moment for mark in self.bookmarks.marks]
        marks += [point.moment for point in self.timeline.turning_points]
        beyond = [moment for moment in marks if (moment - self.playback.told) * way > 0]
        self.seek(min(beyond, default=self.chronicle.end) if way > 0 else max(beyond, default=0))

    def set_speed(self, speed: float) -> None:
        self.playback.speed = min(max(speed, min(SPEEDS)), max(SPEEDS))

    def inspect(self, figure: int) -> None:
        self.inspected = NOBODY if figure == self.inspected else figure

    def bookmark(self) -> None:
        self.seek(moment := self.playback.told)
        note = self.bookmarks.note_at(moment)
        remove = None if note is None else partial(self._remove_bookmark, moment)
        self.app.push(NoteDialog(self.app, partial(self.bookmarks.add, moment), note or "", remove))

    def _remove_bookmark(self, moment: int) -> None:
        self.app.notify(self.bookmarks.remove(moment) or "The bookmark is gone.")

    def take_over(self) -> None:
        self.seek(moment := self.playback.told)
        self.app.push(TakeOverDialog(self.app, self.chronicle, moment, self.bookmarks.marks))

    def show_deeds(self) -> None:
        self.app.push(AftermathScreen(self.app, self.bookmarks))

    def review(self) -> None:
        self.seek(self.playback.told)
        self.app.go.review(self.chronicle.record, self.bookmarks.marks)

    def export(self) -> None:
        self.seek(moment := self.playback.told)
        self.app.push(ExportDialog(self.app, self.bookmarks, moment))

    def handle(self, event: Event) -> bool:
        if self.large.shown:
            return False
        if self.view.handle(event):
            return True
        if self.view.clicked(event):
            battle = self.playback.frame.battle
            self.inspect(figure_at(self.view.camera, battle, event.pos, fallen=True))
        return False

    def draw(self, ui: Ui) -> None:
        above, told = ui.window, self.playback.told
        foot = above.cut_bottom(timeline.HEIGHT, 0)
        if self.large.shown:
            self._draw_large(ui, above)
        else:
            self._draw_battle(ui, Layout.of(above.size, ui.scale))
        self._declare_keys(ui)
        self.timeline.draw(ui, foot, told, self.bookmarks.marks)

    def _draw_large(self, ui: Ui, box: Box) -> None:
        frame, controls = self.playback.frame, box.cut_bottom(large_blow.HEIGHT, 0)
        self.view.show_in(box)
        if not (self.large.covers_board(frame) and self.scene.draw_close_up(ui, box, frame)):
            marks = Marks(names=self.view.names)
            self.scene.draw_board(ui.surface, self.view.camera, frame, marks, ui.scale)
        self.large.draw_controls(ui, controls, frame, (self._play_label, self.play_or_pause))

    @property
    def _play_label(self) -> str:
        return "Pause" if self.playing else "Play"

    def _draw_battle(self, ui: Ui, layout: Layout) -> None:
        self.view.show_in(layout.view)
        note = self.bookmarks.note_at(self.playback.told)
        page = Page("Bookmark", note) if note else None
        panels = Panels(
            players=players_of(self.chronicle),
            sheet=page if self.inspected == NOBODY else self.inspected,
            roster_scroll=self.scroll.rosters,
            saga_scroll=self.scroll.saga,
            saga_unfolded=self.scroll.unfolded,
        )
        marks = Marks(selected=self.inspected, names=self.view.names)
        frame = self.playback.frame
        places = self.scene.draw(ui.surface, layout, self.view.camera, frame, marks, panels)
        ui.button(ui.box(layout.menu), "Back", self.back, "Esc")
        self._draw_controls(ui, ui.box(layout.controls))
        self.scroll.follow(frame.battle, self.inspected, places)
        self.scroll.declare(ui, layout, places, self.inspect)

    def _draw_controls(self, ui: Ui, box: Box) -> None:
        transport, *rows = box.rows(1.35, 1, 1, 1, gap=6)
        far_back, back, play, on, far_on = transport.columns(1, 1, 3, 1, 1, gap=4)
        ui.button(play, self._play_label, self.play_or_pause, "Space", lit=True)
        _icon_button(ui, far_back, "Last mark", partial(self.leap, -1), "PgUp", _LEAP_SIGN, -1)
        _icon_button(ui, back, "Step back", partial(self.step, -1), "Left", _STEP_SIGN, -1)
        _icon_button(ui, on, "Step on", partial(self.step, 1), "Right", _STEP_SIGN, 1)
        _icon_button(ui, far_on, "Next mark", partial(self.leap, 1), "PgDn", _LEAP_SIGN, 1)
        speed, names, large = rows[0].columns(3, 4, 5, gap=4)
        mark, take = rows[1].columns(1, 1, gap=6)
        deeds, review, export = rows[2].columns(1, 1, 1, gap=4)
        faster = next((each for each in SPEEDS if each > self.playback.speed), SPEEDS[0])
        ui.button(speed, f"×{self.playback.speed:g}", partial(self.set_speed, faster), "V")
        ui.button(names, "Names", self.view.toggle_names, "N", lit=self.view.names)
        ui.button(large, "Close-up", self.large.toggle, "C")
        ui.button(mark, "Bookmark", self.bookmark, "K")
        ui.button(take, "Play on", self.take_over, "P")
        ui.button(deeds, "Deeds", self.show_deeds, "D")
        ui.button(review, "Review", self.review, "R")
        ui.button(export, "Export", self.export, "E")

    def _declare_keys(self, ui: Ui) -> None:
        """These work in either view, with or without a button."""
        self.large.declare_keys(ui)
        for way, step, leap in ((-1, "Left", "PgUp"), (1, "Right", "PgDn")):
            ui.key(step, partial(self.step, way))
            ui.key(leap, partial(self.leap, way))
        ui.key("K", self.bookmark)
        ui.key("E", self.export)
        ui.key("Home", partial(self.seek, 0))
        ui.key("End", partial(self.seek, self.chronicle.end))
        ui.key("Up", partial(self.set_speed, self.playback.speed * 2))
        ui.key("Down", partial(self.set_speed, self.playback.speed / 2))


Sign = tuple[tuple[tuple[int, int], ...], ...]


def _icon_button(
    ui: Ui, box: Box, label: str, action: Action, key: str, sign: Sign, way: int
) -> None:
    """A button with a sign on it in place of its label, over its key."""
    pointed = ui.area(box, label, action)
    lit = palette.mix(furniture.IRON.colour, palette.CREAM, 0.14 * pointed)
    ui.plate(box, furniture.IRON._replace(colour=lit))
    face = box.inset(2)
    ui.label(face.cut_bottom(22, 0), key, 17, palette.PARCHMENT, "bold", "centre")
    for shape in sign:
        points = [
            (face.centerx + way * x * ui.scale, face.centery + y * ui.scale) for x, y in shape
        ]
        furniture.polygon(ui.surface, points, palette.CREAM)
