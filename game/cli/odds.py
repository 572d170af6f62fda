import click

from game.cli._options import json_flag, preset_flag, print_json, read_switches, switch_flag
from game.core.board import INCH
from game.core.errors import BadInput
from game.rules import rule_set

LONGEST_RANGE = 51  # the diagonal of the largest board
_LABELS = {
    "hit": "The blow lands",
    "wound": "It wounds",
    "kill": "It kills",
    "spectacular": "A spectacular event",
    "free_hack": "A free hack in return",
    "target_dies": "In the end, the target is dead",
    "attacker_dies": "In the end, the attacker is dead",
    "mean_damage": "Mean damage",
    "knockout": "It knocks out",
    "breaks": "Something breaks",
}


@click.command()
@click.argument("attacker")
@click.argument("target")
@click.option("--rules", default="erik", metavar="NAME", help="erik, vikings or ice.")
@click.option("--range", "inches", type=float, help="Inches between the bases; else in contact.")
@click.option("--action", metavar="NAME", help="Another kind of attack, such as bash.")
@preset_flag
@switch_flag
@json_flag
def odds(
    attacker: str,
    target: str,
    rules: str,
    inches: float | None,
    action: str | None,
    preset: str,
    switches: tuple[str, ...],
    as_json: bool,
) -> None:
    """The exact odds of one attack.

    \b
    erik odds "erik=7 sword" "erik=8 axe shield mail-vest"
    """
    if inches is not None and not 0 <= inches <= LONGEST_RANGE:
        raise BadInput(f"--range is from 0 to {LONGEST_RANGE} inches")
    book = rule_set(rules.lower())
    settled = book.settle_switches(read_switches(switches), preset.lower())
    distance = None if inches is None else round(inches * INCH, 6)
    result = book.odds(attacker, target, settled, distance, action and action.lower())
    if as_json:
        print_json(result.chances)
        return
    click.echo(result.summary)
    for label, working in result.workings:
        click.echo(f"{label}: {working}")
    for key, value in result.chances.items():
        figure = f"{value:.2f}" if key == "mean_damage" else f"{value:.1%}"
        click.echo(f"  {_LABELS[key]:<34}{figure:>6}")
