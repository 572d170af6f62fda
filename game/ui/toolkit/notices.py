"""Short messages that show at the top of the window for a while, and need no answer."""

from pygame import Surface

from game.scene.drawing import furniture, palette, text
from game.scene.drawing.boxes import box_type

_MOST = 3
_WIDEST = 900
_PLATE = furniture.TAG._replace(rim=palette.GOLD, radius=8)


class Notices:
    def __init__(self) -> None:
        self.seconds_left: dict[str, float] = {}

    def add(self, words: str) -> None:
        self.seconds_left.pop(words, None)
        self.seconds_left[words] = min(2.5 + len(words) / 18, 14)
        self.seconds_left = dict(list(self.seconds_left.items())[-_MOST:])

    def update(self, dt: float) -> None:
        self.seconds_left = {it: left - dt for it, left in self.seconds_left.items() if left > dt}

    def draw(self, surface: Surface, scale: float) -> None:
        room = box_type(scale)(surface.get_rect()).inset(24)
        style = text.Style(round(22 * scale), palette.CREAM)
        for words in self.seconds_left:
            lines = text.wrap(words, round(_WIDEST * scale), style)
            width = max(text.width(line, style) for line in lines) / scale + 44
            height = min(len(lines), 6) * text.line_height(style) / scale + 26
            box = room.cut_top(height, 8).centred(width, height)
            text.cover(surface, box)
            furniture.plate(surface, box, _PLATE, scale)
            text.paragraph(surface, words, box.inset(18, 12), style, "centre")
