"""The whole battle screen, or the board alone, drawn onto any surface."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

from pygame import Rect, Surface

from game.art.sprite import opaque
from game.art.studio import Studio
from game.core.contact import engaged
from game.core.ruleset import AnyRules
from game.scene.background import Background
from game.scene.board.camera import Camera
from game.scene.board.ground import GroundView, paint_ground
from game.scene.board.marks import NO_MARKS, Marks
from game.scene.board.plaque import Plaque
from game.scene.board.tabletop import Tabletop
from game.scene.board.terrain import Terrain
from game.scene.close_up.placement import PlacedCloseUp, without_plaque
from game.scene.drawing import text
from game.scene.drawing.art_memo import ArtMemo
from game.scene.drawing.canvas import Canvas
from game.scene.drawing.memo import Memo
from game.scene.frame import Frame
from game.scene.layout import Layout
from game.scene.panels.roster import Rows
from game.scene.panels.saga import SagaPlace
from game.scene.panels.sheet import Page, Preview
from game.scene.shown_figure import Cast
from game.scene.side_panels import Panels, SidePanels

__all__ = ["Page", "Panels", "Places", "Preview", "Scene"]


@dataclass(frozen=True)
class Places:
    """Where things were drawn, for a screen to take clicks on them."""

    figures: Mapping[int, Rect] = field(default_factory=dict)
    lines: tuple[SagaPlace, ...] = ()
    roster_most: tuple[int, int] = (0, 0)
    saga_most: int = 0
    moment: Rect | None = None
    close_up: Rect | None = None  # if it has grown over the board


_PLAIN = Panels()


class Scene:
    """Puts the board, the panels and the close-up together. Keep one, for it reuses its work."""

    def __init__(self, rules: AnyRules, studio: Studio) -> None:
        self.rules, self.studio = rules, studio
        self._tabletop, self._plaque = Tabletop(), Plaque()
        self._terrain = Terrain(studio)
        self._close_up = PlacedCloseUp(rules, studio)
        self._cast = Cast(rules)
        self._panels = SidePanels(self._cast, self._close_up)
        self._background: Memo[Background] = Memo()
        self._ground: ArtMemo[Surface] = ArtMemo(studio)

    def draw_board(
        self,
        surface: Surface,
        camera: Camera,
        frame: Frame,
        marks: Marks = NO_MARKS,
        scale: float = 1.0,
        framed: bool = False,
    ) -> Rect | None:
        """Fill the camera's view, or in a ruler frame its sight. Returns a plaque's place."""
        camera = self._moving(camera, frame)
        work = self._ground_view(camera, frame, marks, scale, framed)
        view, terrain = work.camera.view, self._terrain
        ground = self._ground.get(work, lambda: paint_ground(terrain, work, opaque(view.size)))
        surface.blit(ground, view)
        return self._draw_above_ground(Canvas(surface, scale, self.studio), camera, frame, marks)

    def draw_close_up(self, canvas: Canvas, rect: Rect, frame: Frame) -> bool:
        """Fill a rectangle with the frame's close-up, if it has one and its art is baked."""
        if shot := self._close_up.shot_of(frame):
            self._panels.hide()
            self._close_up.draw_whole(canvas, rect, shot, frame.time, self._draw_small_board)
            self._close_up.work_ahead(frame)
        return shot is not None

    def _draw_small_board(self, surface: Surface, camera: Camera, frame: Frame) -> None:
        self._small.draw_board(surface, camera, frame, Marks(badges=False), 0.5)

    @cached_property
    def _small(self) -> "Scene":
        """For the board in the corner of a close-up."""
        return Scene(self.rules, self.studio)

    def _moving(self, camera: Camera, frame: Frame) -> Camera:
        """A glide that has yet to move is drawn as its start, while its ground is painted."""
        if camera.glide and not camera.glide.share:
            self._terrain.prepare(camera.glide, self.rules.weather(frame.battle))
            return camera.glide.start
        return camera

    def _ground_view(
        self, camera: Camera, frame: Frame, marks: Marks, scale: float, framed: bool
    ) -> GroundView:
        battle, overlay = frame.battle, None if camera.glide else marks.overlay
        fighters = (figure for figure in battle.figures if overlay and figure.fighting)
        return GroundView(
            camera=replace(camera, view=camera.sight) if framed else camera,
            scale=scale,
            setup=battle.setup,
            weather=self.rules.weather(battle),
            overlay=overlay,
            zone=marks.zone,
            trails=marks.trails,
            recap=marks.recap,
            melee=tuple(figure.at for figure in fighters if engaged(battle, figure)),
        )

    def _draw_above_ground(
        self, canvas: Canvas, camera: Camera, frame: Frame, marks: Marks
    ) -> Rect | None:
        if frame.blood and not self.studio.blood:
            frame = replace(frame, blood=False)
        surface, cast = canvas.surface, self._cast.of(frame.battle)
        clip = surface.get_clip()
        surface.set_clip(camera.view.clip(clip))
        try:
            self._tabletop.draw(
                canvas, camera, frame, marks, cast, self.rules.weather(frame.battle)
            )
            return frame.moment and self._plaque.draw(canvas, camera, frame.moment, cast)
        finally:
            surface.set_clip(clip)

    def draw(
        self,
        surface: Surface,
        layout: Layout,
        camera: Camera,
        frame: Frame,
        marks: Marks = NO_MARKS,
        panels: Panels = _PLAIN,
        live: bool = False,
    ) -> Places:
        """`live` says that another frame will be drawn at once."""
        if text.auditing():
            # An audit must see every word being drawn, and where.
            background, self._background = Background(surface, layout, self.studio), Memo()
        else:
            background = self._background.get(
                (layout, self.studio.blood),
                lambda: Background(opaque(layout.size), layout, self.studio),
            )
        canvas, camera = background.canvas, self._moving(camera, frame)
        background.paint_table(camera)
        # The ground goes on the background too: one large blit costs far less than two.
        work = self._ground_view(camera, frame, marks, layout.scale, framed=True)
        board = canvas.surface.subsurface(work.camera.view.clip(canvas.surface.get_rect()))
        background.paint("board", work, lambda: paint_ground(self._terrain, work, board))
        rows = [Rows({}, 0)] * 2
        lines: tuple[SagaPlace, ...] = ()
        shot = self._close_up.shot_of(frame)
        shot = shot and shot._replace(visitors=marks.visitors)
        if layout.panels:
            self._panels.paint_words(background, frame, panels)
            self._panels.paint_card(background, frame, panels, shot, bool(camera.glide))
            lines, rows = self._panels.paint_lists(background, frame, marks, panels, live)
        screen, moment, large = Canvas(surface, layout.scale, self.studio), None, None
        # Ground that is painted afresh in every frame is quicker to draw on than its copy.
        under = canvas if camera.glide and camera.sight == camera.view else screen
        if under is screen:
            background.copy_to(surface)
        if not (shot and shot.grown == 1):
            moment = self._draw_above_ground(under, camera, without_plaque(frame, shot), marks)
        if under is canvas:
            background.forget("board")
            background.copy_to(surface)
        if shot and shot.grown:
            large = self._close_up.draw_grown(screen, layout, shot, frame.time)
        if not camera.glide:
            self._close_up.work_ahead(frame)
        most = rows[0].most_scroll, rows[1].most_scroll
        return Places(
            rows[0].figures | rows[1].figures, lines, most, max(0, frame.told - 1), moment, large
        )
