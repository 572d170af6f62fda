"""The words round a battle: its title and round, and the prompt under the board."""

from pygame import Rect

from game.core.battle import NOBODY, AnyBattle
from game.core.victory import last_round
from game.scene.drawing import furniture, palette, text
from game.scene.drawing.canvas import Canvas
from game.scene.layout import Layout


def round_name(battle: AnyBattle) -> str:
    if battle.result:
        return "The end"
    if last_round(battle):
        return "Last round"
    return f"Round {battle.round}" if battle.round else "Muster"


def draw_header(canvas: Canvas, layout: Layout, title: str, round_: str) -> None:
    surface, box = canvas.surface, canvas.box(layout.header).inflate(-canvas.px(10), 0)
    tall = box.height > canvas.px(95)
    size = 36 if layout.narrow else 62 if tall else 50
    top = box.cut_top(48 if layout.narrow else 60 if tall else 52, 0)
    logo = text.fit(surface, "ERIK", top, canvas.style(size, palette.GOLD, "title", shadow=True))
    if layout.narrow:
        room = Rect(logo.right, top.y, layout.menu.left - logo.right, top.height)
        text.fit(surface, round_, room.inflate(-8, 0), canvas.style(25, face="title"), "centre")
        return
    line = box.cut_top(28 if tall else 26, 0)
    line.width -= text.fit(surface, round_, line, canvas.style(26, face="title"), "right").width
    line.width -= canvas.px(8)
    text.fit(surface, title, line, canvas.style(20, palette.DIM))
    if tall:
        furniture.braid(surface, box, 0.85 * canvas.scale)


def draw_prompt(canvas: Canvas, rect: Rect, words: str, side: int) -> None:
    canvas.surface.fill(palette.SOOT, rect)
    canvas.plate(
        rect, furniture.WELL._replace(rim=None if side == NOBODY else palette.GOLD, radius=2)
    )
    room = rect.inflate(-canvas.px(20), -2)
    if side != NOBODY:
        at = rect.x + canvas.px(24), rect.centery
        furniture.badge(canvas.surface, at, side, "?", 0.9 * canvas.scale)
        room.inflate_ip(-canvas.px(72), 0)
    style = canvas.style(25, palette.PARCHMENT if side == NOBODY else palette.CREAM, "bold")
    if text.width(words, style._replace(size=canvas.px(21))) <= room.width:
        text.fit(canvas.surface, words, room, style, "centre")
    else:
        style = style._replace(size=int(room.height / 2.55))
        room.y += (room.height - min(room.height, text.height(words, room.width, style))) // 2
        text.paragraph(canvas.surface, words, room, style, "centre")
