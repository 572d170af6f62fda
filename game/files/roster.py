"""A spreadsheet roster, saved as CSV in any of the ways that spreadsheets do it."""

import csv
import re
from collections.abc import Collection, Iterator
from contextlib import suppress
from difflib import get_close_matches
from io import StringIO
from itertools import islice
from pathlib import Path

from game.core.errors import BadInput, unknown
from game.core.setup import MOST_FIGURES
from game.files.documents import Document, Section, plain, tidy, truth
from game.files.toml_text import Address

Row = tuple[int, list[str]]  # with its line
_END = "\x1f"  # tidy() leaves nothing of it
_MOST_TITLE_ROWS, _MOST_COLUMNS = 40, 100
_SEPARATORS = ",;\t|"
_HEADINGS = {
    "figure": "name",
    "figure-name": "name",
    "rating": "erik",
    "erik-rating": "erik",
    "base-size": "base",
    "photo": "portrait",
    "qty": "count",
    "quantity": "count",
}
_KIT_HEADINGS = (
    *("kit", "gear", "equipment", "weapon", "weapons", "armour", "armor", "headgear"),
    *("people", "class"),
)
_TICKED_HEADINGS = ("shield", "mounted", "hero")  # columns of yes and no
# The player's own notes, though they resemble known keys.
_OWN_HEADINGS = ("cost", "points", "number", "rank")
_BLANKS = ("", "-", "–", "—", "n/a", "na", "none", "null")


class Roster(Document):
    """`figures` has a section for each row, with the keys that a warband file would give it."""

    def __init__(self, path: Path, keys: Collection[str]) -> None:
        super().__init__(path)
        self._keys = {*keys, *_KIT_HEADINGS, *_TICKED_HEADINGS}
        above, rows = self._table()
        line, header = next(rows)
        firsts = (next(filter(None, cells)).lstrip("#` ") for _, cells in above)
        self.title = next((text for text in firsts if not re.match("(?i)sep=|csv$|$", text)), "")
        columns = self._columns(line, header)
        self.figures: list[Section] = []
        for line, cells in rows:
            if cells != header and not self._is_footer(cells, columns):
                self._add(line, columns, cells)

    def line(self, address: Address) -> int:
        return int(address[0])

    def _rows(self, separator: str) -> Iterator[Row]:
        # A quotation mark that is never closed swallows every later row, and this line too.
        text = StringIO(f"{self.text}\n{_END}")
        reader, line = csv.reader(text, delimiter=separator, skipinitialspace=True), 1
        try:
            for cells in reader:
                if cells and cells[-1].endswith(f"\n{_END}"):
                    raise csv.Error("a quotation mark is never closed")
                if len(cells) > _MOST_COLUMNS and any(cells[_MOST_COLUMNS:]):
                    raise csv.Error(f"too many columns: the limit is {_MOST_COLUMNS}")
                if any(cells) and any(cells := [tidy(cell) for cell in cells[:_MOST_COLUMNS]]):
                    yield line, cells
                line = reader.line_num + 1
        except csv.Error as error:
            raise BadInput(f"{self.path}: line {line}: broken CSV: {error}") from None

    def _table(self) -> tuple[list[Row], Iterator[Row]]:
        """The rows above the header, and the rest. The header names the most columns."""
        best = 0, _SEPARATORS[0], _MOST_TITLE_ROWS
        for separator in _SEPARATORS:
            with suppress(BadInput):  # it is raised again below if this is the separator
                for index, (_, cells) in enumerate(islice(self._rows(separator), _MOST_TITLE_ROWS)):
                    score = len({_key(cell) for cell in cells} & self._keys)
                    best = (score, separator, index) if score > best[0] else best
        score, separator, index = best
        rows = self._rows(separator)
        above = list(islice(rows, index))
        if not score:
            raise BadInput(f"{self.path}: no row names the columns, such as name, erik and kit")
        return above, rows

    def _columns(self, line: int, header: list[str]) -> list[str]:
        """Each column's key. One that is ignored has "#", and one with no heading nothing."""
        columns: list[str] = []
        for heading in header:
            key = _key(heading)
            if heading and key not in self._keys:
                if key not in _OWN_HEADINGS and get_close_matches(
                    key[:60], self._keys, cutoff=0.66
                ):
                    self.fault(line, unknown("column", heading[:60], self._keys))
                else:
                    self.warnings.append(f"{self.path}: the column {heading[:60]!r} is ignored")
                key = "#"
            elif key and key in columns and key not in _KIT_HEADINGS:
                self.fault(line, f"there are two {key} columns")
            columns.append(key)
        if "name" not in columns:
            self.fault(line, "there is no name column")
        if not {*_KIT_HEADINGS, "vikings", "ice"} & {*columns}:
            self.fault(line, "there is no kit column")
        if "name" not in columns:
            self.finish()
        return columns

    @staticmethod
    def _is_footer(cells: list[str], columns: list[str]) -> bool:
        """A comment, or a row of totals."""
        first = next(filter(None, cells))
        kit = any(cell for key, cell in zip(columns, cells, strict=False) if key in _KIT_HEADINGS)
        return first.startswith(("# ", "```")) or (
            plain(first).rstrip(":") in ("total", "sum") and not kit
        )

    def _add(self, line: int, columns: list[str], cells: list[str]) -> None:
        if len(self.figures) == MOST_FIGURES:
            self.fault(line, f"too many figures: the limit is {MOST_FIGURES}")
            self.finish()
        values: dict[str, str] = {}
        kit: list[str] = []
        named = ""
        for index, cell in enumerate(cells):
            key = columns[index] if index < len(columns) else ""
            named = key or named
            if key != "name" and cell.casefold() in _BLANKS:
                continue
            if key in _KIT_HEADINGS or (not key and named in _KIT_HEADINGS):
                kit.append(cell)  # a kit with unquoted commas runs on into the next cells
            elif key in _TICKED_HEADINGS and (truth(cell) is not None or plain(cell) == key):
                if truth(cell) is not False:
                    kit.append(key)
            elif not key and named:
                self.fault(line, f"{cell[:60]!r} is in a column with no heading")
            elif key and key != "#":
                values[key] = cell
        self.figures.append(Section(self, values | {"kit": " ".join(kit)}, (line,)))


def _key(heading: str) -> str:
    key = plain(re.sub(r"\(.*\)|[:*]", "", heading[:60]))
    key = re.sub("-colou?r$", "", key)
    return _HEADINGS.get(key, key)
