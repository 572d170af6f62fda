"""What tomllib leaves out: the line of each value, and writing."""

import re
import tomllib
from collections import Counter
from collections.abc import Iterator
from typing import Any

Address = tuple[str | int, ...]  # the keys and indexes that lead to a value

_TOKEN = re.compile(
    r"""
      "{3}(?:[^"\\]|\\.|"(?!""))*+"{0,5} | '{3}(?:[^']|'(?!''))*+'{0,5}
    | "(?:[^"\\\n]|\\.)*+"? | '[^'\n]*+'?
    | \#[^\n]* | \d{4}-\d\d-\d\d\ \d\d:[\w:.+-]+ | [^\s\[\]{},=\#"']+ | [\[\]{},=\n]
    """,
    re.VERBOSE | re.DOTALL,
)


def deepest_key(text: str) -> int:
    """The most dots in any key of a text that may not be valid. tomllib is slow on thousands."""
    most = dots = 0
    for token in _TOKEN.findall(text):
        if token in ("=", ",", "\n"):
            dots = 0
        elif token[0] not in "\"'#":
            most = max(most, dots := dots + token.count("."))
    return most


class Lines:
    """The line on which each value of a valid TOML text starts."""

    def __init__(self, text: str) -> None:
        self.of: dict[Address, int] = {}
        self._tokens = self._scan(text)
        self._line = 1
        self._counts: Counter[Address] = Counter()
        table: Address = ()
        for token in self._tokens:
            if token == "[":
                table = self._header()
            elif token != "\n":
                self._pair(table, token)

    def _scan(self, text: str) -> Iterator[str]:
        for match in _TOKEN.finditer(text):
            if not match[0].startswith("#"):
                yield match[0]
                self._line += match[0].count("\n")

    def _key(self, first: str, end: str) -> list[str]:
        keys: list[str] = []
        token = first
        while token != end:
            quoted = token[0] in "\"'"
            keys += [tomllib.loads(f"k={token}")["k"]] if quoted else filter(None, token.split("."))
            token = next(self._tokens)
        return keys

    def _header(self) -> Address:
        first = next(self._tokens)
        keys = self._key(next(self._tokens) if first == "[" else first, "]")
        address: Address = ()
        for index, key in enumerate(keys, 1):
            address += (key,)
            self.of.setdefault(address, self._line)
            if first == "[" and index == len(keys):
                self._counts[address] += 1
                next(self._tokens)
            if self._counts[address]:
                address += (self._counts[address] - 1,)
                self.of.setdefault(address, self._line)
        return address

    def _pair(self, table: Address, first: str) -> None:
        for key in self._key(first, "="):
            table += (key,)
            self.of.setdefault(table, self._line)
        self._value(table, next(self._tokens))

    def _value(self, address: Address, first: str) -> None:
        self.of.setdefault(address, self._line)
        if first not in ("[", "{"):
            return
        index = 0
        while (token := next(self._tokens)) not in ("]", "}"):
            if token == ",":
                index += 1
            elif token != "\n" and first == "[":
                self._value((*address, index), token)
            elif token != "\n":
                self._pair(address, token)


def encode(table: dict[str, Any]) -> bytes:
    """A table as TOML. Keys whose value is None or empty are left out."""
    import tomlkit  # here, because most runs write no TOML

    return tomlkit.dumps(_without_blanks(table)).encode(errors="replace")


def _without_blanks(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _without_blanks(v) for key, v in value.items() if v not in (None, "", [], {})}
    if isinstance(value, list):
        return [_without_blanks(item) for item in value]
    return value
