import secrets
from collections.abc import Callable
from contextlib import closing
from functools import partial
from pathlib import Path

import click

from game import campaign
from game.ai import COMPUTERS
from game.campaign import simulation
from game.campaign.state import Feud
from game.cli._options import json_flag, preset_flag, print_json
from game.cli._window import open_app
from game.core.errors import BadInput, unknown
from game.core.match import AnyMatch
from game.files import feuds
from game.files.text import writing
from game.rules import rule_set
from game.workers import cores, ordered_map

_PATH = click.Path(path_type=Path)


@click.command()
@click.argument("file", required=False, type=_PATH)
@click.option("--saga", type=_PATH, metavar="OUT.html", help="Write the saga of FILE, and exit.")
@click.option(
    "--simulate",
    "count",
    type=click.IntRange(1, 10**5),
    metavar="N",
    help="Play N solo feuds with no window, taking the default choices.",
)
@click.option("--rules", metavar="NAME", help="With --simulate: erik, vikings or ice.")
@click.option("--seed", type=click.IntRange(0, 2**52), help="With --simulate: the first feud's.")
@click.option("--sides", metavar="A,B", help="With --simulate: who fights for it, and against it.")
@click.option("--keep", type=_PATH, metavar="DIR", help="With --simulate: write each to a file.")
@click.option("--jobs", type=click.IntRange(1, 256), help="With --simulate: processes.")
@click.option("--checked", is_flag=True, help="With --simulate: check each card by games. Slow.")
@preset_flag
@json_flag
def feud(
    file: Path | None,
    saga: Path | None,
    count: int | None,
    rules: str | None,
    seed: int | None,
    sides: str | None,
    keep: Path | None,
    jobs: int | None,
    checked: bool,
    preset: str,
    as_json: bool,
) -> None:
    """Open a new feud, or a saved one. Or write its saga, or simulate many."""
    if count:
        if file or saga:
            raise BadInput("--simulate plays new feuds, so it takes no FILE and no --saga")
        first = secrets.randbelow(1_000_000) if seed is None else seed
        mode, preset = rule_set((rules or "erik").lower()), preset.lower()
        mode.settle_switches({}, preset)
        begin = partial(campaign.begin, rules=mode.name, players=_players(sides), preset=preset)
        _simulate(partial(_play, begin, first, checked, keep), count, jobs, as_json)
        return
    flags = {"rules": rules, "seed": seed, "sides": sides, "keep": keep, "jobs": jobs}
    flags |= {"preset": preset or None, "json": as_json or None, "checked": checked or None}
    if given := [name for name, value in flags.items() if value is not None]:
        raise BadInput(f"--{given[0]} goes with --simulate N")
    if saga:
        _write_saga(file, saga)
        return
    if file:
        feuds.read(file, Feud, salvage=True)  # so that a bad file opens no window
    app = open_app()
    app.go.title()
    app.go.feud(file)
    app.run()


def _write_saga(file: Path | None, page: Path) -> None:
    if file is None:
        raise BadInput("--saga needs a feud: erik feud FILE --saga OUT.html")
    if page.suffix.lower() not in (".html", ".htm"):
        raise BadInput(f"{page}: a saga is written as .html")
    kept = feuds.read(file, Feud, salvage=True)
    if kept.fault:
        click.echo(f"erik: warning: {kept.fault}", err=True)
    from game.export.feud_saga import write_feud_saga
    from game.export.output import finish

    finish(write_feud_saga(kept.feud, kept.records(), page))


def _players(sides: str | None) -> tuple[str, str]:
    names = [
        name.strip().lower() for name in ("thrall,thrall" if sides is None else sides).split(",")
    ]
    if len(names) != 2:
        raise BadInput("--sides takes two players, as in karl,thrall")
    for name in names:
        if name not in COMPUTERS:
            raise BadInput(unknown("computer player", name, COMPUTERS))
    return names[0], names[1]


def _play(
    begin: Callable[[int], Feud], first: int, checked: bool, keep: Path | None, number: int
) -> Feud:
    start, games = begin(first + number), None if checked else 0
    if keep is None:
        return simulation.played(start, games)
    kept = feuds.FeudFile(keep / f"{start.rules}-{start.seed}{feuds.SUFFIX}", start)

    def note(before: Feud, match: AnyMatch) -> None:
        kept.note(before)
        kept.note_battle(match)

    kept.note(simulation.played(start, games, note))
    with writing(kept.path):
        kept.store()
    return kept.feud


def _simulate(play: Callable[[int], Feud], count: int, jobs: int | None, as_json: bool) -> None:
    reports = []
    with closing(ordered_map(play, count, jobs or cores())) as run:
        for each in run:
            reports.append(report := simulation.report(each))
            if not as_json:
                results = "".join("W" if won else "-" for won in simulation.won(each))
                fame = " to ".join(str(house.fame) for house in each.houses)
                end = campaign.ending(each, 0)[1]
                click.echo(
                    f"Seed {each.seed}: {results}  {report['deaths']} dead, Fame {fame}. {end}."
                )
    if as_json:
        print_json({"feuds": reports})
