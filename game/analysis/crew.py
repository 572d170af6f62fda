"""The old home of `cores`. Import it from `game.workers`."""

from game.workers import cores

__all__ = ["cores"]
