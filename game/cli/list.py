import click

from game.cli._options import json_flag, print_json
from game.files.library import shelf


@click.command("list")
@json_flag
def list_files(as_json: bool) -> None:
    """The scenarios, maps and warbands at hand."""
    names = {f"{kind}s": sorted(shelf(kind)) for kind in ("scenario", "map", "warband")}
    if as_json:
        print_json(names)
        return
    for heading, found in names.items():
        click.echo(f"{heading.capitalize()}: {', '.join(found)}")
