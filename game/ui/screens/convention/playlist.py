"""The fights that convention mode shows and offers."""

from random import Random

from msgspec.structs import replace

from game.core.errors import BadInput
from game.core.setup import Setup
from game.files.library import DEFAULT_SCENARIO, available
from game.files.scenarios import load_setup
from game.rules import RULE_SETS, rule_set
from game.ui.screens.convention.host_files import Host, log_error

_SHORT_SIDE = 4


def _without_line_up(setup: Setup) -> Setup:
    return replace(setup, deploy=False)


def lively(scenario: str) -> Setup:
    """For people with little time: no line-up to accept, and the brisk preset if there is one."""
    setup = load_setup(scenario)
    if "brisk" in rule_set(setup.rules).presets:
        setup = load_setup(scenario, preset="brisk")
    return _without_line_up(setup)


def short_fight() -> Setup:
    setup = lively(DEFAULT_SCENARIO)
    first, second = (replace(side, recruits=side.recruits[:_SHORT_SIDE]) for side in setup.sides)
    return replace(setup, sides=(first, second))


class Playlist:
    """Each chosen scenario in each chosen mode, shuffled, before any comes round again."""

    def __init__(self, host: Host, random: Random) -> None:
        self._random = random
        self._all = [
            (scenario, rules)
            for scenario in available("scenario")
            for rules in RULE_SETS
            if scenario not in host.scenarios_left_out and rules not in host.rules_left_out
        ]
        # The default comes first, because its art is shipped and needs no wait.
        self._deck = [each for each in self._all if each == (DEFAULT_SCENARIO, "erik")]

    def next(self) -> Setup:
        """One that cannot be read is logged and dropped."""
        while self._all:
            self._deck = self._deck or self._random.sample(self._all, len(self._all))
            scenario, rules = fight = self._deck.pop()
            try:
                return _without_line_up(load_setup(scenario, rules=rules))
            except BadInput as bad:
                log_error(bad)
                self._all.remove(fight)
        return _without_line_up(load_setup())
