"""Each side's chance of winning, as one bar."""

from dataclasses import replace

from pygame import Rect

from game.core.cards import percent
from game.scene.drawing import furniture, palette, text
from game.scene.drawing.boxes import Box, box_type
from game.scene.drawing.canvas import Canvas
from game.scene.layout import Layout

HEIGHT = 40
_GAP = 6


def with_chance_bar(layout: Layout) -> tuple[Layout, Box]:
    """The layout, with room for the bar taken from above the board."""
    table = box_type(layout.scale)(layout.table)
    bar = table.cut_top(HEIGHT, _GAP)
    lost = table.top - layout.table.top
    view = layout.view.move_to(top=layout.view.top + lost, height=layout.view.height - lost)
    return replace(layout, table=table, view=view), bar


def both_chances(chance: float) -> tuple[str, str]:
    """The first side's and the second's, which add up to a hundred.

    >>> both_chances(0.425), both_chances(0.999)
    (('42%', '58%'), ('>99%', '<1%'))
    """
    shown = round(chance, 2) if 0.01 < chance < 0.99 else chance
    return percent(shown), percent(1 - shown)


def draw_chance_bar(canvas: Canvas, box: Box, chance: float, names: tuple[str, str]) -> None:
    surface, inside = canvas.surface, box.inset(3)
    surface.fill(palette.SOOT, box)
    split = inside.x + round(inside.width * chance)
    surface.fill(palette.SIDE[0], inside.move_to(width=split - inside.x))
    surface.fill(palette.SIDE[1], Rect(split, inside.y, inside.right - split, inside.height))
    # Only notches mark the place, since words may lie across it.
    for edge, way in ((box.top, 1), (box.bottom, -1)):
        wide, deep = canvas.px(7), way * canvas.px(9)
        notch = [(split - wide, edge), (split + wide, edge), (split, edge + deep)]
        furniture.polygon(surface, notch, palette.CREAM)
    left, middle, right = inside.inset(4, 0).columns(3, 2, 3, gap=6)
    for side, end in enumerate((left.cut_left(34, 6), right.cut_right(34, 6))):
        furniture.badge(surface, end.center, side, "", 0.75 * canvas.scale)
    first, second = both_chances(chance)
    bold, plain = (canvas.style(size, palette.CREAM, "bold", shadow=True) for size in (26, 20))
    text.fit(surface, first, left.cut_left(74, 0), bold)
    text.fit(surface, second, right.cut_right(74, 0), bold, "right")
    if left.units[0] > 200:
        text.fit(surface, names[0], left, plain)
        text.fit(surface, names[1], right, plain, "right")
    text.fit(surface, "Chance of winning", middle, plain, "centre")
