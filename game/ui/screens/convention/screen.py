"""The screen under all the others, which shows the board of the day between battles."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from random import Random

import pygame
from pygame.event import Event

from game.core.battle import AnyBattle
from game.core.deployment import muster
from game.core.match import HUMAN, AnyMatch, Match
from game.core.record import Record
from game.core.setup import Setup
from game.export.visitors.picture import MOTTO
from game.rules import rule_set
from game.scene.drawing import furniture
from game.ui.parts import launch, still_battle
from game.ui.parts.battle.occasion import Occasion
from game.ui.parts.battle.play import Play
from game.ui.parts.captions import order_art
from game.ui.screens.convention import host_files, playlist
from game.ui.screens.convention.battles import ConventionBattle, Show, Visit
from game.ui.screens.convention.card_screen import PHOTOGRAPH, CardScreen
from game.ui.screens.convention.claims import Claims
from game.ui.screens.convention.claims_screen import ClaimsScreen
from game.ui.screens.convention.day_board import draw_banner, draw_day
from game.ui.screens.convention.desk import HostDesk, KeyPad
from game.ui.screens.convention.dialogs import Invitation, StillThere
from game.ui.screens.convention.host_files import Host
from game.ui.screens.convention.party import Party
from game.ui.screens.convention.records import Records
from game.ui.toolkit import garbage, keys
from game.ui.toolkit.app import App
from game.ui.toolkit.screen import Screen
from game.ui.toolkit.widgets import Ui

INTERVAL = 10.0  # seconds between battles
_WAIT_FOR_ART = 15.0  # and as many more while the next battle's art is unfinished
_UNANSWERED = 15.0  # seconds before an invitation that nobody has taken up goes away
_SEEDS = 1_000_000
_COMPUTERS = ("thrall", "thrall")


class Convention(Screen):
    """It is also the app's kiosk, from `open` until it leaves the stack.

    `open_battle` pushes the battle screen.
    """

    def __init__(
        self, app: App, open_battle: Callable[[Occasion], None], seed: int | None = None
    ) -> None:
        super().__init__(app)
        self._open_battle = open_battle
        self.random = Random(seed)
        self.records = Records(app)
        self.battle: ConventionBattle | None = None  # on the screen just above this one
        self.playlist = playlist.Playlist(self.records.host, self.random)
        self.errors = 0
        self._coming: AnyMatch | None = None
        self._wait = 0.0
        self._was_full_screen = app.settings.full_screen
        self._shown_one = False

    def open(self, full_screen: bool = True) -> None:
        self.app.push(self)
        self.app.kiosk = self
        self.app.change(full_screen=full_screen)
        if not host_files.path_of(Host).exists():
            self.app.notify(
                f"Host: press F10, or touch and then Host. The key is {self.records.host.key}."
            )

    def closed(self) -> None:
        self.app.kiosk = None
        self.app.change(full_screen=self._was_full_screen, speed=self.records.speed)

    def leave(self) -> None:
        self.show_day_board()
        self.app.pop()

    def uncovered(self) -> None:
        self.battle = None

    def set_host(self, host: Host) -> None:
        before, self.records.host = self.records.host, host
        self.records.store(host)
        chosen = [(each.scenarios_left_out, each.rules_left_out) for each in (before, host)]
        if chosen[0] != chosen[1]:
            self.playlist, self._coming = playlist.Playlist(host, self.random), None

    # Guarding the window

    @property
    def unlocked(self) -> bool:
        return any(isinstance(screen, HostDesk) for screen in self.app.screens)

    @property
    def showing(self) -> bool:
        """Whether the board of the day or a battle that plays itself is on top."""
        if isinstance(self.battle, Show):
            return self.app.screens[-2] is self
        return self.app.screen is self

    def intercepts(self, event: Event) -> bool:
        if self.unlocked:
            return False
        key = keys.name_of(event) if event.type == pygame.KEYDOWN else ""
        if key in ("F10", "F11") or event.type in (pygame.QUIT, pygame.WINDOWCLOSE):
            self.app.idle = 0
            self.ask_for_key()
            return True
        return event.type == pygame.DROPFILE

    @contextmanager
    def around_frame(self) -> Iterator[None]:
        try:
            yield
            self._check_idle()
        except Exception as error:
            self._recover(error)

    def _check_idle(self) -> None:
        app = self.app
        if app.kiosk is not self or self.showing or isinstance(app.screen, StillThere):
            return
        if isinstance(app.screen, Invitation | KeyPad) and app.idle > min(
            _UNANSWERED, self.records.host.idle
        ):
            app.pop()
        elif self.unlocked and (app.screen.animated or app.jobs.busy):
            app.idle = 0  # the host is watching a replay, or waiting for an export
        elif app.idle > self.records.host.idle and self.unlocked:
            app.pop()  # without asking, or a stranger could answer
        elif app.idle > self._patience:
            app.push(StillThere(app, self.go_back_to_showing))

    @property
    def _patience(self) -> int:
        """Nobody touches the screen while he looks for his camera."""
        on_a_card = any(isinstance(screen, CardScreen) for screen in self.app.screens)
        return max(self.records.host.idle, PHOTOGRAPH * on_a_card)

    def _recover(self, error: Exception) -> None:
        match = self.battle.match if self.battle else self._coming
        self.errors += 1
        host_files.log_error(error, match.record if match else None)
        self.app.surface.set_clip(None)
        self._coming = None
        if self.app.kiosk is self:
            between_battles = self.app.screen is self
            self.show_day_board()
            if between_battles:  # the board of the day may be what fails
                self._wait = -_WAIT_FOR_ART
            self.app.notify("The gods have stopped that one. Another is coming.")

    def show_day_board(self) -> None:
        """Close whatever is going on, and show the board of the day."""
        while self.app.screen is not self:
            self.app.pop()
        self._wait = INTERVAL
        if self.app.settings.speed != self.records.speed:
            self.app.change(speed=self.records.speed)

    def go_back_to_showing(self) -> None:
        if not isinstance(self.battle, Show):
            self.show_day_board()
        while not self.showing:
            self.app.pop()

    def ask_for_key(self) -> None:
        def check(key: str) -> None:
            if key == self.records.host.key:
                self.records.store(self.records.host)  # and so the key is announced no more
                self.app.push(HostDesk(self))
            else:
                self.app.notify("That is not the key.")

        if not isinstance(self.app.screen, KeyPad):
            self.app.push(KeyPad(self.app, "The host's key", check))

    # What is on offer

    def _open(self, battle: ConventionBattle) -> None:
        self._open_battle(battle)
        self.battle = battle

    def invite(self, match: AnyMatch | None = None) -> None:
        self.app.push(Invitation(self, match))

    def take_over(self, match: AnyMatch, side: int) -> None:
        self.show_day_board()
        match.seat(side, HUMAN)
        self._open(Visit(self, Play(self.app, match, told=len(match.events))))

    def fight_briefly(self, players: tuple[str, str]) -> None:
        self.fight(playlist.short_fight(), players)

    def fight(self, setup: Setup, players: tuple[str, str]) -> None:
        match = launch.begin(setup, players, self.random.randrange(_SEEDS))
        self.show_day_board()
        self._open(Visit(self, Play(self.app, match)))

    def next_visitor(self) -> None:
        self.show_day_board()
        self.update(0)  # or the next battle's place behind the invitation would be empty
        self.invite()

    def start_party(self, before: Claims | None = None) -> None:
        """With `before`, the same people play again."""
        setup, seed = (
            playlist.lively(self.records.host.party_scenario),
            self.random.randrange(_SEEDS),
        )
        rules = rule_set(setup.rules)
        battle = muster(rules, setup, seed)
        claims = before.renewed(battle) if before else Claims()

        def fight(start: AnyBattle) -> None:
            self.show_day_board()
            match = Match(rules, Record(rules.revision, seed, (HUMAN, HUMAN), start))
            self._open(Party(self, match, claims))

        self.app.push(ClaimsScreen(self.app, claims.named(battle), claims, fight))

    # Between battles

    def update(self, dt: float) -> None:
        self.records.start_day_if_new()
        if self._coming is None:
            self.app.studio.tidy()
            garbage.collect()
            seed = self.random.randrange(_SEEDS)
            self._coming = launch.begin(self.playlist.next(), _COMPUTERS, seed)
        self._wait -= dt
        painting = self.app.studio.busy and self._wait > -_WAIT_FOR_ART and self._shown_one
        if self._wait <= 0 and not painting:
            self._open(Show(self, self._coming))
            self._coming, self._shown_one = None, True

    def handle(self, event: Event) -> bool:
        if event.type in (pygame.MOUSEBUTTONUP, pygame.KEYDOWN):
            self.invite()
        return True

    def draw(self, ui: Ui) -> None:
        furniture.backdrop(ui.surface, ui.scale)
        body = ui.panel(ui.window.centred(1920, 9999).inset(14))
        draw_banner(ui, body.cut_top(104, 14), self.records.host.banner or MOTTO, 60)
        left, right = body.columns(6, 5, gap=18)
        draw_day(ui, left, self.records.day)
        ui.button(right.cut_bottom(110, 14), "Touch to play!", self.invite, primary=True)
        if match := self._coming:
            start = match.record.start
            ui.heading(right.cut_top(50, 0), f"Next: {start.setup.title}", 40, "centre")
            ui.label(right.cut_top(30), f"{match.rules.title} rules", 24, align="centre")
            still_battle.draw_battle(ui, right, match.rules, start)
            order_art(ui, match.rules, start, chance_bar=True)
