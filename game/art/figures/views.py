"""How a figure is turned for each facing, and how his kit is turned so that it can be read."""

import math
from dataclasses import dataclass

from game.art.sculpt import Array, cross, pitch, roll, spin, unit, vec

# Figures are seen from lower down than the board is, so that their faces show.
ELEVATION = math.radians(32)

# Degrees from the viewer, for the facings 1, 2 and 3. Heads turn less, to show the face.
# Blows and mounts keep nearer to side on, where they are not foreshortened.
_BODY = (32, 74, 140)
_HEAD = (26, 56, 116)
_BLOW = (56, 86, 126)
_MOUNT = (52, 82, 132)
_FALL = (60, 86, 106)
_SHIELD = {1: 24, 2: 30, 3: 160, -3: -48, -2: -32, -1: -8}


def flat_on(degrees: float = 0) -> Array:
    """Turn a weapon or shield flat to a viewer who is in front, and lean it."""
    matrix: Array = roll(math.radians(degrees)) @ pitch(ELEVATION)
    return matrix


@dataclass(frozen=True)
class View:
    """One facing. But for `body` and `lying`, its matrices work within the turned body."""

    facing: int
    mounted: bool = False

    @property
    def way(self) -> int:
        """1 to the right, or -1 to the left."""
        return 1 if self.facing > 0 else -1

    @property
    def body(self) -> Array:
        return spin(-self._body_yaw)

    @property
    def lying(self) -> Array:
        """The line along which he falls."""
        return spin(-self._yaw(_FALL))

    @property
    def head_turn(self) -> float:
        return self._body_yaw - self._yaw(_HEAD)

    @property
    def to_viewer(self) -> Array:
        """Undoes the body's turn."""
        return spin(self._body_yaw)

    @property
    def shield(self) -> Array:
        yaw = math.radians(_SHIELD[self.facing])
        matrix: Array = pitch(0.4 * math.cos(yaw)) @ spin(self._body_yaw - yaw)
        return matrix

    def pointing(self, angle: float) -> Array:
        """The direction that lies so many radians from straight up towards his foe."""
        turn = spin(self._body_yaw - self._yaw(_BLOW))
        direction: Array = vec(0, math.sin(angle), math.cos(angle)) @ turn
        return direction

    def weapon(self, degrees: float, edge_back: bool = False) -> Array:
        """Point a weapon, with its flat to the viewer and its edge leading the swing."""
        along = self.pointing(math.radians(degrees))
        eye = vec(0, math.cos(ELEVATION), math.sin(ELEVATION)) @ self.to_viewer
        flat = unit(eye - along * (eye @ along))
        return vec(cross(flat, along) * self.way * (-1 if edge_back else 1), flat, along)

    @property
    def _body_yaw(self) -> float:
        return self._yaw(_MOUNT if self.mounted else _BODY)

    def _yaw(self, degrees: tuple[int, int, int]) -> float:
        return math.radians(degrees[abs(self.facing) - 1]) * self.way
