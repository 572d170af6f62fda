"""`erik generate`: write a fresh battle."""

import secrets
from pathlib import Path

import click

from game.files.library import find
from game.files.positions import write_scenario
from game.files.warbands import open_warband
from game.generate.battles import CHECKING_GAMES, fresh_battle
from game.rules import rule_set


@click.command()
@click.option("--rules", metavar="NAME", help="erik, vikings or ice. By default, the warband's.")
@click.option("--seed", type=click.IntRange(0, 2**53), help="The same seed gives the same battle.")
@click.option("--warband", metavar="FILE", help="The first side. The enemy is matched to it.")
@click.option(
    "--games",
    type=click.IntRange(0, 10_000),
    default=CHECKING_GAMES,
    help=f"Trial games by which the enemy is adjusted ({CHECKING_GAMES}).",
)
@click.option(
    "--output", required=True, type=click.Path(path_type=Path), metavar="DIR", help="The folder."
)
def generate(
    rules: str | None, seed: int | None, warband: str | None, games: int, output: Path
) -> None:
    """Write a fresh battle: a scenario, with its map beside it."""
    band = None if warband is None else open_warband(find("warband", warband))
    for warning in band.warnings if band else ():
        click.echo(f"erik: warning: {warning}", err=True)
    if rules is None:
        rules = band.rules if band else "erik"
    rules = rule_set(rules.lower()).name
    seed = secrets.randbelow(1_000_000) if seed is None else seed
    dealt = fresh_battle(rules, seed, band.side if band else None, games)
    path = output / f"{dealt.venture}-{rules}-{seed}.toml"
    write_scenario(dealt.setup, path)
    ours, theirs = dealt.setup.sides
    click.echo(f"{dealt.setup.title}: {ours.name} against {theirs.name}.")
    click.echo(f"The first side should win about {dealt.odds:.0%} between equal players.")
    click.echo(f"Wrote {path}, with seed {seed}.")
