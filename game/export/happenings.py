"""What a picture of some events should show, and how much of the board that takes."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from msgspec.structs import replace
from pygame import Rect

from game.analysis.chronicle import Chronicle
from game.core.battle import NOBODY
from game.core.board import INCH, Board, Path, Point
from game.core.geometry import crossing, distance, edges
from game.core.routes import Router
from game.export.beats import beats_of
from game.scene.board.camera import Camera
from game.scene.board.framing import ZOOMS

WIDTH = 960  # pixels: about a forum's column
_HEIGHTS = (540, 960)
_CLOSEST = 150  # pixels to the inch
_BESIDE, _ABOVE, _BELOW = 105, 130, 85  # room round a base's middle, for the man and his name
_LEAST_MOVE = 0.6 * INCH  # a shorter arrow would be hidden by the base
_NEAR = 2.5 * INCH
_LONGEST_WAY_ROUND = 4  # times the straight way


class Attack(NamedTuple):
    """All that one figure tried on another, with where they stood at the time."""

    actor: int
    target: int
    start: Point
    end: Point
    shot: bool
    harmed: bool


class Happenings(NamedTuple):
    moves: dict[int, Path]  # by figure
    attacks: list[Attack]
    lost: Counter[int]  # strength, by figure
    fallen: set[int]
    cast: set[int]  # all who took part
    points: list[Point]  # what must be in view


def happenings_of(chronicle: Chronicle, first: int, end: int) -> Happenings:
    figures, moves = chronicle.battle_at(end).figures, _moves(chronicle, first, end)
    attacks: dict[tuple[int, int, bool], Attack] = {}
    lost: Counter[int] = Counter()
    explained, cast = set(), set(moves)
    for beat in beats_of(chronicle, first, end):
        if beat.kind == "blow":
            shot = chronicle.lines[beat.events[0]].cue == "shoot"
            key = beat.actor, beat.target, shot
            start, stop = (beat.first.after.figures[number].at for number in key[:2])
            if beat.damage or key not in attacks:
                attacks[key] = Attack(*key[:2], start, stop, shot, bool(beat.damage))
            lost[beat.target] += beat.damage
            explained.update(beat.events)
        cast |= {beat.actor, beat.target} - {NOBODY}
    marks = [mark for mark in chronicle.milestones if first < mark.moment <= end]
    for mark in marks:
        if mark.kind == "wound" and mark.moment - 1 not in explained:
            old, new = (chronicle.battle_at(mark.moment - n).figures[mark.figure] for n in (1, 0))
            if left := chronicle.strength(new):  # a fatal mishap is no blow, and has no damage
                lost[mark.figure] += chronicle.strength(old) - left
    fallen = {figure.id for figure in chronicle.fallen(first, end)}
    points = [figures[mark.figure].at for mark in marks if mark.figure != NOBODY]
    points += [p for a in attacks.values() if a.harmed or not a.shot for p in (a.start, a.end)]
    fought = any(not attack.shot for attack in attacks.values())
    if not points:
        points = [p for attack in attacks.values() for p in (attack.start, attack.end)]
    # Once there is a melee, a straggler's move is not worth pulling the view back for.
    near = [path for path in moves.values() if not fought or _is_near(path[-1], points)]
    points += [point for path in near for point in path]
    if not points:
        cast = {figure.id for figure in figures if figure.on_table}
        points = [figures[number].at for number in cast]
    return Happenings(moves, list(attacks.values()), +lost, fallen, cast | fallen, points)


def _is_near(point: Point, others: Iterable[Point]) -> bool:
    return any(distance(point, other) <= _NEAR for other in others)


def way_taken(chronicle: Chronicle, index: int) -> Path:
    """An event's move, if it has one.

    The umpire gives only the two ends of a move. Its arrow goes round a house, as the figure did.
    """
    event, path = chronicle.events[index], chronicle.events[index].path
    if len(path) < 2 or chronicle.lines[index].cue == "place":
        return ()
    solid = chronicle.setup.board.of("impassable") if event.by_umpire else ()
    sides = (side for shape in solid for side in edges(shape.points))
    if all(crossing(path[0], path[-1], *side) is None for side in sides):
        return path
    figure = replace(event.after.figures[event.actor], id=0, at=path[0])
    alone = replace(event.after, figures=(figure,))
    far = round(_LONGEST_WAY_ROUND * distance(path[0], path[-1]))
    walked = Router(alone, figure, far).to_point(path[-1])
    return (path[0], *walked.path) if walked else path


def _moves(chronicle: Chronicle, first: int, end: int) -> dict[int, Path]:
    moves: dict[int, Path] = {}
    for index in range(first, end):
        event = chronicle.events[index]
        if (way := way_taken(chronicle, index)) and not event.after.figures[event.actor].fallen:
            moves[event.actor] = moves.get(event.actor, ()) + way
    return {n: path for n, path in moves.items() if distance(path[0], path[-1]) >= _LEAST_MOVE}


def camera_for(board: Board, points: Iterable[Point]) -> Camera:
    """As close as shows them all. Its view is the picture, no taller than it need be."""
    whole = Rect(0, 0, board.width, board.height)
    boxes = [Rect(x - _BESIDE, y - _ABOVE, 2 * _BESIDE, _ABOVE + _BELOW) for x, y in points]
    extent = (boxes and boxes[0].unionall(boxes).clip(whole)) or whole
    closest = min(INCH * WIDTH / extent.width, INCH * _HEIGHTS[1] / extent.height, _CLOSEST)
    across = INCH * WIDTH / board.width  # at which the board just fills the picture
    ppi = max((zoom for zoom in ZOOMS if zoom <= closest), default=closest)
    if ppi < across:
        ppi = min(across, closest)
    wanted = max(extent.height * ppi / INCH, _HEIGHTS[0])
    size = min(WIDTH, board.width * ppi // INCH), min(wanted, board.height * ppi // INCH)
    sight = Rect(0, 0, size[0] * INCH / ppi, size[1] * INCH / ppi)
    sight = sight.move_to(center=extent.center).clamp(whole)
    return Camera(board, Rect((0, 0), size), ppi, sight.center)
