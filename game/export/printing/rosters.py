"""Both sides, with a picture of each figure and boxes to cross off."""

from io import BytesIO

import pygame
from pygame import FRect, Surface

from game.art.studio import Studio
from game.core import victory
from game.core.battle import AnyBattle
from game.core.english import capital
from game.core.ruleset import AnyRules
from game.export.printing import emblems
from game.export.printing.paper import RULED, TINT, WHITE, Paper, Pen
from game.scene.drawing import palette
from game.scene.shown_figure import ShownFigure, shown_figures

_PICTURE, _BANNER, _BOX, _LINE = 48, 31, 17, 9.6
_PPI = 176
_ACROSS = 10  # boxes in a row
_SMALL = Pen(8.2)
_COUNTED = {
    "break": "down", "last-man": "down", "kill-leader": "down", "hold": "rounds",
    "hold-out": "rounds", "loot": "away", "escape": "away",
}  # fmt: skip


def _shadowless(figure: Surface) -> Surface:
    """A shadow is never more than half opaque."""
    figure = figure.copy()
    alpha = pygame.surfarray.pixels_alpha(figure)
    alpha[:] = (alpha.clip(128) - 128) * 2
    del alpha  # which unlocks the surface
    return figure.subsurface(figure.get_bounding_rect())


class _Row:
    """One figure, measured."""

    def __init__(
        self, paper: Paper, rules: AnyRules, battle: AnyBattle, player: ShownFigure
    ) -> None:
        self.paper, self.player = paper, player
        figure, card, recruit = player.figure, player.card, battle.recruit(player.figure)
        self.left = paper.room.x + _PICTURE + 6
        self.left += (_PICTURE + 4) * bool(player.photo)
        self.width = paper.room.right - _ACROSS * _BOX - 8 - self.left
        kit = [word.replace("-", " ").replace("=", " ") for word in card.kit] or ["bare hands"]
        if recruit.weapon_name:
            kit[0] += f" “{recruit.weapon_name}”"
        kit.append(f'{figure.radius / 50:g}" base')
        if card.status:
            kit.append(f"at the start: {', '.join(card.status).lower()}")
        facts = " · ".join(" ".join(line) for line in rules.printed_lines(battle, figure))
        carried = ", ".join(kit)
        self.lines = paper.wrap(capital(carried), self.width, _SMALL)
        self.lines += paper.wrap(facts, self.width, _SMALL, " · ")
        self.boxes = max(card.full, card.strength)
        rows = -(-self.boxes // _ACROSS)
        self.height = max(_PICTURE + 2, 18 + _LINE * len(self.lines), 8 + _BOX * rows)

    def draw(self, studio: Studio, top: float) -> None:
        paper, figure = self.paper, self.player.figure
        self._draw_pictures(studio, top + 1)
        name = figure.name + ", the leader" * figure.leader
        paper.fit(name, self.left, top + 11.5, self.width, Pen(11, "bold"))
        y = top + 12
        for line in self.lines:
            y += _LINE
            paper.fit(line, self.left, y, self.width, _SMALL)
        self._draw_boxes(top + 5)
        bottom = top + self.height
        paper.line([(paper.room.left, bottom), (paper.room.right, bottom)], 0.4, RULED)

    def _draw_pictures(self, studio: Studio, top: float) -> None:
        frame = FRect(self.paper.room.x, top, _PICTURE, _PICTURE)
        figure = _shadowless(studio.figure(self.player.model, "stand", 1, _PPI).surface)
        self.paper.picture(figure, figure.get_frect().fit(frame))
        if self.player.photo:
            photo = pygame.image.load(BytesIO(self.player.photo))
            beside = frame.move(_PICTURE + 4, 0)
            self.paper.picture(photo, photo.get_frect().fit(beside))

    def _draw_boxes(self, top: float) -> None:
        """They count down, so that the first one left is his strength."""
        for number in range(self.boxes):
            row, column = divmod(number, _ACROSS)
            x = self.paper.room.right - (_ACROSS - column) * _BOX + 2
            box = FRect(x, top + row * _BOX, _BOX - 2, _BOX - 2)
            left = self.boxes - number
            self.paper.box(box, rim=palette.INK)
            pen = Pen(7.5, "text", palette.FADED_INK)
            self.paper.centre(str(left), box.centerx, box.centery + 2.6, pen)
            if left > self.player.card.strength:
                emblems.cross(self.paper, box)


def aims_of(rules: AnyRules, battle: AnyBattle, side: int) -> str:
    aims = []
    for way in victory.progress(battle, side):
        needs = f"{way.needed} {_COUNTED[way.goal.kind]}"
        if way.goal.kind == "break" and rules.to_break:
            needs += f", and {rules.to_break}"
        aims.append(f"{way.label} ({needs})")
    return ". Or: ".join(aims)


def _draw_banner(paper: Paper, rules: AnyRules, battle: AnyBattle, side: int, top: float) -> None:
    room, name = paper.room, battle.setup.sides[side].name
    paper.box(FRect(room.x, top + 2, room.width, 17), palette.SIDE_ON_PAPER[side])
    title = f"Side {side + 1}: {name}"
    paper.fit(title, room.x + 6, top + 15, room.width - 12, Pen(12.5, "title", WHITE))
    paper.box(FRect(room.x, top + 19, room.width, 11), TINT)
    aims = f"To win: {aims_of(rules, battle, side)}."
    paper.fit(aims, room.x + 6, top + 27.3, room.width - 12, Pen(7.8, "bold"))


def _briefing(battle: AnyBattle) -> str:
    setup = battle.setup
    ending = f", and more figures in {setup.tie_break} then win" * bool(setup.tie_break)
    return f"{setup.briefing.strip()} The last round is {setup.round_limit}{ending} (T12)."


def print_rosters(paper: Paper, rules: AnyRules, battle: AnyBattle, studio: Studio) -> None:
    """The sides share a page if they fit on it. Otherwise each player gets his own."""
    title, note = battle.setup.title, f"{rules.title} rules · cross off {rules.strength_name}"
    room = paper.page(title, note)
    y = room.top - 3
    for line in paper.wrap(_briefing(battle), room.width, _SMALL):
        if (y := y + _LINE) > room.bottom:
            y = paper.page(title, note).top + _LINE
        paper.fit(line, room.x, y, room.width, _SMALL)
    y += 3
    cast = shown_figures(rules, battle)
    for side in (0, 1):
        rows = [_Row(paper, rules, battle, player) for player in cast if player.figure.side == side]
        together = sum(row.height for row in (rows if side else rows[:1]))
        for row in rows:
            first = row is rows[0]
            if full := y + (_BANNER + together if first else row.height) > room.bottom:
                y = paper.page(title, note).top
            if first or full:
                _draw_banner(paper, rules, battle, side, y)
                y += _BANNER
            row.draw(studio, y)
            y += row.height
