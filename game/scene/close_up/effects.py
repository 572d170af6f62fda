"""What bursts, flies and floats. Each depends only on its age, so time can run backwards."""

from collections.abc import Callable, Iterator
from functools import lru_cache
from math import cos, pi, sin
from random import Random

import pygame
from pygame import Rect, Surface, Vector2

from game.scene.close_up import moves
from game.scene.close_up.actor import Outfit, slower
from game.scene.close_up.figure import draw_figure
from game.scene.close_up.pieces import Pieces, View
from game.scene.close_up.pose import Pose, way
from game.scene.close_up.script import Effect
from game.scene.drawing import furniture, palette
from game.scene.drawing.cache import cached_surface
from game.scene.drawing.lettering import outlined
from game.scene.drawing.palette import Colour

BEHIND = ("rays", "ghost", "flames")  # drawn behind the figures
MOVING = ("smear", "splinters", "blood", "dust", "sparks")  # left out of a still
_INK, _YELLOW, _RED, _SMOKE = (30, 20, 14), (255, 222, 92), (176, 16, 16), (232, 224, 206)
_GHOST = Pose(arm=60, reach=22, angle=20, off_arm=110, off_reach=22, lean=8, front=3, back=-3)


class Effects:
    """One frame's."""

    def __init__(self, view: View, pieces: Pieces, time: float, room: Rect) -> None:
        self.view, self.surface, self.scale = view, view.surface, view.scale
        self.pieces, self.time, self.room = pieces, time, room

    def draw(self, effect: Effect) -> None:
        age = self.time - effect.start
        if 0 <= age < effect.seconds:
            at = effect.at
            if effect.who and effect.follows:
                at = effect.who.place(self.time, effect.follows)
            _DRAWN[effect.kind](self, effect, self.view.pixel(at), age)

    def smear(self, effect: Effect, at: Vector2, age: float) -> None:
        """The path of the weapon, from its tip inwards. `size` is how long the swing took."""
        assert effect.who
        length = max(moves.length_of(effect.who.outfit(effect.start).weapon), 6)
        fading = max(0.0, (age - effect.size) / (effect.seconds - effect.size))
        first, last = effect.size * (0.42 + fading * 0.55), min(age, effect.size)
        if last <= first:
            return
        outer: list[Vector2] = []
        inner: list[Vector2] = []
        for step in range(11):
            joints = effect.who.joints(effect.start + first + (last - first) * step / 10)
            for edge, share in ((outer, 1.0), (inner, 1 - 0.42 * step / 10)):
                place = joints.along(joints.arm.end, joints.weapon, length * share)
                edge.append(self.view.pixel(place))
        self._veil([*outer, *reversed(inner)], (255, 250, 232), 0.62 * (1 - fading))

    def burst(self, effect: Effect, at: Vector2, age: float) -> None:
        share, size = age / effect.seconds, effect.size * self.scale
        if share < 0.45:
            star = [at + way(n * 22.5 + 8, size * (2.5 if n % 2 else 8 - n % 3)) for n in range(16)]
            pygame.draw.polygon(
                self.surface, _YELLOW, [at.lerp(point, 1 - share) for point in star]
            )
            pygame.draw.polygon(
                self.surface, "white", [at.lerp(point, 0.55 - share) for point in star]
            )
        for n in range(12):
            near, far = 14 + 12 * slower(share), (22 + n % 2 * 5) + 5 * share
            if near < far:
                self._ray(at, n * 30 + 5, near * size, far * size, 0.7 * self.scale, _YELLOW)

    def sparks(self, effect: Effect, at: Vector2, age: float) -> None:
        share = age / effect.seconds
        if share < 0.3:
            self._sparkle(at, self.scale * 15 * (1 - share * 2), (255, 255, 255))
        for angle, speed, _ in _scatter(14):
            far = self.scale * (8 + 26 * speed) * slower(share)
            self._ray(at, angle, far, far + self.scale * 9 * (1 - share), self.scale * 0.6, _YELLOW)

    def splinters(self, effect: Effect, at: Vector2, age: float) -> None:
        for place, angle, size in self._thrown(at, age, 14, 1):
            self._ray(
                place,
                angle + age * 700,
                0,
                self.scale * (3 + 5 * size),
                self.scale,
                (222, 186, 126),
            )

    def blood(self, effect: Effect, at: Vector2, age: float) -> None:
        count = max(1, round(14 * effect.size))
        for place, _, size in self._thrown(at, age, count, min(effect.size + 0.2, 1)):
            radius = self.scale * (0.7 + 1.3 * size) * min(1, 3 * (1 - age / effect.seconds))
            pygame.draw.aacircle(self.surface, _RED, place, max(radius, 1))

    def dust(self, effect: Effect, at: Vector2, age: float) -> None:
        share, size = age / effect.seconds, effect.size * self.scale
        for n, (_, speed, big) in enumerate(_scatter(8)):
            place = at + Vector2((n - 3.5) * (5 + 4 * slower(share)), -2 - 7 * speed * share) * size
            self._puff(place, (3 + 3 * big) * size * (1 - share**2), outlined=False)

    def cloud(self, effect: Effect, at: Vector2, age: float) -> None:
        """It hides whatever happens in it."""
        share, size = age / effect.seconds, effect.size * self.scale
        swell = min(1, share * 7, 2.4 * (1 - share))
        puffs = [
            (at + way(n * 40 + share * 50, size * (19 + 9 * speed + 12 * share)), 11 + 6 * big)
            for n, (_, speed, big) in enumerate(_scatter(9))
        ]
        for place, radius in (*puffs, (at, 24)):
            self._puff(place, radius * size * swell, outlined=True)
        for n in range(4):
            self._star(at + way(n * 97 + 20, size * (26 + 30 * share)), 4.5 * size * swell)

    def stars(self, effect: Effect, at: Vector2, age: float) -> None:
        size = effect.size * self.scale
        for n in range(4):
            turn = age * 6 + n * pi / 2
            place = at + Vector2(14 * cos(turn), 4 * sin(turn) - 3) * size
            self._star(place, size * (3.4 + sin(turn)) * min(1, age * 6))

    def rays(self, effect: Effect, at: Vector2, age: float) -> None:
        grown = min(1, age * 4, (effect.seconds - age) * 4) * effect.size * self.scale
        for n in range(12):
            angle, far = n * 30 + age * 14, grown * (58 + n % 2 * 16)
            corners = [at, at + way(angle - 4.5, far), at + way(angle + 4.5, far)]
            pygame.draw.polygon(self.surface, (255, 226, 130), corners)

    def rings(self, effect: Effect, at: Vector2, age: float) -> None:
        colour = (150, 70, 230) if effect.size > 0.5 else _YELLOW
        for n in range(2):
            radius = (8 + 18 * (1 - (age * 2.2 + n / 2) % 1)) * effect.size * self.scale
            pygame.draw.aacircle(self.surface, colour, at, radius, max(2, round(self.scale * 1.2)))

    def glitter(self, effect: Effect, at: Vector2, age: float) -> None:
        size = effect.size * self.scale
        for n, (angle, speed, big) in enumerate(_scatter(8)):
            twinkle = max(0.0, sin(pi * min(max(age / effect.seconds * 1.6 - n * 0.08, 0), 1)))
            place = at + way(angle, size * (8 + 20 * speed)) - Vector2(0, 8 * age * size)
            self._sparkle(
                place, (3 + 4 * big) * twinkle * max(size, self.scale * 0.6), palette.CREAM
            )

    def flames(self, effect: Effect, at: Vector2, age: float) -> None:
        assert effect.who
        size = 1.1 * min(1, age * 6, (effect.seconds - age) * 4) + 0.12 * (int(age * 12) % 3)
        place, model = effect.who.place(self.time, "chest"), effect.who.outfit(self.time).model
        for grown, facing in ((1.7, 1), (1.25, -1)):
            self.pieces.draw(self.view, ("flames", model), place, 0, facing, round(size * grown, 1))

    def curses(self, effect: Effect, at: Vector2, age: float) -> None:
        assert effect.who
        for n, sign in enumerate("#@!*%&!"):
            share = (age - n * 0.12) / 0.6
            if 0 < share < 1.2:
                step = Vector2(effect.who.facing * (6 + 40 * share), (n % 3 - 1) * 16 * share - 6)
                picture = outlined(sign, round(self.scale * (13 + n % 3 * 3)), _YELLOW)
                self.surface.blit(picture, picture.get_rect(center=at + step * self.scale))

    def ghost(self, effect: Effect, at: Vector2, age: float) -> None:
        """His forefather, who has the family's looks."""
        who = effect.who
        assert who
        risen = slower(min(1, age * 2.2, (effect.seconds - age) * 2.2))
        picture = Surface((round(100 * self.scale), round(90 * self.scale)), pygame.SRCALPHA)
        view = View(picture, Vector2(picture.width / 2, 112 * self.scale), self.scale)
        joints = who.joints(
            effect.start, _GHOST._replace(x=-who.home * who.facing, seat=0, bolt=-999)
        )
        outfit = Outfit(
            who.outfit(effect.start).model, "", "smug", frozenset({"shield", "off-hand"})
        )
        draw_figure(self.pieces, view, outfit, joints)
        picture = pygame.transform.grayscale(picture)
        picture.fill((10, 70, 105, 0), special_flags=pygame.BLEND_RGBA_ADD)
        picture.blit(_fade_down(picture.size), special_flags=pygame.BLEND_RGBA_MULT)
        picture.set_alpha(round(240 * risen))
        foot = Vector2(who.home - who.facing * 27, 18 + 30 * risen + 2 * sin(age * 5))
        self.surface.blit(picture, picture.get_rect(midbottom=self.view.pixel(foot)))

    def words(self, effect: Effect, at: Vector2, age: float) -> None:
        """Beside the figure's head, on the side away from his foe."""
        assert effect.who
        number = effect.kind == "number"
        size = self.scale * (27 if len(effect.words) < 4 else 13.5) * (1.25 if age < 0.07 else 1)
        lines = [outlined(effect.words, round(size), (255, 92, 72) if number else palette.CREAM)]
        if effect.small_words:
            lines.append(outlined(effect.small_words, round(self.scale * 13), (255, 255, 255)))
        block = Rect(0, 0, max(line.width for line in lines), sum(line.height for line in lines))
        block.centerx = round(at.x - effect.who.facing * (self.scale * 29 + block.width / 2))
        block.bottom = round(at.y - self.scale * (70 + 5 * slower(min(1, age))))
        top = block.clamp(self.room).y
        for line in lines:
            self.surface.blit(line, line.get_rect(midtop=(block.clamp(self.room).centerx, top)))
            top += line.height - line.height // 5

    def _thrown(
        self, at: Vector2, age: float, count: int, force: float
    ) -> Iterator[tuple[Vector2, float, float]]:
        """Bits thrown up from a point, each with an angle and a size. They stop at the ground."""
        for angle, speed, size in _scatter(count):
            flown = way(angle / 2 - 90, (40 + 90 * speed) * force * age)
            place = at + Vector2(flown.x, 190 * age**2 - flown.y) * self.scale
            yield Vector2(place.x, min(place.y, self.view.origin.y)), angle, size

    def _ray(
        self, at: Vector2, angle: float, near: float, far: float, width: float, colour: Colour
    ) -> None:
        aside = way(angle + 90, width)
        middle = at + way(angle, (near + 2 * far) / 3)
        corners = [at + way(angle, near), middle + aside, at + way(angle, far), middle - aside]
        pygame.draw.polygon(self.surface, colour, corners)
        pygame.draw.aalines(self.surface, colour, True, corners)

    def _star(self, at: Vector2, radius: float) -> None:
        if radius > 1:
            for colour, grown in ((_INK, radius + self.scale * 0.9), (_YELLOW, radius)):
                points = [
                    way(n * 36 + 180, round(grown) * (0.48 if n % 2 else 1)) for n in range(10)
                ]
                furniture.polygon(self.surface, [round(at) + point for point in points], colour)

    def _sparkle(self, at: Vector2, radius: float, colour: Colour) -> None:
        if radius > 1:
            points = [at + way(n * 45, radius * (0.2 if n % 2 else 1)) for n in range(8)]
            pygame.draw.polygon(self.surface, colour, points)

    def _puff(self, at: Vector2, radius: float, outlined: bool) -> None:
        if radius > 1:
            if outlined:
                pygame.draw.aacircle(self.surface, (150, 136, 116), at, radius)
                at, radius = at - Vector2(radius * 0.06), radius * 0.9
            pygame.draw.aacircle(self.surface, _SMOKE, at, radius)

    def _veil(self, corners: list[Vector2], colour: Colour, opacity: float) -> None:
        box = Rect(corners[0], (1, 1)).unionall([Rect(corner, (1, 1)) for corner in corners])
        veil = Surface(box.size, pygame.SRCALPHA)
        shape = [corner - box.topleft for corner in corners]
        pygame.draw.polygon(veil, (*colour, round(255 * opacity)), shape)
        self.surface.blit(veil, box)


@lru_cache(maxsize=16)
def _scatter(count: int) -> list[tuple[float, float, float]]:
    """Angles all round, each with a speed and a size from 0 to 1."""
    luck = Random(count)
    return [(360 * (n + luck.random()) / count, luck.random(), luck.random()) for n in range(count)]


@cached_surface(megabytes=2)
def _fade_down(size: tuple[int, int]) -> Surface:
    strip = Surface((1, 8), pygame.SRCALPHA)
    for row, alpha in enumerate((255, 255, 255, 255, 255, 255, 170, 0)):
        strip.set_at((0, row), (255, 255, 255, alpha))
    return pygame.transform.smoothscale(strip, size)


_DRAWN: dict[str, Callable[[Effects, Effect, Vector2, float], None]] = {
    "smear": Effects.smear,
    "burst": Effects.burst,
    "sparks": Effects.sparks,
    "splinters": Effects.splinters,
    "blood": Effects.blood,
    "dust": Effects.dust,
    "cloud": Effects.cloud,
    "stars": Effects.stars,
    "rays": Effects.rays,
    "rings": Effects.rings,
    "glitter": Effects.glitter,
    "flames": Effects.flames,
    "curses": Effects.curses,
    "ghost": Effects.ghost,
    "number": Effects.words,
    "word": Effects.words,
}
