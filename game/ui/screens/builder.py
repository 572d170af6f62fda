"""The warband builder."""

from collections.abc import Callable
from functools import partial
from hashlib import sha256
from pathlib import Path
from random import Random

from msgspec import Struct
from msgspec.structs import replace

from game.core.errors import BadInput
from game.core.model import Model
from game.core.ruleset import AnyRules
from game.core.setup import Recruit, Side
from game.files import library, outfit, recruiting
from game.files.documents import LONGEST_NAME
from game.files.portraits import PHOTO_SUFFIXES
from game.files.warbands import open_warband, without_scenario_state, write_warband
from game.rules import RULE_SETS, rule_set
from game.scene.drawing import furniture, palette
from game.scene.drawing.boxes import Box
from game.scene.shown_figure import ShownFigure
from game.ui.parts import launch
from game.ui.parts.editor_dialogs import (
    RollBand,
    Unsaved,
    draw_tabs,
    draw_undo,
    end_typing_on_enter,
)
from game.ui.parts.fairness import BandFairness
from game.ui.parts.kit_editor import band, showcase
from game.ui.parts.kit_editor.controls import PAGES, KitEditor
from game.ui.parts.kit_editor.painter import Painter, PainterState
from game.ui.parts.library_picker import LibraryPicker, briefly
from game.ui.parts.undo_history import History, UnsavedWork
from game.ui.toolkit.app import App
from game.ui.toolkit.controls import Action
from game.ui.toolkit.dialogs import Menu, Message
from game.ui.toolkit.screen import Screen
from game.ui.toolkit.widgets import Ui

_NAME = "Figure's name"


class Work(Struct, frozen=True):
    """The band being edited."""

    side: Side
    rules: str
    path: str = ""  # the player's own file that it came from, if any
    filed_as: str = ""  # its name there
    digest: str = ""  # of that file, as it was opened or saved


class BuilderScreen(Screen):
    """`on_save` is told of each file that is written."""

    def __init__(self, app: App, on_save: Callable[[Path], object] | None = None) -> None:
        super().__init__(app)
        self.on_save, self.random = on_save, Random()
        self.page, self._index = PAGES[0], 0
        self.painter_state = PainterState()
        self._scroll_to_chosen = False
        self._written: set[str] = set()  # digests of its own saves, for after an Undo
        self.fairness = BandFairness(app)
        self.backup = UnsavedWork(app, "warband", Work)
        left = self._left_last_time()
        self.history = History(left or self._fresh(next(iter(RULE_SETS.values()))))
        self._saved = None if left else self.side  # the band as last opened or saved

    def _left_last_time(self) -> Work | None:
        if not (work := self.backup.take()):
            return None
        try:
            if not work.side.recruits:
                raise BadInput("it has no figures")
            for recruit in work.side.recruits:
                outfit.strength_of(rule_set(work.rules), recruit)
        except BadInput as bad:
            self.backup.reject(str(bad))
            return None
        self.app.notify(f"{work.side.name}: as you left them, and not yet saved.")
        return work

    def _fresh(self, rules: AnyRules) -> Work:
        return Work(recruiting.random_band(rules, self.random, size=1), rules.name)

    @property
    def side(self) -> Side:
        return self.history.now.side

    @property
    def rules(self) -> AnyRules:
        return rule_set(self.history.now.rules)

    @property
    def index(self) -> int:
        return min(self._index, len(self.side.recruits) - 1)

    @property
    def recruit(self) -> Recruit:
        return self.side.recruits[self.index]

    @property
    def unsaved(self) -> bool:
        return self.side != self._saved

    # The band

    def change(self, side: Side, run: object = None) -> None:
        self.history.change(replace(self.history.now, side=side), run)

    def change_figure(self, recruit: Recruit, run: object = None) -> None:
        self.change(band.changed(self.side, self.index, recruit), run and (run, self.index))

    def choose_rules(self, name: str) -> None:
        self.history.change(replace(self.history.now, rules=name))

    def select(self, index: int) -> None:
        self._index, self._scroll_to_chosen = index % len(self.side.recruits), True

    def add(self, recruit: Recruit) -> None:
        self.change(band.joined(self.side, recruit))
        self.select(-1)

    def recruit_one(self) -> None:
        self.add(band.newcomer(self.rules, self.side, self.random, band.names_in([self.side])))

    def copy(self) -> None:
        self.add(band.copy_of(self.recruit, band.names_in([self.side])))

    def remove(self) -> None:
        self.change(band.without(self.side, self.index))

    def promote(self) -> None:
        self.change(band.led_by(self.side, self.index))
        self.select(0)

    def rename(self, name: str) -> None:
        self.change_figure(self.recruit.renamed(name), "name")

    def roll_name(self) -> None:
        people, woman = band.people_of(self.rules, self.recruit), self._painter().name.woman
        name = recruiting.random_name(people, self.random, band.names_in([self.side]), woman)
        self.change_figure(self.recruit.renamed(name))

    # Files

    def open(self, path: Path, rules: str = "") -> None:
        """Open a warband, after asking about any unsaved work."""
        try:
            opened = open_warband(path)
        except BadInput as bad:
            self.app.push(Message(self.app, f"{path.name} is broken", str(bad)))
            return
        if opened.warnings:
            self.app.notify(briefly("\n".join(opened.warnings), opened.sources))
        own = path.suffix == ".toml" and path.resolve().parent == _own_folder()
        side = opened.side
        work = Work(
            side, rules or opened.rules, str(path) if own else "", side.name, _digest_of(path)
        )
        self._unless_unsaved(partial(self._begin, work))

    def start_from(self, warband: str | Side, rules: str) -> None:
        """Open a warband by its name or path, or take one that has no file of its own."""
        if isinstance(warband, str):
            self.open(library.find("warband", warband), rules)
        else:
            side = replace(warband, recruits=tuple(map(without_scenario_state, warband.recruits)))
            self._unless_unsaved(partial(self._begin, Work(side, rules)))

    def _begin(self, work: Work, saved: bool = True) -> None:
        if self.unsaved:
            self.history.change(work)  # so that even work thrown away can be brought back by Undo
        else:
            self.history = History(work)
        self._saved = work.side if saved else None
        self.select(0)

    def new(self) -> None:
        self._unless_unsaved(partial(self._begin, self._fresh(self.rules)))

    def roll_band(self, people: str, size: int) -> None:
        self.app.sound.play("dice")
        side = recruiting.random_band(self.rules, self.random, size, people)
        self._begin(Work(side, self.rules.name), saved=False)

    def _ask_for_band(self) -> None:
        dialog = RollBand(self.app, recruiting.peoples(self.rules), self.roll_band)
        self._unless_unsaved(partial(self.app.push, dialog))

    def _browse(self) -> None:
        self.app.push(
            LibraryPicker(self.app, "warband", lambda path: self.open(Path(str(path))), False)
        )

    def _unless_unsaved(self, action: Action) -> None:
        if self.unsaved:
            self.app.push(Unsaved(self.app, self.side.name, partial(self.save, action), action))
        else:
            action()

    def save(self, then: Action | None = None) -> None:
        """Save in the player's folder. Only the file that the band came from is ever replaced."""
        work = self.history.now
        if not work.side.name.strip():
            raise BadInput("The band needs a name.")
        for index, recruit in enumerate(work.side.recruits):
            if not recruit.name.strip():
                self.select(index)
                raise BadInput("This figure needs a name.")

        def fresh() -> None:
            self._write(library.new_path("warband", work.side.name), then)

        again = partial(self._write, Path(work.path), then)
        choices: dict[str, Action] = {"Keep both": fresh, f"Replace {work.filed_as}": again}
        if not work.path:
            fresh()
        elif work.digest and _digest_of(Path(work.path)) not in ("", work.digest, *self._written):
            self.app.push(Menu(self.app, "Its file was changed elsewhere", choices))
        elif work.side.name == work.filed_as:
            again()
        else:
            self.app.push(Menu(self.app, "The band has a new name", choices))

    def _write(self, path: Path, then: Action | None) -> None:
        write_warband(self.side, path, self.rules.name)
        self._written.add(digest := _digest_of(path))
        self.history.now = replace(
            self.history.now, path=str(path), filed_as=self.side.name, digest=digest
        )
        self._saved = self.side
        self.backup.keep(None)
        self.app.notify(f"Saved as {path}")
        if self.on_save:
            self.on_save(path)
        if then:
            then()

    def dropped(self, path: Path) -> None:
        if path.suffix.lower() in PHOTO_SUFFIXES:
            self._painter().set_photograph(path)
        elif library.kind_of(path) == "warband":
            self.open(path)
        else:
            raise BadInput(f"{path.name}: not a warband, a roster or a photograph")

    def update(self, dt: float) -> None:
        self.backup.keep_soon(self.history.now if self.unsaved else None)

    def back(self) -> None:
        self.backup.keep(self.history.now if self.unsaved else None)
        if not self.unsaved:
            self.app.pop()
            return
        leave = "Lose it" if self.backup.failing else "Finish later"
        save = partial(self.save, self.app.pop)
        self.app.push(Unsaved(self.app, self.side.name, save, self.app.pop, leave))

    def closed(self) -> None:
        self.fairness.stop()
        self.backup.keep(self.history.now if self.unsaved else None)

    # Drawing

    def _painter(self) -> Painter:
        return Painter(self.app, self.painter_state, self.side, self.index, self.change)

    def draw(self, ui: Ui) -> None:
        body, foot = ui.page("Warbands")
        width = body.units[0]
        self._draw_band(ui, body.cut_left(max(290, width * 0.23), 16))
        editor = body.cut_right(max(400, width * 0.385), 16)
        self._draw_figure(ui, body)
        draw_tabs(ui, editor.cut_top(48), self.page, PAGES, partial(setattr, self, "page"))
        if self.page == "Paint":
            self._painter().draw(ui, editor, self._shown(self.index).model)
        else:
            kit = KitEditor(self.app, self.rules, self.recruit, 0, self.change_figure)
            kit.draw(ui, editor, self.page)
        self._draw_foot(ui, foot)
        end_typing_on_enter(ui)
        ui.key("[", partial(self.select, self.index - 1))
        ui.key("]", partial(self.select, self.index + 1))

    def _draw_band(self, ui: Ui, box: Box) -> None:
        ui.field(
            box.cut_top(48, 8),
            "Band's name",
            self.side.name,
            lambda name: self.change(replace(self.side, name=name), "band"),
            LONGEST_NAME,
            hint="Name the band",
        )
        titles = launch.rule_set_names()
        ui.chooser(box.cut_top(44, 8), "", self.rules.name, titles, self.choose_rules)
        self.fairness.draw_band(ui, box.cut_bottom(62, 6), self.side, self.rules.name)
        self._draw_worth(ui, box.cut_bottom(64, 8))
        copy, remove = box.cut_bottom(44, 6).columns(4, 6, gap=6)
        add = box.cut_bottom(44, 8)
        self._draw_roster(ui, box)
        ui.button(add, "Add a figure", self.recruit_one, "A")
        ui.button(copy, "Copy", self.copy, "C")
        ui.button(remove, "Remove", self.remove, "Del")

    def _draw_roster(self, ui: Ui, box: Box) -> None:
        recruits = self.side.recruits
        height = max(62, min(box.units[1] / len(recruits) - 4.5, box.units[0] / 4.6))
        for index, row in ui.rows(box, "band", range(len(recruits)), height):
            if index == self.index:
                ui.plate(row, furniture.CHOSEN._replace(shadow=False))
            pointed = ui.area(row, recruits[index].name or "Nameless", partial(self.select, index))
            if pointed and index != self.index:
                ui.plate(row.inset(2), furniture.WELL._replace(colour=(58, 43, 29)))
            showcase.draw_row(ui, row, self.rules, recruits[index], self._shown(index))
        if self._scroll_to_chosen:
            scroller, step = self.controls.scrollers["band"], ui.px(height + 4)
            top = box.y + self.index * step - round(scroller.offset)
            scroller.reveal(ui.box(box.x, top, box.width, step))
            self._scroll_to_chosen = False

    def _shown(self, index: int) -> ShownFigure:
        leads = index == band.leader_of(self.rules, self.side)
        return showcase.shown_recruit(self.rules, band.member(self.side, index), leads)

    def _posed(self, index: int) -> Model:
        model = self._shown(index).model
        return self.painter_state.posed(model) if self.page == "Paint" else model

    def _draw_worth(self, ui: Ui, box: Box) -> None:
        """What the band amounts to."""
        ui.plate(box, furniture.WELL)
        upper, lower = box.inset(10, 4).rows(1, 1, gap=0)
        spans = [outfit.strength_of(self.rules, recruit) for recruit in self.side.recruits]
        total = outfit.span(*map(sum, zip(*spans, strict=True)))
        words = f"{len(spans)} strong · {self.rules.strength_name} {total}"
        ui.label(upper, words, 20, face="bold", align="centre")
        state = "Not saved yet" if self.unsaved else "Nothing to save"
        ui.label(lower, state, 18, palette.WARNING if self.unsaved else palette.DIM, align="centre")

    def _draw_figure(self, ui: Ui, box: Box) -> None:
        shown = self._shown(self.index)
        top = box.cut_top(48, 8)
        row = top.cut_right(360, 8) if top.units[0] > 640 else box.cut_top(44, 8)
        ui.field(top, _NAME, self.recruit.name, self.rename, LONGEST_NAME, hint="Name the figure")
        roll, lead = row.columns(8, 7, gap=6)
        ui.button(roll, "New name", self.roll_name, "M")
        ui.button(lead, "Leader", self.promote, "L", lit=shown.figure.leader)
        if self.page != "Paint":
            showcase.draw_card(ui, box, self.rules, self.recruit, shown)
        near = range(max(0, self.index - 5), min(self.index + 6, len(self.side.recruits)))
        felt = self.painter_state.turntable.draw(
            ui, box, self._posed(self.index), map(self._posed, near)
        )
        showcase.draw_photograph(ui, felt, shown)

    def _draw_foot(self, ui: Ui, foot: Box) -> None:
        ui.button(foot.cut_right(190, 8), "Save", self.save, "S", primary=True)
        ui.key("Ctrl+S", self.save)
        row = foot.cut_right(1000).columns(12, 11, 11, 12, 12, gap=6)
        ui.button(row[0], "Open", self._browse, "O")
        ui.button(row[1], "New", self.new, "N")
        ui.button(row[2], "Roll", self._ask_for_band, "R")
        draw_undo(ui, row[3], row[4], self.history)


def _digest_of(path: Path) -> str:
    """Tells whether a file has changed. Empty if it has gone."""
    try:
        return sha256(path.read_bytes()).hexdigest()
    except OSError:
        return ""


def _own_folder() -> Path:
    return library.own_folder("warband").resolve()
