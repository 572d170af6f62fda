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
from game.files.text import DRAFT_SUFFIX, replace_file

PACK = places.ASSETS / "art" / "quick-battle.pack"
CACHE_BYTES = 200 * 2**20
_HEADER = struct.Struct("<Iii")  # a checksum of all that follows it, and the origin


def encode_art(webp: bytes, origin: tuple[int, int]) -> bytes:
    """An image and its origin in the stored form."""
    body = _HEADER.pack(0, *origin)[4:] + webp
    return zlib.crc32(body).to_bytes(4, "little") + body


def decode_art(art: bytes) -> Sprite:
    """Stored art, ready to draw."""
    _, x, y = _HEADER.unpack_from(art)
    image = pygame.image.load(io.BytesIO(art[_HEADER.size :]), "art.webp")
    return Sprite(image.convert(pygame.Surface((1, 1), pygame.SRCALPHA)), (x, y))


def write_pack(art: dict[str, bytes], path: Path) -> None:
    """Write art, by its requests' keys, as one file."""
    replace_file(path, msgspec.msgpack.encode(art, order="sorted"))


@cache
def read_pack(path: Path) -> dict[str, bytes]:
    """A pack's art by key. Whatever is missing or damaged is left out, to be baked anew."""
    try:
        pack = msgspec.msgpack.decode(path.read_bytes(), type=dict[str, bytes])
    except (OSError, ValueError):
        return {}
    return {key: art for key, art in pack.items() if _intact(art)}


class Store:
    """Finds and keeps baked art. Trouble with the disk only means baking again."""

    def __init__(self, limit: int = CACHE_BYTES) -> None:
        self._pack = read_pack(PACK)
        self._folder = places.home() / "cache"
        self._limit = limit
        self._since_trim = limit  # bytes written since the last trim; the first write trims

    def ships(self, request: Request) -> bool:
        return request.key in self._pack

    def get(self, request: Request) -> bytes | None:
        key = request.key
        if key in self._pack:
            return self._pack[key]
        path = self._path(key)
        try:
            art = path.read_bytes()
        except OSError:
            return None
        with suppress(OSError):
            os.utime(path)
        return art if _intact(art) else None

    def put(self, request: Request, art: bytes) -> None:
        with suppress(OSError):
            replace_file(self._path(request.key), art)
            self._since_trim += len(art)
            if self._since_trim > self._limit / 10:
                self._since_trim = 0
                self._trim()

    def _path(self, key: str) -> Path:
        return self._folder / f"{key}-{_source_hash()}.art"

    def _trim(self) -> None:
        """Delete the art unused for longest, leaving room for what comes before the next trim."""
        paths = [*self._folder.glob("*.art*"), *self._folder.glob(f"*{DRAFT_SUFFIX}")]
        files = [(path.stat(), path) for path in paths]
        room = self._limit * 0.9
        for status, path in sorted(files, key=lambda file: -file[0].st_mtime):
            room -= status.st_size
            if room < 0:
                path.unlink(missing_ok=True)


def _intact(art: bytes) -> bool:
    return len(art) > _HEADER.size and _HEADER.unpack_from(art)[0] == zlib.crc32(art[4:])


@cache
def _source_hash() -> str:
    """A hash of the painters' source, so that a new version never shows an old one's cache."""
    digest = hashlib.blake2b(digest_size=4)
    for path in sorted(Path(__file__).parent.rglob("*.py")):
        digest.update(path.read_bytes())
    return digest.hexdigest()
