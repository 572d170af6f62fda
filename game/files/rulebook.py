"""The rules in words, read from assets/rules/ for the rules screen and the docs.

`python -m game.files.rulebook docs/rules` rewrites the pages of the docs.
"""

import re
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import NamedTuple

from game import places

PAGES = ("table", "erik", "bx", "vikings", "ice", "feud")

_NUMBER = re.compile(r"\b[TEBVLF]\d{1,2}\b")
_HEADING = re.compile(r"### ([TEBVLF]\d+)([†‡]?) (.+)")

Table = tuple[tuple[str, ...], ...]  # its first row names the columns
Block = str | Table


@dataclass(frozen=True)
class Rule:
    number: str
    mark: str  # † or ‡ if it is all a ruling
    title: str
    blocks: tuple[Block, ...]

    @property
    def words(self) -> str:
        """All that it says, with no markup."""
        cells = (
            block if isinstance(block, str) else " ".join(cell for row in block for cell in row)
            for block in self.blocks
        )
        return re.sub(r"[*`]", "", " ".join(cells))

    @property
    def cites(self) -> list[str]:
        """The other rules that it names."""
        return [it for it in dict.fromkeys(_NUMBER.findall(self.words)) if it != self.number]


@dataclass(frozen=True)
class Section:
    title: str
    notes: tuple[Block, ...]
    rules: tuple[Rule, ...]


@dataclass(frozen=True)
class Page:
    name: str
    title: str
    preface: str
    sections: tuple[Section, ...]

    @property
    def rules(self) -> list[Rule]:
        return [rule for section in self.sections for rule in section.rules]


class Span(NamedTuple):
    words: str
    bold: bool
    ruling: bool


def _block(source: str) -> Block:
    if not source.startswith("|"):
        return " ".join(source.split())
    rows = (line.strip("| ").split(" | ") for line in source.splitlines() if "---" not in line)
    return tuple(map(tuple, rows))


def _parts(source: str, level: str) -> tuple[list[str], list[str]]:
    """The paragraphs before the first heading of a level, and the text under each heading."""
    head, *rest = re.split(rf"\n(?={level} )", source)
    return re.split(r"\n{2,}", head.strip()), rest


def _rule(source: str) -> Rule:
    (heading, *body), _ = _parts(source, "###")
    if not (match := _HEADING.fullmatch(heading)):
        raise ValueError(f"not a rule's heading: {heading}")
    return Rule(match[1], match[2], match[3], tuple(map(_block, body)))


def _section(source: str) -> Section:
    (heading, *notes), rules = _parts(source, "###")
    return Section(heading.lstrip("# "), tuple(map(_block, notes)), tuple(map(_rule, rules)))


@cache
def page(name: str) -> Page:
    source = (places.ASSETS / "rules" / f"{name}.md").read_text(encoding="utf-8")
    (heading, *preface), sections = _parts(source, "##")
    words = " ".join(" ".join(preface).split())
    return Page(name, heading.lstrip("# "), words, tuple(map(_section, sections)))


@cache
def rules() -> dict[str, Rule]:
    """Every rule, by its number."""
    return {rule.number: rule for name in PAGES for rule in page(name).rules}


def search(query: str) -> list[Rule]:
    """The rules that hold every word of a query: the one so numbered first, then by title.

    >>> [rule.number for rule in search("free hack")][:2]
    ['E20', 'E21']
    """
    wanted = query.casefold().replace("-", " ").split()

    def holds(words: str) -> bool:
        return all(word in words.casefold().replace("-", " ") for word in wanted)

    found = [it for it in rules().values() if holds(f"{it.number} {it.title} {it.words}")]
    return sorted(found, key=lambda it: ([it.number.casefold()] != wanted, not holds(it.title)))


def spans(words: str) -> Iterator[Span]:
    """Text cut where its look changes. A mark covers its bracket, or the rest of its sentence.

    >>> [span.words for span in spans("Roll († twice) now. † Or not. Go.") if span.ruling]
    ['† twice', '† Or not.']
    """
    bold, depth, ruled_at = False, 0, None
    run = Span("", False, False)
    for token in re.findall(r"\*\*|\.\d|[^*]", words):
        if token in ("**", "`"):
            bold = not bold
            continue
        depth += (token == "(") - (token == ")")
        if ruled_at is None and token in "†‡":
            ruled_at = depth
        elif ruled_at is not None and depth < ruled_at:
            ruled_at = None
        look = bold, ruled_at is not None
        if run.words and run[1:] != look:
            yield run
            run = Span("", *look)
        run = Span(run.words + token, *look)
        if token == "." and ruled_at == depth == 0:
            ruled_at = None
    yield run


def _markdown(block: Block) -> str:
    if isinstance(block, str):
        return block
    head, *rows = (f"| {' | '.join(row)} |" for row in block)
    return "\n".join([head, "|---" * len(block[0]) + "|", *rows])


def manual(name: str) -> str:
    """A page of the docs: each section as one table, for looking things up."""
    book = page(name)
    others = [page(it).title if it == name else f"[{page(it).title}]({it}.md)" for it in PAGES]
    parts = [
        f"<!-- Made from assets/rules/{name}.md by: python -m game.files.rulebook docs/rules -->",
        f"# Rules: {book.title}",
        " · ".join(others),
        book.preface,
    ]
    if name != PAGES[0]:
        parts.append(f"† marks a ruling, as [{page(PAGES[0]).title}]({PAGES[0]}.md) explains.")
    for section in book.sections:
        rows: list[tuple[str, ...]] = [("#", "Rule", "Says")]
        tables = []
        for rule in section.rules:
            said = [block for block in rule.blocks if isinstance(block, str)]
            for table in (block for block in rule.blocks if not isinstance(block, str)):
                tables += [f"### {rule.number}: {rule.title}", _markdown(table)]
                said.append("See the table below.")
            rows.append((rule.number + rule.mark, rule.title, " ".join(said)))
        parts += [f"## {section.title}", *map(_markdown, (*section.notes, tuple(rows))), *tables]
    return "\n\n".join(parts) + "\n"


if __name__ == "__main__":
    for each in PAGES:
        Path(sys.argv[1], f"{each}.md").write_text(manual(each), encoding="utf-8", newline="\n")
