"""Events in words."""

from game.saga.lines import Line, Skald, line_of, prompt_of, tell

__all__ = ["Line", "Skald", "line_of", "prompt_of", "tell"]
