"""Events in words."""

from game.saga.lines import Line, line_of, prompt_of

__all__ = ["Line", "line_of", "prompt_of"]
