"""Reading a typed file key by key, so that all its faults are found, each with its line."""

import re
import tomllib
import unicodedata
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from typing import Any

from game.core.errors import BadInput
from game.files.advice import not_known
from game.files.text import read_text
from game.files.toml_text import Address, Lines, deepest_key

LONGEST_NAME = 60
MOST_FAULTS = 50
DEEPEST_KEY = 32
_SPELLINGS = {"figures": "figure", "sides": "side"}
_FULL_WIDTH = str.maketrans("０１２３４５６７８９．，", "0123456789.,")  # from a Japanese keyboard
# A spreadsheet writes its ticks in its own language.
_YES = {
    *("true", "yes", "y", "on", "1", "x", "✓", "✔", "✔️", "☑", "✅"),
    *("wahr", "vrai", "verdadero", "verdadeiro", "vero", "waar", "sant", "sann", "sand", "tosi"),
    *("prawda", "pravda", "igaz", "истина", "ja", "já", "oui", "sí", "si", "sì", "sim", "да"),
}
_NO = {
    *("false", "no", "n", "off", "0", "✗", "✘", "☐", "❌"),
    *("falsch", "faux", "falso", "onwaar", "falskt", "usann", "falsk", "epätosi", "fałsz"),
    *("nepravda", "hamis", "ложь", "nein", "nee", "nej", "nei", "non", "não", "нет"),
}


def plain(word: str) -> str:
    """A key or word in its standard spelling.

    >>> plain(" Round_Limit "), plain("Last Man")
    ('round-limit', 'last-man')
    """
    return "-".join(unicodedata.normalize("NFKC", word).casefold().replace("_", " ").split())


class Document:
    """One file being read. A subclass says where its values are."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.warnings: list[str] = []
        self.sources: list[Path] = [path]
        self._faults: list[tuple[int, str]] = []

    def read_text(self) -> str:
        try:
            text, guess = read_text(self.path)
        except BadInput as bad:
            raise bad.within(self.path) from None
        if guess:
            self.warn(0, f"the text was read as {guess}; if a name looks wrong, save it as UTF-8")
        # Invisible characters that come with text pasted from a page or a terminal.
        return re.sub(r"\x1b\[[\d;]*m|\u200b", "", text).replace("\xa0", " ")

    def warn(self, line: int, message: str) -> None:
        place = f"{self.path}: line {line}" if line else self.path
        self.warnings.append(f"{place}: {message}")

    def line(self, address: Address) -> int:
        """Where a value is, or 0 for the file as a whole."""
        raise NotImplementedError

    def fault(self, line: int, message: str) -> None:
        self._faults.append((line, message))
        if len(self._faults) > MOST_FAULTS:
            self._faults[-1] = (line, "too many faults to go on")
            self.finish()

    def finish(self) -> None:
        """Raise every fault found so far, from the top of the file down."""
        if self._faults:
            found = dict.fromkeys(sorted(self._faults, key=lambda fault: fault[0]))
            lines = (f"line {line}: {text}" if line else text for line, text in found)
            raise Faulty(*BadInput(*lines).within(self.path).faults)


class Faulty(BadInput):
    """All the faults of one document, which end its reading."""


class TomlDocument(Document):
    def __init__(self, path: Path) -> None:
        super().__init__(path)
        self.text = self.read_text()
        if deepest_key(self.text) > DEEPEST_KEY:
            raise BadInput(f"{path}: a key is nested too deeply: the limit is {DEEPEST_KEY}")
        try:
            self.root = Section(self, tomllib.loads(self.text), ())
        except tomllib.TOMLDecodeError as error:
            raise BadInput(self._syntax_fault(str(error))).within(path) from None
        except (RecursionError, ValueError):
            raise BadInput(
                f"{path}: broken TOML: nested too deeply, or too long a number"
            ) from None

    def _syntax_fault(self, error: str) -> str:
        if not (found := re.fullmatch(r"(.*) \(at line (\d+), column \d+\)", error, re.DOTALL)):
            return f"broken TOML: {error[:200]}"
        line = self.text.split("\n")[int(found[2]) - 1]
        hint = ""
        if re.search("[“”‘’]", line):
            hint = '; use straight quotes (")'
        elif twice := re.fullmatch(r"(?i)\s*\[(figure|side)s?\]\s*", line):
            hint = f"; give each one two brackets, as in [[{twice[1]}]]"
        elif "\\" in line:
            hint = "; write / for \\ in a path"
        elif "=" in line and not re.search("[\"']", line):
            hint = "; put words in quotes, and write true and false in small letters"
        return f"line {found[2]}: broken TOML: {found[1][:200]}{hint}"

    @cached_property
    def _lines(self) -> Lines:
        return Lines(self.text)

    def line(self, address: Address) -> int:
        while address and address not in self._lines.of:
            address = address[:-1]
        return self._lines.of.get(address, 0)

    def check_version(self, newest: int) -> None:
        stated = self.root.whole("version", 1, 1, 10**6)
        if stated and stated > newest:
            self.root.fault("version", f"this is version {stated}, and ERIK reads up to {newest}")
            self.finish()


class Section:
    """A table's values, by plain key. A faulty value is noted, and read as its default."""

    def __init__(self, document: Document, values: Mapping[str, Any], address: Address) -> None:
        self.document, self._address = document, address
        self.label = ""  # whose values these are, for messages
        self.values: dict[str, Any] = {}
        self._spelt: dict[str, str] = {}
        for spelt, value in values.items():
            key = _SPELLINGS.get(plain(spelt), plain(spelt))
            self._spelt[key] = spelt
            if key in self.values:
                self.fault(key, f"{key[:60]} is given twice")
            self.values[key] = value

    def __contains__(self, key: str) -> bool:
        return key in self.values

    def _line(self, key: str) -> int:
        return self.document.line((*self._address, self._spelt.get(key, key)))

    def fault(self, key: str, message: str) -> None:
        self.document.fault(self._line(key), f"{self.label}: {message}" if self.label else message)

    def warn(self, key: str, message: str) -> None:
        self.document.warn(self._line(key), message)

    @contextmanager
    def at(self, key: str) -> Iterator[None]:
        """Note any fault inside the block as this key's, and carry on after it."""
        try:
            yield
        except BadInput as bad:
            if isinstance(bad, Faulty) and bad.faults[0].startswith(f"{self.document.path}: "):
                raise
            for message in bad.faults:
                self.fault(key, message)

    def only(self, known: Collection[str]) -> None:
        for key in self.values:
            if key not in known:
                self.fault(key, not_known("key", key[:60], known))

    def _read(self, key: str, default: Any, wanted: str, convert: Callable[[Any], Any]) -> Any:
        if key not in self.values:
            return default
        value = self.values[key]
        if (converted := convert(value)) is None:
            shown = "a table" if isinstance(value, dict) else repr(value)[:40]
            self.fault(key, f"{key} must be {wanted}, not {shown}")
            return default
        return converted

    def text(self, key: str, default: str = "", most: int = 1000, lines: bool = False) -> str:
        text: str = self._read(key, default, "words in quotes", _words)
        text = tidy(text, lines)
        if len(text) > most:
            self.fault(key, f"{key} is too long: the limit is {most:,} characters")
        return text[:most]

    def name(self, key: str, default: str = "") -> str:
        return self.text(key, most=LONGEST_NAME) or default[:LONGEST_NAME]

    def word(self, key: str, known: Collection[str], default: str = "", what: str = "") -> str:
        if (word := plain(self.text(key))) and word not in known:
            self.fault(key, not_known(what or key, word[:60], known))
        return word if word in known else default

    def whole(self, key: str, default: int | None, least: int, most: int) -> int | None:
        def convert(value: Any) -> int | None:
            found = number(value)
            fits = found is not None and least <= found <= most and found == int(found)
            return int(found) if found is not None and fits else None

        wanted = f"a whole number from {least:,} to {most:,}"
        return self._read(key, default, wanted, convert)  # type: ignore[no-any-return]

    def truth(self, key: str, default: bool | None = False) -> bool | None:
        return self._read(key, default, "true or false", truth)  # type: ignore[no-any-return]

    def section(self, key: str) -> "Section":
        values = self._read(key, {}, "a table", lambda v: v if isinstance(v, dict) else None)
        return Section(self.document, values, (*self._address, self._spelt.get(key, key)))

    def sections(self, key: str, most: int, shorthand: str = "") -> list["Section"]:
        """The tables in a list. A bare string stands for a table with only the `shorthand` key."""
        value, address = self.values.get(key, []), (*self._address, self._spelt.get(key, key))
        listed = isinstance(value, list)
        entries = value if listed else [value]
        if len(entries) > most:
            self.fault(key, f"{key} is given {len(entries):,} times: the limit is {most}")
        found = []
        for index, entry in enumerate(entries[:most]):
            table = {shorthand: entry} if shorthand and isinstance(entry, str) else entry
            if isinstance(table, dict):
                found.append(
                    Section(self.document, table, (*address, index) if listed else address)
                )
            else:
                self.fault(key, f"each {key} must be a table, not {repr(entry)[:40]}")
        return found


def tidy(text: str, lines: bool = False) -> str:
    """Typed text with single spaces, composed accents and no control characters."""
    composed = unicodedata.normalize("NFC", re.sub("[\0-\b\x0e-\x1f\x7f\ufeff]", "", text))
    rows = composed.strip().split("\n") if lines else [composed]
    return "\n".join(" ".join(row.split()) for row in rows)


def _words(value: Any) -> str | None:
    if isinstance(value, list) and all(isinstance(word, str) for word in value):
        return " ".join(value)
    return str(value) if isinstance(value, str | int) and not isinstance(value, bool) else None


def number(value: Any) -> float | None:
    """A number, also as a spreadsheet writes it.

    >>> number(" 7,0 "), number("1.2"), number("1,000"), number(True)
    (7.0, 1.2, None, None)
    """
    if isinstance(value, str):
        value = value.translate(_FULL_WIDTH)
    if isinstance(value, str) and re.fullmatch(
        r"[+-]?\d{1,9}(\.\d*|,\d\d?)?([eE][+-]?0*\d)?|[.,]\d+", value.strip()
    ):
        return float(value.replace(",", "."))
    usable = isinstance(value, int | float) and not isinstance(value, bool) and abs(value) < 10**9
    return float(value) if usable else None


def truth(value: Any) -> bool | None:
    word = str(value).strip().casefold()
    if word in _YES:
        return True
    return False if word in _NO else None
