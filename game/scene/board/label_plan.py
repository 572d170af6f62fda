"""Where everything that is written over the figures goes, while they and the camera are at rest."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from pygame import Rect, Vector2

from game.core.battle import AnyBattle
from game.core.contact import foes_touching
from game.core.english import capital
from game.core.geometry import middle
from game.scene.board.camera import Camera, bulk
from game.scene.board.contours import label_places
from game.scene.board.ground import exits, objectives
from game.scene.board.heads import head_of
from game.scene.board.labels import Labels, Look, is_hurt
from game.scene.board.marks import Marks
from game.scene.drawing import palette
from game.scene.drawing.palette import Colour
from game.scene.shown_figure import ShownFigure, known_as

LINK = 17  # half the length of the mark between two men in contact
_LINK_SLIDES = (0, 14, -14, 26, -26, 36, -36)  # across the line between them, in hundredths
_READY = Look(palette.INK, palette.GOLD, 19)
_LOOT = Look(palette.GOLD, palette.SOOT, 19, "title")
_RAGE = Look(palette.CREAM, (181, 57, 26))
_HARMED, _UNHARMED = (
    Look(palette.BLOOD, palette.CREAM, 22),
    Look(palette.INK, palette.PARCHMENT, 17),
)
_MOST_FULL_NAMES = 12  # letters: a longer name is cut to what his friends call him


class Badge(NamedTuple):
    rect: Rect
    pin: Vector2 | None  # where it points, if it could be taken for a neighbour's


class Link(NamedTuple):
    """Two enemies in contact, the first side's man first."""

    men: tuple[int, int]
    at: Vector2


class Pointer(NamedTuple):
    """An arrowhead over a man, or where that would hide somebody an outline round him."""

    colour: Colour
    size: float
    place: Rect | None


class Crowd:
    """What depends on the battle alone: contacts and badges, which get the best spots."""

    def __init__(
        self,
        camera: Camera,
        scale: float,
        unit: float,
        battle: AnyBattle,
        cast: Sequence[ShownFigure],
    ) -> None:
        self.camera, self.unit, self.battle, self.cast = camera, unit, battle, cast
        self.labels = Labels(camera, scale, unit)
        self.bases = [camera.to_pixel(shown.figure.at) for shown in cast]
        self.heads: dict[int, Rect] = {}
        on_table = [shown for shown in cast if shown.figure.on_table]
        for shown in on_table:
            number = shown.figure.id
            self.labels.keep_clear([self.bases[number]], bulk(shown.model))
            if shown.figure.fate != "senseless":
                self.heads[number] = head_of(camera, self.bases[number], shown.model)
                self.labels.keep_off(self.heads[number])
        self.links = [
            self._link(figure.id, foe.id)
            for figure in battle.fighters(0)
            for foe in foes_touching(battle, figure)
        ]
        self.badges = {
            shown.figure.id: Badge(*self.labels.badge_place(shown))
            for shown in on_table
            if self.sees(shown.figure.id)
        }

    @staticmethod
    def key(battle: AnyBattle, cast: Sequence[ShownFigure]) -> object:
        """All of the battle that labels depend on. Most steps of a blow change none of it."""
        men = [(it.figure.at, it.figure.fate, it.figure.name, it.model, is_hurt(it)) for it in cast]
        return men, [it.figure.radius for it in cast], battle.loot, battle.setup

    def sees(self, number: int) -> bool:
        return self.camera.view.collidepoint(self.bases[number])

    def radius(self, number: int) -> float:
        return self.camera.length(self.cast[number].figure.radius)

    def _link(self, first: int, second: int) -> Link:
        start, end = self.bases[first], self.bases[second]
        touch = start.lerp(end, self.radius(first) / (self.radius(first) + self.radius(second)))
        way = (end - start).normalize() if start != end else Vector2(1, 0)
        size = (Vector2(abs(way.x), abs(way.y)) * 2 * (LINK - 7) + (14, 14)) * self.unit
        rects = [
            Rect(touch + way.rotate(90) * self.camera.length(slide) - size / 2, size)
            for slide in _LINK_SLIDES
        ]
        rect = min(rects, key=lambda it: self.labels.cost(it) + 6 * touch.distance_to(it.center))
        self.labels.reserve([rect])
        return Link((first, second), Vector2(rect.center))


class LabelPlan:
    """What depends on the marks too. The most needed are placed first."""

    def __init__(self, crowd: Crowd, marks: Marks) -> None:
        self.crowd, self._marks = crowd, marks
        self.labels = crowd.labels.copy()
        self.pointers = {n: self._pointer(n, *kind) for n, kind in pointed_out(marks).items()}
        for number in filter(crowd.sees, sorted(marks.fallen)):
            self._tag_death(number)
        for number in crowd.badges:
            self._tag_state(number)
        for number in filter(marks.visitors.__contains__, crowd.badges):
            base = crowd.bases[number]
            spots = self.labels.around(base, crowd.radius(number), 20)
            self.labels.tag_visitor(marks.visitors[number], spots, base)
        for number, words, harmed in marks.recap.outcomes:
            if crowd.sees(number):
                self._tag(number, words, _HARMED if harmed else _UNHARMED)
        for number in crowd.badges:
            self._tag_name(number)
        for words, spots in label_places(crowd.camera, marks.overlay) if marks.overlay else ():
            self.labels.tag_if_clear(words, spots)
        self._tag_goals()

    @staticmethod
    def key(marks: Marks) -> object:
        """All of the marks that a plan depends on."""
        tags = dict(marks.ready), dict(marks.visitors), marks.names
        return pointed_out(marks), tags, marks.fallen, marks.recap, marks.overlay

    def _pointer(self, number: int, colour: Colour, size: float) -> Pointer:
        crowd, place = self.crowd, Rect((0, 0), Vector2(22, 17) * self.crowd.unit * size)
        if head := crowd.heads.get(number):
            place.midbottom = head.centerx, head.top - round(crowd.camera.length(6))
            hides = self.labels.covers_another(place, crowd.bases[number])
            if self.labels.is_free(place) and not hides:
                self.labels.reserve([place])
                return Pointer(colour, size, place)
        return Pointer(colour, size, None)

    def _tag(self, number: int, words: str, look: Look) -> None:
        base = self.crowd.bases[number]
        self.labels.tag(words, self.labels.around(base, self.crowd.radius(number)), look, base)

    def _tag_death(self, number: int) -> None:
        figure, at = self.crowd.cast[number].figure, self.crowd.bases[number]
        reach, look = self.crowd.radius(number) / 2, Look(palette.CREAM, _paper(figure.side))
        self.labels.reserve([Rect(at - Vector2(reach), Vector2(2 * reach))])
        self.labels.tag(figure.name, self.labels.around(at, reach), look, at)

    def _tag_state(self, number: int) -> None:
        crowd, base = self.crowd, self.crowd.bases[number]
        if ready := self._marks.ready.get(number):
            near = self.labels.beside(crowd.badges[number].rect, base, crowd.radius(number))
            self.labels.tag(ready, near, _READY, base)
        if any(loot.carrier == number for loot in crowd.battle.loot):
            self._tag(number, "Loot", _LOOT)

    def _tag_name(self, number: int) -> None:
        figure, model = self.crowd.cast[number].figure, self.crowd.cast[number].model
        raging = figure.fighting and "berserk" in model.signs
        if self._marks.names and number not in self._marks.visitors:
            namesakes = [
                f for f in self.crowd.battle.figures if _same_short_name(f.name, figure.name)
            ]
            cut = len(figure.name) > _MOST_FULL_NAMES and len(namesakes) == 1
            name = known_as(figure.name) if cut else figure.name
            self._tag(
                number,
                name,
                Look(palette.CREAM, palette.mix(_paper(figure.side), palette.SOOT, 0.45)),
            )
        elif raging and self.crowd.camera.ppi > 45 * self.labels.scale:
            self._tag(number, "BERSERK", _RAGE)

    def _tag_goals(self) -> None:
        camera, setup = self.crowd.camera, self.crowd.battle.setup
        for place in objectives(setup):
            at = camera.to_pixel((middle(place.points)[0], max(y for _, y in place.points)))
            if camera.view.inflate(4, 4).collidepoint(at):
                self.labels.tag_if_clear(capital(place.name), [at])
        for side, edge in exits(setup):
            if camera.view.inflate(4, 4).collidepoint(at := camera.to_pixel(middle(edge))):
                self.labels.tag_if_clear("Way out", [at], Look(palette.CREAM, _paper(side)))


def _paper(side: int) -> Colour:
    return palette.SIDE_ON_PAPER[side]


def _same_short_name(first: str, second: str) -> bool:
    return known_as(first) == known_as(second)


def pointed_out(marks: Marks) -> Mapping[int, tuple[Colour, float]]:
    """Those who matter now, with a colour and a size: a crowd can hide the ring on a base."""
    untagged = [] if marks.zone else [n for n, tag in marks.ready.items() if not tag]
    kinds = dict.fromkeys(untagged, (palette.GOLD, 0.65))
    kinds |= dict.fromkeys(marks.targets, (palette.CREAM, 0.65))
    return kinds | {marks.target: (palette.CREAM, 1.15), marks.selected: (palette.GOLD, 1.15)}
