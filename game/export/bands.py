"""A band on parade, so that a report shows the figures as their owner painted them."""

from math import ceil

from pygame import Rect, Surface

from game.analysis.chronicle import Chronicle
from game.art.sprite import Sprite, opaque
from game.art.studio import Studio
from game.scene.drawing import furniture, palette, text
from game.scene.drawing.canvas import Canvas
from game.scene.shown_figure import ShownFigure, short_name

MOST_FIGURES = 12  # each takes a moment to paint
_ACROSS = 6
_SIZE = 260  # of the square that a miniature stands in: the smallest that is baked
_NAME = 44
_PHOTOGRAPH = 148  # of the real miniature, under the name


def on_parade(chronicle: Chronicle, side: int) -> list[ShownFigure]:
    """As they stood before the first round, the leader first."""
    battle = chronicle.battle_at(chronicle.line_up)
    figures = sorted(battle.side(side), key=lambda figure: not figure.leader)
    return [ShownFigure.of(chronicle.rules, battle, each) for each in figures[:MOST_FIGURES]]


def miniature(studio: Studio, shown: ShownFigure) -> Sprite:
    return studio.showpiece(shown.model, _SIZE)


def band_picture(studio: Studio, band: list[ShownFigure], width: int) -> Surface:
    rows = ceil(len(band) / _ACROSS)
    across, height = ceil(len(band) / rows), _SIZE + _NAME
    if any(shown.photo for shown in band):
        height += _PHOTOGRAPH + 6
    surface = opaque((width, rows * height))
    furniture.plate(surface, surface.get_rect().inflate(80, 80), furniture.FELT, 1.0)
    canvas, style = Canvas(surface, 1.0, studio), text.Style(28, palette.CREAM, "title")
    step = min(width // across, _SIZE)
    for place, shown in enumerate(band):
        row, column = divmod(place, across)
        in_row = min(across, len(band) - row * across)
        cell = Rect((width - in_row * step) // 2 + column * step, row * height, step, _SIZE)
        miniature(studio, shown).draw(surface, cell.center)
        name = Rect(cell.x + 4, cell.bottom - 6, step - 8, _NAME)
        text.fit(surface, short_name(shown.figure.name, name.width, style), name, style, "centre")
        if shown.photo:
            canvas.portrait(
                shown, Rect(0, 0, _PHOTOGRAPH, _PHOTOGRAPH).move_to(midtop=name.midbottom)
            )
    return surface
