"""A mode's whole rule book on one page, in the largest type that fits."""

import re
from bisect import bisect_left
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from itertools import groupby
from typing import NamedTuple

from pygame import FRect

from game.core.ruleset import AnyRules
from game.core.setup import Setup
from game.export.printing.paper import RULED, TINT, Paper, Pen
from game.files import rulebook
from game.files.rulebook import Rule, Table
from game.scene.drawing import palette

_COLUMNS, _GUTTER, _LEADING = 3, 8, 1.13
_SIZES = [tenths / 10 for tenths in range(100, 39, -1)]
_GREY, _MARKER = (135, 130, 122), (255, 226, 120)
_PAD = 2
_PLAIN = Pen(1)


class Word(NamedTuple):
    """A run of letters in one look. Its pen's size is a share of the page's."""

    text: str
    pen: Pen = _PLAIN
    state: str = ""  # "on" or "off", for a switch's value


class Strip(NamedTuple):
    """A line or a table: what is never split between columns."""

    height: float
    draw: Callable[[float, float], None]  # given its top left
    leads: bool = False  # it stays with the next


def pages_of(rules: AnyRules) -> list[rulebook.Page]:
    """The pages of the rule book to which a rule set's actions and switches refer."""
    cited = {it.rule for it in rules.actions.values()} | {it.rule for it in rules.switches}
    pages = map(rulebook.page, rulebook.PAGES)
    return [page for page in pages if any(rule.number in cited for rule in page.rules)]


def _words(source: str, pen: Pen = _PLAIN) -> Iterator[Word]:
    for span in rulebook.spans(source):
        look = pen._replace(face="bold") if span.bold else pen
        yield from (Word(text, look) for text in re.findall(r"\S+\s*|\s+", span.words))


def words_in_force(source: str, switches: Mapping[str, str]) -> list[Word]:
    """A paragraph in which each switch's value is marked, and its other values struck out."""
    found = re.search(r"Switch `([\w-]+)`:", source)
    if not found or found[1] not in switches:
        return list(_words(source))
    words = list(_words(source[: found.end()]))
    between, *rest = re.split(r"`([\w-]+)`((?: \([^)]*\))?)", source[found.end() :])
    words += _words(between)
    for value, meaning, between in zip(rest[::3], rest[1::3], rest[2::3], strict=True):
        on = value == switches[found[1]]
        pen = Pen(1, "text", palette.INK if on else _GREY)
        words.append(Word(value, pen._replace(face="bold"), "on" if on else "off"))
        words += [*_words(meaning, pen), *_words(between)]
    return words


class _Setter:
    """Sets the rules at one size of type."""

    def __init__(self, paper: Paper, switches: Mapping[str, str], width: float, size: float):
        self.paper, self.switches, self.width, self.size = paper, switches, width, size
        self.leading = size * _LEADING

    def _pen(self, word: Word) -> Pen:
        return word.pen._replace(size=word.pen.size * self.size)

    def _length(self, words: list[Word]) -> float:
        return sum(self.paper.width(word.text, word.pen) for word in words) * self.size

    def _lines(self, words: list[Word], width: float) -> list[list[Word]]:
        pieces: list[list[Word]] = []  # a line breaks only at a space, and never after a mark
        for word in words:
            last = pieces[-1][-1].text if pieces else " "
            if last.endswith(" ") and not last.endswith(("† ", "‡ ")):
                pieces.append([])
            pieces[-1].append(word)
        lines: list[list[Word]] = [[]]
        used = -self._length([Word(" ")])
        for piece in pieces:
            if used + (length := self._length(piece)) > width and lines[-1]:
                lines.append([])
                used = -self._length([Word(" ")])
            lines[-1] += piece
            used += length
        return lines

    def _draw_line(self, words: list[Word], x: float, top: float) -> None:
        baseline = top + self.size * 0.88
        for (pen, state), run in groupby(words, lambda word: (self._pen(word), word.state)):
            text = "".join(word.text for word in run)
            width = self.paper.width(text, pen)
            if state == "on":
                self.paper.box(FRect(x - 1, top, width + 2, self.leading), _MARKER)
            self.paper.write(text, x, baseline, pen)
            if state == "off":
                y = baseline - self.size * 0.28
                self.paper.line([(x, y), (x + width, y)], 0.5, palette.INK)
            x += width

    def paragraph(self, words: list[Word]) -> Iterator[Strip]:
        for line in self._lines(words, self.width):
            yield Strip(self.leading, partial(self._draw_line, line))

    def _spans(self, cells: list[list[list[Word]]]) -> list[float]:
        """Column widths: each gets its longest word, and the rest is shared by need."""
        columns = list(zip(*cells, strict=True))
        least = [max(self._length([w]) for cell in it for w in cell) + 2 * _PAD for it in columns]
        need = [
            max(self._length(cell) + 2 * _PAD - low for cell in it) + 1
            for it, low in zip(columns, least, strict=True)
        ]
        spare = self.width - _PAD - sum(least)
        return [low + spare * more / sum(need) for low, more in zip(least, need, strict=True)]

    def table(self, table: Table) -> Iterator[Strip]:
        cells = [[list(_words(cell, Pen(1, "bold"))) for cell in table[0]]]
        cells += [[words_in_force(cell, self.switches) for cell in row] for row in table[1:]]
        spans = self._spans(cells)
        for number, row in enumerate(cells):
            lines = [
                self._lines(cell, span - 2 * _PAD) for cell, span in zip(row, spans, strict=True)
            ]
            height = self.leading * max(map(len, lines)) + 1
            draw = partial(self._draw_row, lines, spans, height, number % 2 == 0)
            yield Strip(height, draw, leads=number == 0)

    def _draw_row(
        self,
        cells: list[list[list[Word]]],
        spans: list[float],
        height: float,
        tinted: bool,
        x: float,
        top: float,
    ) -> None:
        if tinted:
            self.paper.box(FRect(x, top, self.width, height), TINT)
        for lines, span in zip(cells, spans, strict=True):
            for number, line in enumerate(lines):
                self._draw_line(line, x + _PAD, top + 0.5 + number * self.leading)
            x += span

    def _draw_heading(self, title: str, x: float, top: float) -> None:
        pen, y = Pen(self.size * 1.3, "title", palette.BLOOD), top + self.size * 1.4
        self.paper.write(title, x, y, pen)
        start = x + self.paper.width(title, pen) + 4
        self.paper.line([(start, y - 2), (x + self.width, y - 2)], 0.5, RULED)

    def rule(self, rule: Rule) -> Iterator[Strip]:
        head = [Word(f"{rule.number}{rule.mark} ", Pen(1, "bold", palette.BLOOD))]
        if not str(rule.blocks[0]).startswith(("**", rule.title)):  # else it names itself
            head += _words(f"{rule.title}. ", Pen(1, "bold"))
        for block in rule.blocks:
            if isinstance(block, str):
                head += words_in_force(f"{block} ", self.switches)
            else:
                yield from (it._replace(leads=True) for it in self.paragraph(head) if head)
                yield from self.table(block)
                head = []
        if head:
            yield from self.paragraph(head)

    def strips(self, pages: list[rulebook.Page]) -> Iterator[Strip]:
        for page in pages:
            for section in page.sections:
                title = f"{page.title}: {section.title}"
                yield Strip(self.size * 1.8, partial(self._draw_heading, title), leads=True)
                for note in section.notes:
                    if isinstance(note, str):
                        yield from self.paragraph(list(_words(note)))
                for rule in section.rules:
                    *lines, last = self.rule(rule)
                    yield from (*lines, last._replace(height=last.height + self.size * 0.22))


def _columns(strips: list[Strip], height: float) -> list[list[Strip]]:
    columns: list[list[Strip]] = [[]]
    for strip in strips:
        if sum(it.height for it in columns[-1]) + strip.height > height:
            full: list[Strip] = columns[-1]
            kept = len(full) - next(n for n, it in enumerate(reversed(full)) if not it.leads)
            columns[-1:] = full[:kept], full[kept:]
        columns[-1].append(strip)
    return columns


def print_rule_book(paper: Paper, rules: AnyRules, setup: Setup) -> None:
    room = paper.page(f"{rules.title}: the rules", setup.title)
    settings = " · ".join(
        f"{it.name}={setup.switches[it.name]} ({it.rule})" for it in rules.switches
    )
    paper.box(FRect(room.x, room.y - 3, room.width, 13), _MARKER)
    paper.fit(f"In force: {settings}", room.x + 4, room.y + 6.3, room.width - 8, Pen(8, "bold"))
    marks = "† marks a ruling of this game. A struck-out value of a switch is not in force."
    pages = pages_of(rules)
    if any("‡" in page.preface for page in pages):
        marks += " ‡ marks a fact from the setting's other chapters."
    paper.write(marks, room.x, room.bottom, Pen(6.5, "text", palette.FADED_INK))
    top, height = room.y + 12, room.height - 21
    width = (room.width - _GUTTER * (_COLUMNS - 1)) / _COLUMNS

    def set_at(size: float) -> list[list[Strip]]:
        return _columns(list(_Setter(paper, setup.switches, width, size).strips(pages)), height)

    size = _SIZES[bisect_left(_SIZES, True, key=lambda size: len(set_at(size)) <= _COLUMNS)]
    for number, column in enumerate(set_at(size)):
        y = top
        for strip in column:
            strip.draw(room.x + number * (width + _GUTTER), y)
            y += strip.height
