"""Where a battle's close-up goes: the card's place, over the board, or the whole screen."""

from collections.abc import Callable
from dataclasses import replace

import pygame
from pygame import Rect, Surface

from game.art.sprite import opaque
from game.art.studio import Studio
from game.core.battle import AnyBattle
from game.core.geometry import distance
from game.core.model import Model, bloodless
from game.core.ruleset import AnyRules
from game.scene.board.camera import Camera
from game.scene.close_up.picture import CloseUp
from game.scene.close_up.script import Script
from game.scene.close_up.shot import Shot
from game.scene.close_up.timing import grows
from game.scene.drawing import furniture, materials, palette, text
from game.scene.drawing.canvas import Canvas
from game.scene.drawing.memo import Memo
from game.scene.frame import Frame
from game.scene.layout import Layout

DrawBoard = Callable[[Surface, Camera, Frame], object]

_MAP = 0.4  # the height of the board in the corner, against the whole picture's
_MOST_PREPARED = 16  # men whose pieces are baked before they come to blows


class PlacedCloseUp:
    def __init__(self, rules: AnyRules, studio: Studio) -> None:
        self._rules, self._studio, self._picture = rules, studio, CloseUp(studio)
        self._prepared: Memo[None] = Memo()
        self._unshrunk: Memo[Surface] = Memo()
        self._map: Memo[Surface] = Memo()

    def shot_of(self, frame: Frame) -> Shot | None:
        """The frame's close-up, unless its figures are still being baked. It asks for more art."""
        shot = frame.shot
        scripts = list(dict.fromkeys([*([shot.script] if shot else []), *frame.coming]))
        if frame.close_ups != "none":
            key = frame.coming or scripts, frame.battle.round, frame.close_ups, frame.blood
            self._prepared.get(key, lambda: self._prepare(scripts, frame))
        return shot if shot and self._picture.is_ready(shot.script) else None

    def work_ahead(self, frame: Frame) -> None:
        for script in frame.coming[:1]:
            self._picture.work_ahead(script, grows(script, frame.close_ups))

    def _prepare(self, scripts: list[Script], frame: Frame) -> None:
        models = _nearest_the_foe_first(self._rules, frame.battle)
        shown = models if frame.blood else list(map(bloodless, models))
        large = [script for script in scripts if grows(script, frame.close_ups)]
        # Large pieces wait for the first round, so that the quick battle opens with no baking.
        sharp = frame.close_ups != "card" and frame.battle.round > 0
        self._picture.prepare(scripts, large, shown, sharp)

    def draw_in_card(self, canvas: Canvas, layout: Layout, shot: Shot, clock: float) -> None:
        """It covers all that was in the card's place."""
        canvas.surface.set_clip(layout.sheet)
        text.cover(canvas.surface, layout.sheet)
        self._picture.draw(canvas, _card(layout), shot, clock)
        canvas.surface.set_clip(None)

    def draw_grown(self, canvas: Canvas, layout: Layout, shot: Shot, clock: float) -> Rect:
        """Over the board, or on its way there from the card. Returns where it is."""
        large = layout.view
        if shot.grown == 1:
            self._picture.draw(canvas, large, shot, clock)
            return large
        # On the way it is drawn large and shrunk, which needs no art at the sizes between.
        whole = self._unshrunk.get(large.size, lambda: opaque(large.size))
        self._picture.draw(Canvas(whole, canvas.scale, self._studio), whole.get_rect(), shot, clock)
        start = large.fit(_card(layout))
        now = Rect([a + (b - a) * shot.grown for a, b in zip(start, large, strict=True)])
        now = now.clip(canvas.surface.get_rect())
        pygame.transform.scale(whole, now.size, canvas.surface.subsurface(now))
        return now

    def draw_whole(
        self, canvas: Canvas, rect: Rect, shot: Shot, clock: float, draw_board: DrawBoard
    ) -> None:
        """With the board in a corner and the rule set's name under it."""
        board, gap = shot.script.before.setup.board, canvas.px(20)
        side = round(min(rect.height * _MAP, rect.width * 0.19))
        corner = Rect(0, 0, board.width, board.height).fit(0, 0, side, side)
        corner.topleft = rect.x + gap, rect.y + gap
        self._picture.draw(canvas, rect, shot, clock, beside=side + 2 * gap)
        key = shot.script.before, shot.script.actors.keys(), corner.size, self._studio.busy
        picture = self._map.get(
            key, lambda: _framed(canvas, _small_board(shot.script, corner.size, draw_board))
        )
        canvas.surface.blit(picture, picture.get_rect(center=corner.center))
        at, words = (corner.centerx, corner.bottom + canvas.px(14)), f"{self._rules.title} rules"
        text.cover(canvas.surface, corner)
        furniture.tag(
            canvas.surface, words, at, canvas.scale, size=28, face="title", anchor="midtop"
        )


def _card(layout: Layout) -> Rect:
    return layout.sheet.inflate(-4, -4) if layout.panels else Rect(layout.view.center, (2, 2))


def without_plaque(frame: Frame, shot: Shot | None) -> Frame:
    """A large close-up says the words of a staged moment itself."""
    return replace(frame, moment=None) if frame.moment and shot and shot.grown else frame


def _nearest_the_foe_first(rules: AnyRules, battle: AnyBattle) -> list[Model]:
    def gap(number: int) -> float:
        own = battle.figures[number]
        return min((distance(own.at, foe.at) for foe in battle.fighters(1 - own.side)), default=0)

    order = sorted((figure.id for figure in battle.figures if figure.fighting), key=gap)
    return [rules.model(battle, battle.figures[number]) for number in order[:_MOST_PREPARED]]


def _framed(canvas: Canvas, picture: Surface) -> Surface:
    rim, shadow = 2 * canvas.px(8), 2 * materials.margin(canvas.scale)
    framed = Surface((picture.width + rim + shadow, picture.height + rim + shadow), pygame.SRCALPHA)
    wood = framed.get_rect().inflate(-shadow, -shadow)
    furniture.plate(framed, wood, furniture.FRAME, canvas.scale)
    framed.blit(picture, wood.inflate(-rim, -rim))
    return framed


def _small_board(script: Script, size: tuple[int, int], draw_board: DrawBoard) -> Surface:
    """With a ring round each of the two."""
    picture, battle = opaque(size), script.before
    camera = Camera.fit(battle.setup.board, picture.get_rect())
    draw_board(picture, camera, Frame(battle, blood=script.blood))
    for colour, width in ((palette.SOOT, size[0] // 45), (palette.GOLD, size[0] // 90)):
        for number in script.actors:
            at = camera.to_pixel(battle.figures[number].at) - (0, camera.length(22))
            radius = max(camera.length(78), size[0] / 24) + width / 2
            pygame.draw.aacircle(picture, colour, at, radius, max(1, width))
    return picture
