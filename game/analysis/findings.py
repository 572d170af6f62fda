"""A run's results in words, as JSON and as CSV."""

import csv
import io
import json
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from game.analysis import kit_worth
from game.analysis.simulation import Trial
from game.analysis.tally import CELL, Game, Tally, interval
from game.core.board import INCH
from game.core.cards import percent
from game.rules import rule_set

Finding = tuple[Trial, Tally]
_COLUMNS = ("trial", "rules", "measure", "side", "name", "count", "games", "share", "low", "high")


class Career(NamedTuple):
    """How one figure fared."""

    side: int
    name: str
    survived: int
    kills: int


def careers(trial: Trial, tally: Tally) -> list[Career]:
    men = [(side, r.name) for side, band in enumerate(trial.setup.sides) for r in band.recruits]
    return [
        Career(side, name, tally.games - tally.deaths.get(n, 0), tally.kills.get(n, 0))
        for n, (side, name) in enumerate(men)
    ]


def commonest(counts: dict[str, int]) -> list[tuple[str, int]]:
    return sorted(counts.items(), key=lambda item: (-item[1], item[0]))


def notable(tally: Tally) -> dict[str, Game]:
    games = {"typical": tally.typical, "shortest": tally.shortest, "surprising": tally.surprising}
    return {name: game for name, game in games.items() if game}


def with_interval(wins: int, games: int) -> str:
    """A share of the games, with its 95% interval.

    >>> with_interval(81, 263)
    '30.8% (25.5–36.6)'
    """
    low, high = interval(wins, games)
    return f"{wins / (games or 1):.1%} ({100 * low:.1f}–{100 * high:.1f})"


def match_up(findings: Sequence[Finding]) -> str:
    """Who played, and what it takes to repeat the run."""
    trial = findings[0][0]
    seats = ", changing seats every game" if trial.swap else ""
    one_mode = len({each.setup.rules for each, _ in findings}) == 1
    rules = f" {rule_set(trial.setup.rules).title} rules." if one_mode else ""
    return f"{' against '.join(trial.players)}{seats}. Seed {trial.seed}.{rules}"


def headlines(trial: Trial, tally: Tally) -> list[tuple[str, str]]:
    """The main figures, each with its label."""
    games = tally.games
    first, second = trial.players
    named = [(s.name, n) for s, n in zip(trial.setup.sides, tally.side_wins, strict=True)]
    if first != second:
        by_player = list(zip(trial.players, tally.wins, strict=True))
        seated = [(f"{s} ({p})", n) for (s, n), p in zip(named, trial.players, strict=True)]
        named = by_player + named if trial.swap else seated
    quick, slow = tally.rounds_at(games // 20), tally.rounds_at(games - 1 - games // 20)
    return [
        ("Games", f"{games:,}"),
        *((f"Won by {name}", with_interval(wins, games)) for name, wins in named),
        ("Drawn", percent(tally.draws / (games or 1))),
        ("At the round limit", percent(tally.at_round_limit / (games or 1))),
        ("Median rounds", f"{tally.median_rounds:g}"),
        ("Nine in ten take", f"{quick} to {slow}"),
    ]


def verdict(trial: Trial, tally: Tally) -> str:
    """The conclusion in words, claiming no more than the intervals support."""
    contest = trial.swap and trial.players[0] != trial.players[1]
    names = trial.players if contest else [side.name for side in trial.setup.sides]
    wins = tally.wins if contest else tally.side_wins
    low, high = interval(wins[0], sum(wins))
    if low > 0.5 or high < 0.5:
        return f"The odds look to be with {names[high < 0.5]}."
    if low > 0.4 and high < 0.6:
        return "As good as even."
    return "Too few games to tell who is ahead."


def result(trial: Trial, tally: Tally) -> dict[str, Any]:
    """One entry of `erik simulate --json`."""
    games = tally.games
    return {
        "rules": trial.setup.rules,
        "games": games,
        "wins": list(tally.wins),
        "draws": tally.draws,
        "at_round_limit": tally.at_round_limit,
        "median_rounds": tally.median_rounds,
        "scenario": trial.setup.title,
        "switches": trial.setup.switches,
        "players": list(trial.players),
        "seed": trial.seed,
        "swap": trial.swap,
        "intervals": [_interval(wins, games) for wins in tally.wins],
        "sides": [
            {"name": side.name, "wins": wins, "interval": _interval(wins, games)}
            for side, wins in zip(trial.setup.sides, tally.side_wins, strict=True)
        ],
        "rounds": {str(rounds): count for rounds, count in sorted(tally.lengths.items())},
        "endings": dict(commonest(tally.endings)),
        "figures": [career._asdict() for career in careers(trial, tally)],
        "causes": dict(commonest(tally.causes)),
        "falls": [[*_corner(cell), count] for cell, count in sorted(tally.heat.items())],
        "notable": {
            name: {"seed": g.seed, "swapped": g.swapped, "rounds": g.rounds}
            for name, g in notable(tally).items()
        },
    }


def _interval(wins: int, games: int) -> list[float]:
    return [round(end, 4) for end in interval(wins, games)]


def _corner(cell: tuple[int, int]) -> tuple[float, float]:
    return cell[0] * CELL / INCH, cell[1] * CELL / INCH


def as_json(findings: Sequence[Finding]) -> str:
    whole: dict[str, Any] = {"results": [result(*finding) for finding in findings]}
    if kit_worth.is_weighing(findings):
        whole["kit"] = _worth(findings)
    return json.dumps(whole)


def _worth(findings: Sequence[Finding]) -> dict[str, Any]:
    without, *rest = findings
    assert without[0].rearming
    gaps = {finding[0].label: kit_worth.gap(finding, without) for finding in rest}
    return {
        "side": without[0].rearming.side,
        "men": without[0].rearming.men,
        "worth": [
            {"name": name, "points": round(gap.points, 2), "margin": round(gap.margin, 2)}
            for name, gap in gaps.items()
        ],
        "answer": kit_worth.answer(findings),
    }


def as_csv(findings: Sequence[Finding]) -> bytes:
    """One row for each count, so that a spreadsheet can filter and pivot them."""
    sheet = io.StringIO()
    writer = csv.writer(sheet)
    writer.writerow(_COLUMNS)
    for trial, tally in findings:
        for measure, side, name, count, of_games in _counts(trial, tally):
            share = round(count / tally.games, 4) if tally.games else ""
            ends: Sequence[object] = _interval(count, tally.games) if of_games else ("", "")
            words = (trial.title, trial.setup.rules, measure, side, name)
            writer.writerow((*map(as_text, words), count, tally.games, share, *ends))
    return sheet.getvalue().encode("utf-8-sig")  # without the mark Excel misreads Norse letters


def _counts(trial: Trial, tally: Tally) -> Iterator[tuple[str, str, str, int, bool]]:
    """Measure, side, name, count, and whether it counts games (so that it has an interval)."""
    sides = [side.name for side in trial.setup.sides]
    for seat in (0, 1):
        side = "" if trial.swap else sides[seat]
        yield "player wins", side, trial.players[seat], tally.wins[seat], True
    for seat in (0, 1):
        yield "side wins", sides[seat], "", tally.side_wins[seat], True
    yield "draws", "", "", tally.draws, True
    yield "at round limit", "", "", tally.at_round_limit, True
    for ending, count in commonest(tally.endings):
        yield "ending", "", ending, count, True
    for rounds, count in sorted(tally.lengths.items()):
        yield "length", "", f"round {rounds}", count, True
    for career in careers(trial, tally):
        yield "survived", sides[career.side], career.name, career.survived, True
        yield "kills", sides[career.side], career.name, career.kills, False
    for cause, count in commonest(tally.causes):
        yield "cause of death", "", cause, count, False
    for cell, count in sorted(tally.heat.items()):
        yield "fell at", "", "x={:g} y={:g}".format(*_corner(cell)), count, False


def as_text(words: str) -> str:
    """Keep a spreadsheet from reading words as a formula, a number or a date.

    >>> as_text("Hrolf"), as_text("=1+1"), as_text("007")
    ('Hrolf', "'=1+1", "'007")
    """
    plain = not words or (words[0].isalpha() and words.casefold() not in ("true", "false"))
    return words if plain else f"'{words}"
