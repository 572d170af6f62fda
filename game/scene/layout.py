"""Where the parts of the battle screen go. Numbers are pixels at 1080p; results are real pixels."""

from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from pygame import Rect

from game.scene.drawing.boxes import Box, box_type

MARGIN = 10
GAP = 8
RAIL = 38  # the ruler frame's width
TICKS = 12  # what shows of the bottom rail, above the prompt
PROMPT = 50
CONTROLS = 190
STRIP = 134  # the height of the rosters when they lie above the board
_RAILS_ACROSS, _RAILS_DOWN = 2 * RAIL, RAIL + TICKS + PROMPT
# The least and most that the side columns take.
_ROSTER_WIDTH, _SHEET_WIDTH = (300, 376), (372, 468)


def _nowhere() -> Rect:
    return Rect(0, 0, 0, 0)


@dataclass(frozen=True)
class Layout:
    """The rectangles are shared, so copy one before changing it."""

    size: tuple[int, int]
    scale: float
    table: Rect  # the board with its ruler frame
    view: Rect
    narrow: bool = False
    panels: tuple[Rect, ...] = ()  # the oak behind the rest
    prompt: Rect = field(default_factory=_nowhere)
    header: Rect = field(default_factory=_nowhere)
    menu: Rect = field(default_factory=_nowhere)
    rosters: tuple[Rect, ...] = field(default_factory=lambda: (_nowhere(), _nowhere()))
    sheet: Rect = field(default_factory=_nowhere)
    tray: Rect = field(default_factory=_nowhere)
    saga: Rect = field(default_factory=_nowhere)
    controls: Rect = field(default_factory=_nowhere)

    @staticmethod
    def of(size: tuple[int, int], scale: float) -> "Layout":
        """Three columns, or in a narrow window two, with the rosters above the board."""
        return _arranged((size[0], size[1]), scale)

    @staticmethod
    def bare(size: tuple[int, int], scale: float) -> "Layout":
        """The board and its rulers, alone."""
        whole, rail = Rect((0, 0), size), round(RAIL * scale)
        return Layout(whole.size, scale, whole, whole.inflate(-2 * rail, -2 * rail))


class _Arrangement(NamedTuple):
    parts: dict[str, Box]
    rosters: list[Box]
    panels: list[Box]

    @property
    def board_side(self) -> float:
        width, height = self.parts["table"].units
        return min(width - _RAILS_ACROSS, height - _RAILS_DOWN)


def _between(limits: tuple[int, int], share: float) -> float:
    return limits[0] + (limits[1] - limits[0]) * min(max(share, 0), 1)


def _telling(box: Box) -> dict[str, Box]:
    """The sheet, tray, saga and controls, from the top down."""
    height = box.units[1]
    room = (height - 730) / 310
    tray, saga = _between((112, 132), room), _between((128, 176), room)
    saga -= _between((0, 28), (665 - height) / 28)  # above a timeline, the sheet needs it more
    return {
        "sheet": box.cut_top(min(600, height - tray - saga - CONTROLS - 3 * GAP), GAP),
        "tray": box.cut_top(tray, GAP),
        "controls": box.cut_bottom(CONTROLS, GAP),
        "saga": box,
    }


def _menu(header: Box) -> Box:
    return header.inset(0, 2).cut_top(44).cut_right(142)


def _columns(box: Box) -> _Arrangement:
    width, height = box.units
    spare = width - 2 * MARGIN - (height - _RAILS_DOWN + _RAILS_ACROSS)
    least, most = (a + b for a, b in zip(_ROSTER_WIDTH, _SHEET_WIDTH, strict=True))
    share = (spare - least) / (most - least)
    left = box.cut_left(_between(_ROSTER_WIDTH, share), MARGIN)
    right = box.cut_right(_between(_SHEET_WIDTH, share), MARGIN)
    column = left.inset(MARGIN)
    header = column.cut_top(104 if column.units[1] > 900 else 88, 2)
    parts = {"table": box, "header": header, "menu": _menu(header), **_telling(right.inset(MARGIN))}
    return _Arrangement(parts, column.rows(1, 1, gap=GAP), [left, right])


def _strips(box: Box) -> _Arrangement:
    width, height = box.units
    square = height - STRIP - GAP - _RAILS_DOWN + _RAILS_ACROSS
    right = box.cut_right(
        min(max(width - MARGIN - square, _SHEET_WIDTH[0]), _SHEET_WIDTH[1]), MARGIN
    )
    top, column = box.cut_top(STRIP, GAP), right.inset(MARGIN)
    header = column.cut_top(48, 6)
    parts = {"table": box, "header": header, "menu": _menu(header), **_telling(column)}
    return _Arrangement(parts, top.inset(7, 6).columns(1, 1, gap=MARGIN), [top, right])


@lru_cache(maxsize=8)
def _arranged(size: tuple[int, int], scale: float) -> Layout:
    window = box_type(scale)((0, 0), size).inset(MARGIN)
    wide, slim = _columns(window.copy()), _strips(window.copy())
    narrow = slim.board_side > 1.05 * wide.board_side
    parts, rosters, panels = slim if narrow else wide
    view = parts["table"].inset(RAIL, 0)
    view.cut_top(RAIL, 0)
    parts |= {"prompt": view.cut_bottom(PROMPT, TICKS).cut_top(PROMPT - 6), "view": view}
    return Layout(
        size=size, scale=scale, narrow=narrow, panels=tuple(panels), rosters=tuple(rosters), **parts
    )
