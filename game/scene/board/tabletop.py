"""All that stands on the ground or flies over it."""

from collections.abc import Sequence

from game.scene.board.annotations import Annotations
from game.scene.board.camera import Camera
from game.scene.board.effects import draw_effect, draw_weather
from game.scene.board.facing import at_rest, remembered_facings
from game.scene.board.label_plan import Crowd, LabelPlan
from game.scene.board.marks import Marks
from game.scene.board.miniatures import Miniatures
from game.scene.board.placing import Placing
from game.scene.drawing.canvas import Canvas
from game.scene.drawing.memo import Memo
from game.scene.frame import Frame
from game.scene.shown_figure import ShownFigure


class Tabletop:
    """Draws it, and remembers what it can of the last time."""

    def __init__(self) -> None:
        self._standing: Memo[list[Placing]] = Memo()
        self._crowd: Memo[Crowd] = Memo()
        self._plan: Memo[LabelPlan] = Memo()

    def draw(
        self,
        canvas: Canvas,
        camera: Camera,
        frame: Frame,
        marks: Marks,
        cast: Sequence[ShownFigure],
        weather: str,
    ) -> None:
        battle, rest = frame.battle, camera.at_rest
        # Badges and rings follow the zoom only part of the way, to stay legible.
        zoom = (rest.ppi / 80 / canvas.scale) ** 0.5
        unit = max(0.1, round(canvas.scale * min(max(zoom, 0.66), 1.25), 1))
        latest = frame.events[frame.told - 1 : frame.told]
        standing = self._standing.get((battle, frame.told, latest), lambda: _standing(frame))
        men = Miniatures(canvas, camera, frame, marks, cast, standing, unit)
        men.draw_flat_things()
        men.draw_figures()
        men.draw_tapes(free=True)
        if weather:
            draw_weather(canvas, camera, weather, frame.time)
        if marks.badges:
            crowd = self._crowd.get(
                (Crowd.key(battle, cast), rest, canvas.scale),
                lambda: Crowd(rest, canvas.scale, unit, battle, cast),
            )
            plan = self._plan.get((crowd, LabelPlan.key(marks)), lambda: LabelPlan(crowd, marks))
            Annotations(men, plan).draw()
        for effect in frame.effects:
            draw_effect(canvas, camera, effect, frame.blood)


def _standing(frame: Frame) -> list[Placing]:
    battle = frame.battle
    placings = [at_rest(battle, figure) for figure in battle.figures]
    for number, facing in remembered_facings(battle, frame.events, frame.told).items():
        placings[number] = placings[number]._replace(facing=facing)
    return placings
