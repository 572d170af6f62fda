"""Fits assets/generate/marks.toml to `thrall` games.

    python -m tools.fit_marks play games.jsonl --battles 4000   # adds to the file
    python -m tools.fit_marks fit games.jsonl

The fit starts from the table as it stands and is pulled towards it, so give it only new games.
"""

from pathlib import Path
from random import Random

import click
import msgspec
import numpy as np
from msgspec import Struct
from msgspec.structs import replace
from numpy.typing import NDArray

from game.core.setup import Recruit, Side
from game.files import library
from game.files.recruiting import random_band
from game.files.warbands import open_warband
from game.generate.arithmetic import MARKS_A_UNIT
from game.generate.battles import measure, rolled_band, venture_edge
from game.generate.boards import make_board
from game.generate.chance import Chance
from game.generate.foes import foe_band
from game.generate.goals import USUAL_BAND, lay_goal
from game.generate.marks import Marks, marks_table, par_words, side_weight, traits, words_of
from game.generate.men import STARTING_GEAR, gear_in, man_words
from game.generate.ventures import ventures
from game.places import ASSETS
from game.rules import RULE_SETS, rule_set

Array = NDArray[np.float64]
FIRST_SEED = 5_000_000  # far from the benchmark's
GAMES = 5  # of each battle, since the first on a new board is slow
# How far each kind of figure is expected to move, in marks.
DOUBT = {"numbers": 15.0, "trait": 0.5, "log": 1.5, "goal": 8.0, "venture": 2.5}


class Sample(Struct, array_like=True):
    rules: str
    venture: str
    bands: tuple[list[str], list[str]]
    share: float  # the first side's
    games: int


def band_for(rules: str, seed: int, chance: Chance) -> Side:
    """The kinds of band that players bring: dealt, rolled, shipped, or from a feud."""
    kind = chance.pick(("dealt", "dealt", "rolled", "shipped", "feud"))
    if kind == "rolled":
        return random_band(rule_set(rules), Random(seed), chance.whole(4, 8))
    if kind == "shipped":
        side = open_warband(chance.pick(sorted(library.shipped_folder("warband").iterdir()))).side
        return replace(side, recruits=side.recruits[:8])
    if kind == "feud":
        gear = (STARTING_GEAR, STARTING_GEAR, "spear dagger shield mail-vest metal-cap")
        men = (
            man_words(rules, chance.whole(1, 4), gear_in(rules, chance.pick(gear)))
            for _ in range(USUAL_BAND)
        )
        return Side("House", tuple(Recruit(f"Man {n}", words) for n, words in enumerate(men)))
    return rolled_band(rules, seed)


def sample(seed: int) -> Sample:
    chance = Chance("fit", seed)
    rules, key = chance.pick(list(RULE_SETS)), chance.pick(list(ventures()))
    band, venture = band_for(rules, seed, chance), ventures()[key]
    weight = side_weight(rules, band) + venture_edge(rules, key) + chance.between(-10, 10)
    foes = foe_band(rules, venture.foes, weight, seed, len(band.recruits) + chance.whole(-1, 1))
    setup = lay_goal(rules, make_board(venture.place, seed, rules), venture.aim, (band, foes))
    bands = words_of(rules, band), words_of(rules, foes)
    return Sample(rules, key, bands, measure(setup, GAMES, seed), GAMES)


def fitted(rules: str, samples: list[Sample]) -> Marks:
    """Logistic regression, by Gauss-Newton steps, with the old table as the prior."""
    old, par = marks_table()[rules], traits(rules, par_words(rules))
    men = [traits(rules, words) for it in samples for band in it.bands for words in band]
    names = sorted({*old.traits, *(name for man in men for name in man)})
    amounts = np.array([[man.get(n, 0) - par.get(n, 0) for n in names] for man in men])
    sizes = [len(band) for it in samples for band in it.bands]
    band_of = np.repeat(np.arange(len(sizes)), sizes)
    goals, keys = sorted({it.goal for it in ventures().values()}), list(ventures())
    goals = [goal for goal in goals if goal not in ("break", "hold")]  # the same for both sides
    aims = [ventures()[it.venture].aim for it in samples]
    by_goal = np.array([[(a.kind == g) * (1 - 2 * a.attacker) for g in goals] for a in aims])
    by_venture = np.array([[it.venture == key for key in keys] for it in samples])
    cuts = np.cumsum([1, len(names), len(goals)])

    def log_odds(values: Array) -> Array:
        numbers, prices, handicaps, extras = np.split(values, cuts)
        worth = np.bincount(band_of, np.exp(USUAL_BAND * amounts @ prices / numbers))
        weights = numbers * np.log(worth)
        edge: Array = weights[::2] - weights[1::2] + by_goal @ handicaps + by_venture @ extras
        return edge / MARKS_A_UNIT

    rows = [
        (old.numbers, "numbers"),
        *((old.traits.get(n, 0), "log" if n.startswith("log-") else "trait") for n in names),
        *((old.goals.get(goal, 0), "goal") for goal in goals),
        *((old.ventures.get(key, 0), "venture") for key in keys),
    ]
    prior = np.array([value for value, _ in rows], float)
    pull = np.array([DOUBT[kind] for _, kind in rows]) ** -2
    shares, values = np.array([it.share for it in samples]), prior.copy()
    games = np.array([it.games for it in samples])
    for _ in range(8):
        now = log_odds(values)
        slopes = np.stack([log_odds(values + 1e-4 * e) - now for e in np.eye(len(rows))], 1) / 1e-4
        odds = 1 / (1 + np.exp(-now))
        curve = slopes.T @ (slopes * (games * odds * (1 - odds))[:, None]) + np.diag(pull)
        values += np.linalg.solve(
            curve, slopes.T @ (games * (shares - odds)) - pull * (values - prior)
        )
    numbers, prices, handicaps, extras = (it.round(2).tolist() for it in np.split(values, cuts))
    return Marks(
        numbers[0],
        dict(zip(names, prices, strict=True)),
        dict(zip(goals, handicaps, strict=True)),
        dict(zip(keys, extras, strict=True)),
    )


@click.group()
def main() -> None:
    pass


@main.command()
@click.argument("file", type=click.Path(path_type=Path))
@click.option("--battles", default=4000)
def play(file: Path, battles: int) -> None:
    done = len(file.read_bytes().splitlines()) if file.exists() else 0
    with file.open("ab", buffering=0) as out:
        for number in range(done, done + battles):
            out.write(msgspec.json.encode(sample(FIRST_SEED + number)) + b"\n")


@main.command()
@click.argument("file", type=click.Path(exists=True, path_type=Path))
def fit(file: Path) -> None:
    samples = msgspec.json.Decoder(Sample).decode_lines(file.read_bytes())
    lines = [f"# Written by tools/fit_marks.py, from {sum(it.games for it in samples):,} games."]
    for rules in RULE_SETS:
        marks = fitted(rules, [it for it in samples if it.rules == rules])
        lines += ["", f"[{rules}]", f"numbers = {marks.numbers}"]
        for part in ("traits", "goals", "ventures"):
            lines += ["", f"[{rules}.{part}]"]
            lines += [f"{name} = {value}" for name, value in getattr(marks, part).items()]
    (ASSETS / "generate" / "marks.toml").write_text("\n".join(lines) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
