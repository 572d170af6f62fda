"""A spreadsheet roster: a workbook, or CSV in any of the ways that spreadsheets save it."""

import re
from pathlib import Path

from game.core.errors import BadInput
from game.core.setup import MOST_FIGURES
from game.files.documents import MOST_FAULTS, Document, Section
from game.files.roster.columns import Columns
from game.files.roster.rows import sift
from game.files.roster.table import Table, csv_table, workbook_table
from game.files.text import MOST_BYTES, read_bytes
from game.files.toml_text import Address

_ZIP, _OLD_OFFICE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_MOST_ROWS = 1000  # that hold anything


class Roster(Document):
    """`figures` has a section for each figure, with the keys that a warband file would give it."""

    def __init__(self, path: Path) -> None:
        super().__init__(path)
        table = self._table()
        self.title = self._title(table)
        rows = table.rows(_MOST_ROWS + 1)
        columns = Columns(self, table.header, rows)
        kept, remarks = sift([columns.entry(row) for row in rows])
        for line, remark in remarks[:MOST_FAULTS]:
            self.warn(line, remark)
        if len(remarks) > MOST_FAULTS:
            self.warn(0, f"there are {len(remarks) - MOST_FAULTS} more such rows")
        if len(kept) > MOST_FIGURES:
            self.fault(kept[MOST_FIGURES].line, f"too many figures: the limit is {MOST_FIGURES}")
            self.finish()
        if len(rows) > _MOST_ROWS:
            self.fault(rows[-1].line, f"too many rows: the limit is {_MOST_ROWS:,}")
        for entry in kept:
            for cell in entry.strays:
                self.fault(entry.line, f"{cell[:60]!r} is in a column with no heading")
        self.figures = [Section(self, entry.values, (entry.line,)) for entry in kept]

    def line(self, address: Address) -> int:
        return int(address[0])

    def _table(self) -> Table:
        try:
            data = read_bytes(self.path, MOST_BYTES)
            if data.startswith(_OLD_OFFICE):
                raise BadInput(
                    "this is an old workbook, or has a password: save it as .xlsx, .ods or CSV"
                )
        except BadInput as bad:
            raise bad.within(self.path) from None
        if data.startswith(_ZIP):
            return workbook_table(self, data)
        return csv_table(self, self.read_text())

    def _title(self, table: Table) -> str:
        """The first words above the header."""
        firsts = ((row.line, row.first.lstrip("#` ")) for row in table.above)
        texts = [(line, text) for line, text in firsts if not re.match("(?i)sep=|csv$|$", text)]
        for line, text in texts[1:]:
            self.warn(line, f"{text[:60]!r} is left out: it is above the headings")
        return texts[0][1] if texts else ""
