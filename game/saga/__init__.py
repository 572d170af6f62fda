"""Events in words."""

from game.saga.lines import Line, Narrator, line_of, prompt_of, tell

__all__ = ["Line", "Narrator", "line_of", "prompt_of", "tell"]
