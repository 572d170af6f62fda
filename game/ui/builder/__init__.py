"""The warband builder, and the parts of it that the free table shares."""

from game.ui.builder.screen import BuilderScreen

__all__ = ["BuilderScreen"]
