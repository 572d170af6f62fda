"""The host's settings, the board of the day and visitors' cards. Each change is written at once."""

from collections.abc import Mapping
from contextlib import suppress
from copy import deepcopy

from msgspec.structs import asdict, replace

from game.core.errors import BadInput
from game.core.match import AnyMatch
from game.core.record import Record
from game.export.visitors.kept import Kept, Outing, Shelf, erase
from game.ui.screens.convention import host_files
from game.ui.screens.convention.day import Day, Deed, today
from game.ui.screens.convention.host_files import Host
from game.ui.toolkit.app import App


class Records:
    def __init__(self, app: App) -> None:
        self.app = app
        self.host, host_fault = host_files.load(Host)
        self.day, day_fault = host_files.load(Day)
        for fault in filter(None, (host_fault, day_fault)):
            app.notify(fault)
        self.shelf = Shelf(host_files.folder() / "visitors")
        self.speed = app.settings.speed  # the host's, which a visitor changes only for a battle
        self._warned = False
        # As last read or written, to tell this window's changes from another's.
        self._host_before, self._day_before = self.host, deepcopy(self.day)

    def store(self, record: Host | Day) -> None:
        """A disk that cannot be written gets one notice, and stops nothing."""
        try:
            if isinstance(record, Host):
                self._store_host(record)
            else:
                self._store_day(record)
        except BadInput as bad:
            if not self._warned:
                self.app.notify(f"{bad}. It will last until you quit.")
            self._warned = True

    def _store_host(self, host: Host) -> None:
        before = asdict(self._host_before)
        changes = {name: value for name, value in asdict(host).items() if value != before[name]}
        host_files.store(replace(host_files.stored(Host) or host, **changes))
        self._host_before = host

    def _store_day(self, day: Day) -> None:
        if stored := host_files.stored(Day):
            day.take_in(stored, self._day_before)
            self._day_before = deepcopy(stored)
        host_files.store(day)
        self._day_before = deepcopy(day)

    def start_day_if_new(self) -> None:
        if self.day.date != today():
            self.day = Day()

    def keep(self, outing: Outing, record: Record) -> Kept | None:
        """The cards are shown even if they cannot be kept."""
        try:
            return self.shelf.keep(outing, record)
        except BadInput as bad:
            self.app.notify(f"This card cannot be kept, so photograph it now. {bad}")
            return None

    def amend(self, kept: Kept) -> None:
        try:
            self.shelf.amend(kept)
        except BadInput as bad:
            self.app.notify(f"The name cannot be kept, so photograph the card now. {bad}")

    def erase(self) -> None:
        """Forget every visitor. BadInput names a file that would not go."""
        self.day, self._day_before = Day(), Day()
        try:
            erase(host_files.with_names())
        finally:
            # Another window drops its own deeds when it finds them gone from this file.
            with suppress(BadInput):
                host_files.store(self.day)

    def count(self, match: AnyMatch, visitors: Mapping[int, str]) -> list[Deed]:
        """Put a finished battle on the board of the day. Returns the deeds that got a place."""
        self.start_day_if_new()
        deeds = self.day.enter(match.record, visitors)
        self.store(self.day)
        return deeds
