"""Where the parts of the battle screen go. Numbers are pixels at 1080p; results are real pixels."""

from dataclasses import dataclass, field
from functools import lru_cache

from pygame import FRect, Rect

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


def _cut_top(box: FRect, height: float, gap: float = GAP) -> FRect:
    piece = FRect(box.x, box.y, box.width, height)
    box.update(box.x, box.y + height + gap, box.width, box.height - height - gap)
    return piece


def _cut_left(box: FRect, width: float, gap: float = MARGIN) -> FRect:
    piece = FRect(box.x, box.y, width, box.height)
    box.update(box.x + width + gap, box.y, box.width - width - gap, box.height)
    return piece


def _inside(panel: FRect) -> FRect:
    return panel.inflate(-2 * MARGIN, -2 * MARGIN)


def _between(limits: tuple[int, int], share: float) -> float:
    return limits[0] + (limits[1] - limits[0]) * min(max(share, 0), 1)


def _telling(box: FRect) -> dict[str, FRect]:
    """The sheet, tray, saga and controls, from the top down."""
    room = (box.height - 730) / 310
    tray, saga = _between((112, 132), room), _between((128, 176), room)
    sheet = min(600, box.height - tray - saga - CONTROLS - 3 * GAP)
    return {
        "sheet": _cut_top(box, sheet),
        "tray": _cut_top(box, tray),
        "saga": _cut_top(box, box.height - CONTROLS - GAP),
        "controls": box,
    }


def _columns(box: FRect) -> tuple[dict[str, FRect], list[FRect], list[FRect]]:
    spare = box.width - 2 * MARGIN - (box.height - _RAILS_DOWN + _RAILS_ACROSS)
    least, most = (a + b for a, b in zip(_ROSTER_WIDTH, _SHEET_WIDTH, strict=True))
    share = (spare - least) / (most - least)
    left = _cut_left(box, _between(_ROSTER_WIDTH, share))
    table = _cut_left(box, box.width - _between(_SHEET_WIDTH, share) - MARGIN)
    column = _inside(left)
    header = _cut_top(column, 104 if column.height > 900 else 88, 2)
    rosters = [_cut_top(column, (column.height - GAP) / 2), column]
    menu = FRect(header.right - 142, header.y + 2, 142, 44)
    parts = {"table": table, "header": header, "menu": menu, **_telling(_inside(box))}
    return parts, rosters, [left, box]


def _strips(box: FRect) -> tuple[dict[str, FRect], list[FRect], list[FRect]]:
    square = box.height - STRIP - GAP - _RAILS_DOWN + _RAILS_ACROSS
    width = min(max(box.width - MARGIN - square, _SHEET_WIDTH[0]), _SHEET_WIDTH[1])
    table = _cut_left(box, box.width - width - MARGIN)
    top = _cut_top(table, STRIP)
    strip, column = top.inflate(-14, -12), _inside(box)
    rosters = [_cut_left(strip, (strip.width - MARGIN) / 2), strip]
    header = _cut_top(column, 48, 6)
    menu = FRect(header.right - 142, header.y + 2, 142, 44)
    return {"table": table, "header": header, "menu": menu, **_telling(column)}, rosters, [top, box]


def _board_side(table: FRect) -> float:
    return min(table.width - _RAILS_ACROSS, table.height - _RAILS_DOWN)


@lru_cache(maxsize=8)
def _arranged(size: tuple[int, int], scale: float) -> Layout:
    def pixels(box: FRect) -> Rect:
        left, top, right, bottom = (
            round(edge * scale) for edge in (*box.topleft, *box.bottomright)
        )
        return Rect(left, top, right - left, bottom - top)

    window = _inside(FRect(0, 0, size[0] / scale, size[1] / scale))
    wide, slim = _columns(window.copy()), _strips(window.copy())
    narrow = _board_side(slim[0]["table"]) > 1.05 * _board_side(wide[0]["table"])
    parts, rosters, panels = slim if narrow else wide
    table = parts["table"]
    view = FRect(
        table.x + RAIL, table.y + RAIL, table.width - _RAILS_ACROSS, table.height - _RAILS_DOWN
    )
    parts |= {"view": view, "prompt": FRect(view.x, view.bottom + TICKS, view.width, PROMPT - 6)}
    return Layout(
        size=size,
        scale=scale,
        narrow=narrow,
        panels=tuple(map(pixels, panels)),
        rosters=tuple(map(pixels, rosters)),
        **{name: pixels(box) for name, box in parts.items()},
    )
