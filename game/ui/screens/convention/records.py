"""The host's settings and the board of the day, as they stand. Each change is written at once."""

from collections.abc import Mapping

from game.core.errors import BadInput
from game.core.match import AnyMatch
from game.ui.screens.convention import host_files
from game.ui.screens.convention.day import Day, Deed
from game.ui.screens.convention.host_files import Host
from game.ui.toolkit.app import App


class Records:
    def __init__(self, app: App) -> None:
        self.app = app
        self.host, host_fault = host_files.load(Host)
        self.day, day_fault = host_files.load(Day)
        for fault in filter(None, (host_fault, day_fault)):
            app.notify(fault)
        self.speed = app.settings.speed  # the host's, which a visitor changes only for a battle
        self._warned = False

    def store(self, record: Host | Day) -> None:
        """A disk that cannot be written gets one notice, and stops nothing."""
        try:
            host_files.store(record)
        except BadInput as bad:
            if not self._warned:
                self.app.notify(f"{bad}. It will last until you quit.")
            self._warned = True

    def count(self, match: AnyMatch, visitors: Mapping[int, str]) -> list[Deed]:
        """Put a finished battle on the board of the day. Returns the deeds that got a place."""
        deeds = self.day.enter(match.record, visitors)
        self.store(self.day)
        return deeds
