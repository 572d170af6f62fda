"""What the convention's battles, dialogs and desk may ask of its main screen."""

from typing import Protocol

from game.core.match import AnyMatch
from game.core.setup import Setup
from game.ui.screens.convention.claims import Claims
from game.ui.screens.convention.host_files import Host
from game.ui.screens.convention.records import Records
from game.ui.toolkit.app import App


class Organiser(Protocol):
    app: App
    records: Records

    # For visitors

    def invite(self, match: AnyMatch | None = None) -> None: ...

    def take_over(self, match: AnyMatch, side: int) -> None: ...

    def fight_briefly(self, players: tuple[str, str]) -> None: ...

    def fight(self, setup: Setup, players: tuple[str, str]) -> None: ...

    def start_party(self, before: Claims | None = None) -> None: ...

    def next_visitor(self) -> None: ...

    def show_day_board(self) -> None: ...

    # For the host

    def ask_for_key(self) -> None: ...

    def set_host(self, host: Host) -> None: ...

    def leave(self) -> None: ...
