"""The primitives. Each is a surface over (u, v) from 0 to 1, sampled only when it is rendered."""

import math
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np

from game.art.sculpt.maths import Array, Vector, cross, spin, unit, vec

# Given a column of u and a row of v, the grid of points.
Surface: TypeAlias = Callable[[Array, Array], Array]
# Given u, v and the points as they were sculpted (before any `placed`), their colours.
Pattern: TypeAlias = Callable[[Array, Array, Array], Array]
# Given the same, which of the points exist.
Mask: TypeAlias = Callable[[Array, Array, Array], Array]
Colouring: TypeAlias = Array | Pattern

IDENTITY = np.eye(3, dtype=np.float32)
ROUGH = 0.05


@dataclass(slots=True)
class Part:
    """One painted surface, and where it has been placed."""

    surface: Surface
    lengths: tuple[float, float]
    paint: Colouring
    shine: float
    keep: Mask | None
    rough: float
    matrix: Array
    offset: Array


class Sculpture:
    """Painted surfaces. `shine` runs from 0 (cloth) to 1 (steel); `rough` speckles the paint."""

    def __init__(self, seed: int = 0) -> None:
        self.parts: list[Part] = []
        self.random = np.random.default_rng(seed)
        self._matrix: Array = IDENTITY
        self._offset = vec(0, 0, 0)

    @contextmanager
    def placed(self, matrix: Array = IDENTITY, at: Vector = (0, 0, 0)) -> Iterator[None]:
        """Whatever is sculpted within is turned or scaled by `matrix`, then moved to `at`."""
        outer = self._matrix, self._offset
        self._offset = vec(*at) @ self._matrix + self._offset
        self._matrix = (matrix @ self._matrix).astype(np.float32)
        try:
            yield
        finally:
            self._matrix, self._offset = outer

    def sheet(
        self,
        surface: Surface,
        u_length: float,
        v_length: float,
        paint: Colouring,
        shine: float = 0,
        *,
        keep: Mask | None = None,
        rough: float = ROUGH,
    ) -> None:
        """Any surface. The lengths are its longest along u and v: too short leaves holes."""
        lengths = float(u_length), float(v_length)
        self.parts.append(
            Part(surface, lengths, paint, shine, keep, rough, self._matrix, self._offset)
        )

    def tube(
        self,
        start: Vector,
        end: Vector,
        radii: float | Vector,
        paint: Colouring,
        shine: float = 0,
        *,
        flat: float = 1,
        side: Vector = (1, 0.01, 0.02),
        folds: float = 0,
        keep: Mask | None = None,
        rough: float = ROUGH,
    ) -> None:
        """An open tube, u along it and v round it from `side`, with evenly spaced radii.

        `flat` squashes it across `side`; `folds` pleats it more and more towards its end.
        """
        a, widths = vec(*start), np.atleast_1d(np.asarray(radii, np.float32))
        axis = vec(*end) - a
        along, across = unit(axis), vec(*side)
        across = unit(across - along * (along @ across))
        plane = vec(across, cross(along, across) * flat)

        def surface(u: Array, v: Array) -> Array:
            r = np.interp(u, np.linspace(0, 1, len(widths)), widths).astype(np.float32)
            ring = _circle(v) @ plane
            basis = np.empty((4, *ring.shape), np.float32)
            basis[0], basis[1], basis[2] = a, axis, ring
            basis[3] = ring * folds * np.sin(v * math.tau * 9 + 2 * np.sin(v * math.tau * 3)).T
            return _sweep([np.ones_like(u), u, r, r * u], basis)

        flare = float(np.abs(np.diff(widths)).max(initial=0)) * (len(widths) - 1)
        length = math.hypot(float(np.linalg.norm(axis)), flare)
        girth = math.tau * float(widths.max()) * max(1, flat) * (1 + 3 * folds)
        self.sheet(surface, length, girth, paint, shine, keep=keep, rough=rough)

    def ball(
        self,
        centre: Vector,
        radius: float | Vector,
        paint: Colouring,
        shine: float = 0,
        *,
        power: float = 2,
        cuts: int = 0,
        turn: float = 0,
        keep: Mask | None = None,
        rough: float = ROUGH,
    ) -> None:
        """A ball or egg, u from its top down and v round it from x.

        A `power` above 2 squares it off; `cuts` random planes make it a rock; `turn` spins it.
        """
        radii = np.asarray(radius, np.float32) * vec(1, 1, 1)
        middle, shape = vec(*centre), spin(turn) * radii[:, None]
        if cuts:
            normals = unit(self.random.normal(size=(cuts, 3)))
            planes = (normals / self.random.uniform(0.6, 0.92, (cuts, 1))).astype(np.float32)

        def surface(u: Array, v: Array) -> Array:
            down = u * 3.13 + 0.005
            basis = np.zeros((3, v.size, 3), np.float32)
            basis[0, :, :2], basis[1, :, 2] = _circle(v), 1
            weights = [np.sin(down), np.cos(down), np.ones_like(u)]
            if power == 2 and not cuts:
                basis = basis @ shape
                basis[2] = middle
                return _sweep(weights, basis)
            ray = _sweep(weights, basis)
            if power != 2:
                ray /= (np.abs(ray) ** power @ vec(1, 1, 1))[..., None] ** (1 / power)
            if cuts:
                reach = (planes @ ray.reshape(-1, 3).T).max(0, initial=1)
                ray /= reach.reshape(len(u), -1, 1)
            points: Array = ray @ shape + middle
            return points

        half_turn = math.pi * (1 if power == 2 else 1.6)
        lengths = half_turn * radii.max(), 2 * half_turn * radii[:2].max()
        self.sheet(surface, *lengths, paint, shine, keep=keep, rough=rough)

    def limb(
        self, joints: Sequence[Vector], radii: float | Vector, paint: Colouring, shine: float = 0
    ) -> None:
        """Balls at the joints, and tubes between them."""
        widths = np.broadcast_to(radii, len(joints))
        for i, joint in enumerate(joints):
            self.ball(joint, widths[i], paint, shine)
            if i:
                self.tube(joints[i - 1], joint, widths[i - 1 : i + 1], paint, shine)

    def cord(
        self,
        path: Callable[[Array], Array],
        length: float,
        radii: float | Vector,
        paint: Colouring,
        shine: float = 0,
    ) -> None:
        """A tube that follows a curve: `path` gives the points for an array of u."""
        widths = np.atleast_1d(np.asarray(radii, np.float32))

        def surface(u: Array, v: Array) -> Array:
            spine = path(u[:, 0])
            along = unit(np.gradient(spine, axis=0))
            # The direction that the curve follows least keeps the rings from twisting.
            across = unit(np.cross(along, IDENTITY[np.abs(along).max(0).argmin()]))
            r = np.interp(u, np.linspace(0, 1, len(widths)), widths)
            planes = np.stack([across * r, np.cross(along, across) * r], 1)
            points: Array = spine[:, None] + _circle(v) @ planes
            return points

        self.sheet(surface, length, math.tau * widths.max(), paint, shine)


def _circle(v: Array) -> Array:
    angle = v[0] * math.tau
    return np.array([np.cos(angle), np.sin(angle)]).T


def _sweep(weights: list[Array], basis: Array) -> Array:
    """Sum rings of points, weighted along u. One matrix product is far quicker than a loop."""
    points: Array = np.concatenate(weights, 1) @ basis.reshape(len(basis), -1)
    return points.reshape(len(points), -1, 3)
