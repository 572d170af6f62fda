"""What is written over the miniatures: badges, names, pointers and lengths."""

from collections.abc import Collection, Sequence

from pygame import Rect, Vector2

from game.core.battle import NOBODY
from game.core.geometry import middle
from game.scene.board import markings
from game.scene.board.camera import STATURE, bulk
from game.scene.board.ground import exits, objectives
from game.scene.board.labels import Labels
from game.scene.board.marks import Tape
from game.scene.board.miniatures import Miniatures
from game.scene.drawing import furniture, palette, text

_RAGE = (181, 57, 26)
_HIP = 20  # above the middle of a base, in hundredths


class Annotations:
    def __init__(self, men: Miniatures) -> None:
        self.men, self.cast, self.bases, self.unit = men, men.cast, men.bases, men.unit
        self.canvas, self.surface, self.camera = men.canvas, men.surface, men.camera
        self.frame, self.marks = men.frame, men.marks

    def draw(self, levels: Sequence[tuple[str, list[Vector2]]]) -> None:
        """The most needed are placed first, and so get the best spots."""
        camera, marks = self.camera, self.marks
        labels = Labels(self.canvas, camera, self.unit)
        badges = {
            n: self._badge_rect(n)
            for n in self.men.placings
            if self.men.standing[n].badge is not None
        }
        for number in badges:
            labels.keep_clear([self.bases[number]], bulk(self.cast[number].model))
        labels.keep_clear([camera.to_pixel(marks.ghost.at)] if marks.ghost else [])
        labels.reserve(badges.values())
        for number, rect in badges.items():
            if self.men.standing[number].tied:
                self._draw_tail(number, rect)
        pointers = []
        for number, (colour, size) in self._pointed_out(badges.keys()).items():
            tip, left, right = corners = self._arrowhead(number, size)
            place = Rect(left, (right.x - left.x, tip.y - left.y))
            hides = labels.covers_another(place, self.bases[number])
            if number in self.men.drawn and (hides or place.collidelist([*badges.values()]) >= 0):
                self.men.draw_halo(*self.men.drawn[number], colour, 2.6 * size)
            else:
                labels.reserve([place])
                pointers.append((corners, colour))
        for number in sorted(marks.fallen & self.men.placings.keys()):
            self._mark_death(labels, number)
        for number in badges:
            self._tag_figure(labels, number)
        for words, spots in levels:
            labels.tag(words, spots)
        self._tag_goals(labels)
        for number, rect in badges.items():
            shown = self.cast[number]
            text.cover(self.surface, rect.inflate(-rect.width // 4, -rect.height // 4))
            strength = str(max(shown.card.strength, 0))
            furniture.badge(self.surface, rect.center, shown.figure.side, strength, self.unit)
        for corners, colour in pointers:
            furniture.stroke(self.surface, corners, palette.BACKDROP, 4 * self.unit, closed=True)
            furniture.polygon(self.surface, corners, colour)
        for tape in marks.tapes:
            self._tag_tape(labels, tape)
        if marks.tip:
            labels.tip(marks.tip.words, camera.to_pixel(marks.tip.at))

    def _draw_tail(self, number: int, badge: Rect) -> None:
        """A point on a badge, towards its owner."""
        start = Vector2(badge.center)
        way = (
            self.bases[number]
            - (0, self.camera.length(_HIP + self.men.placings[number].lift))
            - start
        )
        if way.length() > badge.width * 0.7:
            tip = way.normalize() * max(badge.width * 0.9, way.length() * 0.68)
            aside = way.normalize().rotate(90) * badge.width * 0.42
            colour = palette.SIDE[self.cast[number].figure.side]
            for paint, size in ((palette.BACKDROP, 1.15), (palette.PARCHMENT, 1), (colour, 0.78)):
                corners = [start + corner * size for corner in (aside, tip, -aside)]
                markings.shape(self.surface, corners, paint, paint)

    def _mark_death(self, labels: Labels, number: int) -> None:
        figure, at, reach = (
            self.cast[number].figure,
            self.bases[number],
            self.men.radius(number) / 2,
        )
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
        height = STATURE * bulk(self.cast[number].model) + 14
        tip = self.bases[number] - (0, self.camera.length(height + self.men.placings[number].lift))
        return [tip + Vector2(way) * self.unit * size for way in ((0, 0), (-11, -17), (11, -17))]

    def _badge_rect(self, number: int) -> Rect:
        at = self.bases[number] + (self.men.standing[number].badge or (0, 0))
        at.y -= self.camera.length(self.men.placings[number].lift)
        size = Vector2(round(32 * self.unit))
        return Rect(at - size / 2, size).clamp(self.camera.view)

    def _tag_figure(self, labels: Labels, number: int) -> None:
        shown, ready = self.cast[number], self.marks.ready.get(number)
        raging = shown.figure.fighting and "berserk" in shown.model.signs
        if not (ready or raging or self.marks.names):
            return
        spots = labels.around(self.bases[number], self.men.radius(number))
        if ready:
            near = labels.beside(
                self._badge_rect(number), self.bases[number], self.men.radius(number)
            )
            labels.tag(ready, near, palette.INK, palette.GOLD, 19)
        if self.marks.names:
            spots += labels.afield(self.bases[number])
            labels.tag(shown.figure.name, spots, palette.CREAM, of=self.bases[number])
        elif raging and self.camera.ppi > 45 * self.canvas.scale:
            labels.tag("BERSERK", spots, palette.CREAM, _RAGE)

    def _tag_tape(self, labels: Labels, tape: Tape) -> None:
        if not tape.label or not tape.path:
            return
        start, end = (self.camera.to_pixel(p) for p in (tape.path[-2:] * 2)[:2])
        aside = (end - start).normalize().rotate(90) if start != end else Vector2(0, 1)
        size = 28 if len(tape.label) < 9 else 21
        across = text.width(tape.label, self.canvas.style(size, face="title")) / 2
        aside *= (self.canvas.px(30) + across * abs(aside.x)) * (1 if aside.y >= 0 else -1)
        spots = [start.lerp(end, share) + aside * way for share in (0.5, 0.8) for way in (1, -1)]
        spots += labels.around(end, self.men.radius(NOBODY), 24)
        colours = (palette.INK, markings.TAPE) if tape.legal else (palette.CREAM, palette.BLOOD)
        labels.tag(tape.label, spots, *colours, size, "title", tied_to=end)
