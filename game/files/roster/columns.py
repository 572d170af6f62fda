"""Which of a roster's columns the game reads, and what a row's cells then say."""

from collections.abc import Iterator
from difflib import get_close_matches

from game.files import figures, paints
from game.files.documents import Document, number, plain, truth
from game.files.roster.headings import KEYS, KIT, KIT_WORDS, TICKED, key_of
from game.files.roster.rows import Entry
from game.files.roster.table import Row
from game.rules import RULE_SETS

_OWN = "#"  # in place of a key, for a column of the player's own
_BLANKS = ("", "-", "–", "—", "n/a", "#n/a", "na", "none", "null")
_BARE_HANDS = ("none", "unarmed")
_HELMETS = ("metal-cap", "helmet", "full-helm")  # what a yes means in each rule set
_MAYBE_NOTES = paints.KEYS - paints.FIRST_KEYS
_CAPS = {"leather": "leather-cap", "metal": "metal-cap", "horned": "horned-helmet"}


class Columns:
    def __init__(self, document: Document, header: Row, rows: list[Row]) -> None:
        self._document, self._header, self._rows = document, header, rows
        self._headings = [key_of(heading) for heading in header.cells]
        self._keys: list[str] = []  # nothing where words run on from the kit
        for index, heading in enumerate(header.cells):
            self._keys.append(self._headed(index) if heading else self._unheaded(index))
        if "name" not in self._keys:
            meant = get_close_matches("name", self._headings, n=1, cutoff=0.7)
            advice = f"; is {meant[0]!r} meant for it?" if meant else ""
            document.fault(header.line, f"there is no name column{advice}")
            document.finish()
        if not {*KIT, *KIT_WORDS - {*TICKED}, "vikings", "ice"} & {*self._keys}:
            document.warn(header.line, "there is no kit column, so nobody has a weapon")

    def _filled(self, index: int) -> Iterator[tuple[Row, str]]:
        for row in self._rows:
            cell = row.cells[index] if index < len(row.cells) else ""
            if not _is_blank(self._headings[index], cell) and cell != self._header.cells[index]:
                yield row, cell

    def _headed(self, index: int) -> str:
        heading, key = self._header.cells[index], self._headings[index]
        if key not in KEYS and key not in KIT_WORDS:
            meant = get_close_matches(key, sorted(KEYS), n=1, cutoff=0.75)
            missing = meant and meant[0] not in self._headings
            return self._ignore(heading, f"; did you mean {meant[0]!r}?" if missing else "")
        if key not in KIT and (rival := self._best_column(key)) != index:
            if plain(heading) == plain(self._header.cells[rival]):
                self._document.fault(self._header.line, f"there are two {key} columns")
            return self._ignore(heading, f": {self._header.cells[rival][:60]!r} gives the {key}")
        if key in _MAYBE_NOTES:
            faults = [paints.fault_in(key, cell) for _, cell in self._filled(index)]
            return self._ignore(heading, f": {faults[0]}") if faults and all(faults) else key
        fits = [self._fits(key, row, cell) for row, cell in self._filled(index)]
        if 2 * sum(fits) < len(fits):
            return self._ignore(heading, f": it does not hold what the game means by {key}")
        return key

    def _best_column(self, key: str) -> int:
        """Of the columns that could give a key, the first that is headed by that very word."""
        rivals = [index for index, other in enumerate(self._headings) if other == key]
        return min(rivals, key=lambda index: plain(self._header.cells[index]) != key)

    def _fits(self, key: str, row: Row, cell: str) -> bool:
        """Players also use headings such as Class, Level and Move for notes of their own."""
        if key in ("class", "people"):
            return bool(_known_words(cell) or get_close_matches(plain(cell), KIT_WORDS, cutoff=0.8))
        if key in figures.RATINGS - {"erik"}:
            under = dict(zip(self._headings, row.cells, strict=False))
            return number(under.get("erik")) is None and "erik=" not in under.get("kit", "").lower()
        return key in KEYS or truth(cell) is not None

    def _unheaded(self, index: int) -> str:
        cells = [cell for _, cell in self._filled(index)]
        if self._follows_kit(index) and (not cells or any(map(_known_words, cells))):
            return ""
        if cells:
            self._document.warn(0, f"column {index + 1} has no heading, and is ignored")
        return _OWN

    def _follows_kit(self, index: int) -> bool:
        return next((key for key in reversed(self._keys[:index]) if key), "") in KIT

    def _ignore(self, heading: str, remark: str) -> str:
        self._document.warn(0, f"the column {heading[:60]!r} is ignored{remark}")
        return _OWN

    def entry(self, row: Row) -> Entry:
        entry = Entry(row.line, row.first)
        entry.repeats_header = all(
            key_of(cell) == key for cell, key in zip(row.cells, self._headings, strict=False)
        )
        kit: list[str] = []
        helmet = False
        for index, cell in enumerate(row.cells):
            key = self._keys[index] if index < len(self._keys) else ""
            if not key and self._follows_kit(index):
                key = "kit"  # a kit with unquoted commas runs on into the next cells
            ticked = True if key in TICKED and plain(cell) == key else truth(cell)
            if key in KIT and cell.casefold() in _BARE_HANDS:
                entry.bare_hands = True
            elif key == _OWN or (key != "name" and _is_blank(key, cell)):
                continue
            elif key == "headgear" and (ticked or plain(cell) == "helmet"):
                helmet = True
            elif key in KIT:
                kit += [] if ticked is False else [_kit_words(key, cell)]
            elif (key in TICKED or key in KIT_WORDS) and ticked is not None:
                kit += [key] if ticked else []
            elif key in _MAYBE_NOTES and (fault := paints.fault_in(key, cell)):
                self._document.warn(row.line, f"{cell[:60]!r} under {key} is left out: {fault}")
            elif key in KEYS - {"mounted", "hero"}:
                entry.values[key] = cell
            elif key:
                self._document.warn(row.line, f"{cell[:60]!r} under {key} is not yes or no")
            else:
                entry.strays.append(cell)
        if helmet:
            kit.append(_helmet_for(kit, entry.values))
        entry.values["kit"] = " ".join(kit)
        return entry


def _is_blank(key: str, cell: str) -> bool:
    word = cell.casefold()
    return word in _BLANKS and not (word == "none" and paints.takes_none(key))


def _known_words(cell: str) -> bool:
    return plain(cell) in KIT_WORDS or any(figures.reads(it, cell) for it in RULE_SETS.values())


def _kit_words(key: str, cell: str) -> str:
    if key == "headgear":
        return _CAPS.get(plain(cell), cell)
    if key == "off-hand" and plain(cell) != "shield" and "=" not in cell:
        return f"off-hand={plain(cell)}"
    return cell


def _helmet_for(kit: list[str], values: dict[str, str]) -> str:
    """The plain helmet of the rule set whose words the rest of the row uses."""
    ratings = [f"{key}={value}" for key, value in values.items() if key in figures.RATINGS]
    rules = figures.rules_of([" ".join((*kit, *ratings))])
    known = {word for slot in rules.slots for word in slot.words}
    return next(word for word in _HELMETS if word in known)
