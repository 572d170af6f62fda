"""The rule book: browsed by page, searched, or opened at one rule."""

from functools import cache, partial

import pygame

from game.files import rulebook
from game.files.rulebook import Block, Rule, Table
from game.scene.drawing import furniture, palette, text
from game.scene.drawing.boxes import Box
from game.ui.toolkit.app import App
from game.ui.toolkit.screen import Screen
from game.ui.toolkit.widgets import Ui

_RULING_INK = (24, 78, 112)
_SIZE = 22
_WIDEST_TEXT = 1000  # longer lines are hard to read
_ROW = 46
_SEARCH = "Search"


@cache
def _spans(words: str) -> tuple[rulebook.Span, ...]:
    return tuple(rulebook.spans(words))


def _runs(ui: Ui, words: str, ruling: bool = False, bold: bool = False) -> list[text.Run]:
    return [
        (
            span.words,
            ui.style(
                _SIZE,
                _RULING_INK if ruling or span.ruling else palette.INK,
                "bold" if bold or span.bold else "text",
            ),
        )
        for span in _spans(words)
    ]


def _write(ui: Ui, sheet: Box, block: Block, ruling: bool = False) -> None:
    if isinstance(block, str):
        runs = _runs(ui, block, ruling)
        box = sheet.cut_top(text.flow_height(runs, sheet.width) / ui.scale, 10)
        if box.colliderect(ui.surface.get_clip()):
            text.flow(ui.surface, runs, box)
    else:
        _tabulate(ui, sheet, block, ruling)


def _tabulate(ui: Ui, sheet: Box, table: Table, ruling: bool) -> None:
    # Each column has room for its longest word, and what is left goes to the wordy ones.
    columns, style = list(zip(*table, strict=True)), ui.style(_SIZE, face="bold")
    least = [max(text.width(word, style) for word in " ".join(it).split()) for it in columns]
    spare = max(0, sheet.width - sum(least) - ui.px(14) * len(columns))
    lengths = [max(map(len, column[1:])) for column in columns]
    weights = [a + spare * b / sum(lengths) for a, b in zip(least, lengths, strict=True)]
    for row in table:
        cells = [_runs(ui, cell, ruling, bold=row is table[0]) for cell in row]
        boxes = sheet.columns(*weights)
        tallest = max(text.flow_height(it, box.width) for it, box in zip(cells, boxes, strict=True))
        if sheet.cut_top(tallest / ui.scale, 5).colliderect(ui.surface.get_clip()):
            for cell, box in zip(cells, boxes, strict=True):
                text.flow(ui.surface, cell, box)
        line = sheet.cut_top(1 / ui.scale, 5).clip(ui.surface.get_clip())
        if line:
            ui.surface.fill((196, 175, 132), line)


class RulesScreen(Screen):
    def __init__(self, app: App, rule: str = "") -> None:
        super().__init__(app)
        self.page, self.query, self.chosen = "erik", "", ""
        self._seeking = False  # the chosen rule is yet to be scrolled to
        if rule in rulebook.rules():
            self.open(rule)

    def open(self, number: str) -> None:
        """Turn to a rule: among those found, if it is there, or else on its own page."""
        rule = rulebook.rules()[number]
        if rule not in self.listed:
            self.query = ""
            self.page = next(it for it in rulebook.PAGES if rule in rulebook.page(it).rules)
        self.chosen, self._seeking = number, True

    def turn_to(self, page: str) -> None:
        self.page = page
        self.search("")

    def search(self, query: str) -> None:
        self.query, self.chosen, self._seeking = query, "", False
        self.controls.scrollers.clear()

    @property
    def listed(self) -> list[Rule]:
        return rulebook.search(self.query) if self.query.strip() else rulebook.page(self.page).rules

    def draw(self, ui: Ui) -> None:
        body, foot = ui.page("The rules")
        pages = {name: rulebook.page(name).title for name in rulebook.PAGES}
        top = body.cut_top(48, 12)
        index, search = body.cut_left(400, 14), top.cut_left(400, 14)
        ui.field(search, _SEARCH, self.query, self.search, hint="Search: a word or a number ( / )")
        ui.key("/", partial(ui.focus, _SEARCH))
        ui.key("Ctrl+F", partial(ui.focus, _SEARCH))
        ui.tabs(top, "" if self.query.strip() else self.page, pages, self.turn_to)
        listed = self.listed
        self._draw_index(ui, index, listed)
        self._draw_sheet(ui, ui.panel(body, furniture.PARCHMENT), listed)
        legend = "† Blue words are this game's rulings, where the published rules are silent."
        ui.label(foot, legend, 20, (150, 200, 235), align="right")

    def _draw_index(self, ui: Ui, box: Box, listed: list[Rule]) -> None:
        if self._seeking:
            place = [rule.number for rule in listed].index(self.chosen) * ui.px(_ROW + 4)
            view = self.controls.scrollers.get("index")
            if not view or not 0 <= place - view.offset <= box.height - ui.px(_ROW):
                ui.scroll_to("index", place - box.height / 2)
        for rule, row in ui.rows(box, "index", listed, _ROW):
            opening = partial(self.open, rule.number)
            ui.item(row, rule.title, opening, rule.number == self.chosen, rule.number + rule.mark)

    def _draw_sheet(self, ui: Ui, box: Box, listed: list[Rule]) -> None:
        starts: dict[str, int] = {}
        with ui.scroll(box, "sheet") as inner:
            sheet, top = inner.inset(max(0, inner.units[0] - _WIDEST_TEXT) / 2, 0), inner.top
            if self.query.strip():
                count = {0: "No rule speaks", 1: "One rule speaks"}.get(len(listed))
                words = f"{count or f'{len(listed)} rules speak'} of “{self.query.strip()}”."
                ui.prose(sheet, words, _SIZE, palette.FADED_INK, gap=16)
                sections: tuple[rulebook.Section, ...] = (rulebook.Section("", (), tuple(listed)),)
            else:
                _write(ui, sheet, rulebook.page(self.page).preface)
                sections = rulebook.page(self.page).sections
            for section in sections:
                if section.title:
                    ui.heading(sheet.cut_top(56, 2), section.title, 36)
                for note in section.notes:
                    _write(ui, sheet, note)
                for rule in section.rules:
                    starts[rule.number] = sheet.top - top
                    self._draw_rule(ui, sheet, rule)
            inner.cut_top((sheet.top - top) / ui.scale, 0)
        # The first drawing finds the page's height, and the second its width beside the bar.
        if self._seeking:
            view = self.controls.scrollers["sheet"]
            before = view.offset
            view.move(starts[self.chosen] - ui.px(8) - before)
            self._seeking = view.offset != before

    def _draw_rule(self, ui: Ui, sheet: Box, rule: Rule) -> None:
        chosen, top = rule.number == self.chosen, sheet.top
        column = ui.box(sheet)
        column.cut_left(8, 8)
        head = column.cut_top(44, 4)
        if head.inflate(0, head.height * 8).colliderect(ui.surface.get_clip()):
            self._draw_head(ui, head, rule, chosen)
        for block in rule.blocks:
            _write(ui, column, block, bool(rule.mark))
        if chosen:
            mark = ui.box(sheet.x, top, ui.px(5), column.top - top - ui.px(8))
            if mark := mark.clip(ui.surface.get_clip()):
                ui.surface.fill(palette.BLOOD, mark)
        sheet.cut_top((column.top - top) / ui.scale, 14)

    def _draw_head(self, ui: Ui, head: Box, rule: Rule, chosen: bool) -> None:
        if rule not in rulebook.page("feud").rules:  # those are about no board
            show = partial(self.app.go.show_me, rule.number)
            ui.button(head.cut_right(130).inset(0, 2), "Show me", show)
        for number in reversed(rule.cites[:3]):
            link = head.cut_right(52, 4).inset(0, 3)
            pointed = ui.area(link, f"See {number}", partial(self.open, number))
            colour = palette.BLOOD if pointed else palette.FADED_INK
            words = ui.label(link, number, 19, colour, "bold", "centre")
            pygame.draw.line(ui.surface, colour, words.bottomleft, words.bottomright, ui.px(1))
        ground = _RULING_INK if rule.mark else palette.SOOT
        label = rule.number + rule.mark
        tag = furniture.tag(
            ui.surface, label, head.midleft, ui.scale, ground=ground, anchor="midleft"
        )
        head.cut_left(tag.width / ui.scale)
        ui.label(head, rule.title, 28, palette.BLOOD if chosen else palette.INK, "title")
