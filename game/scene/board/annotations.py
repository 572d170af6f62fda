"""Draws what is written over the miniatures: contacts, badges, names, pointers and lengths."""

import pygame
from pygame import Rect, Vector2

from game.core.battle import NOBODY
from game.core.geometry import distance
from game.scene.board import markings
from game.scene.board.heads import draw_head, head_of
from game.scene.board.label_plan import LINK, LabelPlan, Link
from game.scene.board.labels import BADGE, HURT_BAR, Labels, Look, Tag, is_hurt, nearest
from game.scene.board.marks import Tape, Tip
from game.scene.board.miniatures import Miniatures
from game.scene.drawing import furniture, palette, text, visitor_marks

_LUNGE = 40  # a man further than this from his place has yet to arrive, or is leaving
# The colour of a hurt man's bar, by the least share of his strength that he has left.
_HEALTH = ((0.67, palette.GOOD), (0.34, palette.GOLD), (0, (255, 84, 60)))


class Annotations:
    """A plan is made at rest, so each of its parts is moved with its man and with the camera."""

    def __init__(self, men: Miniatures, plan: LabelPlan) -> None:
        self.men, self.plan, self.crowd, self.unit = men, plan, plan.crowd, plan.crowd.unit
        self.canvas, self.surface, self.camera = men.canvas, men.surface, men.camera
        self._zoom = self.camera.ppi / self.crowd.camera.ppi
        self._owners = {(at.x, at.y): n for n, at in enumerate(self.crowd.bases) if n in men.bases}
        self._owners |= {(at.x, at.y): n for n in self.crowd.badges if (at := self.crowd.bases[n])}

    def draw(self) -> None:
        """Lines go under the plates. Heads go over all, so that nothing crosses a face."""
        marks, planned = self.men.marks, self._with_tapes()
        tags = [self._moved_tag(tag) for tag in planned.tags]
        badges = [self._badge_now(n) for n in self.crowd.badges if n in self.men.bases]
        for link in self.crowd.links:
            self._draw_link(link)
        for number in marks.fallen & self.men.bases.keys():
            colour, reach = palette.SIDE[self._side(number)], self.men.radius(number) / 2
            markings.cross(self.surface, self.men.bases[number], reach, colour, self.unit)
        self._draw_pointers()
        for number, rect, pin in badges:
            self._draw_tail(number, rect, pin)
        for tag in tags:
            self._draw_line(tag.rect, tag.pin)
        for number, rect, _ in badges:
            self._draw_badge(number, rect)
        for tag in tags:
            if tag.visitor:
                visitor_marks.draw_tag(self.surface, tag.rect, tag.visitor)
                continue
            text.cover(self.surface, tag.rect)
            furniture.tag(self.surface, tag.words, tag.rect.center, planned.scale, *tag.look)
        self._draw_heads()
        if marks.tip:
            self._draw_tip(marks.tip)

    def _side(self, number: int) -> int:
        return self.men.cast[number].figure.side

    def _feet(self, number: int) -> Vector2:
        return self.men.bases[number] - (0, self.camera.length(self.men.placings[number].lift))

    def _now(self, planned: Vector2, number: int = NOBODY) -> Vector2:
        """Where a planned pixel is now: one that belongs to a figure, or else to the ground."""
        if number in self.men.bases:
            return self._feet(number) + (planned - self.crowd.bases[number]) * self._zoom
        return (planned - self.crowd.camera.corner) * self._zoom + self.camera.corner

    def _moved(self, rect: Rect, number: int) -> Rect:
        way = self._now(Vector2(rect.center), number) - rect.center
        moved = rect.move(round(way.x), round(way.y))
        return moved if self.camera.glide else moved.clamp(self.camera.view)

    def _moved_tag(self, tag: Tag) -> Tag:
        number = NOBODY if tag.of is None else self._owners.get((tag.of.x, tag.of.y), NOBODY)
        pin = None if tag.pin is None else self._now(tag.pin, number)
        return tag._replace(rect=self._moved(tag.rect, number), pin=pin)

    def _badge_now(self, number: int) -> tuple[int, Rect, Vector2 | None]:
        rect, pin = self.crowd.badges[number]
        return number, self._moved(rect, number), None if pin is None else self._now(pin, number)

    def _with_tapes(self) -> Labels:
        """A tape follows the pointer, so its tag is placed anew in each frame."""
        marks, labels = self.men.marks, self.plan.labels
        if tapes := [tape for tape in marks.tapes if tape.label and tape.path]:
            labels = labels.copy()
            labels.keep_clear([self.crowd.camera.to_pixel(marks.ghost.at)] if marks.ghost else [])
        for tape in tapes:
            self._tag_tape(labels, tape)
        return labels

    def _tag_tape(self, labels: Labels, tape: Tape) -> None:
        start, end = (self.crowd.camera.to_pixel(p) for p in (tape.path[-2:] * 2)[:2])
        aside = (end - start).normalize().rotate(90) if start != end else Vector2(0, 1)
        size = 28 if len(tape.label) < 9 else 21
        across = text.width(tape.label, self.canvas.style(size, face="title")) / 2
        aside *= (self.canvas.px(30) + across * abs(aside.x)) * (1 if aside.y >= 0 else -1)
        spots = [start.lerp(end, share) + aside * way for share in (0.5, 0.8) for way in (1, -1)]
        spots += labels.around(end, self.men.radius(NOBODY), 24)
        colours = (palette.INK, markings.TAPE) if tape.legal else (palette.CREAM, palette.BLOOD)
        labels.tag_point(tape.label, spots, Look(*colours, size, "title"), end)

    def _draw_heads(self) -> None:
        men = self.men
        upright = [
            n for n in self.crowd.heads if n in men.drawn and men.placings[n].pose != "fallen"
        ]
        for number in sorted(upright, key=lambda n: men.bases[n].y):
            head = head_of(self.camera, self._feet(number), men.cast[number].model)
            draw_head(self.surface, *men.drawn[number], head)

    def _draw_link(self, link: Link) -> None:
        """Each half has the colour of the man it points to. A blow just struck is an arrow."""
        men, (first, second) = self.men, link.men
        away = (distance(men.placings[n].at, men.cast[n].figure.at) > _LUNGE for n in link.men)
        if any(away) or men.bases[first] == men.bases[second]:
            return
        at = self._now(link.at)
        way = (men.bases[second] - men.bases[first]).normalize() * LINK * self.unit
        struck = [(each.attacker, each.target) for each in men.marks.recap.attacks if not each.shot]
        if (first, second) in struck or (second, first) in struck:
            side = men.marks.recap.side
            markings.blow(self.surface, at, -way if side else way, side)
        else:
            markings.link(self.surface, at, way)

    def _draw_pointers(self) -> None:
        for number, (colour, size, place) in self.plan.pointers.items():
            if number not in self.crowd.badges or number not in self.men.drawn:
                continue
            if place is not None:
                place = self._moved(place, number)
                corners = [place.midbottom, place.topleft, place.topright]
                furniture.stroke(
                    self.surface, corners, palette.BACKDROP, 4 * self.unit, closed=True
                )
                furniture.polygon(self.surface, corners, colour)
            elif not self.camera.glide:  # an outline is slow to make for each new size
                self.men.draw_halo(*self.men.drawn[number], colour, 2.6 * size)

    def _draw_line(self, tag: Rect, pin: Vector2 | None) -> None:
        if pin is not None:
            for colour, width in ((palette.SOOT, 4.5), (palette.CREAM, 2)):
                markings.bar(self.surface, nearest(tag, pin), pin, width * self.unit, colour)
                pygame.draw.aacircle(self.surface, colour, pin, (2 + width / 2) * self.unit)

    def _draw_tail(self, number: int, badge: Rect, pin: Vector2 | None) -> None:
        """A point on a badge, towards its owner. From far off it is a line."""
        start = Vector2(badge.centerx, badge.top + badge.width / 2)
        if pin is None or pin == start:
            return
        way = pin - start
        if way.length() > badge.width * 2.2:
            self._draw_line(badge.inflate(-badge.width // 2, -badge.width // 2), pin)
            return
        tip = way.normalize() * max(badge.width * 0.85, way.length() * 0.75)
        aside = way.normalize().rotate(90) * badge.width * 0.38
        colour = palette.SIDE[self._side(number)]
        for paint, size in ((palette.BACKDROP, 1.15), (palette.PARCHMENT, 1), (colour, 0.78)):
            corners = [start + corner * size for corner in (aside, tip, -aside)]
            markings.shape(self.surface, corners, paint, paint)

    def _draw_badge(self, number: int, rect: Rect) -> None:
        shown, unit = self.men.cast[number], self.unit
        strength, mark = max(shown.card.strength, 0), rect.move_to(height=round(BADGE * unit))
        text.cover(self.surface, mark.inflate(-mark.width // 4, -mark.height // 4))
        furniture.badge(self.surface, mark.center, shown.figure.side, str(strength), unit)
        if is_hurt(shown):
            left = strength / shown.card.full
            bar = Rect(rect.x, mark.bottom - 1, rect.width, round(HURT_BAR * unit) + 1)
            pygame.draw.rect(self.surface, palette.BACKDROP, bar, border_radius=2)
            bar.inflate_ip(-2 * round(1.6 * unit), -2 * round(1.6 * unit))
            self.surface.fill(palette.IRON, bar)
            colour = next(colour for least, colour in _HEALTH if left >= least)
            self.surface.fill(colour, bar.move_to(width=round(bar.width * left)))

    def _draw_tip(self, tip: Tip) -> None:
        canvas, view, at = self.canvas, self.camera.view, self.camera.to_pixel(tip.at)
        style = canvas.style(20, palette.CREAM)
        lines = text.wrap(tip.words, min(canvas.px(400), view.width - canvas.px(40)), style)
        page = Rect(0, 0, max(text.width(line, style) for line in lines), 0)
        page.height = len(lines) * text.line_height(style)
        plate = page.inflate(canvas.px(22), canvas.px(12))
        plate.midtop = round(at.x), round(at.y) + canvas.px(34)
        if plate.bottom > view.bottom:
            plate.bottom = round(at.y) - canvas.px(34)
        plate.clamp_ip(view.inflate(-4, -4))
        page.center = plate.center
        text.cover(canvas.surface, plate)
        canvas.plate(plate, furniture.TAG._replace(rim=palette.FRAME))
        text.paragraph(canvas.surface, tip.words, page, style, "centre")
