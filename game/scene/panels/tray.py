"""The dice tray: whose dice they are, what they show and what they are for."""

from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

from pygame import Rect

from game.core.battle import NOBODY
from game.core.dice import Roll
from game.core.events import Event
from game.scene.drawing import furniture, palette, text
from game.scene.drawing.canvas import Canvas, greyed
from game.scene.frame import Tray
from game.scene.shown_figure import short_name

_COLOURS = {0: "red", 1: "blue", NOBODY: "bone"}
_THROWERS = {"real": "Real dice", "staged": "Staged dice"}
# The best die counts, or each is changed first, so the sum of the faces would mislead.
_NOT_SUMS = {"damage", "rating", "hit-points"}
_COUNTED = {"attack": 2}  # of more dice than this, the lowest count
_MOST_ROLLS = 5
_MOST_NAMED = 6


class _Heap(NamedTuple):
    roll: Roll
    label: str
    tumble: int
    note: str = ""
    idle: bool = False


def draw_tray(canvas: Canvas, rect: Rect, tray: Tray) -> None:
    canvas.plate(rect.inflate(-2, -2), furniture.FRAME)
    felt = rect.inflate(-canvas.px(16), -canvas.px(16))
    canvas.plate(felt, furniture.FELT)
    box = canvas.box(felt).inflate(-canvas.px(12), -canvas.px(4))
    if not tray.events:
        style = canvas.style(19, (140, 156, 130))
        text.fit(canvas.surface, "No dice have been thrown yet.", box, style, "centre")
        return
    _heading(canvas, box.cut_top(23, 0), tray)
    if tray.batch:
        _draw_batch(canvas, box, [_pace(event, tray.tumble) for event in tray.events])
    else:
        newest = tray.events[-1]
        heaps = [
            _Heap(roll, _label(roll, tumble), tumble)
            for event in tray.events
            for tumble in [tray.tumble * (event is newest)]
            for roll in event.rolls
        ]
        _draw_row(canvas, box, heaps[-_MOST_ROLLS:])


def _heading(canvas: Canvas, line: Rect, tray: Tray) -> None:
    throwers = {roll.thrower for event in tray.events for roll in event.rolls}
    if kind := next((_THROWERS[each] for each in ("staged", "real") if each in throwers), ""):
        style = canvas.style(18, palette.GOLD, "bold")
        line.width -= text.fit(canvas.surface, kind, line, style, "right").width + canvas.px(8)
    text.fit(canvas.surface, _whose(tray), line, canvas.style(18), "left" if kind else "centre")


def _whose(tray: Tray) -> str:
    first = tray.events[0]
    roll, battle = first.rolls[0], first.after
    why = roll.why.replace("-", " ")
    if roll.side == NOBODY or len({each.side for each in first.rolls}) > 1:
        return f"Rolled for {why}"
    if tray.batch or roll.figure == NOBODY:
        return f"{battle.setup.sides[roll.side].name}: {why} dice"
    heading = f"{battle.figures[roll.figure].name}'s {why}"
    if first.facts.keys() >= {"need", "test"}:
        heading += f" needs {first.facts['test']} {first.facts['need']}"
    return heading


def _label(roll: Roll, tumble: int) -> str:
    why = roll.why.replace("-", " ").capitalize()
    added_up = len(roll.faces) > 1 and roll.why not in _NOT_SUMS
    total = sum(roll.faces[place] for place in _counted(roll))
    return f"{why} {total}" if added_up and not tumble else why


def _counted(roll: Roll) -> list[int]:
    """The places of the dice that count."""
    return sorted(range(len(roll.faces)), key=lambda n: roll.faces[n])[: _COUNTED.get(roll.why)]


def _pace(event: Event, tumble: int) -> _Heap:
    name = "" if event.actor == NOBODY else event.after.figures[event.actor].name
    allowance = 0 if tumble else event.facts.get("allowance", 0)
    idle = not tumble and not allowance and not event.facts.get("passed", True)
    return _Heap(event.rolls[0], name, tumble, f'{allowance}"' if allowance else "", idle)


def _draw_row(canvas: Canvas, box: Rect, heaps: Sequence[_Heap]) -> None:
    style = canvas.style(18, palette.CREAM, "bold")
    if len(heaps) == _MOST_ROLLS:
        style = canvas.style(18, palette.CREAM)
    size = box.height - canvas.px(20)
    wants = [
        max(
            len(heap.roll.faces) * size * (0.8 if len(heaps) < _MOST_ROLLS else 0.5),
            text.width(heap.label, style),
        )
        + canvas.px(12)
        for heap in heaps
    ]
    stretch = min(box.width / sum(wants), 1.3)
    x = box.centerx - sum(wants) * stretch / 2
    for heap, want in zip(heaps, wants, strict=True):
        cell = Rect(x, box.y, want * stretch, size)
        draw_dice(canvas, cell, heap.roll, heap.tumble, heap.idle)
        label = Rect(cell.x + 1, cell.bottom - canvas.px(2), cell.width - 2, canvas.px(22))
        text.fit(canvas.surface, heap.label, label, style, "centre")
        x = cell.right


def _draw_batch(canvas: Canvas, box: Rect, heaps: Sequence[_Heap]) -> None:
    named = len(heaps) <= _MOST_NAMED
    rows = 1 if named else 2 if len(heaps) <= 16 else 3
    columns = ceil(len(heaps) / rows)
    width, height = min(box.width // columns, canvas.px(130)), box.height // rows
    for index, heap in enumerate(heaps):
        row, column = divmod(index, columns)
        cell = Rect(
            box.centerx + (column - columns / 2) * width, box.y + row * height, width, height
        )
        if named:
            cell.height -= canvas.px(21)
            name = Rect(cell.x + 2, cell.bottom, cell.width - 4, canvas.px(21))
            style = canvas.style(
                18 if width > canvas.px(66) else 16, palette.DIM if heap.idle else palette.CREAM
            )
            text.fit(
                canvas.surface, short_name(heap.label, name.width, style), name, style, "centre"
            )
            cell.height -= canvas.px(18)
            note = Rect(cell.x, cell.bottom - canvas.px(2), cell.width, canvas.px(20))
            colour = palette.GOLD if heap.note else palette.DIM
            words = heap.note or ("stays" if heap.idle else "")
            text.fit(canvas.surface, words, note, canvas.style(18, colour, "bold"), "centre")
        draw_dice(canvas, cell.inflate(-cell.width // 8, 0), heap.roll, heap.tumble, heap.idle)


def draw_dice(canvas: Canvas, cell: Rect, roll: Roll, tumble: int, idle: bool = False) -> None:
    """A die that does not count is grey, and struck through."""
    count, counted = len(roll.faces), _counted(roll)
    size = max(4, round(min(cell.height * 1.22, cell.width / (0.74 * count + 0.1))))
    for place, face in enumerate(roll.faces):
        x, y = cell.centerx + (place - (count - 1) / 2) * size * 0.74, float(cell.centery)
        if tumble:
            face = (face + tumble * (2 * place + 1)) % roll.sides + 1
            x -= tumble**2 * size * 0.012
            y -= (tumble + place) % 2 * size * 0.1
        picture = canvas.studio.die(roll.sides, face, _COLOURS[roll.side], size).surface
        dropped = not tumble and place not in counted
        shown = greyed(picture) if idle or dropped else picture
        canvas.surface.blit(shown, picture.get_rect(center=(x, y)))
        if dropped:
            half = size * 0.32
            ends = (x - half, y + half), (x + half, y - half)
            furniture.stroke(canvas.surface, ends, palette.WARNING, max(2, size / 22))
