"""The free table's board: what it shows, and what pointing at it does."""

from itertools import pairwise

import pygame
from pygame import Rect, Vector2
from pygame.event import Event

from game.core.battle import NOBODY, Battle
from game.core.board import UNPAINTED, Point, Shape, Terrain, inches
from game.core.english import capital
from game.core.geometry import between, distance, inside, middle
from game.core.ground import outline
from game.core.movement import standing_refusal
from game.scene.battle_scene import Scene
from game.scene.board import markings
from game.scene.board.camera import Camera, figure_at
from game.scene.board.ground import objectives
from game.scene.board.marks import Ghost, Marks, Tape
from game.scene.board.ruler import draw_ruler
from game.scene.drawing import furniture, palette
from game.scene.drawing.boxes import Box
from game.scene.frame import Frame
from game.ui.parts.battle.board_view import BoardView
from game.ui.screens.free_table import edits
from game.ui.screens.free_table.pencil import Pencil, simplified
from game.ui.screens.free_table.position import Position
from game.ui.toolkit.app import App
from game.ui.toolkit.widgets import Ui

_RULER = 40
_MOST_TAGS = 40
_TRACED: dict[Terrain, palette.Colour] = {
    "rough": (214, 240, 110),
    "impassable": (255, 138, 112),
    "obstacle": (255, 190, 84),
    "indoors": palette.PARCHMENT,
    "objective": palette.CREAM,
}


class EditableBoard:
    """While `sketching`, presses draw and rub out. Otherwise they pick and move figures."""

    def __init__(self, app: App, position: Position) -> None:
        self.app, self.position = app, position
        self.view, self.pencil = BoardView(position.setup.board), Pencil()
        self.sketching = self.has_sketched = False
        self._scene = Scene(position.rules, app.studio)
        self._pressed: Point | None = None
        self._grip: Point | None = None  # from the press to the base of the figure being carried

    @property
    def _drawing(self) -> bool:
        return self.sketching and self.pencil.tool != "Rub out"

    def _on_board(self, point: Point) -> Point:
        board = self.position.setup.board
        return max(0, min(point[0], board.width)), max(0, min(point[1], board.height))

    def _figure_at(self, point: Point) -> int:
        return figure_at(self.view.camera, self.position.battle, self.view.camera.to_pixel(point))

    def handle(self, event: Event) -> bool:
        view = self.view
        if view.handle(event, pans=not (self._pressed and (self._drawing or self._grip))):
            return True
        if event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
            self._press(view.aim if view.camera.view.collidepoint(event.pos) else None)
        elif event.type == pygame.MOUSEMOTION and self._pressed and view.dragging:
            self._drag(self._pressed, self._on_board(view.camera.to_board(event.pos)))
        elif event.type == pygame.MOUSEBUTTONUP:
            pressed, carried, dragged = self._pressed, self._carried_to(), view.dragging
            self._pressed = self._grip = None
            if view.clicked(event):
                self.tap()
            elif carried:
                self.position.move(carried)
            elif pressed and dragged and self._drawing:
                self.finish()
        return False

    def _press(self, at: Point | None) -> None:
        self._pressed, self._grip = at, None
        if at and not self.sketching and (figure := self._figure_at(at)) != NOBODY:
            x, y = self.position.battle.figures[figure].at
            self._grip = x - at[0], y - at[1]

    def _drag(self, start: Point, now: Point) -> None:
        if self._grip:
            self.position.select(self._figure_at(start))
        elif self._drawing:
            if not self.pencil.points:
                self.pencil.points.append(self._on_board(start))
            self.pencil.trace(now)

    def _carried_to(self) -> Point | None:
        aim, held = self.view.aim, self.position.selected != NOBODY
        if not (self._grip and aim and held and self.view.dragging):
            return None
        return aim[0] + self._grip[0], aim[1] + self._grip[1]

    def tap(self) -> None:
        """A click, a touch or the space bar, at the aim."""
        position, aim = self.position, self.view.aim
        if aim is None:
            self.view.jump(self.view.camera.to_board(self.view.camera.view.center))
        elif self._drawing:
            if self.pencil.tap(self._on_board(aim)):
                self.finish()
        elif self.sketching:
            if shape := edits.shape_at(position.setup.board, aim):
                position.change(edits.rubbed_out(position.setup, shape))
        elif (figure := self._figure_at(aim)) not in (NOBODY, position.selected):
            position.select(figure)
        elif position.selected != NOBODY:
            self._set_down(aim, figure == position.selected)

    def _set_down(self, aim: Point, on_himself: bool) -> None:
        """Picking him again deselects him. Only the keys can move him by less than his base."""
        at = self.position.battle.figures[self.position.selected].at
        if aim == at or (on_himself and not self.view.keyboard):
            self.position.select(NOBODY)
        else:
            self.position.move(aim)
            self.app.sound.play("step")

    def finish(self) -> None:
        setup = self.position.setup
        shape = self.pencil.finish(setup.board)
        self.position.change(edits.sketched(setup, shape, self.pencil.side))
        self.has_sketched = True

    def _pointed_at(self) -> Shape | None:
        """The terrain under the aim, if nothing else is being done there."""
        aim, position = self.view.aim, self.position
        if not aim or self._drawing or position.selected != NOBODY:
            return None
        shape = edits.shape_at(position.setup.board, aim)
        if self.sketching or not shape:
            return shape
        return shape if shape.terrain != "deploy" and self._figure_at(aim) == NOBODY else None

    @property
    def prompt(self) -> str:
        if shape := self._pointed_at():
            return f"{_caption(shape)}. {shape.effect}"
        if not self.sketching:
            if self.position.selected == NOBODY:
                return "Pick a figure, or drag one. Keys: arrows and Space."
            return "Drag the figure, or pick the spot. Esc lets go."
        if not self._drawing:
            return "Pick a piece of terrain to rub it out."
        if self.pencil.tool == "Box":
            return "Drag a box, or pick two opposite corners."
        if self.pencil.points:
            return "Pick the next corner, or the last again to finish."
        if self.pencil.draws_road:
            return "Draw along its middle, or pick its bends one by one."
        return "Draw it freehand, or pick its corners one by one."

    def draw(self, ui: Ui, box: Box) -> None:
        position, board = self.position, self.position.setup.board
        field, old = box.inset(_RULER), self.view.camera.board
        if (old.width, old.height) != (board.width, board.height):
            self.view.camera = Camera.fit(board, field)
        camera = self.view.camera
        self.view.camera = Camera(board, camera.view, camera.ppi, camera.centre)
        self.view.show_in(Rect(field))
        if self._scene.rules is not position.rules:
            self._scene = Scene(position.rules, self.app.studio)
        camera = self.view.camera
        draw_ruler(ui, box, camera)
        # Figures would hide what is to be traced.
        bare = self.sketching and board.is_photograph
        frame = Frame.of(Battle(position.setup, ()) if bare else position.battle)
        self._scene.draw_board(ui.surface, camera, frame, self._marks(), ui.scale, framed=True)
        clip = ui.surface.get_clip()
        if self.sketching:
            # A road runs on past the edge, and its outline would cross the ruler.
            ui.surface.set_clip(camera.board_rect.inflate(ui.px(8), ui.px(8)).clip(field))
            self._draw_sketch(ui)
        ui.surface.set_clip(field)
        if self.view.keyboard and self.view.aim:
            self._draw_aim(ui, camera.to_pixel(self.view.aim))
        ui.surface.set_clip(clip)

    def _marks(self) -> Marks:
        selected, battle = self.position.selected, self.position.battle
        if self.sketching or selected == NOBODY:
            return Marks()
        figure = battle.figures[selected]
        to = self._carried_to() or (self.view.aim if self.view.keyboard else None)
        if not to or to == figure.at:
            return Marks(selected)
        legal = not standing_refusal(battle, figure, to)
        tape = Tape((figure.at, to), inches(distance(figure.at, to)))
        return Marks(selected, ghost=Ghost(selected, to, legal), tapes=(tape,))

    def _draw_sketch(self, ui: Ui) -> None:
        board, camera = self.position.setup.board, self.view.camera
        hovers = self.view.keyboard or ui.pointer is not None
        aim = self._on_board(self.view.aim) if self.view.aim and hovers else None
        shown = objectives(self.position.setup)
        traced = [
            shape
            for shape in board.shapes
            if shape.terrain != "deploy"
            and (board.is_photograph or (shape.look == UNPAINTED and shape.terrain != "objective"))
        ]
        self._draw_traced(ui, traced)
        for shape in board.shapes:
            plain = shape in traced or shape in shown or shape.only_shows
            if shape.terrain in ("indoors", "objective") and not plain:
                self._outline(ui, shape, palette.PARCHMENT, shape.name)
        if self.pencil.terrain == "deploy" or not self._drawing:
            for side in (0, 1) if self._drawing else range(len(board.of("deploy")[:2])):
                zone = Shape("deploy", board.zone(side), "none")
                self._outline(
                    ui, zone, palette.SIDE_ON_OAK[side], self.position.setup.sides[side].name
                )
        if not self._drawing and aim and (to_erase := edits.shape_at(board, aim)):
            self._outline(ui, to_erase, markings.REFUSED, "", 7)
        line = [camera.to_pixel(point) for point in self.pencil.line(aim)]
        if self.pencil.draws_road and line:
            verges = self.pencil.road(simplified(self.pencil.line(aim)), board)
            if verges:
                self._outline(ui, Shape("objective", verges, "road"), palette.CREAM, "")
        for colour, width in ((palette.SOOT, 7), (palette.GOLD, 4)):
            for start, end in pairwise(line):
                markings.bar(ui.surface, start, end, width * ui.scale, colour)
        for tip in self.pencil.points[:1] + self.pencil.points[-1:]:
            furniture.rivet(ui.surface, camera.to_pixel(tip), 1.4 * ui.scale)

    def _draw_traced(self, ui: Ui, shapes: list[Shape]) -> None:
        """Terrain that has no paint, as a bright line on a dark one, which shows on any picture."""
        camera = self.view.camera
        for shape in shapes:
            legs = [(camera.to_pixel(a), camera.to_pixel(b)) for a, b in outline(shape)]
            width = 5 if shape.terrain == "obstacle" else 3
            for colour, wider in ((palette.SOOT, 4), (_TRACED[shape.terrain], 0)):
                for start, end in legs:
                    markings.bar(ui.surface, start, end, (width + wider) * ui.scale, colour)
        room = camera.view.inflate(-ui.px(90), -ui.px(30))
        for shape in shapes[-_MOST_TAGS:]:
            if room.collidepoint(at := camera.to_pixel(_within(shape))):
                colour = _TRACED[shape.terrain]
                furniture.tag(ui.surface, _caption(shape), at, ui.scale, colour, size=16)

    def _outline(
        self, ui: Ui, shape: Shape, colour: palette.Colour, label: str, width: float = 3
    ) -> None:
        camera = self.view.camera
        corners = [camera.to_pixel(point) for point in shape.points]
        if shape.terrain != "obstacle":
            corners.append(corners[0])
        markings.dashes(ui.surface, corners, colour, width * ui.scale, 18 * ui.scale)
        at = camera.to_pixel(middle(shape.points))
        if label and camera.view.inflate(-ui.px(200), -ui.px(40)).collidepoint(at):
            furniture.tag(ui.surface, label[:18], at, ui.scale, size=16)

    def _draw_aim(self, ui: Ui, at: Vector2) -> None:
        for colour, width in ((palette.SOOT, 6), (palette.CREAM, 3)):
            for way in (Vector2(ui.scale, 0).rotate(turn) for turn in (0, 90, 180, 270)):
                markings.bar(ui.surface, at + way * 6, at + way * 22, width * ui.scale, colour)


def _caption(shape: Shape) -> str:
    words = "set-up zone" if shape.terrain == "deploy" else shape.name[:18] or shape.called
    return capital(words)


def _within(shape: Shape) -> Point:
    """A spot for its label. The middle of a bent road or wall is not on it."""
    points, half = shape.points, len(shape.points) // 2
    if shape.terrain == "obstacle":
        return between(points[half - 1], points[half], 0.5)
    spots = middle(points), between(points[half // 2], points[-1 - half // 2], 0.5)
    return next((spot for spot in spots if inside(spot, points)), points[0])
