"""A battle standing still, for the screens before and after it: its board, and its men."""

from functools import partial

import pygame
from pygame import Rect, Surface

from game.core.battle import AnyBattle, AnyFigure
from game.core.board import INCH, Board
from game.core.ruleset import AnyRules
from game.scene.drawing import furniture, palette, text
from game.scene.drawing.boxes import Box
from game.scene.drawing.cache import cached_surface
from game.ui.toolkit.dialogs import Message
from game.ui.toolkit.widgets import Ui


def draw_board(ui: Ui, box: Box, board: Board, border: float = 14) -> Rect:
    """A board in a frame, as large as fits. Returns where the board itself is."""
    field = Rect(0, 0, board.width, board.height).fit(box.inset(border))
    picture = ui.app.studio.board(board, max(field.width, 1) * INCH / board.width)
    field = picture.get_rect(center=box.center)
    ui.plate(
        field.inflate(2 * ui.px(border), 2 * ui.px(border)), furniture.FRAME._replace(radius=5)
    )
    ui.surface.blit(picture, field)
    return field


def draw_battle(ui: Ui, box: Box, rules: AnyRules, battle: AnyBattle) -> None:
    """The board, with everyone who stands or lies on it."""
    board = battle.setup.board
    field = draw_board(ui, box, board)
    zoom = field.width / board.width
    shown = [figure for figure in battle.figures if figure.on_table or figure.fallen]
    for figure in sorted(shown, key=lambda it: (not it.fallen, it.at[1])):
        pose = "fallen" if figure.fallen or figure.fate == "senseless" else "stand"
        sprite = ui.app.studio.figure(
            rules.model(battle, figure), pose, 1 - 2 * figure.side, zoom * INCH
        )
        sprite.draw(ui.surface, (field.x + figure.at[0] * zoom, field.y + figure.at[1] * zoom))


def draw_banner(ui: Ui, box: Box, side: int, name: str, note: str = "") -> None:
    furniture.banner(ui.surface, box, side, ui.scale)
    face = box.inset(12, 0)
    face.cut_bottom(6, 0)
    if note:
        wide = text.width(note, ui.style(20, face="bold")) / ui.scale + 1
        ui.label(face.cut_right(wide), note, 20, palette.CREAM, "bold", "right")
    text.fit(ui.surface, name, face, ui.style(28, palette.CREAM, "title", shadow=True))


def draw_man(
    ui: Ui, row: Box, rules: AnyRules, battle: AnyBattle, figure: AnyFigure, deeds: str = ""
) -> None:
    """A roster's row: portrait, name, strength, and his deeds or else his kit."""
    model, card, studio = rules.model(battle, figure), rules.card(battle, figure), ui.app.studio
    if ui.area(row, figure.name, partial(_describe, ui, rules, battle, figure, deeds)):
        ui.plate(row, furniture.CHOSEN._replace(shadow=False))
    row = row.inset(3)
    niche = row.cut_left(row.units[1])
    ui.plate(niche, furniture.NICHE)
    portrait = studio.portrait(model, niche.height).surface
    if figure.fallen:
        ui.surface.blit(_ashen(portrait), niche)
    else:
        ui.surface.blit(portrait, niche)
        furniture.badge(
            ui.surface, row.cut_right(40, 4).center, figure.side, str(card.strength), ui.scale
        )
    upper, lower = row.centred(9999, 60 if deeds else 80).rows(1, 1, gap=0)
    ui.label(upper, figure.name, 22, palette.DIM if figure.fallen else palette.CREAM, "bold")
    if deeds:
        ui.label(lower, deeds, 19, palette.DIM)
        return
    shield = "shield" if model.shield else ""
    kit = (
        model.weapon,
        model.off_hand,
        *model.spares,
        shield,
        model.headgear,
        model.armour,
        model.mount,
    )
    for word in filter(None, kit):
        if lower.width >= lower.height:
            place = lower.cut_left(lower.units[1], 4)
            studio.kit(word, model, place.height).draw(ui.surface, place.center)


@cached_surface(megabytes=6)
def _ashen(portrait: Surface) -> Surface:
    grey = pygame.transform.grayscale(portrait)
    grey.fill((150, 150, 150), special_flags=pygame.BLEND_RGB_MULT)
    return grey


def _describe(ui: Ui, rules: AnyRules, battle: AnyBattle, figure: AnyFigure, deeds: str) -> None:
    card = rules.card(battle, figure)
    kit = ", ".join(card.kit).replace("-", " ").capitalize() or "Bare hands"
    lines = [deeds, f"{kit}.", *(f"{label}: {value}" for label, value in card.lines)]
    title = figure.name + ", the leader" * figure.leader
    ui.app.push(Message(ui.app, title, "\n".join(filter(None, lines))))
