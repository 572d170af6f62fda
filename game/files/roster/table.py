"""Finding a roster's header and rows, in CSV text or among a workbook's sheets."""

import csv
from collections.abc import Iterable, Iterator
from contextlib import suppress
from io import StringIO
from itertools import islice
from typing import NamedTuple

from game.core.errors import BadInput
from game.files.documents import Document, tidy
from game.files.roster.headings import KEYS, key_of

_END = "\x1f"  # tidy() leaves nothing of it
_MOST_TITLE_ROWS, _MOST_COLUMNS = 40, 100
_SEPARATORS = ",;\t|"


class Row(NamedTuple):
    line: int
    cells: list[str]  # not all empty

    @property
    def first(self) -> str:
        return next(filter(None, self.cells))


class Table(NamedTuple):
    above: list[Row]
    header: Row
    below: Iterator[Row]

    def rows(self, most: int) -> list[Row]:
        return list(islice(self.below, most))


def csv_table(document: Document, text: str) -> Table:
    """The separator is the one that gives the best header."""
    headers = {it: _best_header(_csv_rows(document, text, it)) for it in _SEPARATORS}
    separator = max(headers, key=lambda it: headers[it][0])
    return _table(document, _csv_rows(document, text, separator), *headers[separator])


def workbook_table(document: Document, data: bytes) -> Table:
    """The first sheet that looks like a roster."""
    from game.files.workbook import read_workbook  # only workbooks pay for importing calamine

    try:
        sheets, spoilt = read_workbook(data)
    except BadInput as bad:
        raise bad.within(document.path) from None
    filled = {name: cells for name, cells in sheets.items() if any(map(any, cells))}
    headers = {it: _best_header(_rows(document, enumerate(filled[it], 1))) for it in filled}
    # A name and one more known column are enough, so a later sheet does not win by its width.
    chosen = max(headers, key=lambda it: min(headers[it][0], _MOST_COLUMNS + 2), default="")
    if others := [repr(name) for name in filled if name != chosen]:
        document.warn(0, f"only the sheet {chosen!r} is read, and not {', '.join(others[:9])}")
    if spoilt:
        cells = ", ".join(spoilt[:9])
        document.warn(0, f"a formula with an error or no saved result is read as empty: {cells}")
    rows = _rows(document, enumerate(filled.get(chosen, []), 1))
    return _table(document, rows, *headers.get(chosen, (0, _MOST_TITLE_ROWS)))


def _csv_rows(document: Document, text: str, separator: str) -> Iterator[Row]:
    def records() -> Iterator[tuple[int, list[str]]]:
        # A quotation mark that is never closed swallows every later row, and this line too.
        lines = StringIO(f"{text}\n{_END}")
        reader, line = csv.reader(lines, delimiter=separator, skipinitialspace=True), 1
        try:
            for cells in reader:
                if cells and cells[-1].endswith(f"\n{_END}"):
                    raise csv.Error("a quotation mark is never closed")
                yield line, cells
                line = reader.line_num + 1
        except csv.Error as error:
            raise BadInput(f"{document.path}: line {line}: broken CSV: {error}") from None

    return _rows(document, records())


def _rows(document: Document, records: Iterable[tuple[int, list[str]]]) -> Iterator[Row]:
    for line, cells in records:
        if len(cells) > _MOST_COLUMNS and any(cells[_MOST_COLUMNS:]):
            cause = f"too many columns: the limit is {_MOST_COLUMNS}"
            raise BadInput(f"{document.path}: line {line}: {cause}")
        if any(cells) and any(cells := [tidy(cell) for cell in cells[:_MOST_COLUMNS]]):
            yield Row(line, cells)


def _best_header(rows: Iterator[Row]) -> tuple[int, int]:
    """The score and index of the row that names the most columns, `name` above all."""
    best = 0, _MOST_TITLE_ROWS
    with suppress(BadInput):  # it is raised again if these are the rows that are read
        for index, row in enumerate(islice(rows, _MOST_TITLE_ROWS)):
            known = {key_of(cell) for cell in row.cells} & KEYS
            score = len(known) + _MOST_COLUMNS * ("name" in known)
            best = (score, index) if score > best[0] else best
    return best


def _table(document: Document, rows: Iterator[Row], score: int, index: int) -> Table:
    above = list(islice(rows, index))
    if not score:
        raise BadInput(f"{document.path}: no row names the columns, such as name, erik and kit")
    return Table(above, next(rows), rows)
