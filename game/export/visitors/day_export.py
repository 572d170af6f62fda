"""A day's cards as a PDF to cut up, and as one web page."""

from collections.abc import Generator, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from pygame import FRect, Surface

from game.art.studio import Studio
from game.core.errors import BadInput
from game.export.output import check_destination, put
from game.export.printing.paper import POINTS, RULED, Paper
from game.export.saga_page import Html, document, element, image
from game.export.visitors.cards import Card
from game.export.visitors.kept import Kept
from game.export.visitors.picture import CardPicture, date_in_words

_PRINTED = FRect(0, 0, 6 * POINTS, 4 * POINTS)
_PRINTED_PIXELS, _PAGE_PIXELS = 1500, 960
_A_SHEET = 2
_CROP_MARK = 14  # points


class Batch(NamedTuple):
    """All that a worker needs to export a day."""

    battles: Sequence[Kept]
    banner: str
    blood: bool
    path: Path


class Written(NamedTuple):
    path: Path
    faults: list[str]  # one for each battle that had to be left out


Export = Generator[float, None, Written]


def _pictures(
    batch: Batch, width: int, faults: list[str], studio: Studio | None
) -> Iterator[tuple[float, Kept, Card, Surface]]:
    """Each with the share of the work done. One damaged replay costs only its own cards."""
    studio = studio or Studio(blocking=True)
    studio.blood = batch.blood
    for done, kept in enumerate(batch.battles):
        try:
            record, cards = kept.record(), kept.outing.cards
        except BadInput as bad:
            faults.append(str(bad))
            continue
        for number, card in enumerate(cards, 1):
            picture = CardPicture(studio, record, card)
            surface = picture.painted(card, batch.banner, kept.outing.ended.date(), width)
            yield (done + number / len(cards)) / len(batch.battles), kept, card, surface
    if len(faults) == len(batch.battles):
        raise BadInput(f"There is no card to write. {''.join(faults[:1])}".strip())


def print_cards(batch: Batch, size: str, studio: Studio | None = None) -> Export:
    """Two to a sheet of "a4" or "letter", each six inches by four."""
    check_destination(batch.path, ".pdf")
    yield 0
    paper, faults = Paper(size, "Visitors' cards"), list[str]()
    pictures = _pictures(batch, _PRINTED_PIXELS, faults, studio)
    for number, (share, kept, _, surface) in enumerate(pictures):
        if not number % _A_SHEET:
            room = paper.page("Visitors' cards", date_in_words(kept.outing.ended.date()))
        middle = room.y + room.height * (number % _A_SHEET + 0.5) / _A_SHEET
        place = _PRINTED.move_to(center=(room.centerx, middle))
        paper.picture(surface, place)
        _crop_marks(paper, place)
        yield share
    return Written(put(batch.path, bytes(paper.pdf.output())), faults)


def _crop_marks(paper: Paper, card: FRect) -> None:
    for x, across in ((card.left, -1), (card.right, 1)):
        for y, down in ((card.top, -1), (card.bottom, 1)):
            paper.line([(x + 4 * across, y), (x + _CROP_MARK * across, y)], 0.5, RULED)
            paper.line([(x, y + 4 * down), (x, y + _CROP_MARK * down)], 0.5, RULED)


def write_day(batch: Batch, studio: Studio | None = None) -> Export:
    """One page that needs no other file and runs no script."""
    check_destination(batch.path, ".html")
    yield 0
    figures, faults = dict[Kept, list[Html]](), list[str]()
    for share, kept, card, surface in _pictures(batch, _PAGE_PIXELS, faults, studio):
        words = element("figcaption", element("b", card.title), f". {card.saga}")
        figures.setdefault(kept, []).append(element("figure", image(surface, card.title), words))
        yield share
    day, title = date_in_words(batch.battles[0].outing.ended.date()), batch.banner or "ERIK"
    header = element(
        "header",
        element("p", "The saga of a day at", class_="over") if batch.banner else "",
        element("h1", title),
        element("p", day, class_="over"),
        element("p", _tally(list(figures)), class_="facts"),
    )
    sections = (
        element(
            "section",
            element("h2", element("small", f"{kept.outing.ended:%H:%M}"), kept.outing.title),
            element("p", kept.outing.outcome, class_="facts"),
            cards,
        )
        for kept, cards in figures.items()
    )
    return Written(put(batch.path, document(f"{title}, {day}", header, sections)), faults)


def _tally(battles: Sequence[Kept]) -> str:
    cards = [card for kept in battles for card in kept.outing.cards]
    counts = {
        "Battles": len(battles),
        "Visitors": len(cards),
        "Felled by them": sum(card.felled for card in cards),
        "Damage dealt": sum(card.harm for card in cards),
    }
    return " · ".join(f"{label}: {count}" for label, count in counts.items())
