"""`erik bake`: remake the art that ships with the game."""

import sys

import click

from game.core.errors import ErikError


@click.command()
def bake() -> None:
    """Remake the shipped art, after a change to a scenario or to the painters."""
    from game.art import baking, shipped, store

    orders = shipped.shipped_orders()
    with click.progressbar(orders, label="Baking", file=sys.stderr) as progress:
        art = {order.key: baking.bake(order) for order in progress}
    try:
        store.write_pack(art, store.PACK)
    except OSError as error:
        raise ErikError(f"{store.PACK}: cannot be written: {error.strerror}") from error
    megabytes = store.PACK.stat().st_size / 1e6
    click.echo(f"{store.PACK}: {len(art)} pictures, {megabytes:.1f} MB")
