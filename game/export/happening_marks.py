"""Draws what happened over its picture: shots, blows, falls, and names with the damage taken."""

from itertools import pairwise
from math import ceil

from pygame import Rect, Surface, Vector2

from game.core.battle import AnyBattle
from game.core.board import Path, Point
from game.core.english import capital
from game.core.geometry import between, distance, middle, towards
from game.export.happenings import Attack, Happenings
from game.scene.board import markings
from game.scene.board.camera import STATURE, Camera, bulk
from game.scene.board.ground import objectives
from game.scene.board.heads import head_of
from game.scene.board.labels import Labels, Look, Tag, nearest
from game.scene.drawing import furniture, palette, text
from game.scene.shown_figure import ShownFigure, known_as

_MOST_NAMES = 14  # past this, only those who were hurt or did harm are named
_LONGEST_NAME = 12
_PACE, _RIM = 8, 50  # hundredths: the steps in which a move is walked, and how short of its end
_NAME, _HARM = 20, 24  # sizes of lettering


def _harm(number: int, happened: Happenings) -> str:
    lost = f"\N{MINUS SIGN}{happened.lost[number]}" if happened.lost[number] else ""
    return f"{lost} falls".strip() if number in happened.fallen else lost


class HappeningMarks:
    def __init__(
        self, surface: Surface, camera: Camera, battle: AnyBattle, cast: list[ShownFigure]
    ) -> None:
        self.surface, self.camera, self.battle, self.cast = surface, camera, battle, cast
        self.unit = min(max(camera.ppi / 100, 0.7), 1.25)
        self.scale = min(max(camera.ppi / 90, 0.85), 1.1)
        self.labels = Labels(camera, self.scale, self.scale)
        self.bases = [camera.to_pixel(figure.at) for figure in battle.figures]
        for shown, base in zip(cast, self.bases, strict=True):
            if shown.figure.on_table:
                self.labels.keep_clear([base], bulk(shown.model))
                self.labels.keep_off(head_of(camera, base, shown.model))

    def draw(self, happened: Happenings, everyone: bool = False) -> None:
        seen = {n for n in happened.cast if self._is_seen(n)}
        crowded = len(seen) > _MOST_NAMES
        for number, path in happened.moves.items():
            self._arrowhead(path, self.battle.figures[number].side)
        for attack in sorted(happened.attacks, key=lambda attack: attack.harmed):
            if attack.harmed or not crowded:
                (self._shot if attack.shot else self._blow)(attack)
        for number in happened.fallen:
            self._cross(number)
        hurt = seen & {*happened.lost, *happened.fallen}
        named = seen
        if crowded and not (everyone and self.camera.ppi > 70):
            named = {n for n in seen if self.battle.figures[n].leader}
            doers = seen & {attack.actor for attack in happened.attacks if attack.harmed}
            named |= doers if len(hurt | doers) <= _MOST_NAMES else set()
        order = (*sorted(hurt), *sorted(named - hurt))
        plates = [(number, self._place_name(number, happened)) for number in order]
        for _, tag in plates:
            if tag.pin is not None:
                for colour, width in ((palette.SOOT, 4.5), (palette.CREAM, 2)):
                    markings.bar(self.surface, nearest(tag.rect, tag.pin), tag.pin, width, colour)
        for number, tag in plates:
            self._draw_name(number, _harm(number, happened), tag.rect)
        self._name_places()

    def _is_seen(self, number: int) -> bool:
        figure = self.battle.figures[number]
        present = figure.on_table or figure.fallen
        return present and self.camera.view.collidepoint(self.bases[number])

    def _paces(self, path: Path) -> list[Point]:
        """A move in short steps, as far as its arrow's tip: the last place that no figure hides."""
        paces = [
            between(start, end, step / steps)
            for start, end in pairwise(path)
            for steps in [ceil(distance(start, end) / _PACE)]
            for step in range(steps)
        ]
        paces = [pace for pace in dict.fromkeys(paces) if distance(pace, path[-1]) > _RIM]
        clear = [n for n, pace in enumerate(paces) if n and not self._is_hidden(pace)]
        return paces[: clear[-1] + 1] if clear else []

    def _is_hidden(self, point: Point) -> bool:
        x, y = point
        standing = (figure for figure in self.battle.figures if figure.on_table)
        return any(
            abs(x - f.at[0]) < f.radius and -f.radius < f.at[1] - y < 1.1 * STATURE
            for f in standing
        )

    def shaft(self, path: Path) -> Path:
        """What to lay on the ground for a move, so that its own small head lies under ours."""
        paces = self._paces(path)
        return (*paces, towards(paces[-2], paces[-1], _PACE + _RIM)) if paces else path[:1]

    def _arrowhead(self, path: Path, side: int) -> None:
        if not (paces := self._paces(path)):
            return  # it would lie on somebody's face
        tip = self.camera.to_pixel(paces[-1])
        way = tip - self.camera.to_pixel(paces[-2])
        back = way.normalize() * -30 * self.unit
        tip -= back * 0.25
        for colour, size in ((palette.CREAM, 1.0), (palette.SIDE_ON_OAK[side], 0.72)):
            point = tip + back * (1 - size) * 0.6
            corners = [point, point + back.rotate(28) * size, point + back.rotate(-28) * size]
            markings.shape(self.surface, corners, colour, palette.SOOT if size == 1 else colour)
        self.labels.reserve([Rect(tip + back / 2 - Vector2(12), (24, 24))])

    def _shot(self, attack: Attack) -> None:
        """Solid if it did harm, and dotted if not."""
        lift = Vector2(0, self.camera.length(STATURE * 0.25))
        start, end = (self.camera.to_pixel(at) - lift for at in (attack.start, attack.end))
        clear = self.camera.length(30)
        if start.distance_to(end) < 3 * clear or not all(
            map(self.camera.view.collidepoint, (start, end))
        ):
            return
        way = (end - start).normalize()
        start, tip = start + way * clear, end - way * clear
        back = way * -(24 if attack.harmed else 16) * self.unit
        colour = palette.GOLD if attack.harmed else palette.CREAM
        if attack.harmed:
            markings.bar(self.surface, start, tip + back / 2, 7 * self.unit, palette.SOOT)
            markings.bar(self.surface, start, tip + back / 2, 4 * self.unit, colour)
        else:
            markings.dashes(self.surface, [start, tip + back], colour, 2.5, 9)
        head = [tip, tip + back.rotate(22), tip + back * 0.7, tip + back.rotate(-22)]
        markings.shape(self.surface, head, colour, palette.SOOT)

    def _blow(self, attack: Attack) -> None:
        """Large if it did harm. Each keeps to its own right, so that an exchange shows as two."""
        start, end = (self.camera.to_pixel(at) for at in (attack.start, attack.end))
        if start == end:
            return
        way, size = (end - start).normalize(), (21 if attack.harmed else 11) * self.unit
        at = start.lerp(end, 0.5) + way.rotate(90) * (size * 0.55 + 2)
        markings.blow(self.surface, at, way * size, self.battle.figures[attack.actor].side)
        self.labels.reserve([Rect(at - Vector2(size * 0.7), Vector2(size * 1.4))])

    def _cross(self, number: int) -> None:
        figure, at = self.battle.figures[number], self.bases[number]
        reach = self.camera.length(figure.radius) * 0.4
        markings.cross(self.surface, at, reach, palette.SIDE[figure.side], self.unit)
        self.labels.reserve([Rect(at - Vector2(reach), Vector2(2 * reach))])

    def _place_name(self, number: int, happened: Happenings) -> Tag:
        """One plate for the name and what it cost, so that a number has no doubtful owner."""
        figure, base, harm = (
            self.battle.figures[number],
            self.bases[number],
            _harm(number, happened),
        )
        radius = self.camera.length(figure.radius) * (1 if figure.on_table else 0.5)
        words, room = f"{self._called(number)}    {harm}".strip(), Look(size=_NAME + 2 * bool(harm))
        self.labels.tag(words, self.labels.around(base, radius), room, base)
        return self.labels.tags[-1]

    def _draw_name(self, number: int, harm: str, rect: Rect) -> None:
        look = Look(palette.CREAM, palette.SIDE_ON_PAPER[self.battle.figures[number].side], _NAME)
        name = self._called(number)
        plate = furniture.tag(self.surface, name, rect.midleft, self.scale, *look, "midleft")
        if harm:
            look = Look(palette.BLOOD, palette.CREAM, _HARM if len(harm) < 4 else _NAME)
            furniture.tag(self.surface, harm, plate.midright, self.scale, *look, "midleft")

    def _called(self, number: int) -> str:
        name = self.battle.figures[number].name
        alike = sum(known_as(figure.name) == known_as(name) for figure in self.battle.figures)
        name = known_as(name) if len(name) > _LONGEST_NAME and alike == 1 else name
        return text.shorten(name, 200, text.Style(_NAME, face="bold"))

    def _name_places(self) -> None:
        done = len(self.labels.tags)
        for place in objectives(self.battle.setup):
            top, bottom = min(y for _, y in place.points), max(y for _, y in place.points)
            spots = [self.camera.to_pixel((middle(place.points)[0], y)) for y in (bottom, top)]
            name = capital(place.name)
            self.labels.tag_if_clear(name, list(filter(self.camera.view.collidepoint, spots)))
        for tag in self.labels.tags[done:]:
            furniture.tag(self.surface, tag.words, tag.rect.center, self.scale, *tag.look)
