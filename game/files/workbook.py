"""The cells of an .xlsx or .ods workbook, as the text that a CSV file would hold."""

import re
import zlib
from collections.abc import Iterable
from io import BytesIO
from typing import NamedTuple
from xml.etree.ElementTree import Element, ParseError, fromstring
from zipfile import BadZipFile, ZipFile

from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

from game.core.errors import BadInput
from game.files.text import MOST_BYTES

MOST_CELLS = 1_000_000  # from A1 to the furthest row and column that hold anything
_TOO_BIG = f"the workbook is too big: the limit is {MOST_BYTES // 1_000_000} MB unpacked"
_ADVICE = "save it as .xlsx, .ods or CSV"
_DAMAGE = (BadZipFile, zlib.error, EOFError, ParseError, CalamineError, OSError)
_NONSENSE = (ValueError, LookupError, RuntimeError, OverflowError)


class Workbook(NamedTuple):
    sheets: dict[str, list[list[str]]]  # the visible ones, by name, each from cell A1
    spoilt: list[str]  # cells, such as B3, whose formula has no usable result


def read_workbook(data: bytes) -> Workbook:
    try:
        survey = _Survey(_unpacked(data))
        book = CalamineWorkbook.from_filelike(BytesIO(data))
        shown = (it.name for it in book.sheets_metadata if it.visible == SheetVisibleEnum.Visible)
        cells = {
            it: book.get_sheet_by_name(it, load_merged_cells=False).to_python(skip_empty_area=False)
            for it in shown
        }
    except BadInput:
        raise
    except (*_DAMAGE, *_NONSENSE):
        raise BadInput(f"the workbook is damaged or has a password: {_ADVICE}") from None
    sheets = {name: [[_text(cell) for cell in row] for row in rows] for name, rows in cells.items()}
    return Workbook(sheets, survey.spoilt)


def _text(cell: object) -> str:
    return format(cell, ".12g") if isinstance(cell, float) else str(cell)


def _unpacked(data: bytes) -> list[Element]:
    """The archive's XML files. zipfile unpacks no more of a file than its stated size."""
    with ZipFile(BytesIO(data)) as archive:
        if not {"xl/workbook.xml", "content.xml"} & {*archive.namelist()}:
            raise BadInput(f"this archive is not a workbook that can be read: {_ADVICE}")
        if sum(entry.file_size for entry in archive.infolist()) > MOST_BYTES:
            raise BadInput(_TOO_BIG)
        files = {it.filename: archive.open(it).read(MOST_BYTES) for it in archive.infolist()}
    return [fromstring(xml) for name, xml in files.items() if xml and name.endswith(".xml")]


class _Survey:
    """Refuses a small file that stands for a huge sheet, before calamine lays that out in memory.

    Both formats can name a far cell in a few bytes, and use one long text in many cells.
    """

    def __init__(self, files: list[Element]) -> None:
        self.spoilt: list[str] = []
        self._letters = self._cells = 0
        self._shared = [_length(text) for root in files for text in root.iterfind("{*}si")]
        for root in files:
            for sheet in root.iterfind("{*}sheetData"):
                self._count(self._xlsx_cells(sheet))
            for sheet in root.iterfind(".//{*}spreadsheet/{*}table"):
                self._count(self._ods_cells(sheet))

    def _count(self, cells: Iterable[tuple[int, int, int]]) -> None:
        """Add a sheet, given the row, column and letters of each cell that holds anything."""
        height = width = 0
        for row, column, letters in cells:
            height, width = max(height, row), max(width, column)
            self._letters += letters
            if self._cells + height * width > MOST_CELLS:
                raise BadInput(
                    f"the workbook reaches row {height:,} and column {width:,}: "
                    f"the limit is {MOST_CELLS:,} cells"
                )
            if self._letters > MOST_BYTES:
                raise BadInput(_TOO_BIG)
        self._cells += height * width

    def _xlsx_cells(self, sheet: Element) -> Iterable[tuple[int, int, int]]:
        row = 0
        for line in sheet:
            row, column = int(line.get("r", row + 1)), 0
            for cell in line:
                column += 1
                if place := re.fullmatch(r"([A-Z]+)(\d+)", cell.get("r", "").upper()):
                    row, column = int(place[2]), _column_number(place[1])
                value, kind = cell.findtext("{*}v"), cell.get("t")
                if kind == "e" or (cell.find("{*}f") is not None and not value and kind != "str"):
                    self.spoilt.append(cell.get("r", f"in row {row}")[:20])
                if len(cell):
                    yield row, column, self._shared[int(value)] if value and kind == "s" else 0

    def _ods_cells(self, sheet: Element) -> Iterable[tuple[int, int, int]]:
        row = 0
        for line in sheet.iterfind(".//{*}table-row"):
            rows, column = _times(line, "number-rows-repeated"), 0
            row += rows
            for cell in line:
                columns = _times(cell, "number-columns-repeated")
                column += columns
                values = [value for name, value in cell.items() if "value" in name]
                if "error" in values:
                    self.spoilt.append(f"in row {row}")
                if values or len(cell):
                    spaces = sum(_times(gap, "c") for gap in cell.iterfind(".//{*}s"))
                    letters = max([_length(cell) + spaces, *map(len, values)])
                    yield row, column, letters * rows * columns


def _length(element: Element) -> int:
    return sum(map(len, element.itertext()))


def _times(element: Element, attribute: str) -> int:
    stated = (value for name, value in element.items() if name.endswith(f"}}{attribute}"))
    return max(1, int(next(stated, 1)))


def _column_number(letters: str) -> int:
    """
    >>> _column_number("A"), _column_number("AB")
    (1, 28)
    """
    return sum((ord(c) - ord("A") + 1) * 26**power for power, c in enumerate(letters[:7][::-1]))
