"""Baked art on disk: the pack that ships with the game, and the player's cache."""

import hashlib
import io
import os
import struct
import zlib
from contextlib import suppress
from functools import cache
from pathlib import Path

import msgspec
import pygame

from game import places
from game.art.requests import Request
from game.art.sprite import Sprite

PACK = places.ASSETS / "art" / "quick-battle.pack"
CACHE_BYTES = 200 * 2**20
_HEADER = struct.Struct("<Iii")  # a checksum of all that follows it, and the origin


def seal(webp: bytes, origin: tuple[int, int]) -> bytes:
    """An image and its origin in the stored form."""
    body = _HEADER.pack(0, *origin)[4:] + webp
    return zlib.crc32(body).to_bytes(4, "little") + body


def unseal(art: bytes) -> Sprite:
    """Stored art, ready to draw."""
    _, x, y = _HEADER.unpack_from(art)
    image = pygame.image.load(io.BytesIO(art[_HEADER.size :]), "art.webp")
    return Sprite(image.convert(pygame.Surface((1, 1), pygame.SRCALPHA)), (x, y))


def write_pack(art: dict[str, bytes], path: Path) -> None:
    """Write art, by its orders' keys, as one file."""
    _write(path, msgspec.msgpack.encode(art, order="sorted"))


@cache
def read_pack(path: Path) -> dict[str, bytes]:
    """A pack's art by key. Whatever is missing or damaged is left out, to be baked anew."""
    try:
        pack = msgspec.msgpack.decode(path.read_bytes(), type=dict[str, bytes])
    except (OSError, ValueError):
        return {}
    return {key: art for key, art in pack.items() if _sound(art)}


class Store:
    """Finds and keeps baked art. Trouble with the disk only means baking again."""

    def __init__(self, limit: int = CACHE_BYTES) -> None:
        self._pack = read_pack(PACK)
        self._folder = places.home() / "cache"
        self._limit = limit
        self._unswept = limit  # bytes written since the last sweep; the first write sweeps

    def ships(self, order: Request) -> bool:
        return order.key in self._pack

    def get(self, order: Request) -> bytes | None:
        key = order.key
        if key in self._pack:
            return self._pack[key]
        path = self._path(key)
        try:
            art = path.read_bytes()
        except OSError:
            return None
        with suppress(OSError):
            os.utime(path)
        return art if _sound(art) else None

    def put(self, order: Request, art: bytes) -> None:
        with suppress(OSError):
            _write(self._path(order.key), art)
            self._unswept += len(art)
            if self._unswept > self._limit / 10:
                self._unswept = 0
                self._sweep()

    def _path(self, key: str) -> Path:
        return self._folder / f"{key}-{_edition()}.art"

    def _sweep(self) -> None:
        """Delete the art unused for longest, leaving room for what comes before the next sweep."""
        files = [(path.stat(), path) for path in self._folder.glob("*.art*")]
        room = self._limit * 0.9
        for status, path in sorted(files, key=lambda file: -file[0].st_mtime):
            room -= status.st_size
            if room < 0:
                path.unlink(missing_ok=True)


def _sound(art: bytes) -> bool:
    return len(art) > _HEADER.size and _HEADER.unpack_from(art)[0] == zlib.crc32(art[4:])


def _write(path: Path, content: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f"{path.name}.{os.getpid()}")
    try:
        draft.write_bytes(content)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


@cache
def _edition() -> str:
    """A mark of the painters' source, so that a new version never shows an old one's cache."""
    digest = hashlib.blake2b(digest_size=4)
    for path in sorted(Path(__file__).parent.rglob("*.py")):
        digest.update(path.read_bytes())
    return digest.hexdigest()
