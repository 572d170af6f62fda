"""The free table: any figure anywhere, on terrain sketched by hand."""

from game.ui.free_table.screen import FreeTable

__all__ = ["FreeTable"]
