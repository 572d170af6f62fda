"""A staged moment: a spotlight on the figure, and a plaque that can be read across a room."""

from collections.abc import Sequence

import pygame
from pygame import Rect, Surface

from game.core.battle import NOBODY
from game.scene.board import markings
from game.scene.board.camera import Camera
from game.scene.board.effects import faded
from game.scene.drawing import furniture, palette, text
from game.scene.drawing.easel import Easel, ShownFigure
from game.scene.drawing.memo import Memo
from game.scene.frame import Moment

_GLOOM = 0.5
_SHADOW = 12


class Plaque:
    def __init__(self) -> None:
        self._picture: Memo[Surface] = Memo()
        self._gloom: Memo[Surface] = Memo()

    def draw(
        self, easel: Easel, camera: Camera, moment: Moment, cast: Sequence[ShownFigure]
    ) -> Rect:
        view, event = camera.view, moment.event
        hero = None if event.actor == NOBODY else cast[event.actor]
        if text.auditing():
            self._picture = Memo()
        key = moment.line, hero, view.size, easel.scale, easel.studio.revision
        picture = self._picture.get(key, lambda: _paint(easel, view, moment, hero))
        rect = picture.get_rect(center=view.center)
        if hero:
            spot = camera.to_pixel(hero.figure.at)
            if moment.line.cue == "spectacle":
                gloom = self._gloom.get((camera, spot), lambda: _spotlight(camera, spot))
                faded(easel.surface, gloom, view, moment.shown)
            rect.top = view.top + easel.px(16)
            if spot.y < view.centery + camera.length(30):
                rect.bottom = view.bottom - easel.px(16)
        text.cover(easel.surface, rect)
        faded(easel.surface, picture, rect.move(0, easel.px(24) * (1 - moment.shown)), moment.shown)
        return rect


def _spotlight(camera: Camera, spot: pygame.Vector2) -> Surface:
    gloom = Surface(camera.view.size, pygame.SRCALPHA)
    gloom.fill((8, 5, 3, round(255 * _GLOOM)))
    light = markings.blot(round(camera.length(190)), (0, 0, 0), _GLOOM)
    middle = spot - camera.view.topleft - (0, camera.length(25))
    gloom.blit(light, light.get_rect(center=middle), special_flags=pygame.BLEND_RGBA_SUB)
    return gloom


def _paint(easel: Easel, view: Rect, moment: Moment, hero: ShownFigure | None) -> Surface:
    line, side = moment.line, moment.event.side
    scale = min(view.width / 960, view.height / 800, 1.2 * easel.scale)
    easel = easel._replace(scale=scale)
    face = easel.px(164 if hero else 0)
    width = easel.px(912)
    room = width - face - easel.px(96 if hero else 76)
    title, telling = (line.title, line.say) if line.title else (line.say, "")
    heading = easel.style(58, palette.CREAM, "title", shadow=True)
    if hero and not line.title and text.width(title, heading) > width:
        title, telling = hero.figure.name, line.say
    blocks = [
        (telling, easel.style(27, palette.INK, "bold")),
        (line.quip, easel.style(48 if len(line.quip) < 64 else 38, palette.BLOOD, "title")),
        (line.why, easel.style(22, palette.FADED_INK)),
    ]
    heights = [
        text.height(words, room, style) + easel.px(6) if words else 0 for words, style in blocks
    ]
    body = max(sum(heights), face) + easel.px(36)
    picture = Surface((width + easel.px(24), body + easel.px(126)), pygame.SRCALPHA)
    easel = easel._replace(surface=picture)
    board = picture.get_rect().inflate(-2 * easel.px(_SHADOW), -2 * easel.px(_SHADOW))
    easel.plate(board, furniture.OAK._replace(rim=palette.GOLD))
    inside = board.inflate(-easel.px(20), -easel.px(20))
    head = easel.cut(inside, 82)
    head.height -= easel.px(4)
    if side != NOBODY:
        furniture.banner(picture, head, side, scale)
    text.fit(
        picture, title, head.inflate(-easel.px(24), 0).move(0, -easel.px(3)), heading, "centre"
    )
    easel.plate(inside, furniture.PARCHMENT)
    if hero:
        easel.portrait(hero, Rect(inside.x + easel.px(20), inside.centery - face // 2, face, face))
    top = inside.centery - sum(heights) // 2 + easel.px(3)
    for (words, style), height in zip(blocks, heights, strict=True):
        if words:
            page = Rect(inside.right - easel.px(28) - room, top, room, height)
            text.paragraph(picture, words, page, style, "left" if hero else "centre")
        top += height
    return picture
