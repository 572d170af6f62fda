"""The sheets on which the lab shows its trials. Each cuts what it needs from the top of a page."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from game.analysis import kit_worth
from game.analysis.findings import Finding, careers, commonest, verdict, with_interval
from game.analysis.simulation import Trial
from game.analysis.tally import Tally
from game.core.cards import percent
from game.scene.drawing import furniture, palette, text
from game.scene.drawing.boxes import Box
from game.scene.drawing.canvas import Canvas
from game.scene.drawing.palette import Colour
from game.scene.lab import charts

_ENDINGS = {
    "draw": "Drawn",
    "break": "A side broke",
    "last-man": "Last man",
    "kill-leader": "Leader slain",
    "hold": "Ground held",
    "hold-out": "Held out",
    "loot": "Loot taken",
    "escape": "Escaped",
    "tie-break": "Tie-break",
    "strength": "On strength",
}


class Shown(NamedTuple):
    trial: Trial
    tally: Tally
    longest: int  # of all the games on show, so that the histograms share a scale
    room: float  # the height that a sheet may spread over


def longest_game(findings: Sequence[Finding]) -> int:
    return max(max(tally.lengths) for _, tally in findings) or 1


def _line(canvas: Canvas, box: Box, label: str, figure: str) -> None:
    row = box.cut_top(26, 2)
    wide = text.width(figure, canvas.style(20, face="bold")) / canvas.scale + 1
    canvas.label(row.cut_right(wide, 4), figure, 20, face="bold", align="right")
    canvas.label(row, label, 20)


def _contender(canvas: Canvas, box: Box, name: str, won: int, games: int, colour: Colour) -> None:
    if box.units[0] >= 420:
        row = box.cut_top(28, 4)
        canvas.label(row.cut_right(200), with_interval(won, games), 21, align="right")
        canvas.label(row, name, 21, colour, "bold")
    else:
        canvas.label(box.cut_top(24, 0), name, 20, colour, "bold")
        canvas.label(box.cut_top(24, 4), with_interval(won, games), 20)
    charts.wins(canvas, box.cut_top(28, 8), won, games, colour)


def wins(canvas: Canvas, page: Box, shown: Shown) -> None:
    trial, tally, games = shown.trial, shown.tally, shown.tally.games
    if trial.swap and trial.players[0] != trial.players[1]:
        for name, won in zip(trial.players, tally.wins, strict=True):
            _contender(canvas, page, name.capitalize(), won, games, palette.FRAME)
    for number, side in enumerate(trial.setup.sides):
        colour = palette.SIDE_ON_PAPER[number]
        _contender(canvas, page, side.name, tally.side_wins[number], games, colour)
    canvas.prose(page, verdict(trial, tally), 20, face="bold", gap=8)
    _line(canvas, page, "Games", f"{games:,}")
    for ending, count in commonest(tally.endings):
        _line(canvas, page, _ENDINGS.get(ending, ending), percent(count / games))
    _line(canvas, page, "At the limit", percent(tally.at_round_limit / games))
    _line(canvas, page, "Median rounds", f"{tally.median_rounds:g}")
    page.cut_top(6, 0)
    tall = max(100, min(shown.room - 480, 260))
    charts.histogram(canvas, page.cut_top(tall), tally.lengths, shown.longest)
    canvas.prose(page, "Ranges are 95% intervals.", 18, palette.FADED_INK, gap=0)


def figures(canvas: Canvas, page: Box, shown: Shown) -> None:
    head, games = page.cut_top(24, 4), shown.tally.games
    canvas.label(head.cut_right(52, 6), "Kills", 18, palette.FADED_INK, align="right")
    canvas.label(head, "Survives", 18, palette.FADED_INK, align="right")
    men = careers(shown.trial, shown.tally)
    narrow = page.units[0] < 300
    height = max(48 if narrow else 32, min((shown.room - 28) / len(men) - 4.5, 56))
    for career in men:
        colour, lives = palette.SIDE_ON_PAPER[career.side], career.survived / games
        row = page.cut_top(height, 4).centred(9999, 48 if narrow else 36)
        name = row.cut_top(24, 0) if narrow else row
        badge = name.cut_left(20, 4).center
        furniture.badge(canvas.surface, badge, career.side, "", 0.55 * canvas.scale)
        bar = row if narrow else row.cut_bottom(7, 1)
        canvas.label(row.cut_right(52, 6), f"{career.kills / games:.2f}", 20, align="right")
        canvas.label(row.cut_right(52, 4), percent(lives), 20, align="right")
        canvas.label(name, career.name, 20, colour, "bold")
        charts.bar(canvas, bar.centred(9999, 7), lives, colour)


def deaths(canvas: Canvas, page: Box, shown: Shown) -> None:
    board, tally = shown.trial.setup.board, shown.tally
    tall = min(page.units[0] * board.height / board.width, shown.room * 0.66)
    charts.heat_map(canvas, page.cut_top(tall, 4), board, tally.heat)
    fallen = sum(tally.causes.values())
    words = f"Where {fallen:,} fell" if fallen else "Nobody fell"
    canvas.label(page.cut_top(24, 6), words, 18, palette.FADED_INK, align="centre")
    for cause, count in commonest(tally.causes):
        row = page.cut_top(34, 4)
        charts.bar(canvas, row.cut_bottom(7, 1), count / fallen, palette.FRAME)
        _line(canvas, row, cause.replace("-", " ").capitalize(), percent(count / fallen))


def worth(canvas: Canvas, page: Box, findings: Sequence[Finding]) -> None:
    """The band's share of the wins with each piece of kit, and what that adds."""
    without = findings[0]
    assert without[0].rearming
    side = without[0].rearming.side
    canvas.prose(page, kit_worth.answer(findings), 28, face="bold", align="centre", gap=18)
    for finding in findings:
        trial, tally = finding
        won, row = kit_worth.score(trial, tally), page.cut_top(32, 4)
        words, colour = f"wins {percent(won / tally.games)}", palette.FRAME
        if finding is not without:
            words += f", which is {kit_worth.gap(finding, without)}"
            colour = palette.SIDE_ON_PAPER[side]
        canvas.label(row.cut_right(350), words, 22, align="right")
        canvas.label(row, trial.label, 24, colour, "bold")
        charts.wins(canvas, page.cut_top(48, 18), won, tally.games, colour)
    games = f"{findings[-1][1].games:,} games each, a draw counting half."
    note = f"{kit_worth.who(without[0])} {games} Ranges are 95% intervals."
    canvas.prose(page, note, 19, palette.FADED_INK, gap=0)


SHEETS: dict[str, Callable[[Canvas, Box, Shown], None]] = {
    "Wins": wins,
    "Figures": figures,
    "Deaths": deaths,
}
