"""A battle report: one text in Markdown and in BBCode, and numbered pictures."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from pathlib import Path

from pygame import Surface

from game.analysis.chronicle import Chronicle
from game.analysis.deeds import deeds_of
from game.analysis.luck import luck_of
from game.art.studio import Studio
from game.core.errors import BadInput
from game.export import accounts
from game.export.bands import miniature, on_parade
from game.export.byline import byline_in_words
from game.export.highlights import best_moment
from game.export.illustrations import KEY, Illustrator, for_posting, repeats_its_round
from game.export.output import Work, check_folder, put
from game.export.prose import Chapter, chapters
from game.export.umpires_note import UmpiresNote
from game.files.saves import Bookmark

MARKDOWN, BBCODE = "report.md", "report.bbcode.txt"
_STRENGTH = "Each side's strength, round by round"
_FIGURES_SHARE = 0.15  # of the progress bar


class Markdown:
    def text(self, words: str) -> str:
        words = re.sub(r"[\\`*_\[\]<>|#&~$]|!(?=\[)", r"\\\g<0>", " ".join(words.split()))
        return re.sub(
            r"^(\d*)((?<!\d)[-+=]|(?<=\d)[.)](?= |$))", r"\1\\\2", words
        )  # or it would start a list

    def heading(self, level: int, words: str) -> str:
        return f"{'#' * level} {self.text(words)}"

    def quote(self, words: str) -> str:
        return f"> {self.text(words)}"

    def picture(self, file: str, words: str) -> str:
        return f"![{self.text(words)}]({file})"

    def table(self, heads: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
        lines = [f"| {' | '.join(map(self.text, cells))} |" for cells in (heads, *rows)]
        return "\n".join([lines[0], "|---" * len(heads) + "|", *lines[1:]])


class BBCode:
    """Only tags that every forum has."""

    def text(self, words: str) -> str:
        # Forums share no escape, so a name's brackets become look-alikes that start no tag.
        return " ".join(words.split()).translate(str.maketrans("[]<>", "［］‹›"))

    def heading(self, level: int, words: str) -> str:
        bold = f"[b]{self.text(words)}[/b]"
        return f"[u]{bold}[/u]" if level < 3 else bold

    def quote(self, words: str) -> str:
        return f"[quote]{self.text(words)}[/quote]"

    def picture(self, file: str, words: str) -> str:
        return f"[img]{file}[/img]"

    def table(self, heads: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
        lines = ["[list]"]
        for first, *rest in rows:
            cells = zip(heads[1:], rest, strict=True)
            said = " · ".join(self.text(f"{head}: {cell}") for head, cell in cells)
            lines.append(f"[*][b]{self.text(first)}[/b] · {said}")
        return "\n".join([*lines, "[/list]"])


Markup = Markdown | BBCode


def _round_file(number: int) -> str:
    return f"round-{number:02d}.jpg"


def _band_file(side: int) -> str:
    return f"band-{side + 1}.jpg"


def _bookmark_file(place: int) -> str:
    return f"bookmark-{place:02d}.jpg"


def _close_up_file(number: int) -> str:
    return f"round-{number:02d}-close-up.jpg"


def _bookmark(chronicle: Chronicle, bookmark: Bookmark, mark: Markup) -> Iterator[str]:
    place = next(n for n, each in enumerate(chronicle.bookmarks, 1) if each is bookmark)
    told, pictured = chronicle.told_at(bookmark.moment), not repeats_its_round(chronicle, bookmark)
    if bookmark.note.strip() or not pictured:
        yield mark.quote(bookmark.note.strip() or told)
    if pictured:
        yield mark.picture(_bookmark_file(place), told)


def _before(chronicle: Chronicle, umpires_note: UmpiresNote, mark: Markup) -> Iterator[str]:
    setup = chronicle.setup
    yield mark.heading(1, setup.title)
    if byline := byline_in_words(chronicle.byline):
        yield mark.text(byline)
    yield mark.text(" · ".join(accounts.facts(chronicle)))
    if umpires_note.words:
        yield mark.text(umpires_note.words)
    yield mark.text(f"{setup.briefing} {accounts.opening(chronicle)}")
    yield mark.heading(2, "Orders of battle")
    for side in (0, 1):
        yield mark.heading(3, f"{setup.sides[side].name}, {accounts.played_by(chronicle, side)}")
        yield mark.picture(_band_file(side), setup.sides[side].name)
        rows = (
            (
                f"{figure.name} (leader)" if figure.leader else figure.name,
                str(accounts.first_strength(chronicle, figure)),
                accounts.kit(chronicle, figure),
            )
            for figure in chronicle.record.start.side(side)
        )
        yield mark.table(("Name", chronicle.rules.strength_name, "Kit"), rows)
    yield mark.picture(_round_file(0), "The line-up")
    for bookmark in chronicle.bookmarks:
        if bookmark.moment <= chronicle.line_up:
            yield from _bookmark(chronicle, bookmark, mark)
    if chronicle.rounds:
        yield mark.text(KEY)


def _during(
    chronicle: Chronicle, chapter: Chapter, umpires_note: UmpiresNote, mark: Markup
) -> Iterator[str]:
    number = chapter.round.number
    yield mark.heading(2, f"Round {number}: {chapter.title}".removesuffix(": "))
    for part in chapter.parts:
        if isinstance(part, Bookmark):
            yield from _bookmark(chronicle, part, mark)
        else:
            yield mark.text(" ".join(map(umpires_note.marked, part)))
    yield mark.picture(_round_file(number), f"Round {number}")
    if best_moment(chronicle, chapter.round):
        yield mark.picture(_close_up_file(number), f"The best moment of round {number}")


def _after(chronicle: Chronicle, mark: Markup) -> Iterator[str]:
    deeds = deeds_of(chronicle)
    yield mark.heading(2, "The reckoning")
    yield mark.text(accounts.ending(chronicle, deeds))
    yield mark.picture("trails.jpg", "Every move, and every fall")
    yield mark.picture("chances.jpg", accounts.chance_caption(chronicle))
    for number, point in enumerate(chronicle.turning_points, 1):
        yield mark.text(f"Turning point {number}. {accounts.turning_point(chronicle, point)}")
    yield mark.picture("strength.jpg", _STRENGTH)
    for side in (0, 1):
        own = (each for each in deeds if each.figure.side == side)
        yield mark.heading(3, chronicle.setup.sides[side].name)
        rows = ((each.figure.name, accounts.did(chronicle, each), each.fate) for each in own)
        yield mark.table(("Name", "Deeds", "Fate"), rows)
        luck = luck_of(chronicle.events, side)
        if luck.tallies:
            yield mark.text(f"{accounts.luck_in_words(luck)}.")
            yield mark.table(accounts.TALLY_HEADS, map(accounts.tally_cells, luck.tallies))
    if accounts.has_dice(chronicle):
        yield mark.text(accounts.luck_method(chronicle))


def report_text(chronicle: Chronicle, mark: Markup) -> str:
    told = chapters(chronicle)
    umpires_note = UmpiresNote(chronicle, told)
    parts = [*_before(chronicle, umpires_note, mark)]
    for chapter in told:
        parts += _during(chronicle, chapter, umpires_note, mark)
    parts += _after(chronicle, mark)
    return "\n\n".join(parts) + "\n"


def write_report(chronicle: Chronicle, folder: Path, studio: Studio | None = None) -> Work:
    """The text is there to be edited, so one that differs from this is never overwritten."""
    check_folder(folder)
    marks: dict[str, Markup] = {MARKDOWN: Markdown(), BBCODE: BBCode()}
    texts = {folder / name: report_text(chronicle, mark).encode() for name, mark in marks.items()}
    for path, text in texts.items():
        if path.exists() and not (path.is_file() and path.read_bytes() == text):
            raise BadInput(f"{path}: another report is there already. Choose another folder.")
    painter = Illustrator(chronicle, studio)
    pictures: dict[str, Callable[[], Surface]] = {
        _band_file(side): partial(painter.band, side) for side in (0, 1)
    }
    pictures[_round_file(0)] = painter.line_up
    for span in chronicle.rounds:
        pictures[_round_file(span.number)] = partial(painter.round, span)
        if blow := best_moment(chronicle, span):
            pictures[_close_up_file(span.number)] = partial(painter.moment, blow)
    for place, mark in enumerate(chronicle.bookmarks, 1):
        if not repeats_its_round(chronicle, mark):
            pictures[_bookmark_file(place)] = partial(painter.bookmark, mark)
    chances = accounts.chance_caption(chronicle)
    pictures["trails.jpg"] = painter.all_trails
    pictures["strength.jpg"] = lambda: painter.titled(painter.strength(), _STRENGTH)
    pictures["chances.jpg"] = lambda: painter.titled(painter.chances(), chances)
    # One at a time, so that the progress bar moves from the start.
    paraded = [*on_parade(chronicle, 0), *on_parade(chronicle, 1)]
    for done, shown in enumerate(paraded, 1):
        yield _FIGURES_SHARE * done / len(paraded)
        miniature(painter.studio, shown)
    for done, (name, painted) in enumerate(pictures.items()):
        yield _FIGURES_SHARE + (1 - _FIGURES_SHARE) * done / len(pictures)
        put(folder / name, for_posting(painted()))
    for path, text in texts.items():
        put(path, text)
    return folder
