"""Moves a camera after its subject: seldom, and smoothly."""

from collections.abc import Callable

from game.scene.board.camera import Camera
from game.scene.board.framing import Subject, framing, shows

_LEAD_IN = 0.15  # seconds before a glide moves, in which its ground is painted
_GLIDE = 0.8
_REST = 6.0  # seconds between a move and one that is only for a better view
_OFF_CENTRE = 0.22  # of the view: a subject further from its middle is worth a move


def best_for(camera: Camera, subject: Subject) -> Camera:
    return framing(camera.board, camera.view, subject.needed and subject.needed + subject.wanted)


class Steering:
    """`is_ready` says whether the art for a view is at hand. A closer view waits until it is."""

    def __init__(self, is_ready: Callable[[Camera], bool] = lambda _: True) -> None:
        self._is_ready = is_ready
        self._seconds = _REST  # since the latest move began or ended
        self.wants_to_move = False

    def advance(self, camera: Camera, subject: Subject, seconds: float, cut: bool) -> Camera:
        """The camera so much later. With `cut` it never glides."""
        self._seconds += seconds
        if camera.glide:
            share = max(0, self._seconds - _LEAD_IN) / _GLIDE
            if share < 1 and not cut:
                return camera.glide.start.towards(camera.glide.end, share * share * (3 - 2 * share))
            self._seconds = 0
            return camera.glide.end
        best = best_for(camera, subject)
        lost = not shows(camera, subject.needed)
        self.wants_to_move = best != camera and (lost or _is_better(best, camera))
        if not self.wants_to_move:
            return camera
        if not (self._is_ready(best) and self._seconds >= _REST):
            if not lost:
                return camera
            if best.ppi > camera.ppi:  # pan now, and come closer later
                best = best.at_ppi(camera.ppi)
        self._seconds = 0
        return best if cut else camera.towards(best, 0)


def _is_better(best: Camera, camera: Camera) -> bool:
    aside = camera.to_pixel(best.centre).distance_to(camera.view.center)
    return best.ppi > 1.1 * camera.ppi or aside > _OFF_CENTRE * min(camera.view.size)
