"""Playing many battles with no window."""

from collections import deque
from collections.abc import Generator, Sequence
from contextlib import closing

from msgspec import Struct
from msgspec.structs import replace

from game.ai import computer
from game.analysis.tally import Game, Tally, in_brief
from game.core.deployment import muster
from game.core.errors import BadInput, unknown
from game.core.match import AnyMatch, Match
from game.core.record import Record
from game.core.setup import Setup
from game.rules import rule_set
from game.workers import ordered_map

_SEEDS_A_RUN = 1_000_000  # so that runs with neighbouring seeds share no game


class Rearming(Struct, frozen=True):
    """Whose kit was changed, in a trial that weighs kit."""

    side: int
    men: int


class Trial(Struct, frozen=True):
    """A match-up, to be played many times."""

    setup: Setup
    players: tuple[str, str] = ("thrall", "thrall")
    seed: int = 0
    swap: bool = False  # every other game is played with the seats exchanged
    label: str = ""  # what sets it apart from those that it is compared with
    rearming: Rearming | None = None

    @property
    def title(self) -> str:
        return self.label or rule_set(self.setup.rules).title

    def swapped(self, number: int) -> bool:
        return self.swap and number % 2 == 1

    def play(self, number: int) -> AnyMatch:
        players = self.players[::-1] if self.swapped(number) else self.players
        return play_out(self.setup, players, (self.seed * _SEEDS_A_RUN + number) % 2**53)


class Played(Struct, frozen=True):
    trial: int
    game: Game
    record: Record | None  # if it was asked for


def play_out(setup: Setup, players: tuple[str, str], seed: int) -> AnyMatch:
    """One whole battle between two computer players."""
    match = Match.begin(rule_set(setup.rules), setup, seed, players)
    match.play(computer(players[0], seed, 0), computer(players[1], seed, 1))
    return match


def record_of(trial: Trial, number: int) -> Record:
    return trial.play(number).record


def by_switch(trial: Trial, name: str) -> list[Trial]:
    """The same trial under each value of a switch."""
    switches = {switch.name: switch.values for switch in rule_set(trial.setup.rules).switches}
    if name not in switches:
        raise BadInput(unknown(f"{rule_set(trial.setup.rules).title} switch", name, switches))
    return [
        replace(
            trial,
            setup=replace(trial.setup, switches={**trial.setup.switches, name: value}),
            label=f"{trial.label}, {name}={value}".removeprefix(", "),
        )
        for value in switches[name]
    ]


class _Task(Struct, frozen=True):
    trials: tuple[Trial, ...]
    records: bool

    def __call__(self, index: int) -> Played:
        number, which = divmod(index, len(self.trials))
        trial = self.trials[which]
        match = trial.play(number)
        game = in_brief(match, number, trial.swapped(number))
        return Played(which, game, match.record if self.records else None)


def battles(
    trials: Sequence[Trial], games: int, jobs: int = 1, records: bool = False
) -> Generator[Played, None, None]:
    """Game after game, the trials taking turns. The order is the same whatever `jobs` is."""
    for trial in trials:  # bad input is found here, before any process starts
        muster(rule_set(trial.setup.rules), trial.setup, trial.seed)
    return ordered_map(_Task(tuple(trials), records), games * len(trials), jobs)


def tallies(
    trials: Sequence[Trial], games: int, jobs: int = 1
) -> Generator[tuple[Tally, ...], None, None]:
    """Every trial's tally so far, after each game."""
    so_far = [Tally() for _ in trials]
    with closing(battles(trials, games, jobs)) as run:
        for played in run:
            so_far[played.trial] = so_far[played.trial].plus(played.game)
            yield tuple(so_far)


def simulate(
    setup: Setup, players: tuple[str, str], games: int, seed: int, swap: bool = False, jobs: int = 1
) -> Tally:
    last = deque(tallies([Trial(setup, players, seed, swap)], games, jobs), maxlen=1)
    return last[0][0] if last else Tally()
