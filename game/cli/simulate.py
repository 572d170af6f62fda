import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

import click
from msgspec.structs import replace

from game.analysis import findings, kit_worth
from game.analysis.simulation import Played, Trial, battles, by_switch
from game.analysis.tally import Tally
from game.cli import INTERRUPTED
from game.cli._options import SetUp, json_flag, read_switches, set_up_flags
from game.core.errors import BadInput, unknown
from game.core.match import HUMAN
from game.files.text import file_stem, write_bytes
from game.rules import RULE_SETS
from game.workers import cores

ALL = "all"
_PATH = click.Path(path_type=Path)


@click.command()
@set_up_flags
@click.option("--games", type=click.IntRange(1, 10**6), help="Of each: 200, or 1000 with --kit.")
@click.option("--jobs", type=click.IntRange(1, 256), help="Processes: one for each core.")
@click.option("--swap", is_flag=True, help="Exchange the players' seats in every other game.")
@click.option("--compare", metavar="SWITCH", help="Run under each value of a switch.")
@click.option("--kit", metavar="A,B", help="Weigh pieces of kit, such as mail-vest,shield.")
@click.option("--kit-side", type=click.IntRange(1, 2), default=1, help="The band to rearm: 1.")
@click.option("--picture", type=_PATH, metavar="OUT.png", help="Draw the charts.")
@click.option("--keep", type=_PATH, metavar="DIR", help="Write each game to a file.")
@click.option("--csv", "sheet", type=_PATH, metavar="OUT.csv", help="Write every count to a file.")
@json_flag
def simulate(
    games: int | None,
    jobs: int | None,
    swap: bool,
    compare: str | None,
    kit: str | None,
    kit_side: int,
    picture: Path | None,
    keep: Path | None,
    sheet: Path | None,
    as_json: bool,
    **flags: Any,
) -> None:
    """Play battles with no window. `--rules all` compares the three modes.

    Ctrl-C stops early and gives the results so far.
    """
    trials = _trials(SetUp(**flags), swap, compare and compare.lower())
    if kit is not None:
        trials = _by_kit(trials, kit, kit_side - 1)
    games = games or (200 if kit is None else kit_worth.GAMES)
    if picture:
        from game.export import lab_picture

        lab_picture.check_name(picture)
    if sheet and (sheet.is_dir() or any(folder.is_file() for folder in sheet.parents)):
        raise BadInput(f"{sheet}: --csv needs the name of a file that can be written")
    tallies = [Tally() for _ in trials]
    stopped = False
    try:
        with (
            _progress(games * len(trials)) as advance,
            closing(battles(trials, games, jobs or cores(), records=bool(keep))) as run,
        ):
            for played in run:
                if keep:
                    _keep(keep, trials[played.trial], played, games)
                tallies[played.trial] = tallies[played.trial].plus(played.game)
                advance()
    except KeyboardInterrupt:
        stopped = True
        done = sum(tally.games for tally in tallies)
        click.echo(f"erik: stopped after {done} of {games * len(trials)} games", err=True)
    results = list(zip(trials, tallies, strict=True))
    if as_json:
        click.echo(findings.as_json(results))
    else:
        from game.cli._results_table import show

        show(results)
    if sheet:
        write_bytes(sheet, findings.as_csv(results))
    if picture:
        lab_picture.write(picture, results)
    if stopped:
        sys.exit(INTERRUPTED)


def _trials(set_up: SetUp, swap: bool, compare: str | None) -> list[Trial]:
    players = set_up.players(("thrall", "thrall"))
    if HUMAN in players:
        raise BadInput("a simulation has no human side; `erik play` does")
    seed = set_up.seed_or_any()
    if (set_up.rules or "").lower() != ALL:
        trial = Trial(set_up.load(), players, seed, swap)
        return by_switch(trial, compare) if compare else [trial]
    trials: list[Trial] = []
    for one, switches in _each_mode(set_up, compare):
        setup = one.load()
        trial = Trial(setup, players, seed, swap, RULE_SETS[setup.rules].title)
        trials += by_switch(trial, compare) if compare and compare in switches else [trial]
    return trials


def _by_kit(trials: list[Trial], typed: str, side: int) -> list[Trial]:
    if len(trials) > 1:
        raise BadInput("--kit is a comparison of its own: leave out --compare and --rules all")
    try:
        items = kit_worth.read_items(RULE_SETS[trials[0].setup.rules], typed)
        return kit_worth.by_kit(trials[0], items, side)
    except BadInput as bad:
        raise bad.within("--kit") from None


def _each_mode(set_up: SetUp, compare: str | None) -> Iterator[tuple[SetUp, Sequence[str]]]:
    """A switch or preset holds in the modes that have it, and must be known to one."""
    chosen = read_switches(set_up.switches)
    known = {name: [s.name for s in rules.switches] for name, rules in RULE_SETS.items()}
    every = {switch for names in known.values() for switch in names}
    for name in (*chosen, compare):
        if name and name not in every:
            raise BadInput(unknown("switch", name, every))
    presets = {preset for rules in RULE_SETS.values() for preset in rules.presets}
    if (preset := set_up.preset.lower()) and preset not in presets:
        raise BadInput(unknown("preset", preset, presets))
    for name, rules in RULE_SETS.items():
        own = tuple(f"{key}={value}" for key, value in chosen.items() if key in known[name])
        one = replace(set_up, rules=name, switches=own, preset=preset * (preset in rules.presets))
        yield one, known[name]


def _keep(folder: Path, trial: Trial, played: Played, games: int) -> None:
    from game.files import saves

    assert played.record
    variant = trial.label.partition(", ")[2] or trial.label * ("=" in trial.label)
    if trial.rearming:
        variant = file_stem(trial.label)
    number = str(played.game.number + 1).zfill(len(str(games)))
    parts = (trial.setup.rules, variant.replace("=", "-"), str(trial.seed), number)
    saves.write(folder / ("-".join(filter(None, parts)) + saves.SUFFIX), played.record)


@contextmanager
def _progress(total: int) -> Iterator[Callable[[], None]]:
    if not sys.stderr.isatty():
        yield lambda: None
        return
    from rich.console import Console
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True, refresh_per_second=4) as bar:
        task = bar.add_task("Fighting", total=total)
        yield lambda: bar.advance(task)
