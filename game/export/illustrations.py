"""The pictures of a report or a saga page: framed on what happened, and small enough to post."""

from pygame import Rect, Surface

from game.analysis.chronicle import Chronicle, Round
from game.art.sprite import opaque
from game.core.english import capital, listed
from game.export import accounts
from game.export.bands import band_picture, on_parade
from game.export.beats import beats_of
from game.export.blows import go_to_impact
from game.export.happening_marks import HappeningMarks
from game.export.happenings import WIDTH, Happenings, camera_for, happenings_of
from game.export.pictures import Painter, as_image, caption
from game.files.photographs import within_bytes
from game.files.saves import Bookmark
from game.scene.board.marks import Marks
from game.scene.close_up.headline import headline
from game.scene.close_up.picture import CloseUp
from game.scene.drawing.canvas import Canvas
from game.scene.shown_figure import shown_figures

MOST_BYTES = 250_000
KEY = (
    "In the pictures, a long red or blue arrow is a move and a short one is a blow, large if it "
    "did harm. A gold arrow is a shot that did harm, and a dotted one a shot that did none. The "
    "number beside a name is the damage taken in that round."
)
_FOOT = 72  # the caption's height
_CLOSE_UP = (WIDTH, 620)


def for_posting(surface: Surface, kind: str = "JPEG") -> bytes:
    """The best that fits in `MOST_BYTES`. It shrinks only when the lettering would smear."""
    return within_bytes(as_image(surface), kind, MOST_BYTES, (84, 74, 62, 50), optimize=True)


def _turn_began(chronicle: Chronicle, moment: int) -> int:
    starts = (i for i in range(moment) if chronicle.lines[i].cue in ("turn", "round"))
    return max(starts, default=moment)


def repeats_its_round(chronicle: Chronicle, mark: Bookmark) -> bool:
    """Whether a bookmark's picture would show just what its round's does."""
    shown = happenings_of(chronicle, _turn_began(chronicle, mark.moment), mark.moment)
    spans = (span for span in chronicle.rounds if span.first < mark.moment <= span.end)
    return any(happenings_of(chronicle, span.first, span.end) == shown for span in spans)


class Illustrator(Painter):
    def band(self, side: int) -> Surface:
        chronicle, band = self.chronicle, on_parade(self.chronicle, side)
        small, whole = accounts.played_by(chronicle, side), len(chronicle.last.side(side))
        if len(band) < whole:
            small = f"{len(band)} of the {whole}, {small}"
        picture = band_picture(self.studio, band, WIDTH)
        return _captioned(picture, chronicle.setup.sides[side].name, capital(small))

    def titled(self, chart: Surface, words: str) -> Surface:
        """A forum shows no words with a picture, so a chart must say what it is."""
        return _captioned(chart, words, self.chronicle.setup.title)

    def line_up(self) -> Surface:
        moment, sides = self.chronicle.line_up, self.chronicle.setup.sides
        happened = happenings_of(self.chronicle, moment, moment)
        corners = [(0, 0), (self.board.width, self.board.height)]
        picture = self._picture(moment, happened._replace(points=corners), everyone=True)
        return _captioned(picture, "The line-up", " against ".join(side.name for side in sides))

    def round(self, span: Round) -> Surface:
        fallen = [figure.name for figure in self.chronicle.fallen(span.first, span.end)]
        battle = self.chronicle.battle_at(span.end)
        sides = enumerate(battle.setup.sides)
        small = " · ".join(f"{side.name} {len(battle.fighters(n))}" for n, side in sides)
        if 0 < len(fallen) <= 3:
            small += f" · Fallen: {listed(fallen)}"
        return _captioned(self.action(span.first, span.end), f"Round {span.number}", small)

    def bookmark(self, mark: Bookmark) -> Surface:
        """The turn so far."""
        chronicle, moment = self.chronicle, mark.moment
        picture = self.action(_turn_began(chronicle, moment), moment)
        return _captioned(picture, "Bookmark", chronicle.told_at(moment))

    def action(self, first: int, end: int) -> Surface:
        """The board after some events, with what they did drawn on it."""
        return self._picture(end, happenings_of(self.chronicle, first, end))

    def _picture(self, moment: int, happened: Happenings, everyone: bool = False) -> Surface:
        battle, camera = self.chronicle.battle_at(moment), camera_for(self.board, happened.points)
        surface = opaque(camera.view.size)
        marks = HappeningMarks(
            surface, camera, battle, list(shown_figures(self.chronicle.rules, battle))
        )
        trails = tuple(
            (battle.figures[n].side, marks.shaft(path)) for n, path in happened.moves.items()
        )
        frame = self.still(moment)
        self.scene.draw_board(
            surface, camera, frame, Marks(badges=False, trails=trails), marks.unit
        )
        marks.draw(happened, everyone)
        return surface

    def moment(self, blow: range) -> Surface:
        """A blow in close-up, as it lands. One that had no dice has the whole picture to itself."""
        self.playback.close_ups = "show"
        chronicle, (width, height) = self.chronicle, _CLOSE_UP
        picture = opaque((width, height - _FOOT))
        frame = go_to_impact(self.playback, blow, spectacle=True)
        words = headline(frame.shot) if frame.shot else ""
        if shot := frame.shot:
            close_up, view = CloseUp(self.studio), picture.get_rect()
            canvas = Canvas(picture, 0.8, self.studio)
            if any(chronicle.events[index].rolls for index in blow):
                close_up.draw(canvas, view, shot, frame.time)
            else:
                stage = close_up.draw_scenery(picture, view, view.inflate(0, -60), shot.script)
                close_up.draw_figures(canvas, view, stage, shot)
        for beat in beats_of(chronicle, blow.start, blow.stop):
            if beat.kind == "blow" and beat.fall is not None:
                words = chronicle.lines[beat.fall].say
            elif beat.kind == "blow" and beat.damage and beat.left and not (shot and shot.moment):
                words = accounts.harm_done(chronicle, beat)
        return _captioned(picture, words, f"{chronicle.setup.title} · Round {frame.battle.round}")


def _captioned(picture: Surface, words: str, small: str) -> Surface:
    surface = opaque((picture.width, picture.height + _FOOT))
    surface.blit(picture)
    caption(surface, Rect(0, picture.height, picture.width, _FOOT), words, small, 0.85)
    return surface
