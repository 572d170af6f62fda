"""Draws a visitor's card at any size: the same for the screen, for paper and for the day's page."""

from collections.abc import Sequence
from datetime import date

import numpy as np
import pygame
from msgspec.structs import replace
from pygame import Rect, Surface, Vector2

from game.art.sprite import opaque
from game.art.studio import Studio
from game.core.battle import NOBODY
from game.core.record import Record
from game.export.visitors.cards import Card
from game.saga import line_of
from game.saga.close_ups import Caption
from game.scene.close_up.acts import write_script
from game.scene.close_up.picture import CloseUp
from game.scene.close_up.script import Script, Step
from game.scene.close_up.shot import Shot
from game.scene.close_up.timing import Timing
from game.scene.drawing import furniture, palette, text, visitor_marks
from game.scene.drawing.boxes import Box
from game.scene.drawing.cache import cached_surface
from game.scene.drawing.canvas import Canvas
from game.scene.drawing.visitor_marks import Visitor
from game.scene.event_index import EventIndex

SIZE = 1500, 1000  # in units. It is a photograph's shape, six inches by four.
MOTTO = "ERIK: short, simple, nasty and funny"
_SUNBURST = 520  # pixels across, before it is scaled
_POSE_SECONDS = 2.4
_LONGEST_RUN_UP = 2.5  # seconds of the blow that are acted before the picture stops


def date_in_words(day: date) -> str:
    """
    >>> date_in_words(date(2026, 3, 7))
    '7 March 2026'
    """
    return f"{day.day} {day:%B %Y}"


def _pose(history: EventIndex, card: Card, blood: bool) -> Script:
    """For a figure who was in no blow: as he was when the visitor took him."""
    battle, last = history.battle(card.since), history.events[-1]
    event = replace(last, actor=card.figure, target=NOBODY, after=battle)
    unhurt = history.events[-1].after.figures[card.figure].fighting
    caption = Caption("swig" if unhurt else "boast")
    step = Step(event, line_of(last), caption, 0, _POSE_SECONDS / 2, _POSE_SECONDS, False)
    return write_script(battle, [step], blood)


def best_shot(record: Record, card: Card, blood: bool) -> Shot:
    history = EventIndex(record.start)
    history.extend(record.events())
    timing = Timing(history)
    timing.show("all", blood)
    shot = None if card.moment is None else timing.during(card.moment, 0, True)
    if not shot or card.figure not in shot.script.actors:
        shot = Shot(_pose(history, card, blood), 0, 0, True)
    script, time = shot.script, shot.script.stills[shot.step]
    # The card has rays of its own, and need not announce a miss.
    unwanted = ("rays", "word") if shot.current.caption.strikes else ("rays",)
    script.effects = [effect for effect in script.effects if effect.kind not in unwanted]
    return shot._replace(time=time)


class CardPicture:
    """It shows blood if its studio does."""

    def __init__(self, studio: Studio, record: Record, card: Card) -> None:
        self.studio, self.battle_title = studio, record.start.setup.title
        self.side = record.start.figures[card.figure].side
        self._close_up, self._shot = CloseUp(studio), best_shot(record, card, studio.blood)
        script = self._shot.script
        opening = script.steps[script.blow(self._shot.step).start].start
        self.run_up = min(self._shot.time - opening, _LONGEST_RUN_UP)

    def prepare(self, pictures: Sequence["CardPicture"]) -> None:
        """Have its figures baked large, and then those of the other cards."""
        stills = [(each._shot.script, each._shot.time) for each in (self, *pictures)]
        self._close_up.prepare_stills(stills)

    @property
    def ready(self) -> bool:
        """Whether its figures are baked."""
        return self._close_up.is_ready(self._shot.script)

    def painted(self, card: Card, banner: str, day: date, width: int) -> Surface:
        surface = opaque((width, width * SIZE[1] // SIZE[0]))
        surface.fill(palette.FRAME)
        self.draw(surface, surface.get_rect(), card, banner, day)
        return surface

    def draw(
        self, surface: Surface, rect: Rect, card: Card, banner: str, day: date, early: float = 0
    ) -> None:
        """`early` is the seconds that the figures have still to go until the best moment."""
        canvas = Canvas(surface, round(rect.width / SIZE[0], 3), self.studio)
        inside = canvas.panel(rect, furniture.FRAME).inset(8)
        furniture.rivet_corners(surface, canvas.box(rect).inset(13), canvas.scale)
        sheet = inside.cut_bottom(318, 6)
        self._draw_figures(canvas, inside, card, early)
        cloth = canvas.box(inside.centerx, rect.y + canvas.px(8), 0, canvas.px(88))
        self._draw_banner(canvas, cloth, banner or MOTTO)
        _draw_tallies(canvas, inside, card)
        self._draw_words(canvas, canvas.panel(sheet, furniture.PARCHMENT), card, day)

    def _draw_figures(self, canvas: Canvas, scenery: Box, card: Card, early: float) -> None:
        surface, shot = canvas.surface, self._shot
        hero, room = shot.script.actors[card.figure], scenery.inset(150, 0)
        # A close-up leaves room for a whole fight. One instant can be seen from nearer.
        stage = room.inflate(0, canvas.px(70)).move_to(bottom=scenery.bottom - canvas.px(4))
        clip = surface.get_clip()
        surface.set_clip(scenery.clip(clip))
        view = self._close_up.draw_scenery(surface, scenery, stage, shot.script)
        feet, glory = view.pixel(Vector2(hero.home, 0)), _sunburst(canvas.px(1300))
        surface.blit(glory, glory.get_rect(center=view.pixel(hero.place(shot.time, "chest"))))
        if self.ready:
            now = shot._replace(time=shot.time - early)
            self._close_up.draw_figures(canvas, room, view, now)
        else:
            standing = self.studio.showpiece(hero.outfit(0).model, canvas.px(480))
            standing.draw(surface, (feet.x, feet.y - canvas.px(220)))
        surface.set_clip(clip)
        pygame.draw.rect(canvas.surface, palette.SOOT, scenery, canvas.px(3))
        if card.mark is not None:
            visitor, height = Visitor(card.visitor, card.mark), canvas.px(46)
            tag = Rect(0, 0, min(visitor_marks.tag_width(visitor, height), 11 * height), height)
            tag.midbottom = round(feet.x), scenery.bottom - canvas.px(6)
            visitor_marks.draw_tag(canvas.surface, tag, visitor)

    def _draw_banner(self, canvas: Canvas, cloth: Box, words: str) -> None:
        style = _largest(words, canvas.style(54, palette.CREAM, "title", True), canvas.px(1280))
        cloth.inflate_ip(max(text.width(words, style) + canvas.px(90), canvas.px(520)), 0)
        furniture.banner(canvas.surface, cloth, self.side, canvas.scale * 1.3)
        cloth.cut_bottom(12, 0)
        text.fit(canvas.surface, words, cloth, style, "centre")

    def _draw_words(self, canvas: Canvas, sheet: Box, card: Card, day: date) -> None:
        sheet.inflate_ip(0, canvas.px(18))
        style = canvas.style(100, palette.SIDE_ON_PAPER[self.side], "title")
        style = _largest(card.title, style, sheet.width)
        text.fit(canvas.surface, card.title, sheet.cut_top(112, 0), style, "centre")
        canvas.label(sheet.cut_top(36, 4), card.subtitle, 30, palette.FADED_INK, "title", "centre")
        foot = sheet.cut_bottom(32, 2)
        words = f"{card.result} · {self.battle_title} · {date_in_words(day)}"
        used = canvas.label(foot, words, 25, palette.FADED_INK, "title", "centre")
        for left, right in ((foot.x, used.x), (used.right, foot.right)):
            if right - left > canvas.px(90):
                canvas.braid(canvas.box(left, foot.y, right - left, foot.height).inset(18, 0))
        room, style = sheet.inset(20, 0), canvas.style(38, palette.INK, "bold")
        while style.size > 6 and text.height(card.saga, room.width, style) > room.height:
            style = style._replace(size=style.size - 1)
        spare = max(0, room.height - text.height(card.saga, room.width, style))
        room.cut_top(spare / 2 / canvas.scale - 1, 0)
        text.paragraph(canvas.surface, card.saga, room, style, "centre")


@cached_surface(megabytes=16)
def _sunburst(width: int) -> Surface:
    """Golden rays that fade outwards. They tell which of two figures is the visitor's."""
    x, y = np.meshgrid(*[np.linspace(-1, 1, _SUNBURST)] * 2)
    rays = np.clip(0.5 + 5 * np.sin(16 * np.arctan2(y, x)), 0, 1)
    near = np.clip(1 - np.hypot(x, y), 0, 1)
    picture = Surface((_SUNBURST, _SUNBURST), pygame.SRCALPHA)
    picture.fill((255, 226, 130))
    pygame.surfarray.pixels_alpha(picture)[:] = 255 * np.clip(1.15 * rays * near + near**3, 0, 1)
    return pygame.transform.smoothscale(picture, (width, width))


def _largest(words: str, style: text.Style, width: int) -> text.Style:
    """The style, or as much smaller as lets the words fit on one line."""
    while style.size > 6 and text.width(words, style) > width:
        style = style._replace(size=style.size - 1 - style.size // 30)
    return style


def _draw_tallies(canvas: Canvas, scenery: Box, card: Card) -> None:
    """A seal for each count that is worth showing."""
    tallies = {"felled": card.felled, "damage": card.harm, "blocked": card.stopped}
    column = scenery.inset(18).cut_right(136)
    column.cut_top(76)
    if card.figures > 1 and any(tallies.values()):  # the saga counts only the one who is pictured
        at = column.cut_top(36, 6).center
        furniture.tag(
            canvas.surface, "In all", at, canvas.scale, palette.GOLD, size=26, face="title"
        )
    for label, count in tallies.items():
        if count:
            disc = column.cut_top(136, 14)
            for radius, colour in ((68, palette.SOOT), (64, palette.BRASS), (57, palette.OAK)):
                pygame.draw.aacircle(canvas.surface, colour, disc.center, canvas.px(radius))
            face = disc.inset(20, 16)
            canvas.label(face.cut_top(66, 0), str(count), 62, palette.GOLD, "title", "centre")
            canvas.label(face.cut_top(26), label, 24, palette.CREAM, "title", "centre")
