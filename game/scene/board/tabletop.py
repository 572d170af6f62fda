"""All that stands on the ground or flies over it."""

from collections.abc import Sequence

from pygame import Vector2

from game.core.battle import AnyBattle
from game.scene.board.annotations import Annotations
from game.scene.board.camera import Camera, bulk
from game.scene.board.contours import label_places
from game.scene.board.effects import draw_effect, draw_weather
from game.scene.board.facing import at_rest
from game.scene.board.labels import Labels
from game.scene.board.marks import Marks
from game.scene.board.miniatures import Miniatures, Standing
from game.scene.drawing.canvas import Canvas
from game.scene.drawing.memo import Memo
from game.scene.frame import Frame
from game.scene.shown_figure import ShownFigure


class Tabletop:
    """Draws it, and remembers what it can of the last time."""

    def __init__(self) -> None:
        self._standing: Memo[list[Standing]] = Memo()
        self._contour_labels: Memo[list[tuple[str, list[Vector2]]]] = Memo()

    def draw(
        self,
        canvas: Canvas,
        camera: Camera,
        frame: Frame,
        marks: Marks,
        cast: Sequence[ShownFigure],
        weather: str,
    ) -> None:
        battle = frame.battle
        # Badges and rings follow the zoom only part of the way, to stay legible.
        zoom = (camera.ppi / 80 / canvas.scale) ** 0.5
        unit = max(0.1, round(canvas.scale * min(max(zoom, 0.66), 1.25), 1))
        standing = self._standing.get(
            (battle.figures, camera, unit, marks.badges),
            lambda: _stand(canvas, camera, battle, cast, unit, marks.badges),
        )
        levels = self._contour_labels.get(
            (marks.overlay, camera),
            lambda: label_places(camera, marks.overlay) if marks.overlay else [],
        )
        men = Miniatures(canvas, camera, frame, marks, cast, standing, unit)
        men.draw_flat_things()
        men.draw_figures()
        men.draw_tapes(free=True)
        if weather:
            draw_weather(canvas, camera, weather, frame.time)
        if marks.badges:
            Annotations(men).draw(levels)
        for effect in frame.effects:
            draw_effect(canvas, camera, effect)


def _stand(
    canvas: Canvas,
    camera: Camera,
    battle: AnyBattle,
    cast: Sequence[ShownFigure],
    unit: float,
    badges: bool,
) -> list[Standing]:
    labels, standing = Labels(canvas, camera, unit), []
    for shown in cast:
        if shown.figure.on_table:
            labels.keep_clear([camera.to_pixel(shown.figure.at)], bulk(shown.model))
    for shown in cast:
        figure = shown.figure
        seen = badges and figure.on_table and camera.view.collidepoint(camera.to_pixel(figure.at))
        badge, tied = labels.badge_place(shown) if seen else (None, False)
        standing.append(Standing(at_rest(battle, figure), badge, tied))
    return standing
