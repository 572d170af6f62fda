"""The battle screen: deployment and play."""

from game.ui.battle.screen import BattleScreen

__all__ = ["BattleScreen"]
