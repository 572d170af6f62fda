"""Keeps a window's camera on its subject, as the settings and the player allow."""

from collections.abc import Callable

from game.scene.board.camera import Camera
from game.scene.board.framing import Subject, shows
from game.scene.board.steering import Steering, best_for
from game.scene.board.terrain import TerrainOrder
from game.ui.toolkit.app import App


class Framer:
    def __init__(self, app: App, subject: Callable[[], Subject]) -> None:
        self._app, self._find_subject = app, subject
        self._steering = Steering(TerrainOrder(app.studio).is_ready)
        self.whole_board = False  # by its key. The setting does the same.

    @property
    def _subject(self) -> Subject:
        whole = self.whole_board or self._app.settings.whole_board
        return Subject() if whole else self._find_subject()

    @property
    def restless(self) -> bool:
        return self._steering.wants_to_move

    def cut(self, camera: Camera) -> Camera:
        return best_for(camera, self._subject)

    def advance(self, camera: Camera, dt: float) -> Camera:
        return self._steering.advance(camera, self._subject, dt, self._app.settings.reduced_motion)

    def is_in_sight(self, camera: Camera) -> bool:
        return shows(camera, self._subject.needed)
