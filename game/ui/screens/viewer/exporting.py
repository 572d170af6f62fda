"""Exporting from the window. The work is a job, so the window goes on drawing."""

from functools import partial
from pathlib import Path
from typing import NamedTuple, Protocol

from msgspec.structs import replace

from game.analysis.chronicle import Chronicle
from game.art.studio import Studio
from game.core.english import the
from game.core.record import Record
from game.export.byline import LONGEST
from game.export.clip import write_clip
from game.export.clip_limits import MOST_SECONDS, WIDTHS, usual_size
from game.export.output import Work
from game.export.pictures import write_close_up, write_picture
from game.export.report import write_report
from game.export.saga_page import write_saga
from game.export.video import has_ffmpeg
from game.files.saves import Bookmark, Byline
from game.files.saves.folder import free_path
from game.scene.drawing.boxes import Box
from game.ui.parts.exporter import Exporter, open_written
from game.ui.screens.viewer.bookmarks import Bookmarks
from game.ui.toolkit.app import App
from game.ui.toolkit.dialogs import Dialog
from game.ui.toolkit.widgets import Ui

_KINDS = {".gif": "GIF", ".webp": "WebP", ".mp4": "MP4"}


class Writer(Protocol):
    def __call__(self, chronicle: Chronicle, path: Path, /, *, studio: Studio) -> Work: ...


class Export(NamedTuple):
    label: str
    key: str
    words: str
    suffix: str  # none for a folder
    write: Writer


def _work(
    write: Writer,
    record: Record,
    bookmarks: list[Bookmark],
    byline: Byline,
    path: Path,
    blood: bool,
) -> Work:
    studio = Studio(blocking=True)
    studio.blood = blood
    return (yield from write(Chronicle(record, bookmarks, byline), path, studio=studio))


class ExportDialog(Dialog):
    """One press exports, under a new name in the chosen folder."""

    def __init__(self, app: App, bookmarks: Bookmarks, moment: int | None = None) -> None:
        super().__init__(app, "Tell the tale")
        self.record, self.bookmarks = bookmarks.record, bookmarks
        self.byline = self._kept_byline = bookmarks.byline()
        self.moment = len(self.record.events()) if moment is None else moment
        self.exporter, self.film, self.can_mp4 = Exporter(app), ".gif", has_ffmpeg()
        self.chosen_size = self.doing = ""

    def exports(self) -> list[Export]:
        picture = partial(write_picture, moment=self.moment)
        close_up = partial(write_close_up, moment=self.moment)
        film = partial(write_clip, size=self.size)
        best = partial(film, only_highlights=True)
        saga = "One web page: the story, its pictures and every roll."
        short = f"The deaths and spectacles, in {MOST_SECONDS} seconds at most."
        return [
            Export("Saga", "S", saga, ".html", write_saga),
            Export("Report", "R", "Markdown, BBCode and pictures of each round.", "", write_report),
            Export("Picture", "P", "This moment, as the battle screen shows it.", ".png", picture),
            Export("Close-up", "C", "The latest blow, large, as it lands.", ".png", close_up),
            Export("Highlights", "H", short, self.film, best),
            Export("Whole film", "F", "A clip of the battle from start to end.", self.film, film),
        ]

    @property
    def size(self) -> str:
        return self.chosen_size or usual_size(self.film)

    def name_player(self, side: int, name: str) -> None:
        first, second = self.byline.players
        self.byline = replace(self.byline, players=(first, name) if side else (name, second))

    def write_in(self, field: str, words: str) -> None:
        self.byline = replace(self.byline, **{field: words})

    def _keep_byline(self) -> None:
        if self.byline != self._kept_byline:
            self._kept_byline = self.byline
            if news := self.bookmarks.sign(self.byline):
                self.app.notify(news)

    def start(self, export: Export) -> None:
        self._keep_byline()
        name = f"{self.record.start.setup.title[:32]} {export.label}"
        work = (
            export.write,
            self.record,
            self.bookmarks.marks,
            self.byline,
            free_path(self.exporter.folder, name, export.suffix),
            self.app.settings.blood,
        )
        self.doing = export.label
        self.exporter.start(_work, *work)

    def closed(self) -> None:
        self.exporter.stop()
        self._keep_byline()

    def draw(self, ui: Ui) -> None:
        body, foot = ui.dialog(self.title, 880, 860)
        self._draw_byline(ui, body)
        busy = f"Wait for the {self.doing.lower()}, or stop it." if self.exporter.job else ""
        for export in self.exports():
            row = body.cut_top(46, 6)
            ui.button(
                row.cut_left(220, 16),
                export.label,
                partial(self.start, export),
                export.key,
                disabled=busy,
            )
            ui.label(row, export.words)
        self._draw_choices(ui, body)
        self._draw_progress(ui, body.cut_bottom(50))
        ui.button(foot.centred(240, 99), "Back", self.back, key="Esc")

    def _draw_byline(self, ui: Ui, body: Box) -> None:
        for side, box in enumerate(body.cut_top(46, 6).columns(1, 1, gap=6)):
            hint = f"Who played {the(self.record.start.setup.sides[side].name)}?"
            name, change = self.byline.players[side], partial(self.name_player, side)
            ui.field(box, ("First player", "Second player")[side], name, change, LONGEST, hint)
        when, where = body.cut_top(46, 12).columns(1, 1, gap=6)
        ui.field(when, "Date", self.byline.date, partial(self.write_in, "date"), LONGEST, "When?")
        place = partial(self.write_in, "place")
        ui.field(where, "Place", self.byline.place, place, LONGEST, "Where?")

    def _draw_choices(self, ui: Ui, body: Box) -> None:
        row = body.cut_top(46, 8)
        ui.label(row.cut_left(220, 16), "Kind of clip", face="bold", align="right")
        for (suffix, label), box in zip(_KINDS.items(), row.columns(1, 1, 1, gap=6), strict=True):
            lacking = "" if suffix != ".mp4" or self.can_mp4 else "An MP4 needs ffmpeg installed."
            choose = partial(setattr, self, "film", suffix)
            ui.button(box, label, choose, disabled=lacking, lit=self.film == suffix)
        row = body.cut_top(46, 8)
        ui.label(row.cut_left(220, 16), "Pixels across", face="bold", align="right")
        widths = {size: str(width) for size, width in WIDTHS.items()}
        ui.tabs(row, self.size, widths, partial(setattr, self, "chosen_size"))
        row = body.cut_top(50, 8)
        ui.button(
            row.cut_left(220, 16).centred(220, 46), "Folder", self.exporter.choose_folder, "O"
        )
        ui.label(row, _tail(self.exporter.folder), 19)

    def _draw_progress(self, ui: Ui, box: Box) -> None:
        if self.exporter.job:
            self.exporter.draw_progress(ui, box, self.doing)
            return
        if self.exporter.written:
            ui.button(
                box.cut_right(200),
                "Open",
                partial(open_written, self.app, self.exporter.written),
                "Enter",
                True,
            )
        ui.label(box, self.exporter.news, face="bold")


def _tail(folder: Path, most: int = 52) -> str:
    """The end of a path says more than its start."""
    words = str(folder)
    return words if len(words) <= most else "…" + words[1 - most :]
