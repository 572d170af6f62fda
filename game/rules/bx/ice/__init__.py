"""Land of Ice: B/X with weather, boasts, psychic talents and weapons that break."""

from game.rules.bx.ice.ruleset import Ice

__all__ = ["Ice"]
