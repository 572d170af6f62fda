"""The saga: one HTML page that needs no other file and runs no script."""

import re
from base64 import b64encode
from collections import Counter
from collections.abc import Iterable, Iterator
from html import escape
from io import BytesIO
from pathlib import Path

import pygame
from pygame import Rect, Surface

from game.analysis.chronicle import Chronicle
from game.analysis.deeds import Deeds, deeds_of
from game.analysis.luck import luck_of
from game.art.sprite import opaque
from game.art.studio import Studio
from game.core.dice import Roll
from game.export import accounts
from game.export.byline import byline_in_words
from game.export.charts import ChanceChart
from game.export.highlights import best_moment
from game.export.illustrations import KEY, Illustrator, for_posting
from game.export.output import Work, check_destination, put
from game.export.pictures import encoded
from game.export.prose import Chapter, Sentence, chapters
from game.export.prose.naming import short_names
from game.export.umpires_note import UmpiresNote
from game.files.saves import Bookmark
from game.places import ASSETS
from game.scene.drawing import fonts, furniture
from game.scene.drawing.canvas import Canvas
from game.scene.shown_figure import ShownFigure, shown_figures

MOST_PICTURES = 12  # of rounds; a longer battle shows its most eventful
_FONTS: tuple[tuple[fonts.Face, str, int], ...] = (
    ("title", "Title", 400),
    ("text", "Text", 400),
    ("bold", "Text", 700),
)
_POLICY = "default-src 'none'; img-src data:; font-src data:; style-src 'unsafe-inline'"


class Html(str):
    """Markup. Any other string is text, and is escaped on its way into an element."""


def element(name: str, /, *children: str | Iterable[str], **attributes: object) -> Html:
    """
    >>> element("p", "1 < 2", element("b", ["a", "&"]), class_='"')
    '<p class="&quot;">1 &lt; 2<b>a&amp;</b></p>'
    """
    flat = (part for child in children for part in ([child] if isinstance(child, str) else child))
    inside = "".join(part if isinstance(part, Html) else escape(part) for part in flat)
    given = "".join(f' {k.strip("_")}="{escape(str(v))}"' for k, v in attributes.items() if v != "")
    return Html(f"<{name}{given}>" + ("" if name in ("img", "meta") else f"{inside}</{name}>"))


def _data(kind: str, data: bytes) -> str:
    return f"data:{kind};base64,{b64encode(data).decode()}"


def image(surface: Surface, words: str) -> Html:
    source = _data("image/webp", for_posting(surface, "WEBP"))
    return element("img", src=source, alt=words, width=surface.width, height=surface.height)


def captioned(surface: Surface, words: str) -> Html:
    return element("figure", image(surface, words), element("figcaption", words))


def _style() -> Html:
    faces = [
        f"@font-face{{font-family:{family};font-weight:{weight};"
        f"src:url({_data('font/ttf', fonts.file_of(face).read_bytes())})}}"
        for face, family, weight in _FONTS
    ]
    wood, paper, cord = opaque((512, 512)), opaque((512, 512)), Surface((64, 36), pygame.SRCALPHA)
    furniture.backdrop(wood, 1.0)
    furniture.plate(paper, paper.get_rect().inflate(600, 600), furniture.PARCHMENT, 1.0)
    furniture.braid(cord, cord.get_rect(), 2.0)
    pygame.image.save(cord, png := BytesIO(), "cord.png")
    textures = {
        "wood": _data("image/jpeg", encoded(wood)),
        "cord": _data("image/png", png.getvalue()),
    }
    textures["paper"] = _data("image/jpeg", encoded(paper))
    root = ":root{" + "".join(f"--{name}:url({data});" for name, data in textures.items()) + "}"
    return Html("\n".join([*faces, root, (ASSETS / "saga.css").read_text(encoding="utf-8")]))


def document(title: str, header: Html, sections: Iterable[Html]) -> bytes:
    head = element(
        "head",
        element("meta", charset="utf-8"),
        element("meta", name="viewport", content="width=device-width, initial-scale=1"),
        element("meta", **{"http-equiv": "Content-Security-Policy"}, content=_POLICY),
        element("title", title),
        element("style", _style()),
    )
    body = element("body", header, element("main", sections), element("footer", "ERIK"))
    return f"<!doctype html>\n{element('html', head, body, lang='en-GB')}\n".encode()


def portrait(studio: Studio, shown: ShownFigure, grey: bool) -> Html:
    face = opaque((112, 112))
    Canvas(face, 1.0, studio).portrait(shown, Rect(-4, -4, 120, 120), grey)
    return image(face, shown.figure.name)


class Names:
    """Names, each with its side. One that both sides use is left plain."""

    def __init__(self, named: set[tuple[str, int]]) -> None:
        shared = Counter(name for name, _ in named)
        self._sides = {name: side for name, side in named if name and shared[name] == 1}
        names = "|".join(map(re.escape, sorted(self._sides, key=len, reverse=True))) or "(?!)"
        self._names = re.compile(rf"(?<!\w)({names})(?!\w)")

    def coloured(self, words: str) -> Iterator[str]:
        """The words, with each name in its side's colour."""
        for place, part in enumerate(self._names.split(words)):
            yield element("b", part, class_=f"side{self._sides[part]}") if place % 2 else part


class _Page:
    def __init__(self, painter: Illustrator, told: list[Chapter]) -> None:
        self.umpires_note = UmpiresNote(painter.chronicle, told)
        self.painter, self.chronicle = painter, painter.chronicle
        self.setup, self.deeds = self.chronicle.setup, deeds_of(self.chronicle)
        named = {(figure.name, figure.side) for figure in self.chronicle.last.figures}
        last = self.chronicle.last
        named |= {(name, f.side) for name, f in zip(short_names(last), last.figures, strict=True)}
        for number, side in enumerate(self.setup.sides):
            named |= {(side.name, number), (side.name.removeprefix("The "), number)}
        self.coloured = Names(named).coloured

    def heading(self) -> Html:
        first, second = (
            element("b", s.name, class_=f"cloth{n}") for n, s in enumerate(self.setup.sides)
        )
        byline = byline_in_words(self.chronicle.byline)
        return element(
            "header",
            element("p", "The saga of", class_="over"),
            element("h1", self.setup.title),
            element("p", first, element("span", "against"), second, class_="sides"),
            element("p", byline, class_="byline") if byline else "",
            element("p", " · ".join(accounts.facts(self.chronicle)), class_="facts"),
            element("p", self.umpires_note.words, class_="facts")
            if self.umpires_note.words
            else "",
        )

    def muster(self) -> Html:
        words = f"{self.setup.briefing} {accounts.opening(self.chronicle)}".strip()
        moment = self.chronicle.line_up
        return element(
            "section",
            element("h2", "The muster"),
            element("p", self.coloured(words), class_="opening"),
            element("figure", image(self.painter.line_up(), "The line-up")),
            self._bands(moment, reckoned=False),
            (self._bookmark(mark) for mark in self.chronicle.bookmarks if mark.moment <= moment),
            element("p", KEY, class_="facts") if self.chronicle.rounds else "",
        )

    def _bookmark(self, mark: Bookmark) -> Html:
        when = element("cite", self.chronicle.told_at(mark.moment))
        return element("blockquote", mark.note.strip() or "Worth remembering.", when)

    def _bands(self, moment: int, reckoned: bool) -> Html:
        battle = self.chronicle.battle_at(moment)
        men: tuple[list[Html], list[Html]] = ([], [])
        for player, deeds in zip(
            shown_figures(self.chronicle.rules, battle), self.deeds, strict=True
        ):
            figure = player.figure
            face = portrait(self.painter.studio, player, figure.fallen)
            lines = self._reckoning(deeds) if reckoned else [accounts.kit(self.chronicle, figure)]
            name = element("b", figure.name, element("i", " leader") if figure.leader else "")
            words = element("div", name, (element("small", line) for line in lines))
            strength = element(
                "span", str(self.chronicle.strength(figure)), class_=f"badge{figure.side}"
            )
            men[figure.side].append(element("li", face, words, "" if figure.fallen else strength))
        bands = (
            element(
                "div",
                self._banner(side),
                element("ul", men[side]),
                self._luck(side) if reckoned else "",
            )
            for side in (0, 1)
        )
        return element("div", bands, class_="bands")

    def _banner(self, side: int) -> Html:
        player = element("small", accounts.played_by(self.chronicle, side))
        return element("h3", self.setup.sides[side].name, player, class_=f"cloth{side}")

    def _reckoning(self, deeds: Deeds) -> list[str]:
        return [accounts.did(self.chronicle, deeds), f"{deeds.fate}."]

    def _luck(self, side: int) -> Html:
        luck = luck_of(self.chronicle.events, side)
        if not luck.tallies:
            return Html()
        rows = [element("tr", (element("th", head) for head in accounts.TALLY_HEADS))]
        for tally in luck.tallies:
            rows.append(
                element("tr", (element("td", cell) for cell in accounts.tally_cells(tally)))
            )
        needle = element("span", class_=f"badge{side}", style=f"left:{luck.percentile:.0f}%")
        return element(
            "div",
            element("h4", accounts.luck_in_words(luck)),
            element("div", needle, class_="gauge"),
            element("table", rows),
            class_="luck",
        )

    def chapter(self, chapter: Chapter, pictured: bool) -> Html:
        span, number = chapter.round, f"Round {chapter.round.number}"
        title = [element("small", number), chapter.title] if chapter.title else [number]
        parts = [element("h2", title)]
        for part in chapter.parts:
            parts.append(
                self._bookmark(part)
                if isinstance(part, Bookmark)
                else element("p", map(self._sentence, part))
            )
        if pictured:
            parts.append(element("figure", image(self.painter.round(span), number)))
        if pictured and (blow := best_moment(self.chronicle, span)):
            words = f"The best moment of {number.lower()}"
            parts.append(element("figure", image(self.painter.moment(blow), words)))
        parts.append(self._rolls(range(span.first if span.number > 1 else 0, span.end), number))
        return element("section", parts, id=f"round-{span.number}")

    def _sentence(self, sentence: Sentence) -> Html:
        lines = [self.chronicle.lines[i] for i in sentence.events if self.chronicle.events[i].rolls]
        dice = "\n".join(f"{line.say} {line.why}" for line in lines)
        return element("span", self.coloured(f"{self.umpires_note.marked(sentence)} "), title=dice)

    def _rolls(self, indices: range, number: str) -> Html:
        rows = []
        for index in indices:
            event, line = self.chronicle.events[index], self.chronicle.lines[index]
            if event.rolls:
                dice = element("td", (die for roll in event.rolls for die in _dice(roll)))
                words = element("td", self.coloured(line.say), element("small", line.why))
                rows.append(element("tr", dice, words, element("td", event.rule)))
        summary = element("summary", f"The dice of {number.lower()}")
        return element("details", summary, element("table", rows)) if rows else Html()

    def _chances(self) -> Html:
        """Each turning point, on the chart and under it, is a link to its round."""
        chronicle, chart = self.chronicle, ChanceChart(self.chronicle)
        picture, words = self.painter.chart(chart), accounts.chance_caption(chronicle)
        signs, items = [], []
        for point, (x, y) in chart.places():
            told = accounts.turning_point(chronicle, point)
            link = f"#round-{max(1, chronicle.battle_at(point.moment).round)}"
            place = f"left:{x / picture.width:.1%};top:{y / picture.height:.1%}"
            signs.append(element("a", href=link, title=told, style=place))
            items.append(element("li", element("a", self.coloured(told), href=link)))
        plot = element("div", image(picture, words), signs, class_="chart")
        turns = element("ol", items, class_="turns") if items else ""
        return element("figure", plot, element("figcaption", words), turns)

    def reckoning(self) -> Html:
        return element(
            "section",
            element("h2", "The reckoning"),
            element(
                "p", self.coloured(accounts.ending(self.chronicle, self.deeds)), class_="opening"
            ),
            element("figure", image(self.painter.all_trails(), "Every move, and every fall")),
            self._chances(),
            self._bands(self.chronicle.end, reckoned=True),
            element("p", accounts.luck_method(self.chronicle), class_="facts")
            if accounts.has_dice(self.chronicle)
            else "",
        )


def _dice(roll: Roll) -> Iterator[Html]:
    for face in roll.faces:
        yield element(
            "kbd", str(face), class_=f"die{roll.side}", title=f"d{roll.sides}: {roll.why}"
        )


def write_saga(chronicle: Chronicle, path: Path, studio: Studio | None = None) -> Work:
    check_destination(path, ".html", ".htm")
    yield 0.0
    told = chapters(chronicle)
    page = _Page(Illustrator(chronicle, studio), told)
    eventful = sorted((c for c in told if c.weight), key=lambda c: -c.weight)[:MOST_PICTURES]
    yield from (share * 0.2 for share in page.painter.warm_up())
    sections = [page.muster()]
    for done, chapter in enumerate(told, 1):
        yield 0.3 + 0.6 * done / len(told)
        sections.append(page.chapter(chapter, chapter in eventful))
    sections.append(page.reckoning())
    return put(path, document(f"The saga of {chronicle.setup.title}", page.heading(), sections))
