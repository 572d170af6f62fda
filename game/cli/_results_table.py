"""A simulation's results, for people."""

from collections.abc import Sequence

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from game.analysis import kit_worth
from game.analysis.findings import (
    Finding,
    careers,
    commonest,
    headlines,
    match_up,
    notable,
    verdict,
)
from game.core.cards import percent

_CAUSES = 6
_PIPED_WIDTH = 250


def show(findings: Sequence[Finding]) -> None:
    console = Console(highlight=False, markup=False, emoji=False)
    if not console.is_terminal:
        console.width = _PIPED_WIDTH
    console.print(f"{findings[0][0].setup.title}: {match_up(findings)}")
    findings = [finding for finding in findings if finding[1].games]
    if not findings:
        return
    columns = [headlines(*finding) for finding in findings]
    rows = [(label, *(c[n][1] for c in columns)) for n, (label, _) in enumerate(columns[0])]
    console.print()
    console.print(_table("", findings, rows))
    console.print("Ranges are 95% intervals.")
    parts = {"Survives, kills a game": _figures, "Cause of death": _causes, "Seed": _notable}
    for corner, part in parts.items():
        console.print()
        console.print(_table(corner, findings, part(findings)))
    console.print()
    if kit_worth.is_weighing(findings):
        console.print(kit_worth.who(findings[0][0]))
        for finding in findings[1:]:
            console.print(f"{finding[0].title}: {kit_worth.gap(finding, findings[0])} wins in 100.")
        console.print(kit_worth.answer(findings))
    else:
        for trial, tally in findings:
            console.print(f"{trial.title}: {verdict(trial, tally)}")


def _table(corner: str, findings: Sequence[Finding], rows: Sequence[Sequence[str]]) -> Table:
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    table.add_column(corner, overflow="fold")
    for trial, _ in findings:
        table.add_column(Text(trial.title), justify="right", overflow="fold")
    for row in rows:
        table.add_row(*map(Text, row))
    return table


def _figures(findings: Sequence[Finding]) -> list[list[str]]:
    rows = []
    for man in zip(*(careers(*finding) for finding in findings), strict=True):
        side = findings[0][0].setup.sides[man[0].side].name
        cells = (
            f"{percent(career.survived / tally.games)}  {career.kills / tally.games:.2f}"
            for career, (_, tally) in zip(man, findings, strict=True)
        )
        rows.append([f"{man[0].name}, {side}", *cells])
    return rows


def _causes(findings: Sequence[Finding]) -> list[list[str]]:
    causes = [tally.causes for _, tally in findings]
    names = dict.fromkeys(name for counts in causes for name, _ in commonest(counts)[:_CAUSES])
    return [
        [name, *(percent(c.get(name, 0) / (sum(c.values()) or 1)) for c in causes)]
        for name in names
    ]


def _notable(findings: Sequence[Finding]) -> list[list[str]]:
    games = [notable(tally) for _, tally in findings]
    return [
        [f"{name} battle", *(f"{g[name].seed}{' (swapped)' * g[name].swapped}" for g in games)]
        for name in games[0]
    ]
