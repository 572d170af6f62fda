"""ERIK, the main game."""

from game.rules.erik.ruleset import Erik

__all__ = ["Erik"]
