"""Still pictures of a recorded battle."""

from collections.abc import Iterator
from dataclasses import replace
from io import BytesIO
from pathlib import Path

import pygame
from PIL import Image
from pygame import Rect, Surface

from game.analysis.chronicle import Chronicle
from game.art.sprite import opaque
from game.art.studio import Studio
from game.core.board import INCH, Board
from game.core.errors import BadInput
from game.export.blows import Blows, go_to_impact, latest
from game.export.charts import ChanceChart, StrengthChart
from game.export.happenings import way_taken
from game.export.output import Work, check_destination, put
from game.saga.lines import UMPIRES_WORD
from game.scene.battle_scene import Panels, Scene
from game.scene.board.camera import Camera
from game.scene.board.facing import facing_of
from game.scene.board.marks import Marks
from game.scene.close_up.headline import headline
from game.scene.drawing import furniture, palette, text
from game.scene.drawing.canvas import Canvas
from game.scene.frame import Frame
from game.scene.layout import RAIL, Layout
from game.scene.playback import Playback
from game.scene.viewing import CloseUps

SCREEN = (1920, 1080)
FORMATS = {".png": "PNG", ".jpg": "JPEG", ".jpeg": "JPEG"}
_CLOSEST = 100  # pixels to the inch in a close view
_CHART = (960, 500)
_FOOT = 96  # the caption's height


def as_image(surface: Surface) -> Image.Image:
    return Image.frombytes("RGB", surface.size, pygame.image.tobytes(surface, "RGB"))


def encoded(surface: Surface, kind: str = "JPEG") -> bytes:
    file = BytesIO()
    as_image(surface).save(file, kind, quality=80 if kind == "WEBP" else 88)
    return file.getvalue()


def marks_of(chronicle: Chronicle, first: int, end: int, names: bool = True) -> Marks:
    """What happened between two moments: an arrow for each move, and a cross on each who fell."""
    ways = ((chronicle.events[i].side, way_taken(chronicle, i)) for i in range(first, end))
    trails = tuple((side, way) for side, way in ways if way)
    fallen = frozenset(figure.id for figure in chronicle.fallen(first, end))
    return Marks(names=names, trails=trails, fallen=fallen)


def playback_of(chronicle: Chronicle) -> Playback:
    """At the last moment, and in no hurry."""
    playback = Playback(chronicle.record.start, chronicle.events)
    playback.hurries = False
    return playback


def players_of(chronicle: Chronicle) -> tuple[str, str]:
    first, second = (player.capitalize() for player in chronicle.record.seats())
    return first, second


def caption(surface: Surface, rect: Rect, words: str, small: str, scale: float) -> None:
    """A headline and a line of small print, on a strip of dark wood."""
    surface.fill(palette.SOOT, rect)
    inside = rect.inflate(-24 * scale, -10 * scale)
    upper = inside.move_to(height=inside.height * 0.58)
    lower = Rect(upper.bottomleft, (inside.width, inside.height - upper.height))
    text.fit(surface, words, upper, text.Style(round(32 * scale), palette.GOLD, "title"), "centre")
    text.fit(surface, small, lower, text.Style(round(22 * scale)), "centre")


def board_size(board: Board) -> tuple[int, int]:
    """Of the board with its rulers. A large board gets more pixels, or names would bury a melee."""
    longest = min(max(max(board.width, board.height) * 96 // INCH, 960), 2304)
    field = Rect(0, 0, board.width, board.height).fit(0, 0, longest, longest)
    return field.width + 2 * RAIL, field.height + 2 * RAIL


class Painter:
    """Paints one battle, with finished art. It shows blood if its studio does."""

    def __init__(self, chronicle: Chronicle, studio: Studio | None = None) -> None:
        self.chronicle, self.board = chronicle, chronicle.setup.board
        self.studio = studio or Studio(blocking=True)
        self.scene = Scene(chronicle.rules, self.studio)
        self.playback = playback_of(chronicle)
        self.playback.blood = self.studio.blood

    def warm_up(self) -> Iterator[float]:
        """Paint the line-up's miniatures one at a time, so that a progress bar moves meanwhile."""
        battle = self.chronicle.battle_at(self.chronicle.line_up)
        for figure in battle.figures:
            model = self.chronicle.rules.model(battle, figure)
            self.studio.figure(model, "stand", facing_of(battle, figure), _CLOSEST)
            yield (figure.id + 1) / len(battle.figures)

    def frame(self, moment: int, close_ups: CloseUps = "none") -> Frame:
        self.playback.close_ups = close_ups
        self.playback.seek(moment)
        return self.playback.frame

    def still(self, moment: int) -> Frame:
        """With everyone at rest, and no plaque or missile in the way."""
        return replace(self.frame(moment), effects=(), moment=None)

    def screen(self, moment: int, size: tuple[int, int] = SCREEN) -> Surface:
        """The whole battle screen, with the seed and any note where the buttons would be."""
        surface, layout = opaque(size), Layout.of(size, min(size[0] / 1440, size[1] / 1080))
        camera, panels = (
            Camera.fit(self.board, layout.view),
            Panels(players=players_of(self.chronicle)),
        )
        self.scene.draw(surface, layout, camera, self.frame(moment, "card"), Marks(), panels)
        notes = [mark.note for mark in self.chronicle.bookmarks if mark.moment == moment]
        facts = f"{self.chronicle.rules.title} · seed {self.chronicle.record.seed}"
        facts += f"\nMoment {moment} of {self.chronicle.end}"
        furniture.plate(surface, layout.controls, furniture.PARCHMENT, layout.scale)
        room = layout.controls.inflate(-50 * layout.scale, -40 * layout.scale)
        words = "\n".join([*filter(None, notes), facts])
        style = text.Style(round(24 * layout.scale), palette.INK)
        room.y += max(0, room.height - text.height(words, room.width, style)) // 2
        text.paragraph(surface, words, room, style, "centre")
        return surface

    def close_up(self, blow: range) -> Surface:
        """A blow on the whole screen, at the instant of its impact."""
        self.playback.close_ups = "show"
        surface, scale = opaque(SCREEN), 1.25
        view = Rect(0, 0, SCREEN[0], SCREEN[1] - _FOOT * scale)
        foot = Rect(view.bottomleft, (view.width, SCREEN[1] - view.height))
        self.draw_close_up(surface, view, foot, go_to_impact(self.playback, blow), scale)
        return surface

    def draw_close_up(
        self, surface: Surface, view: Rect, foot: Rect, frame: Frame, scale: float
    ) -> bool:
        """The frame's close-up over a caption of that instant, if it has one and the art for it."""
        canvas = Canvas(surface, scale, self.studio)
        if not (frame.shot and self.scene.draw_close_up(canvas, view, frame)):
            return False
        small = f"{self.chronicle.setup.title} · Round {frame.battle.round}"
        caption(surface, foot, headline(frame.shot), small, scale)
        return True

    def whole_board(self, moment: int, marks: Marks, title: str, small: str) -> Surface:
        """The board in its rulers, over a caption."""
        size = board_size(self.board)
        surface, layout = opaque((size[0], size[1] + _FOOT)), Layout.bare(size, 1.0)
        camera = Camera.fit(self.board, layout.view)
        self.scene.draw(surface, layout, camera, self.frame(moment), marks)
        caption(surface, Rect(0, size[1], size[0], _FOOT), title, small, 1.0)
        return surface

    def all_trails(self) -> Surface:
        end = self.chronicle.end
        marks = marks_of(self.chronicle, 0, end, names=False)
        outcome = self.chronicle.outcome.removesuffix(UMPIRES_WORD).strip()
        return self.whole_board(end, marks, "Every move, and every fall", outcome)

    def strength(self) -> Surface:
        return self.chart(StrengthChart(self.chronicle))

    def chances(self) -> Surface:
        return self.chart(ChanceChart(self.chronicle))

    def chart(self, chart: ChanceChart | StrengthChart) -> Surface:
        surface = opaque(_CHART)
        furniture.plate(surface, surface.get_rect().inflate(80, 80), furniture.PARCHMENT, 1.0)
        chart.draw(surface, surface.get_rect().inflate(-40, -36), 1.0)
        return surface


def write_picture(
    chronicle: Chronicle, path: Path, moment: int, studio: Studio | None = None
) -> Work:
    check_destination(path, *FORMATS)
    yield 0.1
    picture = Painter(chronicle, studio).screen(moment)
    return put(path, encoded(picture, FORMATS[path.suffix.lower()]))


def write_close_up(
    chronicle: Chronicle, path: Path, moment: int, studio: Studio | None = None
) -> Work:
    """The blow that a moment's last event belongs to, or else the last blow before it."""
    attacks = Blows(chronicle).attacks
    if not attacks:
        raise BadInput("there is no close-up: no blow is struck in this battle")
    if not (blow := latest(attacks, moment)):
        raise BadInput(
            f"there is no close-up: no blow has been struck by moment {moment}. "
            f"The first is at moment {attacks[0].start + 1}."
        )
    check_destination(path, *FORMATS)
    yield 0.1
    picture = Painter(chronicle, studio).close_up(blow)
    return put(path, encoded(picture, FORMATS[path.suffix.lower()]))
