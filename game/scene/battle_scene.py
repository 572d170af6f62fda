"""The whole battle screen, or the board alone, drawn onto any surface."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, TypeVar

from pygame import Rect, Surface

from game.art.sprite import opaque
from game.art.studio import Studio
from game.core.battle import NOBODY, AnyBattle
from game.core.contact import engaged
from game.core.ruleset import AnyRules
from game.core.victory import progress
from game.scene.board.camera import Camera
from game.scene.board.ground import GroundView, paint_ground
from game.scene.board.marks import NO_MARKS, Marks
from game.scene.board.plaque import Plaque
from game.scene.board.ruler import draw_frame, draw_inches
from game.scene.board.tabletop import Tabletop
from game.scene.board.terrain import Terrain
from game.scene.close_up.placement import PlacedCloseUp, without_plaque
from game.scene.close_up.shot import Shot
from game.scene.drawing import furniture, text
from game.scene.drawing.boxes import around
from game.scene.drawing.canvas import Canvas
from game.scene.drawing.memo import Memo
from game.scene.frame import Frame
from game.scene.layout import Layout
from game.scene.panels import sheet
from game.scene.panels.header import draw_header, draw_prompt, round_name
from game.scene.panels.roster import Roster, Rows, bands_of, draw_roster
from game.scene.panels.saga import SagaPlace, draw_saga
from game.scene.panels.sheet import Page, Preview
from game.scene.panels.tray import draw_tray
from game.scene.shown_figure import ShownFigure, shown_figures

__all__ = ["Page", "Panels", "Places", "Preview", "Scene"]

T = TypeVar("T")


@dataclass(frozen=True)
class Panels:
    """What a screen wants said beside the board."""

    prompt: str = ""
    asking: int = NOBODY  # the side that must answer it
    players: tuple[str, str] = ("", "")
    captions: Mapping[int, str] = field(default_factory=dict)  # in place of figures' names
    roster_scroll: tuple[int, int] = (0, 0)
    saga_scroll: int = 0  # lines back from the newest
    saga_unfolded: bool = False  # whether each move roll and move has a line of its own
    sheet: Preview | Page | int | None = None  # a number is a figure; None is the latest blow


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
# Pictures a second in the card: of men who only breathe, and while the camera glides.
_BREATHING_RATE, _GLIDING_RATE = 12, 30


class Scene:
    """Keeps its panels painted, and repaints one only when what it shows changes."""

    def __init__(self, rules: AnyRules, studio: Studio) -> None:
        self.rules, self.studio = rules, studio
        self._tabletop, self._plaque = Tabletop(), Plaque()
        self._terrain = Terrain(studio)
        self._close_up = PlacedCloseUp(rules, studio)
        self._cast: Memo[tuple[ShownFigure, ...]] = Memo()
        self._bands: Memo[list[tuple[ShownFigure, ...]]] = Memo()
        self._recent: tuple[Frame, Frame] | None = None
        self._background: Memo[Canvas] = Memo()
        self._painted: defaultdict[str, Memo[Any]] = defaultdict(Memo)
        # Parts with stand-ins, and the studio's revision then.
        self._with_stand_ins: dict[str, int] = {}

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
        ground = self._cached(
            "ground", work, lambda: paint_ground(terrain, work, opaque(view.size))
        )
        surface.blit(ground, view)
        return self._draw_above_ground(Canvas(surface, scale, self.studio), camera, frame, marks)

    def draw_close_up(self, canvas: Canvas, rect: Rect, frame: Frame) -> bool:
        """Fill a rectangle with the frame's close-up, if it has one and its art is baked."""
        if shot := self._close_up.shot_of(frame):
            self._recent = None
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
        surface, cast = canvas.surface, self._shown(frame.battle)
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
            canvas, self._background = self._blank_screen(surface, layout), Memo()
        else:
            canvas = self._background.get(
                (layout, self.studio.blood), lambda: self._blank_screen(opaque(layout.size), layout)
            )
        camera = self._moving(camera, frame)
        self._painted["table"].get(camera, lambda: self._paint_table(canvas, layout, camera))
        # The ground goes on the background too: one large blit costs far less than two.
        work = self._ground_view(camera, frame, marks, layout.scale, framed=True)
        board = canvas.surface.subsurface(work.camera.view.clip(canvas.surface.get_rect()))
        self._cached("board", work, lambda: paint_ground(self._terrain, work, board))
        rows = [Rows({}, 0)] * 2
        lines: tuple[SagaPlace, ...] = ()
        shot = self._close_up.shot_of(frame)
        shot = shot and shot._replace(visitors=marks.visitors)
        if layout.panels:
            self._paint_words(canvas, layout, frame, panels)
            if shot and not shot.grown and panels.sheet is None:
                self._paint_close_up(canvas, layout, shot, frame.time, bool(camera.glide))
            else:
                self._paint_sheet(canvas, layout, frame, panels.sheet)
            for_saga, for_rosters = self._staggered(frame, live)
            lines = self._paint_saga(canvas, layout, for_saga, panels)
            rows = [
                self._paint_roster(canvas, layout, for_rosters, marks, panels, side)
                for side in (0, 1)
            ]
        screen, moment, large = Canvas(surface, layout.scale, self.studio), None, None
        # Ground that is painted afresh in every frame is quicker to draw on than its copy.
        under = canvas if camera.glide and camera.sight == camera.view else screen
        if under is screen:
            _copy(canvas, screen)
        if not (shot and shot.grown == 1):
            moment = self._draw_above_ground(under, camera, without_plaque(frame, shot), marks)
        if under is canvas:
            self._painted.pop("board")
            _copy(canvas, screen)
        if shot and shot.grown:
            large = self._close_up.draw_grown(screen, layout, shot, frame.time)
        if not camera.glide:
            self._close_up.work_ahead(frame)
        most = rows[0].most_scroll, rows[1].most_scroll
        return Places(
            rows[0].figures | rows[1].figures, lines, most, max(0, frame.told - 1), moment, large
        )

    def _staggered(self, frame: Frame, live: bool) -> tuple[Frame, Frame]:
        """The last frame and the one before it, so that an event's repainting is spread out."""
        last, before = self._recent or (frame, frame)
        follows_on = before.events is frame.events and before.told <= last.told <= frame.told
        if text.auditing() or not (live and follows_on):
            last = before = frame
        self._recent = frame, last
        return last, before

    def _shown(self, battle: AnyBattle) -> tuple[ShownFigure, ...]:
        return self._cast.get(battle, lambda: shown_figures(self.rules, battle))

    def _blank_screen(self, surface: Surface, layout: Layout) -> Canvas:
        canvas = Canvas(surface, layout.scale, self.studio)
        furniture.backdrop(canvas.surface, layout.scale)
        for panel in layout.panels:
            canvas.plate(panel, furniture.OAK)
        self._painted.clear()
        return canvas

    def _paint_table(self, canvas: Canvas, layout: Layout, camera: Camera) -> None:
        """A camera that moves within the same frame needs only its inches marked again."""
        surface, table = canvas.surface, layout.table

        def bare_wood() -> tuple[list[tuple[Surface, Rect]], bool]:
            for strip in around(camera.sight, table):
                surface.set_clip(strip)
                furniture.backdrop(surface, layout.scale)
                numbered_below = draw_frame(canvas, table, camera, layout.prompt)
            self._painted.pop("prompt", None)
            marked = table.move_to(height=(layout.prompt.top or table.bottom) - table.top)
            marked = marked.clip(camera.sight.inflate([2 * (camera.view.top - table.top)] * 2))
            rails = (rail.clip(surface.get_rect()) for rail in around(camera.sight, marked))
            return [(surface.subsurface(it).copy(), it) for it in rails if it], numbered_below

        text.cover(surface, table)
        wood, numbered_below = self._painted["frame"].get((camera.view, camera.sight), bare_wood)
        surface.set_clip(table)
        surface.blits(wood)
        draw_inches(canvas, camera, numbered_below)
        surface.set_clip(None)

    def _repaint(
        self,
        canvas: Canvas,
        layout: Layout,
        name: str,
        rect: Rect,
        key: object,
        paint: Callable[[], T],
    ) -> T:
        """Paint a part afresh on clean wood, unless its key is as it was."""

        def afresh() -> T:
            canvas.surface.set_clip(rect)
            text.cover(canvas.surface, rect)
            if (panel := rect.collidelist(layout.panels)) >= 0:
                canvas.plate(layout.panels[panel], furniture.OAK)
            try:
                return paint()
            finally:
                canvas.surface.set_clip(None)

        return self._cached(name, key, afresh)

    def _cached(self, name: str, key: object, paint: Callable[[], T]) -> T:
        """Paint again if the key has changed, or if art has arrived to replace a stand-in."""
        studio, before = self.studio, self.studio.stand_ins
        if self._with_stand_ins.get(name, studio.revision) != studio.revision:
            del self._with_stand_ins[name]
            self._painted.pop(name, None)
        result: T = self._painted[name].get(key, paint)
        if studio.stand_ins != before:
            self._with_stand_ins[name] = studio.revision
        return result

    def _paint_words(self, canvas: Canvas, layout: Layout, frame: Frame, panels: Panels) -> None:
        battle, tray = frame.battle, frame.tray
        header = battle.setup.title, round_name(battle)
        prompt = panels.prompt or frame.caption, panels.asking if panels.prompt else NOBODY
        parts: list[tuple[str, Rect, object, Callable[[], None]]] = [
            ("header", layout.header, header, lambda: draw_header(canvas, layout, *header)),
            ("prompt", layout.prompt, prompt, lambda: draw_prompt(canvas, layout.prompt, *prompt)),
            ("tray", layout.tray, tray, lambda: draw_tray(canvas, layout.tray, tray)),
        ]
        for part in parts:
            self._repaint(canvas, layout, *part)

    def _paint_roster(
        self, canvas: Canvas, layout: Layout, frame: Frame, marks: Marks, panels: Panels, side: int
    ) -> Rows:
        battle, rect = frame.battle, layout.rosters[side]
        band = self._bands.get(battle, lambda: bands_of(self._shown(battle)))[side]
        own = {each.figure.id for each in band}
        roster = Roster(
            side=side,
            name=battle.setup.sides[side].name,
            player=panels.players[side],
            goals=tuple(progress(battle, side)),
            band=band,
            captions=tuple(panels.captions.get(p.figure.id, p.figure.name) for p in band),
            has_turn=battle.turn == side and not battle.result,
            asked=panels.asking == side,
            selected=marks.selected if marks.selected in own else NOBODY,
            target=marks.target if marks.target in own else NOBODY,
            ready=frozenset(own.intersection(marks.ready)),
            scroll=panels.roster_scroll[side],
            strip=layout.narrow,
            visitors=tuple(marks.visitors.get(each.figure.id) for each in band),
        )
        return self._repaint(
            canvas,
            layout,
            f"roster {side}",
            rect,
            roster,
            lambda: draw_roster(canvas, rect, roster),
        )

    def _paint_close_up(
        self, canvas: Canvas, layout: Layout, shot: Shot, time: float, gliding: bool
    ) -> None:
        clock = int(time * _BREATHING_RATE) / _BREATHING_RATE
        key = (
            (shot.script, int(time * _GLIDING_RATE))
            if gliding
            else (shot, clock, self.studio.revision)
        )
        self._cached("sheet", key, lambda: self._close_up.draw_in_card(canvas, layout, shot, clock))

    def _paint_sheet(
        self, canvas: Canvas, layout: Layout, frame: Frame, shown: Preview | Page | int | None
    ) -> None:
        cast, setup = self._shown(frame.battle), frame.battle.setup
        draw: Callable[..., None]
        facts: tuple[object, ...]
        if isinstance(shown, Preview):
            draw, facts = sheet.draw_preview, (shown, cast[shown.attacker], cast[shown.target])
        elif isinstance(shown, int) and shown != NOBODY:
            draw, facts = sheet.draw_card, (cast[shown], setup.sides[cast[shown].figure.side].name)
        elif isinstance(shown, Page):
            draw, facts = sheet.draw_page, (shown,)
        elif frame.blow:
            steps = [(frame.events[index], frame.saga[index]) for index in frame.blow]
            first = steps[0][0]
            landed = frame.told > frame.blow.start
            draw, facts = sheet.draw_blow, (steps, cast[first.actor], cast[first.target], landed)
        else:
            draw, facts = (
                sheet.draw_page,
                (Page(setup.title, setup.briefing), _aims(frame.battle, cast)),
            )
        rect, key = layout.sheet, (draw, facts)
        self._repaint(canvas, layout, "sheet", rect, key, lambda: draw(canvas, rect, *facts))

    def _paint_saga(
        self, canvas: Canvas, layout: Layout, frame: Frame, panels: Panels
    ) -> tuple[SagaPlace, ...]:
        told, rect = frame.told, layout.saga
        back = min(max(panels.saga_scroll, 0), max(told - 1, 0))
        folding = not (back or panels.saga_unfolded)
        key = told, back, folding, frame.events[told - 1] if told else None
        return self._repaint(
            canvas,
            layout,
            "saga",
            rect,
            key,
            lambda: draw_saga(canvas, rect, frame.events, frame.saga, told - back, folding),
        )


def _copy(background: Canvas, screen: Canvas) -> None:
    if background.surface is not screen.surface:
        screen.surface.blit(background.surface)


def _aims(battle: AnyBattle, cast: tuple[ShownFigure, ...]) -> list[tuple[ShownFigure, str]]:
    aims = []
    for number, side in enumerate(battle.setup.sides):
        leader = max(battle.side(number), key=lambda figure: figure.leader)
        goals = (goal.label[:1].lower() + goal.label[1:] for goal in progress(battle, number))
        aims.append((cast[leader.id], f"{side.name}: {', or '.join(goals)}."))
    return aims
