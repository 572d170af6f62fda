"""What can be asked of the studio, and the standard sizes at which it is baked."""

import hashlib
from functools import lru_cache
from typing import Any, Literal, NamedTuple

import msgspec

from game.core.board import INCH, Board
from game.core.model import Model, Paint

Kind = Literal[
    "piece", "tile", "base", "figure", "showpiece", "sample", "die", "prop", "portrait", "body",
    "icon", "shield",
]  # fmt: skip

TILE = 384  # the side of a piece of board, in pixels
# Pixels to the inch, or pixels across. The kinds stand in order of urgency.
SIZES: dict[Kind, tuple[int, ...]] = {
    "piece": (200, 400),
    "tile": (16, 32, 56, 96, 144, 192, 288),
    "base": (180, 384),
    "figure": (56, 112, 180, 256, 384),
    "showpiece": (260, 420, 620, 1000),
    "sample": (96, 192),
    "die": (128, 256),
    "prop": (112, 256),
    "portrait": (96, 192, 384),
    "body": (400, 760),
    "icon": (64, 128),
    "shield": (64, 128),
}
BRIEF_POSE_SIZE = 112  # at which every pose is baked first. Motion hides that it is enlarged.
FIRST_LOOK = 56  # pixels to the inch: a board takes seconds to paint, so each ships small
DIE_SIDES = (2, 3, 4, 6, 8, 10, 12, 20, 100)  # the dice that can be painted
STRETCH = 1.06  # art enlarged by this much still looks sharp


class Request(NamedTuple):
    """One piece of art. The subject is what its painter takes before the size."""

    kind: Kind
    subject: tuple[Any, ...]
    size: int

    @property
    def key(self) -> str:
        """A name that depends on the content alone."""
        return _key(self)


def sharp_sizes(kind: Kind, size: float) -> tuple[int, ...]:
    """The standard sizes that look finished at this size, the cheapest first.

    >>> sharp_sizes("figure", 80), sharp_sizes("figure", 900)
    ((112, 180, 256, 384), (384,))
    """
    return tuple(s for s in SIZES[kind] if s * STRETCH >= size) or SIZES[kind][-1:]


def shield_of(model: Model) -> tuple[str, int, str, str | Paint]:
    """The subject of a man's shield: all that its pattern depends on."""
    paint = shield_paint(model.paint)
    designed = paint.design or paint.design_colour
    return model.name, model.side, model.people, paint if designed else paint.shield


def shield_paint(paint: Paint) -> Paint:
    return Paint(shield=paint.shield, design=paint.design, design_colour=paint.design_colour)


def board_size(board: Board, ppi: float) -> tuple[int, int]:
    """A board's width and height in pixels."""
    return max(1, round(board.width * ppi / INCH)), max(1, round(board.height * ppi / INCH))


def tile_requests(board: Board, ppi: int) -> list[Request]:
    """Every tile of a board."""
    width, height = board_size(board, ppi)
    columns, rows = range(-(-width // TILE)), range(-(-height // TILE))
    return [Request("tile", (board, column, row), ppi) for row in rows for column in columns]


@lru_cache(maxsize=4096)
def _key(request: Request) -> str:
    return _digest((request.kind, [_content(part) for part in request.subject], request.size))


def _content(part: object) -> object:
    """Equal models can encode differently, as one read from a file spells out its defaults."""
    if isinstance(part, Board):
        return _board_key(part)
    return _description(part) if isinstance(part, Model | Paint) else part


@lru_cache(maxsize=1024)
def _description(model: Model | Paint) -> str:
    """Cached, because a man's every pose is looked up in the frame in which he changes."""
    return repr(model)


@lru_cache(maxsize=32)
def _board_key(board: Board) -> str:
    if board.is_photograph:
        return _digest((board.width, board.height, board.tile_art))
    art = b"" if board.shows == "paint" else board.tile_art
    shapes = [(s.terrain, s.look, s.points) for s in board.shapes if s.look != "none"]
    return _digest((board.width, board.height, board.look, shapes, art))


def _digest(content: object) -> str:
    return hashlib.blake2b(msgspec.msgpack.encode(content), digest_size=12).hexdigest()
