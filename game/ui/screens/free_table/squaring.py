"""The screen on which a photograph's four corners are dragged onto those of the table."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

import pygame
from PIL import Image
from pygame import Rect, Surface, Vector2
from pygame.event import Event

from game.core.board import INCH, inches
from game.files import photographs
from game.files.photographs import Corners, Photograph
from game.files.portraits import is_picture
from game.files.tiled.limits import LARGEST_INCHES, SMALLEST_INCHES
from game.scene.board import markings
from game.scene.drawing import furniture, palette
from game.scene.drawing.boxes import Box
from game.scene.drawing.memo import Memo
from game.ui.screens.free_table.edits import lengths_with
from game.ui.toolkit import keys
from game.ui.toolkit.app import App
from game.ui.toolkit.screen import Screen
from game.ui.toolkit.widgets import Ui
from game.workers import Job

WHOLE: Corners = ((0, 0), (1, 0), (1, 1), (0, 1))
INSET: Corners = ((0.15, 0.15), (0.85, 0.15), (0.85, 0.85), (0.15, 0.85))
_OVERHANG = 0.07  # of the photograph's side: a corner that it cuts off can still be marked
_STEP, _SMALL_STEP = 0.01, 0.001
_GRIP, _LOUPE, _MAGNIFIED = 44, 190, 4
_PREVIEW = 480  # pixels, at most: it is made anew whenever a corner moves
_ROW = 46
_TWISTED = "The corners cross over. Drag them so that 1, 2, 3 and 4 go clockwise."
_HOW = "Drag each corner onto a corner of the table. Keys: 1 to 4, and arrows."
_SIZES = (
    f'Its real size, from {SMALLEST_INCHES}" to {LARGEST_INCHES}" a side. '
    "Of a larger table, mark the part that was fought over."
)


class Framing(NamedTuple):
    """Where a board lies in a photograph, and how large it really is."""

    photograph: Photograph
    corners: Corners
    width: int
    height: int


def _surface(image: Image.Image) -> Surface:
    return pygame.image.frombytes(image.tobytes(), image.size, "RGB")


class Squaring(Screen):
    """`lay` gets the framing, the finished picture, and whether the terrain is to be kept."""

    def __init__(
        self,
        app: App,
        framing: Framing,
        keeps_terrain: bool | None,
        lay: Callable[[Framing, bytes, bool], object],
    ) -> None:
        super().__init__(app)
        self.framing, self.lay = framing, lay
        self.keeps_terrain = keeps_terrain  # None if there is none to keep
        self.corner: int | None = None  # the one in hand, or last moved
        self.place = Rect(0, 0, 1, 1)  # of the photograph in the window
        self._field, self._choices = Rect(), Rect()
        self._grip: Vector2 | None = None  # from the pointer to the corner
        self._job: Job | None = None
        shown = framing.photograph.shown
        self._photo, self._small = _surface(shown), shown.reduce(1 + max(shown.size) // 800)
        self._scaled: Memo[Surface] = Memo()
        self._preview: Memo[Surface] = Memo()

    @property
    def _busy(self) -> bool:
        return bool(self._job and self._job.running)

    def pixel(self, corner: int) -> Vector2:
        x, y = self.framing.corners[corner]
        return Vector2(self.place.x + x * self.place.width, self.place.y + y * self.place.height)

    def _change(self, **fields: object) -> None:
        if not self._busy:
            self.framing = self.framing._replace(**fields)  # type: ignore[arg-type]

    def _move(self, corner: int, to: Vector2) -> None:
        shares = (to - self.place.topleft).elementwise() / Vector2(self.place.size)
        x, y = (max(-_OVERHANG, min(share, 1 + _OVERHANG)) for share in shares)
        corners = self.framing.corners
        self._change(corners=(*corners[:corner], (x, y), *corners[corner + 1 :]))

    def turn(self) -> None:
        """A quarter turn clockwise: the left edge becomes the top."""
        _, corners, width, height = self.framing
        self._change(corners=(corners[3], *corners[:3]), width=height, height=width)
        self.corner = None

    def take_up(self, corner: int) -> None:
        self.corner, self.controls.focus = corner, None

    def finish(self) -> None:
        photograph, *place = framing = self.framing

        def done(picture: bytes) -> None:
            self.lay(framing, picture, bool(self.keeps_terrain))  # if refused, the corners stay
            self.app.pop()

        if not self._busy:
            self._job = self.app.jobs.start(
                photographs.board_picture, photograph.data, *place, done=done, lane="photograph"
            )

    def closed(self) -> None:
        if self._job:
            self._job.cancel()

    def dropped(self, path: Path) -> None:
        """Another photograph takes this one's place."""
        if is_picture(path):
            self.app.pop()
            self.app.screen.dropped(path)
        else:
            self.app.notify(f"{path.name} is not a photograph. Finish or cancel this one first.")

    def intercepts(self, event: Event) -> bool:
        """While it is being squared, it can only be cancelled."""
        if event.type == pygame.KEYDOWN:
            return self._busy and keys.name_of(event) != "Esc"
        pressed = event.type == pygame.MOUSEBUTTONDOWN
        return self._busy and pressed and self._choices.collidepoint(event.pos)

    def handle(self, event: Event) -> bool:
        if event.type == pygame.KEYDOWN and not self.controls.focus:
            return self._nudge(keys.name_of(event))
        if event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
            if self._field.collidepoint(event.pos):
                # A press away from every corner brings the nearest there.
                self.corner = min(range(4), key=lambda n: self.pixel(n).distance_to(event.pos))
                grip = self.pixel(self.corner) - event.pos
                self._grip = grip if grip.length() < _GRIP * self.app.scale else Vector2()
                self._move(self.corner, self._grip + event.pos)
        elif event.type == pygame.MOUSEMOTION and self._grip is not None:
            self._move(self.corner or 0, self._grip + event.pos)
        elif event.type == pygame.MOUSEBUTTONUP:
            self._grip = None
        return False

    def _nudge(self, key: str) -> bool:
        if not (way := keys.ARROWS.get(key.removeprefix("Shift+"))):
            return False
        self.corner = self.corner or 0
        step = (_SMALL_STEP if key.startswith("Shift+") else _STEP) * max(self.place.size)
        self._move(self.corner, self.pixel(self.corner) + Vector2(way) * step)
        return True

    def draw(self, ui: Ui) -> None:
        body, foot = ui.page("Square the photograph", "Cancel")
        for corner in range(4):
            ui.key(str(corner + 1), partial(self.take_up, corner))
        sound = photographs.is_four_sided(self.framing.corners)
        self._draw_choices(ui, body.cut_right(max(380, min(body.units[0] * 0.3, 540)), 16), sound)
        prompt = body.cut_bottom(46, 8)
        ui.plate(prompt, furniture.WELL)
        words, ink = (_HOW, palette.CREAM) if sound else (_TWISTED, palette.WARNING)
        ui.label(prompt.inset(8, 0), words, 20, ink, align="centre")
        self._draw_photograph(ui, body, sound)
        label, refusal = "Squaring…" if self._busy else "Use it", "" if sound else _TWISTED
        ui.button(foot.cut_right(240, 8), label, self.finish, "Enter", True, refusal)

    def _draw_choices(self, ui: Ui, box: Box, sound: bool) -> None:
        self._choices = Rect(box)
        framing, row = self.framing, partial(box.cut_bottom, _ROW, 6)
        if self.keeps_terrain is not None:
            keep = partial(setattr, self, "keeps_terrain")
            ui.toggle(row(), "Keep the table's terrain", self.keeps_terrain, keep)
        ui.paragraph(box.cut_bottom(74, 4), _SIZES, 18, palette.DIM)
        lengths = lengths_with(framing.width, framing.height)
        ui.chooser(row(), "Down", framing.height, lengths, lambda it: self._change(height=it))
        ui.chooser(row(), "Across", framing.width, lengths, lambda it: self._change(width=it))
        turn, whole = row().columns(2, 3, gap=6)
        ui.button(turn, "Turn", self.turn, "T")
        ui.button(whole, "Whole picture", partial(self._change, corners=WHOLE), "W")
        field = Rect(0, 0, framing.width, framing.height).fit(box.inset(10))
        ui.plate(field.inflate(ui.px(16), ui.px(16)), furniture.FRAME._replace(radius=5))
        ui.surface.fill(palette.SOOT, field)
        if sound and min(field.size) > 1:
            key = framing.corners, field.size
            ui.surface.blit(self._preview.get(key, partial(self._squared, field)), field)
            self._draw_inches(ui.surface, field)

    def _squared(self, field: Rect) -> Surface:
        size = field.fit(0, 0, *[min(_PREVIEW, max(field.size))] * 2).size
        small = photographs.squared(self._small, self.framing.corners, size)
        return pygame.transform.smoothscale(_surface(small), field.size)

    def _draw_inches(self, surface: Surface, field: Rect) -> None:
        """Faint squares, by which to judge that straight things are straight."""
        width, height = self.framing.width, self.framing.height
        gap = INCH * (3 if max(width, height) <= 18 * INCH else 6)
        across = (field.x + x * field.width // width for x in range(gap, width, gap))
        down = (field.y + y * field.height // height for y in range(gap, height, gap))
        lines = [(x, field.y, 1, field.height) for x in across]
        for line in lines + [(field.x, y, field.width, 1) for y in down]:
            surface.fill((56, 56, 56), line, pygame.BLEND_RGB_ADD)

    def _draw_photograph(self, ui: Ui, box: Box, sound: bool) -> None:
        ui.plate(box, furniture.WELL)
        self._field, room = Rect(box), box.inset(16)
        room = room.scale_by(1 / (1 + 2 * _OVERHANG))
        self.place = place = self._photo.get_rect().fit(room).union((room.center, (1, 1)))
        scale = partial(pygame.transform.smoothscale, self._photo, place.size)
        ui.surface.blit(self._scaled.get(place.size, scale), place)
        corners = [self.pixel(corner) for corner in range(4)]
        colour = palette.GOLD if sound else markings.REFUSED
        for paint, width in ((palette.SOOT, 5), (colour, 2.5)):
            for start, end in zip(corners, corners[1:] + corners[:1], strict=True):
                markings.bar(ui.surface, start, end, width * ui.scale, paint)
        centre = sum(corners, Vector2()) / 4
        if sound:
            edges = f"Top, {inches(self.framing.width)}", inches(self.framing.height)
            for n, words in enumerate(edges):
                furniture.tag(ui.surface, words, corners[n].lerp(corners[n + 1], 0.5), ui.scale)
        for n, at in enumerate(corners):
            ring = palette.CREAM if n == self.corner else colour
            for paint, radius, width in ((palette.SOOT, 18, 7), (ring, 16.5, 4)):
                pygame.draw.aacircle(ui.surface, paint, at, radius * ui.scale, ui.px(width))
            number = at.move_towards(centre, 42 * ui.scale)
            furniture.tag(ui.surface, str(n + 1), number, ui.scale, ring, size=20)
        if self.corner is not None:
            self._draw_loupe(ui, self.corner, corners, centre)

    def _draw_loupe(self, ui: Ui, corner: int, corners: list[Vector2], centre: Vector2) -> None:
        """Towards the middle, where neither a finger nor the corner itself is under it."""
        at, side = corners[corner], min(ui.px(_LOUPE), max(self.place.size) // 3)
        inward = (centre - at or Vector2(1)).normalize()
        loupe = Rect(0, 0, side, side).move_to(center=at + inward * side * 1.1).clamp(self._field)
        to_photo = self._photo.width / self.place.width
        span = max(2, round(side / _MAGNIFIED * to_photo))
        patch = Surface((span, span))
        patch.fill(palette.SOOT)
        patch.blit(self._photo, Vector2(span / 2) - (at - self.place.topleft) * to_photo)
        glass, middle = pygame.transform.smoothscale(patch, loupe.size), Vector2(side / 2)
        for paint, width in ((palette.SOOT, 4), (palette.GOLD, 2)):
            for other in (corners[corner - 1], corners[(corner + 1) % 4]):
                end = middle.move_towards(middle + (other - at) * side, side)
                markings.bar(glass, middle, end, width * ui.scale, paint)
        ui.plate(loupe.inflate(ui.px(10), ui.px(10)), furniture.GOLD)
        ui.surface.blit(glass, loupe)
