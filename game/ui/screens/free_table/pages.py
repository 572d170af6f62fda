"""The three pages beside the free table: figures, terrain, and the table itself."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from game.core.battle import NOBODY
from game.core.board import GROUNDS, Shows
from game.core.match import HUMAN
from game.core.setup import Goal, Setup
from game.core.victory import Progress
from game.files import library
from game.files.documents import LONGEST_NAME
from game.files.library import Kind
from game.files.warbands import write_warband
from game.rules import RULE_SETS
from game.scene.drawing import furniture, palette
from game.scene.drawing.boxes import Box
from game.ui.parts import launch, still_battle
from game.ui.parts.editor_dialogs import draw_tabs
from game.ui.parts.kit_editor import showcase
from game.ui.parts.kit_editor.controls import PAGES as KIT_PAGES
from game.ui.parts.kit_editor.controls import KitEditor
from game.ui.parts.kit_editor.paint_room import PaintRoom
from game.ui.screens.free_table import edits
from game.ui.screens.free_table.board import EditableBoard
from game.ui.screens.free_table.photograph import Photographer
from game.ui.screens.free_table.terrain_page import draw_terrain
from game.ui.toolkit.app import App
from game.ui.toolkit.controls import Controls
from game.ui.toolkit.dialogs import Ask
from game.ui.toolkit.widgets import Ui

_ROW = 46
_INVITATION = "Pick a figure to move, arm, paint or wound.\nNobody here can complain."
_REAL_GAME = (
    "Trace your own table, and set out your figures on it. Then Enter from memory lets you say "
    "what happened, with no dice, and Export makes a report of it."
)
_SHOWS: dict[Shows, str] = {"picture": "Its picture", "paint": "Paint", "both": "Paint over it"}
_ROUNDS = range(1, 101)
_LONGEST_BRIEFING = 600


class Pages:
    """Which page is open, and what its controls do. `browse` asks for a map or a side's warband."""

    def __init__(
        self, board: EditableBoard, controls: Controls, browse: Callable[[Kind, int], None]
    ) -> None:
        self.board, self.position = board, board.position
        self.controls, self.browse = controls, browse
        self.page, self.kit_page = "Figures", KIT_PAGES[0]
        self.players = [HUMAN, HUMAN]
        self.typed_title = self._typed_briefing = ""
        self.photographer = Photographer(self)
        self.roomy = False  # whether the rosters have a column of their own

    def turn_to(self, page: str) -> None:
        self.page, self.board.sketching = page, page == "Terrain"
        if page != "Figures":
            self.position.select(NOBODY)
        self.board.pencil.points.clear()

    def pick(self, figure: int) -> None:
        self.position.select(figure % len(self.position.battle.figures))
        self.turn_to("Figures")
        self._aim_at_selected()

    def add(self, side: int) -> None:
        view = self.board.view
        self.position.add(side, view.aim if view.keyboard else None)
        self._aim_at_selected()

    def _aim_at_selected(self) -> None:
        view, at = self.board.view, self.position.battle.figures[self.position.selected].at
        by_keys = view.keyboard or self.controls.focus is not None
        view.jump(at)
        view.keyboard, self.controls.focus = by_keys, None

    def next_figure(self, by: int) -> None:
        self.board.view.keyboard = True
        selected = self.position.selected
        self.pick(min(by, 0) if selected == NOBODY else selected + by)

    def keep_band(self, side: int) -> None:
        """A band that was armed and painted here can then fight anywhere."""
        setup = self.position.finished()
        band = setup.sides[side]
        write_warband(band, library.new_path("warband", band.name), setup.rules)
        self.board.app.notify(f"Kept among your warbands: {band.name}.")

    def choose_rules(self, name: str) -> None:
        self.position.change(edits.with_rules(self.position.setup, name))

    def set_switch(self, name: str, value: str) -> None:
        setup = self.position.setup
        self.position.change(replace(setup, switches=setup.switches | {name: value}))

    def clear_terrain(self) -> None:
        setup = self.position.setup
        bare = replace(setup.board, shapes=(), tile_art=b"", shows="both")
        self.change_ground(replace(setup, board=bare))

    def change_ground(self, setup: Setup) -> None:
        """A briefing tells of its own ground, and goes with it. One typed on this visit stays."""
        stale = setup.briefing and setup.briefing != self._typed_briefing
        self.position.change(replace(setup, briefing="") if stale else setup)
        if stale:
            self.board.app.notify("The old map's briefing is cleared too. Undo brings both back.")

    def write_title(self, words: str) -> None:
        self.typed_title = words
        self.position.change(replace(self.position.setup, title=words), "title")

    def write_briefing(self, words: str) -> None:
        self._typed_briefing = words
        self.position.change(replace(self.position.setup, briefing=words), "briefing")

    def draw(self, ui: Ui, box: Box) -> None:
        pages = {
            "Figures": self._draw_figures,
            "Terrain": self._draw_terrain,
            "Table": self._draw_table,
        }
        draw_tabs(ui, box.cut_top(48), self.page, list(pages), self.turn_to)
        pages[self.page](ui, box)

    def _draw_figures(self, ui: Ui, box: Box) -> None:
        position = self.position
        widths = [12 + min(len(side.name), 20) for side in position.setup.sides]
        for side, cell in enumerate(box.cut_top(_ROW).columns(*widths, gap=6)):
            ui.button(
                cell,
                f"Add to {position.setup.sides[side].name}",
                partial(self.add, side),
                "AB"[side],
            )
        if position.selected == NOBODY:
            if self.roomy:
                self._draw_invitation(ui, box.inset(30, 0))
            else:
                self.draw_rosters(ui, box)
            return
        self._draw_chosen(ui, box)
        ui.tabs(box.cut_top(42), self.kit_page, KIT_PAGES, partial(self._turn_to, ui.app))
        side, change = position.place[0], position.change_figure
        editor = KitEditor(
            ui.app, position.rules, position.recruit, side, change, rolls_later=False
        )
        editor.draw(ui, box, self.kit_page)

    def _draw_invitation(self, ui: Ui, box: Box) -> None:
        box.cut_top(50)
        ui.paragraph(box.cut_top(130), _INVITATION, 22, palette.DIM, align="centre")
        ui.heading(box.cut_top(36), "A game that you really played", 24)
        if not self.position.setup.board.tile_art:
            ui.button(box.cut_top(_ROW), "Trace a photograph", self.photographer.browse, "P")
        ui.paragraph(box, _REAL_GAME, 22, palette.DIM)

    def _turn_to(self, app: App, page: str) -> None:
        position = self.position
        if page != "Paint":
            self.kit_page = page
            return
        repaint = partial(position.change_side, position.place[0])
        room = PaintRoom(
            app, position.history, position.place, lambda band: repaint(recruits=band.recruits)
        )
        app.push(room)

    def _draw_chosen(self, ui: Ui, box: Box) -> None:
        position = self.position
        figure, rules = position.battle.figures[position.selected], position.rules
        head = box.cut_top(2 * _ROW + 6, 6)
        shown = showcase.shown_recruit(rules, position.recruit, figure.leader, figure.side)
        ui.portrait(shown, head.cut_left(head.units[1], 8))
        name, wounds = head.rows(1, 1, gap=6)
        ask = partial(Ask, ui.app, "Name the figure", figure.name, position.rename, LONGEST_NAME)
        ui.button(name.cut_right(100, 6), "Done", partial(position.select, NOBODY))
        ui.button(name, figure.name, lambda: ui.app.push(ask()))
        now, full = rules.strength(figure.profile)
        strengths = {0: "Fallen" if figure.fighting else shown.status[0]}
        strengths |= {left: f"{left} of {full}" for left in range(1, full + 1)}
        remaining = now if figure.fighting else 0
        ui.chooser(wounds, "Wounds leave", remaining, strengths, position.wound)
        copy, lead, desert, remove = box.cut_top(42).columns(10, 12, 11, 15, gap=6)
        ui.button(copy, "Copy", position.copy, "C")
        ui.button(lead, "Leader", position.promote, "L", lit=figure.leader)
        ui.button(desert, "Turncoat", position.defect)
        ui.button(remove, "Remove", position.remove, "Del")

    def draw_rosters(self, ui: Ui, box: Box) -> None:
        position = self.position
        with ui.scroll(box, "rosters") as page:
            for side, band in enumerate(position.setup.sides):
                still_battle.draw_banner(ui, page.cut_top(44, 4), side, band.name)
                for figure in position.battle.side(side):
                    row = page.cut_top(60, 2)
                    pointed = ui.area(row, f"Pick {figure.name}", partial(self.pick, figure.id))
                    if pointed or figure.id == position.selected:
                        ui.plate(row.inset(1), furniture.CHOSEN._replace(shadow=False))
                    if row.colliderect(box):
                        recruit = position.battle.recruit(figure)
                        shown = showcase.shown_recruit(position.rules, recruit, figure.leader, side)
                        showcase.draw_row(ui, row, position.rules, recruit, shown)
                page.cut_top(0, 6)

    def show(self, shows: Shows) -> None:
        setup = self.position.setup
        self.position.change(replace(setup, board=replace(setup.board, shows=shows)))

    def switch_view(self) -> None:
        board = self.position.setup.board
        if board.tile_art:
            self.show("paint" if board.is_photograph else "picture")

    def _draw_terrain(self, ui: Ui, box: Box) -> None:
        board, photographer = self.position.setup.board, self.photographer
        row = box.cut_top(_ROW, 6)
        if not board.tile_art:
            ui.button(row, "Trace a photograph", photographer.browse, "P")
        else:
            pick, again = row.columns(1, 1, gap=6) if photographer.framing else (row, None)
            ui.button(pick, "New photo", photographer.browse, "P")
            if again:
                ui.button(again, "Corners", photographer.square_again, "C")
            switch = "Have it painted" if board.is_photograph else "Show the photograph"
            ui.button(box.cut_top(_ROW, 6), switch, self.switch_view, "V")
        ui.braid(box.cut_top(12, 6))
        draw_terrain(ui, box, self.board)

    def _draw_table(self, ui: Ui, box: Box) -> None:
        position, setup = self.position, self.position.setup

        def change(field: str, value: object) -> None:
            position.change(replace(position.setup, **{field: value}), field)

        with ui.scroll(box, "table") as page:
            row = partial(page.cut_top, _ROW, 6)
            ui.field(row(), "Title", setup.title, self.write_title, LONGEST_NAME)
            briefing = setup.briefing.replace("\n", " ")
            longest = max(_LONGEST_BRIEFING, len(setup.briefing))
            ui.field(row(), "Briefing", briefing, self.write_briefing, longest)
            titles = {name: rules.title for name, rules in RULE_SETS.items()}
            ui.chooser(row(), "Rules", setup.rules, titles, self.choose_rules)
            ui.chooser(row(), "Rounds", setup.round_limit, _ROUNDS, partial(change, "round_limit"))
            starters = {None: "The dice decide", 0: setup.sides[0].name, 1: setup.sides[1].name}
            ui.chooser(row(), "First turn", setup.first, starters, partial(change, "first"))
            for side in (0, 1):
                self._draw_side(ui, page, side)
            self._draw_board(ui, page)
            ui.heading(page.cut_top(36, 4), "Switches", 24)
            for switch in position.rules.switches:
                now = setup.switches[switch.name]
                ui.chooser(
                    row(), switch.label, now, switch.values, partial(self.set_switch, switch.name)
                )

    def _draw_board(self, ui: Ui, page: Box) -> None:
        position, setup = self.position, self.position.setup
        board, row = setup.board, partial(page.cut_top, _ROW, 6)

        def resize(width: int, height: int) -> None:
            position.change(edits.resized(setup, width, height))

        def lay(ground: str) -> None:
            position.change(replace(setup, board=replace(board, look=ground)))

        ui.heading(page.cut_top(36, 4), "Board", 24)
        another, bare = row().columns(1, 1, gap=6)
        ui.button(another, "Another map", partial(self.browse, "map", 0), "M")
        ui.button(bare, "Sweep it bare", self.clear_terrain)
        ui.button(row(), "Trace a photograph", self.photographer.browse, "P")
        if board.tile_art:
            ui.chooser(row(), "Shows", board.shows, _SHOWS, self.show)
        ui.chooser(row(), "Ground", board.look, {it: it.capitalize() for it in GROUNDS}, lay)
        lengths = edits.lengths_with(board.width, board.height)
        ui.chooser(row(), "Across", board.width, lengths, lambda width: resize(width, board.height))
        ui.chooser(row(), "Down", board.height, lengths, partial(resize, board.width))

    def _draw_side(self, ui: Ui, page: Box, side: int) -> None:
        position, band = self.position, self.position.setup.sides[side]
        row = partial(page.cut_top, _ROW, 6)
        head = row()
        ui.button(head.cut_right(90, 6), "Keep", partial(self.keep_band, side))
        ui.button(head.cut_right(130, 6), "Warband", partial(self.browse, "warband", side))
        still_battle.draw_banner(ui, head, side, band.name)

        def rename(name: str) -> None:
            position.change_side(side, ("name", side), name=name)

        ui.field(row(), "Name", band.name, rename, LONGEST_NAME)
        players = launch.player_names()
        seat = partial(self.players.__setitem__, side)
        ui.chooser(row(), "Played by", self.players[side], players, seat)
        goals = {goals: _goal_caption(goals) for goals in edits.goals_for(position.setup, side)}
        ui.chooser(
            row(), "Wins by", band.goals, goals, lambda it: position.change_side(side, goals=it)
        )


def _goal_caption(goals: tuple[Goal, ...]) -> str:
    first = goals[0]
    label = Progress(first, 0, 1).label
    if first.kind == "loot":
        label += f" from {first.place}"
    if len(goals) > 1:
        label += f" (+{len(goals) - 1})"
    return label
