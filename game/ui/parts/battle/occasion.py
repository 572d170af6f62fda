"""What differs between an ordinary battle, a lesson and a battle at a convention."""

from typing import ClassVar, Protocol

from pygame.event import Event

from game.scene.battle_scene import Panels, Places
from game.scene.board.marks import Marks
from game.scene.drawing.boxes import Box
from game.scene.layout import Layout
from game.ui.parts.battle.play import Play
from game.ui.toolkit.widgets import Ui


class Guide(Protocol):
    """Takes the input and marks the board, in a battle where nobody gives orders."""

    def handle(self, event: Event) -> bool: ...

    def picture(self) -> tuple[Marks, Panels]:
        """What is marked on the board, and said in the panels."""

    def draw_controls(self, ui: Ui, layout: Layout, places: Places) -> None: ...

    @property
    def needs_board(self) -> bool:
        """Whether the board must show now, and no close-up may have the whole screen."""

    def draw_under_close_up(self, ui: Ui, box: Box) -> None:
        """The caption and the controls, while a close-up has the rest of the screen."""


class Occasion:
    """What the battle screen is handed. By itself: a battle that is not saved and has no menu."""

    captioned: ClassVar[bool] = False  # whether room is left under the board for `draw_caption`

    def __init__(self, play: Play) -> None:
        self.app, self.play = play.app, play
        self.guide: Guide | None = None  # in place of the player's own controls

    # How the battle is kept

    def save(self) -> None:
        """Called at the start, and after each change to the match or the standing orders."""

    def bookmark(self) -> None:
        """The player asks to mark the moment on show."""

    # What its menu offers

    @property
    def has_umpire(self) -> bool:
        """Whether the umpire's hand may be put on (T13)."""
        return False

    def open_menu(self) -> None:
        """The player has pressed Menu or Esc."""
        self.app.pop()

    # What is said beside it

    @property
    def shows_chance(self) -> bool:
        """Whether the chance of winning has a bar above the board. A lesson's has no meaning."""
        return self.app.settings.show_chance and not self.guide

    def amend(self, marks: Marks, panels: Panels) -> tuple[Marks, Panels]:
        """Change what is about to be marked on the board and said in the panels."""
        return marks, panels

    def draw_caption(self, ui: Ui, box: Box) -> None:
        """Fill the room under the board."""

    # What happens as it goes on, and when it ends

    def update(self, dt: float) -> None:
        self.play.update(dt)

    def finish(self) -> None:
        """The end of the battle has been shown, or the player has pressed Result."""
