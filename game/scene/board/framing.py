"""What the camera should show of a battle, and the camera that shows it."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from pygame import Rect

from game.core.actions import Aim
from game.core.battle import NOBODY, AnyBattle, AnyFigure
from game.core.board import INCH, Board, Point
from game.core.contact import engaged
from game.core.events import Event
from game.core.geometry import distance
from game.core.questions import Question
from game.core.ruleset import AnyRules
from game.scene.board.camera import Camera

# Pixels to the inch at which the camera comes to rest. They are few, so that scaled art is kept,
# and most are the largest at which one baked size of figure or ground still looks sharp.
ZOOMS = (20, 25, 33, 40, 48, 59, 72, 84, 100, 118, 150, 186, 230, 270)
_FEWEST_INCHES = 6
_WORTH_ZOOMING = 1.15  # against the whole board
_BESIDE, _ABOVE, _BELOW = 80, 120, 80  # room round a base's middle, for the man and his tags
_LOOK_AHEAD, _LOOK_BACK = 24, 45  # events: about half a round, and a whole one
_NEAR_FOE = 6 * INCH
_LIKELY_MOVE = 2 * INCH


class Subject(NamedTuple):
    """Places on the board. With none, the subject is the whole of it."""

    needed: tuple[Point, ...] = ()  # the camera moves if one of these is out of sight
    wanted: tuple[Point, ...] = ()  # when it moves, it takes these in too


def _extent(board: Board, points: Iterable[Point]) -> Rect:
    """The part of the board that figures on these points would fill."""
    whole = Rect(0, 0, board.width, board.height)
    boxes = [Rect(x - _BESIDE, y - _ABOVE, 2 * _BESIDE, _ABOVE + _BELOW) for x, y in points]
    return (boxes and boxes[0].unionall(boxes).clip(whole)) or whole


def framing(board: Board, view: Rect, points: Iterable[Point]) -> Camera:
    """As close as shows figures on all of these points, and never past the board's edge."""
    whole, extent = Camera.fit(board, view), _extent(board, points)
    closest = INCH * min(view.width / extent.width, view.height / extent.height)
    closest = min(closest, min(view.size) / _FEWEST_INCHES)
    ppi = max((zoom for zoom in ZOOMS if zoom <= closest), default=0)
    if ppi < whole.ppi * _WORTH_ZOOMING:
        return whole

    def held(middle: float, length: int, pixels: int) -> float:
        half = min(pixels * INCH / ppi, length) / 2
        return min(max(middle, half), length - half)

    x = held(extent.centerx, board.width, view.width)
    return Camera(board, Rect(view), ppi, (x, held(extent.centery, board.height, view.height)))


def shows(camera: Camera, points: Iterable[Point]) -> bool:
    """Whether figures on all of these points are in sight."""
    extent = _extent(camera.board, points)
    corners = (camera.to_pixel(corner) for corner in (extent.topleft, extent.bottomright))
    return all(map(camera.view.inflate(6, 6).collidepoint, corners))


def places_of(events: Iterable[Event]) -> Iterator[Point]:
    """Where these events happen."""
    for event in events:
        yield from event.path
        if event.path or event.target != NOBODY:
            men = (number for number in (event.actor, event.target) if number != NOBODY)
            yield from (event.after.figures[number].at for number in men)


def for_watching(battle: AnyBattle, events: Sequence[Event], told: int) -> Subject:
    """The melee and what is about to happen. Until there is a melee, everybody."""
    if not battle.round:
        return Subject()
    standing = [figure for figure in battle.figures if figure.on_table]
    melee = [figure for figure in standing if figure.fighting and engaged(battle, figure)]
    ahead = events[max(told - 1, 0) : told + _LOOK_AHEAD]
    needed = (*(figure.at for figure in melee or standing), *places_of(ahead[:3]))
    near = [f.at for f in standing if _within(f, melee, _LIKELY_MOVE)]
    # An archer who shot last turn will shoot again, and the camera should not swing out each time.
    lately = {
        event.actor
        for event in events[max(told - _LOOK_BACK, 0) : told]
        if event.target != NOBODY or event.path
    }
    active = [figure.at for figure in standing if figure.id in lately]
    return Subject(needed, (*near, *active, *places_of(ahead)))


def for_playing(
    rules: AnyRules, battle: AnyBattle, sides: Iterable[int], question: Question | None
) -> Subject:
    """A player's men, the foes near them and, if he is asked, where they could go or shoot."""
    own = [figure for side in sides for figure in battle.fighters(side)]
    if not (battle.round and own):
        return Subject()
    others = [figure for figure in battle.figures if figure.on_table and figure not in own]
    foes = [figure for figure in others if _within(figure, own, _NEAR_FOE)] or others
    needed = [figure.at for figure in (*own, *foes)]
    needed += _options(rules, battle, question) if question else ()
    # Room for his next moves now saves a move of the camera just as his turn comes.
    free = (figure for figure in own if not (question or engaged(battle, figure)))
    return Subject(tuple(needed), tuple(p for f in free for p in _round(f, _LIKELY_MOVE // 2)))


def _options(rules: AnyRules, battle: AnyBattle, question: Question) -> Iterator[Point]:
    for figure in (battle.figures[number] for number in question.figures):
        for offer in rules.offers(battle, question, figure):
            if offer.refusal:
                continue
            if offer.action.aim is Aim.ROUTE:
                # A contour needs less room round it than a man does.
                yield from _round(figure, offer.action.allowance(battle, figure) - _BESIDE // 2)
            elif offer.action.aim in (Aim.ENEMY, Aim.FRIEND):
                yield from (battle.figures[choice.target].at for choice in offer.choices)
            elif offer.action.aim is Aim.SPOT:
                yield from (choice.path[-1] for choice in offer.choices)


def _round(figure: AnyFigure, reach: int) -> tuple[Point, Point]:
    x, y = figure.at
    return (x - reach, y - reach), (x + reach, y + reach)


def _within(figure: AnyFigure, others: Iterable[AnyFigure], reach: int) -> bool:
    return any(distance(figure.at, other.at) <= reach for other in others)
