"""Vikings: B/X with berserkers, broken shields, maiming and brawls."""

from game.rules.bx.vikings.ruleset import Vikings

__all__ = ["Vikings"]
