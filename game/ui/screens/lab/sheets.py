"""The three sheets on which the lab shows a trial."""

from collections.abc import Callable

from game.analysis.findings import careers, commonest, verdict, with_interval
from game.analysis.simulation import Trial
from game.analysis.tally import Tally
from game.core.cards import percent
from game.scene.drawing import furniture, palette, text
from game.scene.drawing.boxes import Box
from game.scene.drawing.palette import Colour
from game.ui.parts import charts
from game.ui.toolkit.widgets import Ui

Sheet = Callable[[Ui, Box, Trial, Tally, int], None]  # the last is the longest game on show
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


def _line(ui: Ui, box: Box, label: str, figure: str) -> None:
    row = box.cut_top(26, 2)
    wide = text.width(figure, ui.style(20, face="bold")) / ui.scale + 1
    ui.label(row.cut_right(wide, 4), figure, 20, face="bold", align="right")
    ui.label(row, label, 20)


def _contender(ui: Ui, box: Box, name: str, won: int, games: int, colour: Colour) -> None:
    if box.units[0] >= 420:
        row = box.cut_top(28, 4)
        ui.label(row.cut_right(200), with_interval(won, games), 21, align="right")
        ui.label(row, name, 21, colour, "bold")
    else:
        ui.label(box.cut_top(24, 0), name, 20, colour, "bold")
        ui.label(box.cut_top(24, 4), with_interval(won, games), 20)
    charts.wins(ui, box.cut_top(28, 8), won, games, colour)


def wins(ui: Ui, box: Box, trial: Trial, tally: Tally, longest: int) -> None:
    games = tally.games
    with ui.scroll(box, f"wins {trial.title}") as page:
        if trial.swap and trial.players[0] != trial.players[1]:
            for name, won in zip(trial.players, tally.wins, strict=True):
                _contender(ui, page, name.capitalize(), won, games, palette.FRAME)
        for number, side in enumerate(trial.setup.sides):
            colour = palette.SIDE_ON_PAPER[number]
            _contender(ui, page, side.name, tally.side_wins[number], games, colour)
        ui.prose(page, verdict(trial, tally), 20, face="bold", gap=8)
        _line(ui, page, "Games", f"{games:,}")
        for ending, count in commonest(tally.endings):
            _line(ui, page, _ENDINGS.get(ending, ending), percent(count / games))
        _line(ui, page, "At the limit", percent(tally.at_round_limit / games))
        _line(ui, page, "Median rounds", f"{tally.median_rounds:g}")
        page.cut_top(6, 0)
        charts.histogram(
            ui, page.cut_top(max(100, min(box.units[1] - 480, 260))), tally.lengths, longest
        )
        ui.prose(page, "Ranges are 95% intervals.", 18, palette.FADED_INK, gap=0)


def figures(ui: Ui, box: Box, trial: Trial, tally: Tally, longest: int) -> None:
    head = box.cut_top(24, 4)
    head.cut_right(16, 0)
    ui.label(head.cut_right(52, 6), "Kills", 18, palette.FADED_INK, align="right")
    ui.label(head, "Survives", 18, palette.FADED_INK, align="right")
    men = careers(trial, tally)
    narrow = box.units[0] < 300
    height = max(48 if narrow else 32, min(box.units[1] / len(men) - 4.5, 56))
    for career, row in ui.rows(box, f"figures {trial.title}", men, height):
        colour, lives = palette.SIDE_ON_PAPER[career.side], career.survived / tally.games
        row.width = box.width - ui.px(16)
        row = row.centred(9999, 48 if narrow else 36)
        name = row.cut_top(24, 0) if narrow else row
        furniture.badge(ui.surface, name.cut_left(20, 4).center, career.side, "", 0.55 * ui.scale)
        bar = row if narrow else row.cut_bottom(7, 1)
        ui.label(row.cut_right(52, 6), f"{career.kills / tally.games:.2f}", 20, align="right")
        ui.label(row.cut_right(52, 4), percent(lives), 20, align="right")
        ui.label(name, career.name, 20, colour, "bold")
        charts.bar(ui, bar.centred(9999, 7), lives, colour)


def deaths(ui: Ui, box: Box, trial: Trial, tally: Tally, longest: int) -> None:
    board = trial.setup.board
    tall = min(box.units[0] * board.height / board.width, box.units[1] * 0.66)
    charts.heat_map(ui, box.cut_top(tall, 4), board, tally.heat)
    fallen = sum(tally.causes.values())
    words = f"Where {fallen:,} fell" if fallen else "Nobody fell"
    ui.label(box.cut_top(24, 6), words, 18, palette.FADED_INK, align="centre")
    for (cause, count), row in ui.rows(box, f"causes {trial.title}", commonest(tally.causes), 34):
        charts.bar(ui, row.cut_bottom(7, 1), count / fallen, palette.FRAME)
        _line(ui, row, cause.replace("-", " ").capitalize(), percent(count / fallen))


SHEETS: dict[str, Sheet] = {"Wins": wins, "Figures": figures, "Deaths": deaths}
