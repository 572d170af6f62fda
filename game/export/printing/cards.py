"""A card for each figure, six to a sheet, under his side's goals."""

from collections.abc import Iterator
from io import BytesIO

import pygame
from pygame import FRect

from game.core.battle import AnyBattle
from game.core.ruleset import AnyRules
from game.export.printing import emblems
from game.export.printing.emblems import Passage
from game.export.printing.likeness import likeness
from game.export.printing.paper import RULED, TINT, WHITE, Paper, Pen
from game.export.printing.rosters import aims_of
from game.export.printing.wording import entry_of
from game.rules.erik.house import RESOLVE_POINTS
from game.scene.drawing import palette
from game.scene.drawing.palette import FADED_INK, INK
from game.scene.shown_figure import ShownFigure, shown_figures

WIDTH, HEIGHT = 264, 216  # points: the same on either paper
_ACROSS, _DOWN, _EDGE, _PICTURE = 2, 3, 8, 80
_ROW, _IN_A_ROW, _MOST_BOXES = 14, 20, 40
_LABEL = Pen(7.5, "bold", FADED_INK)
_HOW = {
    "hold": "To hold a place, end a round with more figures in it than the enemy.",
    "loot": "Sacks start on the small rings. Touching one takes it, and falling drops it.",
}


class _Card:
    def __init__(
        self, paper: Paper, battle: AnyBattle, shown: ShownFigure, cut: FRect, blood: bool
    ) -> None:
        self.paper, self.shown, self.blood = paper, shown, blood
        self.entry = entry_of(battle, shown.figure)
        self.weapon_name = battle.recruit(shown.figure).weapon_name
        self.room = cut.inflate(-2 * _EDGE, -2 * _EDGE + 2)

    def draw(self, number: int) -> None:
        paper, room, figure = self.paper, self.room, self.shown.figure
        paper.plate(room.inflate(8, 8), rim=palette.SIDE_ON_PAPER[figure.side], corner=6, width=1)
        head = FRect(room.x, room.y, room.width, 20)
        emblems.banner(paper, head, figure.side, figure.name, 14, str(number))
        bottom = self._draw_track(room.bottom)
        bottom = self._draw_ticks(bottom - 3)
        armour = FRect(room.x, bottom - 30, room.width, 27)
        self._draw_armour(armour)
        middle = FRect(room.x, head.bottom + 3, room.width, armour.top - head.bottom - 6)
        beside = FRect(middle.x + _PICTURE + 4, middle.y, middle.width - _PICTURE - 4, 26)
        self._draw_numbers(beside)
        rows = len(self.entry.attacks) + bool(self.weapon_name)
        notes = self._notes(beside.width, 8.5)
        if 29 + rows * _ROW + notes.height > middle.height:  # so they go under his picture too
            notes = self._notes(middle.width, 7.5)
            if notes.height > middle.height / 3:
                notes = self._notes(middle.width, 6.5)
            notes.draw(middle.x, middle.bottom - notes.height + 1)
            middle.height -= notes.height
        else:
            notes.draw(beside.x, middle.bottom - notes.height + 1)
        self._draw_picture(FRect(middle.topleft, (_PICTURE, middle.height)))
        self._draw_attacks(FRect(beside.x, middle.y + 27, beside.width, middle.height - 28))

    def _notes(self, width: float, size: float) -> Passage:
        status = [word for word in self.shown.status if word != "Mounted"]
        starts = [f"**At the start**: {', '.join(status).lower()}."] * bool(status)
        return Passage(self.paper, " ".join([*starts, *self.entry.notes]), width, size)

    def _draw_picture(self, frame: FRect) -> None:
        paper, view = self.paper, likeness(self.shown.model, self.blood, False).surface
        if self.shown.photo:
            photo = pygame.image.load(BytesIO(self.shown.photo))
            frame.height /= 2
            paper.picture(photo, photo.get_frect().fit(frame.inflate(0, -2)))
            frame = frame.move(0, frame.height)
        paper.picture(view, view.get_frect().fit(frame))

    def _draw_numbers(self, row: FRect) -> None:
        paper, right = self.paper, row.right
        for label, value in reversed(self.entry.numbers):
            plate = FRect(right - 31, row.y, 31, row.height)
            paper.plate(plate, TINT, INK, 3)
            paper.centre(label, plate.centerx, plate.y + 8, _LABEL)
            pen = Pen(16, "title")
            paper.fit_centred(value, plate.centerx, plate.bottom - 3.5, plate.width - 5, pen)
            right -= 33
        first, _, second = self.entry.rank.partition(", ")
        first += ", leader" * self.shown.figure.leader
        paper.fit(first, row.x, row.y + 10, right - row.x - 1, Pen(9.5, "bold"))
        paper.fit(second, row.x, row.y + 21, right - row.x - 1, Pen(9))

    def _draw_attacks(self, box: FRect) -> None:
        paper, attacks = self.paper, self.entry.attacks
        step = min(_ROW, box.height / (len(attacks) + bool(self.weapon_name)))
        size, y = min(10, step * 0.86), box.top
        if self.weapon_name:
            paper.fit(f"“{self.weapon_name}”", box.x, y + size, box.width, Pen(size, "title"))
            y += step
        pens = Pen(1, "bold"), Pen(1.15, "title", palette.BLOOD), Pen(0.9)
        named, dealt, needed = (
            max(paper.width(words, pen) for words in column) + 0.6
            for column, pen in zip(zip(*attacks, strict=True), pens, strict=True)
        )
        size = min(size, box.width / (named + dealt + needed))
        middle = box.x + (box.width + (named - dealt - needed) * size) / 2
        bold, red, plain = (pen._replace(size=pen.size * size) for pen in pens)
        for weapon, damage, hits in attacks:
            base, same_weapon = y + step * 0.76, weapon.startswith(" ")
            paper.write(weapon.capitalize(), box.x, base, Pen(size) if same_weapon else bold)
            paper.write(hits, middle, base, plain)
            paper.write(damage, box.right - paper.width(damage, red), base, red)
            y += step
            paper.line([(box.left, y), (box.right, y)], 0.3, RULED)

    def _draw_armour(self, row: FRect) -> None:
        paper, width = self.paper, (row.width + 2) / len(self.entry.armour)
        for number, (place, value, worn, faces) in enumerate(self.entry.armour):
            cell = FRect(row.x + number * width, row.y, width - 2, row.height)
            paper.plate(cell, TINT if worn else WHITE, INK if worn else RULED, 3)
            paper.write(place.capitalize(), cell.x + 3, cell.y + 8.5, Pen(8, "bold"))
            for count, face in enumerate(faces):
                emblems.d6(paper, cell.x + 7.5 + 10 * count, cell.y + 14.5, 8.5, face)
            pen = Pen(15, "title")
            paper.write(value, cell.right - 3 - paper.width(value, pen), cell.y + 16, pen)
            paper.fit(worn, cell.x + 3, cell.bottom - 2.2, cell.width - 5, Pen(6.5 if faces else 8))

    def _draw_ticks(self, bottom: float) -> float:
        x, pen = self.room.x, Pen(7.5)
        for label, count in self.entry.ticks:
            for _ in range(count):
                self.paper.box(FRect(x, bottom - 7, 7, 7), rim=INK)
                x += 8.5
            self.paper.write(label, x, bottom - 1, pen)
            x += self.paper.width(label, pen) + 5
        return bottom - 7

    def _draw_track(self, bottom: float) -> float:
        """It counts down, so the first box left is his strength. Returns its top."""
        paper, card, room = self.paper, self.shown.card, self.room
        full, left = max(card.full, card.strength), room.x + 40
        numbers: list[int | None] = [*range(full, 0, -1)]
        if full > _MOST_BOXES:  # too many to cross off, so what is left is written in
            numbers = [card.strength, *[None] * 9]
        across = min(len(numbers), _IN_A_ROW)
        rows = -(-len(numbers) // across)
        width, height = min(20, (room.right - left) / across), 18 if rows == 1 else 11
        top = bottom - rows * height
        paper.fit(self.entry.track, room.x, (top + bottom) / 2 + 3.5, 37, Pen(10, "title"))
        for place, number in enumerate(numbers):
            row, column = divmod(place, across)
            box = FRect(left + column * width, top + row * height, width, height)
            paper.box(box, rim=INK)
            if number is not None:
                pen = Pen(min(10, width * 0.65), "bold", FADED_INK)
                paper.fit_centred(
                    str(number), box.centerx, box.centery + pen.size / 3, width - 2, pen
                )
                if number > card.strength:
                    emblems.cross(paper, box)
        return top


def _terms(rules: AnyRules, battle: AnyBattle, side: int) -> list[str]:
    """What a player needs to know of this battle, whatever the rules."""
    setup = battle.setup
    band = setup.sides[side]
    placed = all(recruit.at for recruit in band.recruits)
    zone = f"Set up where the board says Side {side + 1}."
    terms = ["Start on your rings on the board." if placed else zone]
    if setup.first is not None:
        terms.append("You go first." if setup.first == side else "The enemy goes first.")
    terms += [_HOW[goal.kind] for goal in band.goals if goal.kind in _HOW]
    goals = [goal.kind for each in setup.sides for goal in each.goals]
    if "hold-out" in goals:
        terms.append(f"The last round is {setup.round_limit}.")
    else:
        place = f"more figures in {setup.tie_break}, or else " * bool(setup.tie_break)
        share = f"the greater share of starting {rules.strength_name}"
        terms.append(f"After round {setup.round_limit}, {place}{share} wins.")
    terms.append("Measure ranges between the edges of bases, which never overlap.")
    return terms


def _draw_goals(paper: Paper, rules: AnyRules, battle: AnyBattle, side: int, box: FRect) -> None:
    head = FRect(box.x, box.y, box.width, 22)
    if battle.setup.switches.get("resolve") == "on":
        head.width -= 50 + 18 * RESOLVE_POINTS
        paper.write("Resolve", head.right + 6, head.bottom - 7, Pen(12, "title"))
        for number in range(RESOLVE_POINTS):
            paper.box(FRect(box.right - 15 - 18 * number, head.y + 3, 15, 15), rim=INK)
    emblems.banner(paper, head, side, battle.setup.sides[side].name, 16)
    aims = f"To win: {aims_of(rules, battle, side)}."
    paper.fit(aims, box.x, head.bottom + 13, box.width, Pen(10.5, "bold"))
    terms = " ".join(_terms(rules, battle, side))
    pen = Pen(9.5)
    *lines, last = paper.wrap(terms, box.width, pen)
    for number, line in enumerate([*lines[:2], " ".join([*lines[2:], last])]):
        paper.fit(line, box.x, head.bottom + 25 + 11 * number, box.width, pen)


def _draw_cut_marks(paper: Paper, grid: FRect, rows: int) -> None:
    for y in (grid.top + HEIGHT * row for row in range(rows + 1)):
        for edge, way in ((grid.left, -1), (grid.right, 1)):
            paper.line([(edge + way * 2, y), (edge + way * 13, y)], 0.5, INK)
        for x in (grid.left + WIDTH * column for column in range(_ACROSS + 1)):
            paper.line([(x - 4, y), (x + 4, y)], 0.3, INK)
            paper.line([(x, y - 4), (x, y + 4)], 0.3, INK)
    for x in (grid.left + WIDTH * column for column in range(_ACROSS + 1)):
        bottom = grid.top + HEIGHT * rows
        paper.line([(x, bottom + 2), (x, bottom + 12)], 0.5, INK)


def print_cards(paper: Paper, rules: AnyRules, battle: AnyBattle, blood: bool) -> Iterator[float]:
    """Yields the share that is done."""
    cast, room, done = shown_figures(rules, battle), paper.room, 0
    grid = FRect(0, room.top + 82, WIDTH * _ACROSS, HEIGHT * _DOWN)
    grid.centerx = room.centerx
    for side in (0, 1):
        band = [shown for shown in cast if shown.figure.side == side]
        for number, shown in enumerate(band):
            yield done / len(cast)
            done += 1
            row, column = divmod(number % (_ACROSS * _DOWN), _ACROSS)
            if row == column == 0:
                paper.pdf.add_page()
                _draw_goals(paper, rules, battle, side, FRect(grid.x, room.y, grid.width, 76))
                _draw_cut_marks(paper, grid, min(_DOWN, -(-(len(band) - number) // _ACROSS)))
            cut = FRect(grid.x + column * WIDTH, grid.y + row * HEIGHT, WIDTH, HEIGHT)
            _Card(paper, battle, shown, cut, blood).draw(number + 1)
