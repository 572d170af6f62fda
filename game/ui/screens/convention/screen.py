"""The screen under all the others, which shows the board of the day between battles."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from random import Random
from typing import TYPE_CHECKING

import pygame
from msgspec import Struct
from pygame.event import Event

from game.core.battle import AnyBattle
from game.core.deployment import muster
from game.core.errors import BadInput
from game.core.match import HUMAN, AnyMatch, Match
from game.core.record import Record
from game.rules import rule_set
from game.scene.drawing import furniture, palette, text
from game.scene.drawing.boxes import Box
from game.ui.parts import launch, still_battle
from game.ui.parts.captions import order_art
from game.ui.screens.convention import host_files, playlist
from game.ui.screens.convention.battles import Captioned, Show, Visit
from game.ui.screens.convention.claims import Claims, Muster
from game.ui.screens.convention.day import Day, Deed, today
from game.ui.screens.convention.day_board import draw_day
from game.ui.screens.convention.desk import Desk, KeyPad
from game.ui.screens.convention.dialogs import Invitation, StillThere
from game.ui.screens.convention.host_files import Host
from game.ui.screens.convention.party import Party
from game.ui.toolkit import garbage, keys
from game.ui.toolkit.screen import Screen
from game.ui.toolkit.widgets import Ui

if TYPE_CHECKING:
    from game.ui.toolkit.app import App

INTERVAL = 10.0  # seconds between battles
_PAINTING = 15.0  # and as many more while the next battle's art is unfinished
_BRUSH = 15.0  # seconds before an invitation that nobody has taken up goes away
_SEEDS = 1_000_000
_COMPUTERS = ("thrall", "thrall")


class Convention(Screen):
    """It is the app's warden too, from `open` until it leaves the stack."""

    def __init__(self, app: "App", seed: int | None = None) -> None:
        super().__init__(app)
        self.random = Random(seed)
        self.speed = app.settings.speed  # the host's, which a visitor changes only for a battle
        (self.host, fault), (self.day, other_fault) = host_files.load(Host), host_files.load(Day)
        for each in filter(None, (fault, other_fault)):
            app.notify(each)
        self.playlist = playlist.Playlist(self.host, self.random)
        self.errors = 0
        self._coming: AnyMatch | None = None
        self._wait = 0.0
        self._was_full_screen = app.settings.full_screen
        self._unwritable = self._shown_one = False

    def open(self, full_screen: bool = True) -> None:
        self.app.push(self)
        self.app.warden = self
        self.app.change(full_screen=full_screen)
        if not host_files.path_of(Host).exists():
            self.app.notify(f"Host: press F10, or touch and then Host. The key is {self.host.key}.")

    def closed(self) -> None:
        self.app.warden = None
        self.app.change(full_screen=self._was_full_screen, speed=self.speed)

    def leave(self) -> None:
        self.rest()
        self.app.pop()

    # The papers

    def store(self, paper: Struct) -> None:
        try:
            host_files.store(paper)
        except BadInput as bad:
            if not self._unwritable:
                self.app.notify(f"{bad}. It will last until you quit.")
            self._unwritable = True

    def settle(self, host: Host) -> None:
        before, self.host = self.host, host
        self.store(host)
        chosen = [(each.scenarios_left_out, each.rules_left_out) for each in (before, host)]
        if chosen[0] != chosen[1]:
            self.playlist, self._coming = playlist.Playlist(host, self.random), None

    def count(self, match: AnyMatch, visitors: Mapping[int, str]) -> list[Deed]:
        deeds = self.day.enter(match.record, visitors)
        self.store(self.day)
        return deeds

    # Keeping watch

    @property
    def _unlocked(self) -> bool:
        return any(isinstance(screen, Desk) for screen in self.app.screens)

    def intercepts(self, event: Event) -> bool:
        if self._unlocked:
            return False
        key = keys.name_of(event) if event.type == pygame.KEYDOWN else ""
        if key in ("F10", "F11") or event.type in (pygame.QUIT, pygame.WINDOWCLOSE):
            self.app.idle = 0
            self.ask_for_key()
            return True
        return event.type == pygame.DROPFILE

    @contextmanager
    def watching(self) -> Iterator[None]:
        try:
            yield
            self._mind_the_table()
        except Exception as error:
            self._recover(error)

    def _mind_the_table(self) -> None:
        app = self.app
        if app.warden is not self or isinstance(app.screen, Convention | Show | StillThere):
            return
        if isinstance(app.screen, Invitation | KeyPad) and app.idle > min(_BRUSH, self.host.idle):
            app.pop()
        elif app.idle > self.host.idle and self._unlocked:
            app.pop()  # without asking, or a stranger could answer
        elif app.idle > self.host.idle:
            app.push(StillThere(self))

    def _recover(self, error: Exception) -> None:
        battles = [screen for screen in self.app.screens if isinstance(screen, Captioned)]
        match = battles[-1].match if battles else self._coming
        self.errors += 1
        host_files.log_error(error, match.record if match else None)
        self.app.surface.set_clip(None)
        self._coming = None
        if self.app.warden is self:
            between_battles = self.app.screen is self
            self.rest()
            if between_battles:  # the board of the day may be what fails
                self._wait = -_PAINTING
            self.app.notify("The gods have stopped that one. Another is coming.")

    def rest(self) -> None:
        """Close whatever is going on, and show the board of the day."""
        while self.app.screen is not self:
            self.app.pop()
        self._wait = INTERVAL
        if self.app.settings.speed != self.speed:
            self.app.change(speed=self.speed)

    def go_back_to_showing(self) -> None:
        if not any(isinstance(screen, Show) for screen in self.app.screens):
            self.rest()
        while not isinstance(self.app.screen, Convention | Show):
            self.app.pop()

    def ask_for_key(self) -> None:
        def check(key: str) -> None:
            if key == self.host.key:
                self.store(self.host)  # and so the key is announced no more
                self.app.push(Desk(self))
            else:
                self.app.notify("That is not the key.")

        if not isinstance(self.app.screen, KeyPad):
            self.app.push(KeyPad(self.app, "The host's key", check))

    # What is on offer

    def invite(self, match: AnyMatch | None = None) -> None:
        self.app.push(Invitation(self, match))

    def take_over(self, match: AnyMatch, side: int) -> None:
        self.rest()
        match.seat(side, HUMAN)
        self.app.push(Visit(self, match, joined=True))

    def fight_briefly(self, players: tuple[str, str]) -> None:
        match = launch.begin(playlist.short_fight(), players, self.random.randrange(_SEEDS))
        self.rest()
        self.app.push(Visit(self, match))

    def gather(self) -> None:
        setup, seed = playlist.lively(self.host.party_scenario), self.random.randrange(_SEEDS)
        rules, claims = rule_set(setup.rules), Claims()

        def fight(start: AnyBattle) -> None:
            self.rest()
            match = Match(rules, Record(rules.revision, seed, (HUMAN, HUMAN), start))
            self.app.push(Party(self, match, claims))

        self.app.push(Muster(self.app, muster(rules, setup, seed), claims, fight))

    # Between battles

    def update(self, dt: float) -> None:
        if self.day.date != today():
            self.day = Day()
        if self._coming is None:
            self.app.studio.tidy()
            garbage.sweep()
            seed = self.random.randrange(_SEEDS)
            self._coming = launch.begin(self.playlist.next(), _COMPUTERS, seed)
        self._wait -= dt
        painting = self.app.studio.busy and self._wait > -_PAINTING and self._shown_one
        if self._wait <= 0 and not painting:
            self.app.push(Show(self, self._coming))
            self._coming, self._shown_one = None, True

    def handle(self, event: Event) -> bool:
        if event.type in (pygame.MOUSEBUTTONUP, pygame.KEYDOWN):
            self.invite()
        return True

    def draw_banner(self, ui: Ui, box: Box, size: float) -> None:
        furniture.banner(ui.surface, box, 0, ui.scale)
        face, words = box.inset(14, 2), self.host.banner or "ERIK: short, simple, nasty and funny"
        face.cut_bottom(8, 0)
        style = ui.style(size, palette.CREAM, "title", shadow=True)
        if text.width(words, style) > 1.2 * face.width:
            text.paragraph(
                ui.surface, words, face, style._replace(size=face.height * 3 // 8), "centre"
            )
        else:
            text.fit(ui.surface, words, face, style, "centre")

    def draw(self, ui: Ui) -> None:
        furniture.backdrop(ui.surface, ui.scale)
        body = ui.panel(ui.window.centred(1920, 9999).inset(14))
        self.draw_banner(ui, body.cut_top(104, 14), 60)
        left, right = body.columns(6, 5, gap=18)
        draw_day(ui, left, self.day)
        ui.button(right.cut_bottom(110, 14), "Touch to play!", self.invite, primary=True)
        if match := self._coming:
            start = match.record.start
            ui.heading(right.cut_top(50, 0), f"Next: {start.setup.title}", 40, "centre")
            ui.label(right.cut_top(30), f"{match.rules.title} rules", 24, align="centre")
            still_battle.draw_battle(ui, right, match.rules, start)
            order_art(ui, match.rules, start)
