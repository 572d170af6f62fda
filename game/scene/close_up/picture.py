"""Draws a close-up in any rectangle: in the card's place, over the board or on the whole screen."""

from collections.abc import Iterator, Sequence
from itertools import chain
from math import sin
from typing import NamedTuple

import pygame
from pygame import Rect, Surface, Vector2

from game.art.figures.features import BUILDS
from game.art.piece_names import usual_pieces
from game.art.sprite import opaque
from game.art.studio import Studio
from game.core.model import Model
from game.scene.close_up import backdrop, cards, effects
from game.scene.close_up.backdrop_cache import BackdropCache
from game.scene.close_up.cards import Card, Nameplate
from game.scene.close_up.figure import draw_figure, pieces_in, pieces_of
from game.scene.close_up.pieces import LARGE, SMALL, Pieces, View
from game.scene.close_up.script import Script
from game.scene.close_up.shot import Shot
from game.scene.close_up.work_ahead import Views, WorkAhead
from game.scene.drawing import palette, text
from game.scene.drawing.art_memo import ArtMemo
from game.scene.drawing.boxes import around
from game.scene.drawing.cache import cached_surface
from game.scene.drawing.canvas import Canvas
from game.scene.drawing.memo import Memo

_MARGIN = 58  # units of stage beyond each figure's place
_FALLING_MARGIN = 84
_ALONE = 88
_HEADROOM = 128  # for a man with his weapon raised
_SHARPENED = 2  # large close-ups whose pieces are baked before the board's art
_JOLT = 0.22  # seconds for which the picture shakes


class _Setting(NamedTuple):
    """Where a close-up is drawn."""

    scenery: Rect
    stage: Rect
    beside: int


class CloseUp:
    def __init__(self, studio: Studio) -> None:
        self._studio, self._pieces = studio, Pieces(studio)
        self._backdrops = BackdropCache(studio)
        self._nameplates: Memo[dict[int, Nameplate]] = Memo()
        self._cards: ArtMemo[Surface] = ArtMemo(studio)
        self._ahead = WorkAhead(self._pieces, self._backdrops)
        self._settings: dict[bool, _Setting] = {}  # of the last small picture and the last large
        self._ready: Script | None = None

    def prepare(
        self,
        scripts: Sequence[Script],
        large: Sequence[Script],
        models: Sequence[Model],
        sharp: bool,
    ) -> None:
        """Have pieces baked for the close-ups that are coming, and then for everyone.

        `large` are those that will be shown large. With `sharp`, everyone gets large pieces.
        """
        first = [(named, SMALL) for script in scripts for named in pieces_in(script)]
        first += [(named, LARGE) for script in large[:_SHARPENED] for named in pieces_in(script)]
        everyone = [named for model in models for named in usual_pieces(model)]
        sizes = (SMALL, LARGE) if sharp else (SMALL,)
        self._pieces.prepare(first, [(named, size) for size in sizes for named in everyone])

    def work_ahead(self, script: Script, large: bool) -> None:
        """Get a coming close-up ready, for the places in which the last ones were drawn."""

        def views() -> Views:
            return [
                (scenery, _view(opaque((0, 0)), stage, script, beside))
                for across, (scenery, stage, beside) in self._settings.items()
                if (large or not across) and not self._studio.blocking
            ]

        self._ahead.advance(script, large, views)

    def prepare_stills(self, stills: Sequence[tuple[Script, float]]) -> None:
        """Have pieces baked for one instant of each of these, in order."""
        wanted = [
            (named, size)
            for script, time in stills
            for size, times in ((SMALL, (0, time)), (LARGE, (time,)))
            for actor in script.actors.values()
            for each in times
            for named in pieces_of(actor.outfit(each))
        ]
        self._pieces.prepare(wanted, [])

    def is_ready(self, script: Script) -> bool:
        """Whether both figures can be drawn. Any that cannot are asked for."""
        if self._ready is not script:
            shown = (pieces_of(actor.outfit(0)) for actor in script.actors.values())
            if self._studio.blocking or self._pieces.have(chain(*shown), 1):
                self._ready = script
        return self._ready is script

    def draw(self, canvas: Canvas, rect: Rect, shot: Shot, clock: float, beside: int = 0) -> Rect:
        """Returns the stage. `beside` pixels at its top left are kept clear for something else."""
        stage = canvas.box(rect)
        across = rect.width > canvas.px(620)
        if across:
            below = stage.cut_bottom(min(stage.units[1] * 0.25, stage.units[0] * 0.21), 0)
        else:
            below = stage.cut_bottom(max(58, stage.units[1] - stage.units[0] * 0.76), 4)
        if not across:
            for border in around(stage, rect.inflate(canvas.px(12), canvas.px(12))):
                canvas.surface.fill(palette.OAK, border)
        text.cover(canvas.surface, rect)
        clip = canvas.surface.get_clip()
        scenery = rect if across else stage  # cards that lie across it leave the ground showing
        canvas.surface.set_clip(scenery.clip(clip))
        view = _view(canvas.surface, stage, shot.script, beside)
        canvas.surface.blit(self._backdrops.get(shot.script, scenery, view), scenery)
        self._settings[across] = _Setting(scenery, stage, beside)
        self._draw_stage(canvas, stage, view, shot, clock, beside)
        plates = self._nameplates.get((shot.script, shot.battle), lambda: _nameplates_of(shot))
        _draw_nameplates(canvas, stage, shot, plates, view, beside)
        canvas.surface.set_clip(clip)
        self._draw_cards(canvas, below, shot, across)
        return stage

    def draw_scenery(self, surface: Surface, rect: Rect, stage: Rect, script: Script) -> View:
        """Fill a rectangle with the scenery of a stage, which need not lie within it."""
        view = _view(surface, stage, script, 0)
        surface.blit(self._backdrops.get(script, rect, view), rect)
        return view

    def draw_figures(self, canvas: Canvas, room: Rect, view: View, shot: Shot) -> None:
        """On that scenery, with no names or dice. Any large words stay within the room."""
        self._draw_stage(canvas, room, view, shot, 0, 0)

    def _draw_stage(
        self, canvas: Canvas, stage: Rect, steady: View, shot: Shot, clock: float, beside: int
    ) -> None:
        script, time, view = shot.script, shot.time, steady
        if not shot.still:
            view = view._replace(origin=view.origin + _jolt(script, time) * view.scale)
        plates = stage.y + _nameplate_height(canvas, stage, beside)
        room = Rect(stage.x + beside, plates, stage.width - beside, stage.bottom - plates)
        shown = [e for e in script.effects if not (shot.still and e.kind in effects.MOVING)]
        painter = effects.Effects(view, self._pieces, time, room.inflate(-8, 0))
        for effect in shown:
            if effect.kind in effects.BEHIND:
                painter.draw(effect)
        self._draw_loose(view, script, time, behind=True)
        striker = script.steps[script.blow(shot.step).start].event.actor
        for actor in sorted(script.actors.values(), key=lambda actor: actor.number == striker):
            joints, outfit = actor.breathing(time, clock), actor.outfit(time)
            _draw_shadow(view, joints.hips.x, 56 * joints.size)
            if outfit.model.mount:
                _draw_shadow(view, joints.mount.x, 96)
            draw_figure(self._pieces, view, outfit, joints)
            backdrop.draw_underfoot(
                view, backdrop.underfoot(script.before, actor.number), actor.home, clock
            )
        self._draw_loose(view, script, time, behind=False)
        for effect in sorted(shown, key=lambda effect: bool(effect.words)):
            if effect.kind not in effects.BEHIND:
                painter.draw(effect)

    def _draw_loose(self, view: View, script: Script, time: float, behind: bool) -> None:
        for each in script.loose:
            if each.behind == behind and each.start <= time < each.end:
                at, angle = each.path(time - each.start)
                named = each.piece, each.model
                self._pieces.draw(view, named, at, angle, each.facing, each.size, each.part)

    def _draw_cards(self, canvas: Canvas, rect: Rect, shot: Shot, across: bool) -> None:
        shown = list(_cards_of(shot))
        used = cards.width_used(rect, len(shown), shot.moment) if across else rect.width
        if not used:
            return

        def paint(surface: Surface, rect: Rect) -> Surface:
            surface.fill(palette.OAK, rect.move_to(width=used))
            own = Canvas(surface, canvas.scale, canvas.studio)
            if across:
                cards.draw_cards_across(own, rect, shown, shot.moment)
            else:
                cards.draw_cards_down(own, rect, shown)
            return surface

        if text.auditing():
            paint(canvas.surface, rect)
            return
        key, size = (shown, shot.moment, rect.size), (used, rect.height)
        picture = self._cards.get(key, lambda: paint(opaque(size), Rect((0, 0), rect.size)))
        canvas.surface.blit(picture, rect)


def _view(surface: Surface, stage: Rect, script: Script, beside: int) -> View:
    """As close as shows both figures, with room for their weapons and their falls."""
    actors = script.actors.values()
    edges = [a.home - a.facing * (_FALLING_MARGIN if a.down else _MARGIN) for a in actors]
    left, right = (min(edges), max(edges)) if len(edges) > 1 else (-_ALONE, _ALONE)
    models = [actor.outfit(0).model for actor in actors]
    tall = max(_HEADROOM * BUILDS[m.body].size + (26 if m.mount else 0) for m in models)
    wide = right - left
    scale = round(min(stage.width / wide, stage.height / tall), 2)
    middle = min(stage.centerx + beside / 3, stage.right - wide * scale / 2)
    origin = middle - (left + right) / 2 * scale, stage.bottom - max(9 * scale, stage.height * 0.07)
    return View(surface, round(Vector2(origin)), scale)


def _jolt(script: Script, time: float) -> Vector2:
    shake = Vector2()
    for start, force in script.jolts:
        if 0 <= (age := time - start) < _JOLT:
            shake += Vector2(sin(age * 90), sin(age * 70) / 2) * force * (1 - age / _JOLT) / 2
    return shake


def _nameplate_height(canvas: Canvas, stage: Rect, beside: int) -> int:
    return round(min(max(stage.height * 0.135, canvas.px(46)), (stage.width - beside) / 7))


def _nameplates_of(shot: Shot) -> dict[int, Nameplate]:
    plates = {}
    for figure in (shot.battle.figures[number] for number in shot.script.actors):
        card = shot.script.rules.card(shot.battle, figure)
        strength = 0 if figure.fallen else card.strength
        plates[figure.id] = Nameplate(figure.name, figure.side, strength, card.full)
    return plates


def _draw_nameplates(
    canvas: Canvas, stage: Rect, shot: Shot, plates: dict[int, Nameplate], view: View, beside: int
) -> None:
    """Each over its own half of the stage."""
    script, room = shot.script, stage.width - beside
    height = _nameplate_height(canvas, stage, beside)
    width, gap = round(min(room / 2 - height / 4, height * 3.7)), height // 8
    for actor in script.actors.values():
        rect = Rect(0, stage.y + gap, width, height)
        rect.centerx = round(view.pixel(Vector2(actor.home, 0)).x)
        if len(script.actors) > 1:
            middle = round(min(view.origin.x, stage.right - width - 2 * gap))
            half = (stage.x + beside, middle) if actor.facing > 0 else (middle, stage.right)
            rect.clamp_ip(Rect(half[0] + gap, rect.y, half[1] - half[0] - 2 * gap, height))
        cards.draw_nameplate(canvas, rect, plates[actor.number])
        if visitor := shot.visitors.get(actor.number):
            cards.draw_visitor(canvas, rect, visitor)


def _draw_shadow(view: View, x: float, width: float) -> None:
    shadow = _shadow(round(width * view.scale))
    view.surface.blit(shadow, shadow.get_rect(center=view.pixel(Vector2(x, 0.5))))


@cached_surface(megabytes=2)
def _shadow(width: int) -> Surface:
    small = Surface((48, 16), pygame.SRCALPHA)
    pygame.draw.ellipse(small, (10, 8, 4, 130), (5, 4, 38, 8))
    return pygame.transform.smoothscale(pygame.transform.box_blur(small, 2), (width, width // 4))


def _cards_of(shot: Shot) -> Iterator[Card]:
    """Those of the latest blow, as far as it has gone."""
    first = shot.script.blow(shot.step).start
    striker, now = shot.script.steps[first].event.actor, shot.current
    if shot.moment and now.caption.act == "fall" and now.event.actor == striker:
        return  # his own blow is not what felled him
    for index in range(first, shot.step + 1):
        step, newest = shot.script.steps[index], index == shot.step
        if step.caption.step:
            harm = step.caption.act in ("wound", "break") or step.staged
            told = shot.told or not newest
            yield Card(step.caption, step.event.rolls, shot.tumble if newest else 0, told, harm)
