"""The board with its miniatures, and whatever is pointed out among them."""

from collections.abc import Collection, Sequence
from math import sin
from typing import NamedTuple

import pygame
from pygame import Rect, Surface, Vector2

from game.art.sprite import Sprite
from game.core.battle import FOOT_RADIUS, NOBODY, AnyBattle, AnyFigure
from game.core.geometry import distance, middle
from game.scene import furniture, markings, palette, text
from game.scene.camera import STATURE, Camera
from game.scene.contours import label_places
from game.scene.easel import Easel, Player
from game.scene.effects import draw_effect, draw_weather, faded
from game.scene.frame import Frame, Stance
from game.scene.ground import Groundwork, exits, objectives, paint_ground
from game.scene.keep import kept
from game.scene.labels import Labels
from game.scene.marks import Ghost, Marks, Tape
from game.scene.memo import Memo

_RAGE = (181, 57, 26)


class _Standing(NamedTuple):
    """A figure at rest."""

    stance: Stance
    badge: Vector2 | None  # from the middle of his base


def facing_of(battle: AnyBattle, figure: AnyFigure) -> int:
    """Towards his nearest foe, or else the middle of the board. The fallen never turn over."""
    if figure.fallen or figure.fate == "senseless":
        return 1 if figure.id % 2 else -1
    foes = [foe.at for foe in battle.fighters(1 - figure.side)]
    x = min(foes, key=lambda at: distance(at, figure.at))[0] if foes else figure.at[0]
    way = (x - figure.at[0]) or (battle.setup.board.width / 2 - x)
    return (1 if way >= 0 else -1) * (-1 if figure.fate == "fleeing" else 1)


@kept(megabytes=12)
def _dimmed(picture: Surface, light: int) -> Surface:
    dim = picture.copy()
    dim.fill((light, light, light, 255), special_flags=pygame.BLEND_RGBA_MULT)
    return dim


class Tabletop:
    """Draws the board, and remembers what it can of the last time."""

    def __init__(self) -> None:
        self._ground: Memo[Surface] = Memo()
        self._standing: Memo[list[_Standing]] = Memo()
        self._contour_labels: Memo[list[tuple[str, list[Vector2]]]] = Memo()

    def draw(
        self,
        easel: Easel,
        camera: Camera,
        frame: Frame,
        marks: Marks,
        cast: Sequence[Player],
        weather: str,
    ) -> None:
        battle, studio = frame.battle, easel.studio
        work = Groundwork(
            camera, easel.scale, battle.setup, weather, marks.overlay, marks.zone, marks.trails
        )
        ground = self._ground.get((work, studio.revision), lambda: paint_ground(studio, work))
        easel.surface.blit(ground, camera.view)
        # Badges and rings follow the zoom only part of the way, to stay legible.
        zoom = (camera.ppi / 80 / easel.scale) ** 0.5
        unit = max(0.1, round(easel.scale * min(max(zoom, 0.66), 1.25), 1))
        standing = self._standing.get(
            (battle.figures, camera, unit), lambda: _stand(easel, camera, battle, cast, unit)
        )
        levels = self._contour_labels.get(
            (marks.overlay, camera),
            lambda: label_places(camera, marks.overlay) if marks.overlay else [],
        )
        picture = _Picture(easel, camera, frame, marks, cast, standing, unit)
        picture.draw_flat_things()
        picture.draw_figures()
        if weather:
            draw_weather(easel, camera, weather, frame.time)
        picture.draw_labels(levels)
        for effect in frame.effects:
            draw_effect(easel, camera, effect)


def _stand(
    easel: Easel, camera: Camera, battle: AnyBattle, cast: Sequence[Player], unit: float
) -> list[_Standing]:
    labels, standing = Labels(easel, camera, unit), []
    labels.keep_clear(camera.to_pixel(f.at) for f in battle.figures if f.on_table)
    for player in cast:
        figure = player.figure
        pose = "fallen" if figure.fallen or figure.fate == "senseless" else "stand"
        seen = figure.on_table and camera.view.collidepoint(camera.to_pixel(figure.at))
        stance = Stance(figure.at, pose, facing_of(battle, figure))
        standing.append(_Standing(stance, labels.badge_place(player) if seen else None))
    return standing


class _Picture:
    """One drawing of the board, from the ground up."""

    def __init__(
        self,
        easel: Easel,
        camera: Camera,
        frame: Frame,
        marks: Marks,
        cast: Sequence[Player],
        standing: Sequence[_Standing],
        unit: float,
    ) -> None:
        self.easel, self.surface, self.camera = easel, easel.surface, camera
        self.frame, self.marks, self.cast, self.standing = frame, marks, cast, standing
        self.unit = unit
        self.drawn: dict[int, tuple[Surface, Rect]] = {}
        self.stances = {p.figure.id: self._stance(p.figure) for p in cast if self._shows(p.figure)}
        self.bases = {n: camera.to_pixel(stance.at) for n, stance in self.stances.items()}

    def _shows(self, figure: AnyFigure) -> bool:
        return figure.on_table or figure.fallen

    def _stance(self, figure: AnyFigure) -> Stance:
        rest = self.standing[figure.id].stance
        if (stance := self.frame.stances.get(figure.id)) is None:
            return self._turned_to_target(figure, rest)
        pose = "fallen" if rest.pose == "fallen" else stance.pose
        if pose == "fallen":
            return stance._replace(pose=pose, facing=1 if figure.id % 2 else -1)
        return stance._replace(facing=stance.facing or rest.facing)

    def _turned_to_target(self, figure: AnyFigure, rest: Stance) -> Stance:
        if figure.id != self.marks.selected or self.marks.target == NOBODY or not figure.fighting:
            return rest
        across = self.cast[self.marks.target].figure.at[0] - figure.at[0]
        return rest._replace(facing=(across > 0) - (across < 0) or rest.facing)

    def _radius(self, number: int) -> int:
        radius = FOOT_RADIUS if number == NOBODY else self.cast[number].figure.radius
        return round(self.camera.length(radius))

    def draw_flat_things(self) -> None:
        camera, studio, marks = self.camera, self.easel.studio, self.marks
        for litter in self.frame.litter:
            prop = studio.prop(litter.prop, litter.side, camera.ppi)
            self._put(prop, camera.to_pixel(litter.at))
        for number, stance in self.stances.items():
            if stance.pose == "fallen":
                self._draw_figure(number)
        for number in self.stances:
            self._draw_rings(number)
        for spot in marks.spots:
            ring = markings.ring(self._radius(marks.selected) - 6, palette.CREAM, self.unit, 12, 0)
            markings.centre(self.surface, ring, camera.to_pixel(spot))
        for tape in marks.tapes:
            markings.tape(
                self.surface, camera, tape.path, tape.legal, min(self.unit, self.easel.scale)
            )
        for loot in self.frame.battle.loot:
            if loot.carrier == NOBODY:
                at = camera.to_pixel(loot.at)
                glow = markings.blot(round(camera.length(42)), palette.GOLD, 0.5)
                markings.centre(self.surface, glow, at)
                self._put(studio.prop("loot", loot.side, camera.ppi), at)

    def _draw_rings(self, number: int) -> None:
        marks, radius, unit = self.marks, self._radius(number), self.unit
        player, pictures = self.cast[number], []
        if player.figure.fighting and "berserk" in player.model.signs:
            pictures.append(markings.flames(radius, unit, int(self.frame.time * 6) % 3))
        if self.stances[number].lift:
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
            number: self.bases[number].y + 4 * stance.lift
            for number, stance in self.stances.items()
            if stance.pose != "fallen"
        }
        depths |= {NOBODY: self.camera.to_pixel(ghost.at).y} if ghost else {}
        for number in sorted(depths, key=depths.__getitem__):
            if ghost and number == NOBODY:
                self._draw_ghost(ghost)
            else:
                self._draw_figure(number)
        if ghost and not ghost.legal:
            at, reach = self.camera.to_pixel(ghost.at), self._radius(ghost.figure) * 0.8
            markings.cross(self.surface, at, reach, markings.REFUSED, self.unit)

    def _draw_ghost(self, ghost: Ghost) -> None:
        at, facing = self.camera.to_pixel(ghost.at), self.standing[ghost.figure].stance.facing
        model = self.cast[ghost.figure].model
        picture, origin = self.easel.studio.figure(model, "stand", facing, self.camera.ppi)
        place = picture.get_rect(topleft=at - origin)
        faded(self.surface, picture, place, 0.65 if ghost.legal else 0.3)
        self._draw_halo(picture, place, palette.CREAM if ghost.legal else markings.REFUSED, 1.6)

    def _draw_halo(self, picture: Surface, at: Rect, colour: palette.Colour, width: float) -> None:
        halo = markings.halo(picture, colour, round(width * self.unit, 1))
        self.surface.blit(halo, halo.get_rect(center=at.center))

    def _draw_figure(self, number: int) -> None:
        stance, player, camera = self.stances[number], self.cast[number], self.camera
        at = self.bases[number] - (0, camera.length(stance.lift))
        if not camera.view.inflate(4 * camera.ppi, 4 * camera.ppi).collidepoint(at):
            return
        picture, origin = self.easel.studio.figure(
            player.model, stance.pose, stance.facing, camera.ppi
        )
        self.drawn[number] = picture, picture.get_rect(topleft=at - origin)
        if stance.flash:
            picture = picture.copy()
            red = [round(stance.flash * part) for part in (120, 10, 0)]
            picture.fill(red, special_flags=pygame.BLEND_RGB_ADD)
        elif player.figure.fallen or number in self.marks.spent:
            picture = _dimmed(picture, 225 if player.figure.fallen else 175)
        self._put(Sprite(picture, origin), at)
        if player.figure.fighting and "singing" in player.model.signs:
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
        sprite.draw(self.surface, (at.x, at.y))

    def draw_labels(self, levels: Sequence[tuple[str, list[Vector2]]]) -> None:
        """The most needed are placed first, and so get the best spots."""
        camera, marks = self.camera, self.marks
        labels = Labels(self.easel, camera, self.unit)
        badges = {
            n: self._badge_rect(n) for n in self.stances if self.standing[n].badge is not None
        }
        labels.keep_clear(self.bases[number] for number in badges)
        labels.keep_clear([camera.to_pixel(marks.ghost.at)] if marks.ghost else [])
        labels.reserve(badges.values())
        pointers = []
        for number, (colour, size) in self._pointed_out(badges.keys()).items():
            tip, left, right = corners = self._arrowhead(number, size)
            place = Rect(left, (right.x - left.x, tip.y - left.y))
            if number in self.drawn and labels.covers_another(place, self.bases[number]):
                self._draw_halo(*self.drawn[number], colour, 2.6 * size)
            else:
                labels.reserve([place])
                pointers.append((corners, colour))
        for number in sorted(marks.fallen & self.stances.keys()):
            self._mark_death(labels, number)
        for number in badges:
            self._tag_figure(labels, number)
        for words, spots in levels:
            labels.tag(words, spots)
        self._tag_goals(labels)
        for number, rect in badges.items():
            player = self.cast[number]
            text.cover(self.surface, rect.inflate(-rect.width // 4, -rect.height // 4))
            strength = str(max(player.card.strength, 0))
            furniture.badge(self.surface, rect.center, player.figure.side, strength, self.unit)
        for corners, colour in pointers:
            furniture.stroke(self.surface, corners, palette.BACKDROP, 4 * self.unit, closed=True)
            furniture.polygon(self.surface, corners, colour)
        for tape in marks.tapes:
            self._tag_tape(labels, tape)
        if marks.tip:
            labels.tip(marks.tip.words, camera.to_pixel(marks.tip.at))

    def _mark_death(self, labels: Labels, number: int) -> None:
        figure, at, reach = self.cast[number].figure, self.bases[number], self._radius(number) / 2
        if self.camera.view.collidepoint(at):
            markings.cross(self.surface, at, reach, palette.SIDE[figure.side], self.unit)
            labels.reserve([Rect(at - Vector2(reach), Vector2(2 * reach))])
            ground = palette.SIDE_ON_PAPER[figure.side]
            labels.tag(figure.name, labels.around(at, reach), palette.CREAM, ground, of=at)

    def _tag_goals(self, labels: Labels) -> None:
        camera, setup = self.camera, self.frame.battle.setup
        for place in objectives(setup):
            at = camera.to_pixel((middle(place.points)[0], max(y for _, y in place.points)))
            if camera.view.inflate(4, 4).collidepoint(at):
                labels.tag(place.name[:1].upper() + place.name[1:], [at], only_if_clear=True)
        for side, edge in exits(setup):
            if camera.view.inflate(4, 4).collidepoint(at := camera.to_pixel(middle(edge))):
                ground = palette.SIDE_ON_PAPER[side]
                labels.tag("Way out", [at], palette.CREAM, ground, only_if_clear=True)

    def _pointed_out(self, seen: Collection[int]) -> dict[int, tuple[palette.Colour, float]]:
        """Those who matter now, with a colour and a size: a crowd can hide the ring on a base."""
        marks = self.marks
        untagged = [] if marks.zone else [n for n, tag in marks.ready.items() if not tag]
        kinds = dict.fromkeys(untagged, (palette.GOLD, 0.65))
        kinds |= dict.fromkeys(marks.targets, (palette.CREAM, 0.65))
        kinds |= {marks.target: (palette.CREAM, 1.15), marks.selected: (palette.GOLD, 1.15)}
        return {number: kind for number, kind in kinds.items() if number in seen}

    def _arrowhead(self, number: int, size: float) -> list[Vector2]:
        height = STATURE + (self.cast[number].figure.radius - FOOT_RADIUS) * 1.2 + 14
        tip = self.bases[number] - (0, self.camera.length(height + self.stances[number].lift))
        return [tip + Vector2(way) * self.unit * size for way in ((0, 0), (-11, -17), (11, -17))]

    def _badge_rect(self, number: int) -> Rect:
        at = self.bases[number] + (self.standing[number].badge or (0, 0))
        at.y -= self.camera.length(self.stances[number].lift)
        size = Vector2(round(32 * self.unit))
        return Rect(at - size / 2, size).clamp(self.camera.view)

    def _tag_figure(self, labels: Labels, number: int) -> None:
        player, ready = self.cast[number], self.marks.ready.get(number)
        raging = player.figure.fighting and "berserk" in player.model.signs
        if not (ready or raging or self.marks.names):
            return
        spots = labels.around(self.bases[number], self._radius(number))
        if ready:
            near = labels.beside(self._badge_rect(number), self.bases[number], self._radius(number))
            labels.tag(ready, near, palette.INK, palette.GOLD, 19)
        if self.marks.names:
            labels.tag(player.figure.name, spots, palette.CREAM, of=self.bases[number])
        elif raging and self.camera.ppi > 45 * self.easel.scale:
            labels.tag("BERSERK", spots, palette.CREAM, _RAGE)

    def _tag_tape(self, labels: Labels, tape: Tape) -> None:
        if not tape.label or not tape.path:
            return
        start, end = (self.camera.to_pixel(p) for p in (tape.path[-2:] * 2)[:2])
        aside = (end - start).normalize().rotate(90) if start != end else Vector2(0, 1)
        size = 28 if len(tape.label) < 9 else 21
        across = text.width(tape.label, self.easel.style(size, face="title")) / 2
        aside *= (self.easel.px(30) + across * abs(aside.x)) * (1 if aside.y >= 0 else -1)
        spots = [start.lerp(end, share) + aside * way for share in (0.5, 0.8) for way in (1, -1)]
        spots += labels.around(end, self._radius(NOBODY), 24)
        colours = (palette.INK, markings.TAPE) if tape.legal else (palette.CREAM, palette.BLOOD)
        labels.tag(tape.label, spots, *colours, size, "title", tied_to=end)
