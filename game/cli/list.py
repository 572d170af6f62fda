from textwrap import fill

import click

from game.cli._options import json_flag, print_json
from game.files.library import KINDS, available, own_folder, shipped_folder


@click.command("list")
@json_flag
def list_files(as_json: bool) -> None:
    """The scenarios, maps and warbands at hand."""
    if as_json:
        print_json({f"{kind}s": sorted(available(kind)) for kind in KINDS})
        return
    for kind in KINDS:
        click.echo(f"{kind.capitalize()}s, from {shipped_folder(kind)} and {own_folder(kind)}")
        names = ", ".join(sorted(available(kind)))
        click.echo(
            fill(names, 80, initial_indent="  ", subsequent_indent="  ", break_on_hyphens=False)
        )
