"""`erik bake`: remake the art that ships with the game."""

import sys

import click

from game.files.text import writing


@click.command()
def bake() -> None:
    """Remake the shipped art, after a change to a scenario or to the painters."""
    from game.art import baking, shipped, store

    requests = shipped.shipped_requests()
    with click.progressbar(requests, label="Baking", file=sys.stderr) as progress:
        art = {request.key: baking.bake(request) for request in progress}
    with writing(store.PACK):
        store.write_pack(art, store.PACK)
    megabytes = store.PACK.stat().st_size / 1e6
    click.echo(f"{store.PACK}: {len(art)} pictures, {megabytes:.1f} MB")
