"""Looking back on a battle: its replay, its reckoning and its exports."""

from game.ui.viewer.aftermath import AftermathScreen
from game.ui.viewer.exporting import ExportDialog
from game.ui.viewer.screen import ViewerScreen

__all__ = ["AftermathScreen", "ExportDialog", "ViewerScreen"]
