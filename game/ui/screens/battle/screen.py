"""The one battle screen. It is handed an `Occasion`, which has all that differs between battles."""

from dataclasses import replace
from functools import partial

import pygame
from pygame import Rect
from pygame.event import Event

from game.core.match import AnyMatch
from game.files.saves import Autosaver
from game.scene.battle_scene import Panels, Places
from game.scene.board.marks import Marks
from game.scene.drawing import palette
from game.scene.frame import Frame
from game.scene.layout import Layout
from game.scene.panels import chance_bar
from game.ui.parts.battle.occasion import Guide, Occasion
from game.ui.parts.battle.play import Play
from game.ui.parts.captions import UNDER_CLOSE_UP, with_caption
from game.ui.screens.battle.buttons import draw_buttons
from game.ui.screens.battle.chance_meter import ChanceMeter
from game.ui.screens.battle.ordinary import OrdinaryBattle
from game.ui.screens.battle.player import Player
from game.ui.screens.battle.umpire import KEY as UMPIRE_KEY
from game.ui.screens.battle.umpire import UmpiresHand
from game.ui.toolkit import keys
from game.ui.toolkit.app import App
from game.ui.toolkit.screen import Screen
from game.ui.toolkit.widgets import Ui

_LAST_LOOK = 1.2  # seconds on the final position before the result


class BattleScreen(Screen):
    def __init__(self, app: App, occasion: Occasion) -> None:
        super().__init__(app)
        self.occasion = occasion
        self.player = (
            None if occasion.guide else Player(self.play, self.controls, occasion.has_umpire)
        )
        self._hand = UmpiresHand(self.play, self.controls) if occasion.has_umpire else None
        self._saved = -1
        self._ended_for = 0.0
        self._large_close_up: Rect | None = None
        self._meter: ChanceMeter | None = None
        self._refresh()

    @property
    def play(self) -> Play:
        """A lesson has a new one for each of its parts."""
        return self.occasion.play

    @property
    def match(self) -> AnyMatch:
        return self.play.match

    @property
    def meter(self) -> ChanceMeter | None:
        """Nothing is judged unless the bar is wanted."""
        self._meter = (
            (self._meter or ChanceMeter(self.play)) if self.occasion.shows_chance else None
        )
        return self._meter

    @property
    def umpire(self) -> UmpiresHand | None:
        """While his hand is on."""
        return self._hand if self.match.with_umpire else None

    @property
    def _in_control(self) -> Guide | Player | UmpiresHand:
        in_control = self.occasion.guide or self.umpire or self.player
        assert in_control
        return in_control

    def _refresh(self, dt: float = 0) -> None:
        """Take in whatever the match has done since the last look."""
        self.play.follow()
        if self.player:
            self.player.refresh(dt)
        if self._saved != self.play.runner.changes:
            self._saved = self.play.runner.changes
            self.occasion.save()

    def update(self, dt: float) -> None:
        self.occasion.update(dt)
        if self.app.screens[-1:] != [self]:  # the occasion has left, or opened another screen
            return
        self._refresh(dt)
        self.animated = self.play.playback.moving or self.play.runner.thinking
        if meter := self.meter:
            meter.update(dt)
            self.animated |= meter.moving
        if self.player:
            self.player.update()
        # The umpire may yet take the ending back, so he asks for the result himself.
        if self.match.battle.result and not (self.play.playback.busy or self.umpire):
            before, self._ended_for = self._ended_for, self._ended_for + dt
            if before < _LAST_LOOK <= self._ended_for:
                self.finish()

    def finish(self) -> None:
        self._ended_for = _LAST_LOOK
        self.occasion.finish()

    def intercepts(self, event: Event) -> bool:
        """While a close-up hides the board, any key or a press on it skips it and does no more."""
        large, playback = self._large_close_up, self.play.playback
        if not (large and self.player and playback.playing) or playback.paused:
            return False
        if event.type == pygame.KEYDOWN:
            skips = keys.name_of(event) not in ("Z", "F11", "")
        else:
            skips = event.type == pygame.MOUSEBUTTONDOWN and large.collidepoint(event.pos)
        if skips:
            playback.skip_blow()
            self._large_close_up = None
        return skips

    def handle(self, event: Event) -> bool:
        self._refresh()
        return self._in_control.handle(event)

    def back(self) -> None:
        holder = self.umpire or self.player
        if not (holder and holder.cancel()):
            self.occasion.open_menu()

    def uncovered(self) -> None:
        if not self.play.view.keyboard:
            self.play.view.aim = None  # the mouse has moved on since

    def closed(self) -> None:
        self.play.put_away()

    def picture(self) -> tuple[Marks, Panels]:
        """What is marked on the board, and said in the panels."""
        marks, panels = self._in_control.picture()
        if self.umpire and self.player:
            scroll = self.player.scroll
            panels = replace(panels, roster_scroll=scroll.rosters, saga_scroll=scroll.saga)
            panels = replace(panels, saga_unfolded=scroll.unfolded)
        return self.occasion.amend(marks, panels)

    def draw(self, ui: Ui) -> None:
        self._refresh()
        play, occasion = self.play, self.occasion
        if occasion.captioned:
            layout, caption = with_caption(ui)
        else:
            layout, caption = play.true_size.layout(ui), None
        meter, bar = self.meter, None
        if meter and layout.panels:  # a board that is alone on the screen stays so
            layout, bar = chance_bar.with_chance_bar(layout)
        play.view.show_in(layout.view)
        frame, (marks, panels) = play.playback.frame, self.picture()
        if self._draw_whole_close_up(ui, frame):
            return
        camera, live = play.view.camera, play.playback.moving or play.runner.thinking
        places = play.scene.draw(ui.surface, layout, camera, frame, marks, panels, live)
        self._large_close_up = places.close_up
        if meter and bar:
            meter.draw(ui, bar)
        if occasion.guide:
            occasion.guide.draw_controls(ui, layout, places)
        if self.player:
            self.player.scroll.follow(frame.battle, marks.selected, places)
            room = layout if layout.panels else self._draw_drawer(ui, panels.prompt)
            if room:
                self._draw_controls(ui, self.player, room, places)
            # It takes the place of the Menu button's key, to cancel a tape or an action first.
            ui.key("Esc", self.back)
        if caption is not None:
            occasion.draw_caption(ui, caption)

    def _draw_whole_close_up(self, ui: Ui, frame: Frame) -> bool:
        guide, picture = self.occasion.guide, ui.window
        strip = picture.cut_bottom(UNDER_CLOSE_UP, 0)
        if not (guide and frame.shot and frame.shot.grown and not guide.needs_board):
            return False
        meter = self.meter
        bar = picture.cut_top(chance_bar.HEIGHT, 0) if meter else None
        if not self.play.scene.draw_close_up(ui, picture, frame):
            return False
        if meter and bar:
            meter.draw(ui, bar)
        ui.surface.fill(palette.OAK, strip)
        strip = strip.inset(10, 0)
        strip.cut_bottom(10, 0)
        guide.draw_under_close_up(ui, strip)
        return True

    def _draw_drawer(self, ui: Ui, prompt: str) -> Layout | None:
        """With the board alone on the screen, the controls are in a drawer."""
        playback, rolling = self.play.playback, bool(self.play.throw)
        frame = playback.frame
        pad_covers_words = rolling and not playback.busy
        words = "" if pad_covers_words else prompt or frame.caption
        return self.play.true_size.draw_drawer(ui, f"Round {frame.battle.round}", words, rolling)

    def _draw_controls(self, ui: Ui, player: Player, layout: Layout, places: Places) -> None:
        ui.button(ui.box(layout.menu), "Menu", self.occasion.open_menu, "Esc")
        ui.key("K", self.occasion.bookmark)
        ui.key("F1", self.app.go.rules)
        if umpire := self.umpire:
            umpire.draw_buttons(ui, ui.box(layout.controls), self.finish)
            player.scroll.declare(ui, layout, places, umpire.pick, newest_key="End")
            return
        if self._hand:
            ui.key(UMPIRE_KEY, partial(self.play.hold, True))
        if throw := self.play.throw:
            player.pad.draw(ui, layout, throw)
        else:
            draw_buttons(ui, player, ui.box(layout.controls), self.finish)
        player.scroll.declare(ui, layout, places, player.pointer.pick, newest_key="End")
        ui.key("N", player.pointer.pick_next)
        ui.key("A", player.pointer.aim_next)
        ui.key("Ctrl+Z", player.undo)


def ordinary_battle(
    app: App, match: AnyMatch, autosaver: Autosaver | None = None, shown_from: int | None = None
) -> BattleScreen:
    occasion = OrdinaryBattle(app, match, autosaver)
    if shown_from is not None:
        occasion.play.playback.seek(shown_from)
    return BattleScreen(app, occasion)
