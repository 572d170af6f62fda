"""A staged moment: a spotlight on the figure, and a plaque that can be read across a room."""

from collections.abc import Sequence

import pygame
from pygame import Rect, Surface

from game.core.battle import NOBODY
from game.scene.board import markings
from game.scene.board.camera import Camera
from game.scene.board.effects import faded
from game.scene.drawing import furniture, palette, text
from game.scene.drawing.canvas import Canvas
from game.scene.drawing.memo import Memo
from game.scene.frame import Moment
from game.scene.shown_figure import ShownFigure

_GLOOM = 0.5
_SHADOW = 12


class Plaque:
    def __init__(self) -> None:
        self._picture: Memo[Surface] = Memo()
        self._gloom: Memo[Surface] = Memo()

    def draw(
        self, canvas: Canvas, camera: Camera, moment: Moment, cast: Sequence[ShownFigure]
    ) -> Rect:
        view, event = camera.view, moment.event
        hero = None if event.actor == NOBODY else cast[event.actor]
        if text.auditing():
            self._picture = Memo()
        key = moment.line, hero, view.size, canvas.scale, canvas.studio.revision
        picture = self._picture.get(key, lambda: _paint(canvas, view, moment, hero))
        rect = picture.get_rect(center=view.center)
        if hero:
            spot = camera.to_pixel(hero.figure.at)
            if moment.line.cue == "spectacle":
                gloom = self._gloom.get((camera, spot), lambda: _spotlight(camera, spot))
                faded(canvas.surface, gloom, view, moment.shown)
            rect.top = view.top + canvas.px(16)
            if spot.y < view.centery + camera.length(30):
                rect.bottom = view.bottom - canvas.px(16)
        text.cover(canvas.surface, rect)
        faded(
            canvas.surface, picture, rect.move(0, canvas.px(24) * (1 - moment.shown)), moment.shown
        )
        return rect


def _spotlight(camera: Camera, spot: pygame.Vector2) -> Surface:
    gloom = Surface(camera.view.size, pygame.SRCALPHA)
    gloom.fill((8, 5, 3, round(255 * _GLOOM)))
    light = markings.blot(round(camera.at_rest.length(190)), (0, 0, 0), _GLOOM)
    middle = spot - camera.view.topleft - (0, camera.length(25))
    gloom.blit(light, light.get_rect(center=middle), special_flags=pygame.BLEND_RGBA_SUB)
    return gloom


def _paint(canvas: Canvas, view: Rect, moment: Moment, hero: ShownFigure | None) -> Surface:
    line, side = moment.line, moment.event.side
    scale = min(view.width / 960, view.height / 800, 1.2 * canvas.scale)
    canvas = Canvas(canvas.surface, scale, canvas.studio)
    face = canvas.px(164 if hero else 0)
    width = canvas.px(912)
    room = width - face - canvas.px(96 if hero else 76)
    title, telling = (line.title, line.say) if line.title else (line.say, "")
    heading = canvas.style(58, palette.CREAM, "title", shadow=True)
    if hero and not line.title and text.width(title, heading) > width:
        title, telling = hero.figure.name, line.say
    blocks = [
        (telling, canvas.style(27, palette.INK, "bold")),
        (line.quip, canvas.style(48 if len(line.quip) < 64 else 38, palette.BLOOD, "title")),
        (line.why, canvas.style(22, palette.FADED_INK)),
    ]
    heights = [
        text.height(words, room, style) + canvas.px(6) if words else 0 for words, style in blocks
    ]
    body = max(sum(heights), face) + canvas.px(36)
    picture = Surface((width + canvas.px(24), body + canvas.px(126)), pygame.SRCALPHA)
    canvas = Canvas(picture, scale, canvas.studio)
    board = canvas.window.inflate(-2 * canvas.px(_SHADOW), -2 * canvas.px(_SHADOW))
    canvas.plate(board, furniture.OAK._replace(rim=palette.GOLD))
    inside = board.inflate(-canvas.px(20), -canvas.px(20))
    head = inside.cut_top(82, 0)
    head.height -= canvas.px(4)
    if side != NOBODY:
        furniture.banner(picture, head, side, scale)
    text.fit(
        picture, title, head.inflate(-canvas.px(24), 0).move(0, -canvas.px(3)), heading, "centre"
    )
    canvas.plate(inside, furniture.PARCHMENT)
    if hero:
        canvas.portrait(
            hero, Rect(inside.x + canvas.px(20), inside.centery - face // 2, face, face)
        )
    top = inside.centery - sum(heights) // 2 + canvas.px(3)
    for (words, style), height in zip(blocks, heights, strict=True):
        if words:
            page = Rect(inside.right - canvas.px(28) - room, top, room, height)
            text.paragraph(picture, words, page, style, "left" if hero else "centre")
        top += height
    return picture
