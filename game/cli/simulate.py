from typing import Any

import click

from game.analysis import simulation
from game.cli._options import SetUp, json_flag, print_json, set_up_flags
from game.core.errors import BadInput
from game.core.match import HUMAN


@click.command()
@set_up_flags
@click.option("--games", type=click.IntRange(1), default=200, show_default=True)
@click.option("--swap", is_flag=True, help="Exchange the players' seats in every other game.")
@json_flag
def simulate(games: int, swap: bool, as_json: bool, **flags: Any) -> None:
    """Play battles with no window."""
    set_up = SetUp(**flags)
    players = set_up.players(("thrall", "thrall"))
    if HUMAN in players:
        raise BadInput("a simulation has no human side; `erik play` does")
    tally = simulation.simulate(set_up.load(), players, games, set_up.seed_or_any(), swap)
    if as_json:
        print_json({"results": [tally]})
    else:
        click.echo(
            f"{players[0]} {tally.wins[0]}, {players[1]} {tally.wins[1]}, drawn {tally.draws}"
        )
