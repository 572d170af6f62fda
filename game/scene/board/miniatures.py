"""The miniatures on the board, and what is laid among them."""

from collections.abc import Sequence
from math import sin

import pygame
from pygame import Rect, Surface, Vector2

from game.art.sprite import Sprite
from game.core.battle import FOOT_RADIUS, NOBODY, AnyFigure
from game.core.geometry import distance, inside
from game.core.model import Model, bloodless
from game.scene.board import markings
from game.scene.board.camera import STATURE, Camera
from game.scene.board.effects import faded
from game.scene.board.facing import facing_towards
from game.scene.board.glide_art import figure_ppi, to_scale
from game.scene.board.marks import Ghost, Marks
from game.scene.board.placing import Placing
from game.scene.drawing import palette
from game.scene.drawing.cache import cached_surface
from game.scene.drawing.canvas import Canvas
from game.scene.frame import Frame
from game.scene.shown_figure import ShownFigure

_SPENT_LIGHT = 175
_WOOD_SHADE = (44, 50, 26)


@cached_surface(megabytes=12)
def _dimmed(picture: Surface, light: int) -> Surface:
    dim = picture.copy()
    dim.fill((light, light, light, 255), special_flags=pygame.BLEND_RGBA_MULT)
    return dim


class Miniatures:
    """One drawing of them."""

    def __init__(
        self,
        canvas: Canvas,
        camera: Camera,
        frame: Frame,
        marks: Marks,
        cast: Sequence[ShownFigure],
        standing: Sequence[Placing],
        unit: float,
    ) -> None:
        self.canvas, self.surface, self.camera = canvas, canvas.surface, camera
        self.frame, self.marks, self.cast, self.standing = frame, marks, cast, standing
        self.unit = unit
        self.drawn: dict[int, tuple[Surface, Rect]] = {}
        self.placings = {
            p.figure.id: self._placing(p.figure) for p in cast if self._shows(p.figure)
        }
        self.bases = {n: camera.to_pixel(placing.at) for n, placing in self.placings.items()}

    def _shows(self, figure: AnyFigure) -> bool:
        return figure.on_table or figure.fallen

    def _placing(self, figure: AnyFigure) -> Placing:
        rest = self.standing[figure.id]
        if (placing := self.frame.placings.get(figure.id)) is None:
            return self._turned_to_target(figure, rest)
        if rest.pose == "fallen":
            placing = placing._replace(pose="fallen", facing=rest.facing)
        return placing._replace(
            pose=placing.passing_pose or placing.pose,
            facing=placing.passing_facing or placing.facing or rest.facing,
        )

    def _turned_to_target(self, figure: AnyFigure, rest: Placing) -> Placing:
        target = self.marks.target
        if figure.id != self.marks.selected or target in (NOBODY, figure.id) or not figure.fighting:
            return rest
        return rest._replace(facing=facing_towards(figure.at, self.cast[target].figure.at))

    def _model(self, number: int) -> Model:
        model = self.cast[number].model
        return model if self.frame.blood else bloodless(model)

    def radius(self, number: int) -> int:
        radius = FOOT_RADIUS if number == NOBODY else self.cast[number].figure.radius
        return round(self.camera.length(radius))

    def draw_flat_things(self) -> None:
        camera, studio, marks = self.camera, self.canvas.studio, self.marks
        self._draw_shade()
        for litter in self.frame.litter:
            prop = studio.prop(litter.prop, litter.side, camera.art_ppi)
            self._put(prop, camera.to_pixel(litter.at))
        for number, placing in self.placings.items():
            if placing.pose == "fallen":
                self._draw_base(number)
                self._draw_figure(number)
        for number in self.placings:
            self._draw_rings(number)
        for spot in marks.spots:
            self._draw_rim(marks.selected, camera.to_pixel(spot))
        self.draw_tapes(free=False)
        for loot in self.frame.battle.loot:
            if loot.carrier == NOBODY:
                at = camera.to_pixel(loot.at)
                glow = markings.blot(round(camera.length(42)), palette.GOLD, 0.5)
                markings.centre(self.surface, glow, at)
                self._put(studio.prop("loot", loot.side, camera.art_ppi), at)

    def _draw_shade(self) -> None:
        """Plain dark ground behind each figure in a wood, where the trees would confuse him."""
        woods = [shape.points for shape in self.camera.board.shapes if shape.look == "wood"]
        for number, placing in self.placings.items() if woods else ():
            if any(inside(placing.at, wood) for wood in woods):
                radius = 4 * round(self.radius(number) / 2)  # few sizes, as the camera glides
                at = self.bases[number] - Vector2(0, radius / 4)
                markings.centre(self.surface, markings.blot(radius, _WOOD_SHADE, 0.85), at)

    def _draw_rim(self, number: int, at: Vector2) -> None:
        """Where his base would go."""
        ring = markings.ring(self.radius(number) - 6, palette.CREAM, self.unit, 12, 0)
        markings.centre(self.surface, ring, at)

    def draw_tapes(self, free: bool) -> None:
        for tape in self.marks.tapes:
            if tape.free == free:
                unit = min(self.unit, self.canvas.scale)
                markings.tape(self.surface, self.camera, tape.path, tape.legal, unit)

    def _draw_rings(self, number: int) -> None:
        marks, radius, unit = self.marks, self.radius(number), self.unit
        shown, pictures = self.cast[number], []
        if shown.figure.fighting and "berserk" in shown.model.signs:
            rough = radius if self.camera.ppi == self.camera.art_ppi else 6 * round(radius / 6)
            pictures.append(markings.flames(rough, unit, int(self.frame.time * 6) % 3))
        if self.placings[number].lift:
            pictures.append(markings.blot(round(radius * 1.15), palette.BACKDROP, 0.4))
        if number == marks.selected:
            pictures.append(markings.ring(radius, (255, 207, 69), unit))
        elif number == marks.target:
            pictures.append(markings.ring(radius, (255, 255, 255), unit, 4))
        elif number in marks.targets:
            pictures.append(markings.ring(radius, palette.CREAM, unit * 0.75, 4, 0))
        elif number in marks.ready:
            pictures.append(markings.ring(radius, palette.GOLD, unit * 0.75, 14, 0.35))
        for picture in pictures:
            markings.centre(self.surface, picture, self.bases[number])

    def draw_figures(self) -> None:
        """From the back to the front, with the ghost in his place among them."""
        ghost = self.marks.ghost
        depths = {
            number: self.bases[number].y + 4 * placing.lift
            for number, placing in self.placings.items()
            if placing.pose != "fallen"
        }
        # Every base goes down first, so that none covers a neighbour's feet or weapon.
        for number in depths:
            self._draw_base(number)
        depths |= {NOBODY: self.camera.to_pixel(ghost.at).y} if ghost else {}
        for number in sorted(depths, key=depths.__getitem__):
            if ghost and number == NOBODY:
                self._draw_ghost(ghost)
            else:
                self._draw_figure(number)
        if ghost and not ghost.legal:
            at, reach = self.camera.to_pixel(ghost.at), self.radius(ghost.figure) * 0.8
            markings.cross(self.surface, at, reach, markings.REFUSED, self.unit)

    def _draw_ghost(self, ghost: Ghost) -> None:
        figure, model = self.cast[ghost.figure].figure, self._model(ghost.figure)
        at, facing = self.camera.to_pixel(ghost.at), facing_towards(figure.at, ghost.at)
        if distance(ghost.at, figure.at) < figure.radius:
            # So short a step would only blur the man, so it shows as the rim of a base.
            self._draw_rim(figure.id, at)
            return
        sprite = self.canvas.studio.figure(model, "stand", facing, self.camera.art_ppi)
        picture, origin = to_scale(sprite, self.camera.ppi / self.camera.art_ppi)
        place = picture.get_rect(topleft=at - origin)
        faded(self.surface, picture, place, 0.65 if ghost.legal else 0.3)
        self.draw_halo(picture, place, palette.CREAM if ghost.legal else markings.REFUSED, 1.6)

    def draw_halo(self, picture: Surface, at: Rect, colour: palette.Colour, width: float) -> None:
        halo = markings.halo(picture, colour, round(width * self.unit, 1))
        self.surface.blit(halo, halo.get_rect(center=at.center))

    def _in_view(self, number: int) -> bool:
        margin = 4 * self.camera.ppi
        return self.camera.view.inflate(margin, margin).collidepoint(self.bases[number])

    def _draw_base(self, number: int) -> None:
        if not self._in_view(number):
            return
        placing, camera = self.placings[number], self.camera
        fallen = placing.pose == "fallen"
        picture, origin = self.canvas.studio.base(self._model(number), fallen, camera.art_ppi)
        if number in self.marks.spent:
            picture = _dimmed(picture, _SPENT_LIGHT)
        self._put(Sprite(picture, origin), self.bases[number] - (0, camera.length(placing.lift)))

    def _draw_figure(self, number: int) -> None:
        if not self._in_view(number):
            return
        placing, shown, camera = self.placings[number], self.cast[number], self.camera
        at = self.bases[number] - (0, camera.length(placing.lift + placing.bounce))
        ppi = figure_ppi(camera, number)
        picture, origin = self.canvas.studio.man(
            self._model(number), placing.pose, placing.facing, ppi
        )
        if placing.flash:
            picture = picture.copy()
            tint = (80, 6, 0) if self.frame.blood else (60, 60, 45)
            picture.fill(
                [round(placing.flash * part) for part in tint], special_flags=pygame.BLEND_RGB_ADD
            )
        elif shown.figure.fallen or number in self.marks.spent:
            picture = _dimmed(picture, 225 if shown.figure.fallen else _SPENT_LIGHT)
        sprite = to_scale(Sprite(picture, origin), camera.ppi / ppi)
        place = sprite.surface.get_rect(topleft=Vector2(round(at.x), round(at.y)) - sprite.origin)
        self.surface.blit(sprite.surface, place)
        self.drawn[number] = sprite.surface, place
        if shown.figure.fighting and "singing" in shown.model.signs:
            self._draw_notes(at)

    def _draw_notes(self, base: Vector2) -> None:
        for note in range(3):
            share = (self.frame.time * 0.4 + note / 3 + 0.1) % 1
            x, y = 26 + 26 * share + 6 * sin(share * 9), -STATURE * 0.8 - 46 * share
            at, size = base + Vector2(x, y) * self.camera.length(1), 5 * self.unit
            for colour, grown in ((palette.SOOT, 2), (palette.CREAM, 0)):
                pygame.draw.aacircle(self.surface, colour, at, size + grown / 2)
                stem = at + Vector2(size - 1, 0)
                markings.bar(self.surface, stem, stem - (0, size * 3.4), size / 2 + grown, colour)

    def _put(self, sprite: Sprite, at: Vector2) -> None:
        to_scale(sprite, self.camera.ppi / self.camera.art_ppi).draw(self.surface, (at.x, at.y))
