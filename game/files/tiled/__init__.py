"""Tiled maps, read into a Board and written from one.

A map is loaded (document), flattened to what Tiled shows (layers), rewritten in the plain form
that pytmx reads correctly (normalise), and turned into shapes in inches (terrain).
"""

from game.files.tiled.read import MAP_SUFFIXES, MapFile, read_map
from game.files.tiled.write import write_map

__all__ = ["MAP_SUFFIXES", "MapFile", "read_map", "write_map"]
