"""The saga of a whole feud: one HTML page that needs no other file and runs no script."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from game import campaign
from game.analysis.chronicle import Chronicle
from game.art.sprite import opaque
from game.art.studio import Studio
from game.campaign.state import Feud
from game.core.english import listed
from game.core.record import Record
from game.export.illustrations import Illustrator
from game.export.output import Work, check_destination, put
from game.export.saga_page import Html, Names, captioned, document, element, portrait
from game.rules import rule_set
from game.scene.hall.household import as_they_fought, dead_of, guests_of, litigants, shown_man
from game.scene.hall.picture import Guest, HallPicture

_HALL = (1200, 340)
_LEAD_UP = 12  # events before a battle's best moment, whose actors are kept in view


class _Page:
    def __init__(self, feud: Feud, records: Sequence[Record | None], studio: Studio) -> None:
        self.feud, self.records, self.studio = feud, records, studio
        self.saga = campaign.saga(feud)
        self.picture = HallPicture(studio)
        named = {(name, man.house) for man in feud.men for name in (man.name, man.called)}
        for number, house in enumerate(feud.houses):
            named |= {(house.name, number), (house.name.replace("The ", "the "), number)}
        self.coloured = Names(named).coloured

    def heading(self) -> Html:
        feud = self.feud
        first, second = (
            element("b", house.name, class_=f"cloth{n}") for n, house in enumerate(feud.houses)
        )
        fame = " to ".join(str(house.fame) for house in feud.houses)
        facts = [rule_set(feud.rules).title, f"Fame {fame}", f"seed {feud.seed}"]
        return element(
            "header",
            element("h1", self.saga.title),
            element("p", first, element("span", "against"), second, class_="sides"),
            element("p", " · ".join(facts + ["unfinished"] * (not feud.over)), class_="facts"),
        )

    def _paragraphs(self, paragraphs: Sequence[str]) -> list[Html]:
        return [
            element("p", self.coloured(words), class_="" if place else "opening")
            for place, words in enumerate(paragraphs)
            if words
        ]

    def _hall(self, house: int, guests: Sequence[Guest], words: str, end: bool = False) -> Html:
        dead = [shown_man(self.feud, man).model for man in dead_of(self.feud, house) if end]
        surface = opaque(_HALL)
        self.picture.hall(surface, surface.get_rect(), house, guests, dead)
        return captioned(surface, words)

    def houses(self) -> Html:
        halls = []
        for number, house in enumerate(self.feud.houses):
            bands = (
                as_they_fought(self.feud, number, n, record)
                for n, record in enumerate(self.records, 1)
            )
            if guests := next((band for band in bands if len(band) > 1), None):
                halls.append(self._hall(number, guests, f"{house.name}, as they first went out"))
        return element(
            "section", element("h2", "The houses"), self._paragraphs(self.saga.genealogy), halls
        )

    def chapter(self, index: int) -> Html:
        chapter = self.saga.chapters[index]
        if chapter.battle:
            picture = self._battle(chapter.battle, chapter.moment)
        else:
            picture = self._thing(max(it.battle for it in self.saga.chapters[: index + 1]))
        title = element("h2", element("small", chapter.when), chapter.title)
        return element("section", title, self._paragraphs(chapter.paragraphs), picture)

    def _battle(self, number: int, moment: int) -> Html:
        if not (record := self.records[number - 1]):
            return Html()
        chronicle = Chronicle(record)
        moment = min(moment, chronicle.end) or chronicle.end
        view = Illustrator(chronicle, self.studio).action(max(0, moment - _LEAD_UP), moment)
        return captioned(view, chronicle.told_at(moment))

    def _thing(self, after: int) -> Html:
        if not (houses := litigants(self.feud, after, self.records[after - 1])):
            return Html()
        surface = opaque(_HALL)
        self.picture.thing(surface, surface.get_rect(), houses)
        return captioned(surface, "At the law rock")

    def ending(self) -> Html:
        title, words = self.saga.ending
        heading = element("h2", title if self.feud.over else "So far")
        return element("section", heading, self._paragraphs([words]))

    def house_at_the_end(self, house: int) -> Html:
        feud, men = self.feud, []
        for number, line in self.saga.closing:
            if (man := feud.men[number]).house == house:
                face = portrait(self.studio, shown_man(feud, man), man.fate == "dead")
                story = element("p", " ".join(campaign.story(feud, number)))
                life = element("details", element("summary", f"{man.called.His} story"), story)
                men.append(element("li", face, element("div", self.coloured(line), life)))
        words = f"{feud.houses[house].name}, {'at the end' if feud.over else 'today'}"
        if dead := [man.name for man in dead_of(feud, house)]:
            words += f". On the wall they remember {listed(dead)}."
        return element(
            "section",
            element("h3", feud.houses[house].name, class_=f"cloth{house}"),
            self._hall(house, guests_of(feud, house), words, end=True),
            element("ul", men),
            class_="house",
        )


def write_feud_saga(
    feud: Feud, records: Sequence[Record | None], path: Path, studio: Studio | None = None
) -> Work:
    """`records` has one for each battle fought. A battle with none goes without its picture."""
    check_destination(path, ".html", ".htm")
    yield 0.0
    page = _Page(feud, records, studio or Studio(blocking=True))
    parts: list[Callable[[], Html]] = [
        page.houses,
        *(partial(page.chapter, index) for index in range(len(page.saga.chapters))),
        page.ending,
        *(partial(page.house_at_the_end, house) for house in (0, 1)),
    ]
    sections = []
    for done, part in enumerate(parts, 1):
        sections.append(part())
        yield done / len(parts)
    return put(path, document(page.saga.title, page.heading(), sections))
