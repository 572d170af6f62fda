import sys
from pathlib import Path
from typing import Any

import click

from game.cli._options import SetUp, set_up_flags
from game.core.deployment import muster
from game.core.errors import BadInput, unknown
from game.rules import rule_set

_PAPERS = ("a4", "letter")


@click.command("print")
@set_up_flags
@click.option(
    "--output", required=True, type=click.Path(path_type=Path), metavar="OUT.pdf", help="The file."
)
@click.option("--paper", default=_PAPERS[0], metavar="SIZE", help="a4 (the default) or letter.")
@click.option(
    "--only", metavar="PARTS", help="Some of reference,cards,stand-ups,rules,rosters,board."
)
def print_pdf(output: Path, paper: str, only: str | None, **flags: Any) -> None:
    """Sheets for a real table: rules, cards, stand-ups and the board."""
    from game.art.studio import Studio
    from game.export.printing import PARTS, print_sheets

    parts = PARTS if only is None else [part.strip().lower() for part in only.split(",")]
    faults = [unknown("part", part, PARTS) for part in parts if part not in PARTS]
    faults += [unknown("paper", paper, _PAPERS)] * (paper.lower() not in _PAPERS)
    if faults:
        raise BadInput(*faults)
    set_up = SetUp(**flags)
    setup, seed = set_up.load(), set_up.seed_or_any()
    rules = rule_set(setup.rules)
    battle = muster(rules, setup, seed)
    with Studio(blocking=True) as studio:
        work = print_sheets(rules, battle, output, studio, paper.lower(), parts, seed)
        for done in work:
            if sys.stderr.isatty():
                click.echo(f"Painting: {done:.0%}\r", nl=False, err=True)
    click.echo(f"Wrote {output}, with seed {seed}. Print it at 100%.")
