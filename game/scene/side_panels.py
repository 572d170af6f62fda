"""Decides what each panel beside the board shows, and paints it on the background."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from pygame import Rect

from game.core.battle import NOBODY, AnyBattle
from game.core.victory import progress
from game.scene.background import Background
from game.scene.board.marks import Marks
from game.scene.close_up.placement import PlacedCloseUp
from game.scene.close_up.shot import Shot
from game.scene.drawing import text
from game.scene.drawing.memo import Memo
from game.scene.frame import Frame
from game.scene.panels import sheet
from game.scene.panels.header import draw_header, draw_prompt, round_name
from game.scene.panels.roster import Roster, Rows, bands_of, draw_roster
from game.scene.panels.saga import SagaPlace, draw_saga
from game.scene.panels.sheet import Page, Preview
from game.scene.panels.tray import draw_tray
from game.scene.shown_figure import Cast, ShownFigure

# Pictures a second in the card: of men who only breathe, and while the camera glides.
_BREATHING_RATE, _GLIDING_RATE = 12, 30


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


class SidePanels:
    def __init__(self, cast: Cast, close_up: PlacedCloseUp) -> None:
        self._cast, self._close_up = cast, close_up
        self._bands: Memo[list[tuple[ShownFigure, ...]]] = Memo()
        self._recent: tuple[Frame, Frame] | None = None

    def paint_card(
        self, background: Background, frame: Frame, panels: Panels, shot: Shot | None, gliding: bool
    ) -> None:
        """A small close-up takes the card's place, unless the player is using the card."""
        if shot and not shot.grown and panels.sheet is None:
            self._paint_close_up(background, shot, frame.time, gliding)
        else:
            self._paint_sheet(background, frame, panels.sheet)

    def paint_lists(
        self, background: Background, frame: Frame, marks: Marks, panels: Panels, live: bool
    ) -> tuple[tuple[SagaPlace, ...], list[Rows]]:
        """The saga and the two rosters. Returns where their lines and rows are."""
        for_saga, for_rosters = self._staggered(frame, live)
        lines = self._paint_saga(background, for_saga, panels)
        rows = [self._paint_roster(background, for_rosters, marks, panels, side) for side in (0, 1)]
        return lines, rows

    def hide(self) -> None:
        """Call for a frame without panels, so that the next one shows nothing from before it."""
        self._recent = None

    def paint_words(self, background: Background, frame: Frame, panels: Panels) -> None:
        canvas, layout = background.canvas, background.layout
        battle, tray = frame.battle, frame.tray
        header = battle.setup.title, round_name(battle)
        prompt = panels.prompt or frame.caption, panels.asking if panels.prompt else NOBODY
        parts: list[tuple[str, Rect, object, Callable[[], None]]] = [
            ("header", layout.header, header, lambda: draw_header(canvas, layout, *header)),
            ("prompt", layout.prompt, prompt, lambda: draw_prompt(canvas, layout.prompt, *prompt)),
            ("tray", layout.tray, tray, lambda: draw_tray(canvas, layout.tray, tray)),
        ]
        for part in parts:
            background.repaint(*part)

    def _staggered(self, frame: Frame, live: bool) -> tuple[Frame, Frame]:
        """The last frame and the one before it, so that an event's repainting is spread out."""
        last, before = self._recent or (frame, frame)
        follows_on = before.events is frame.events and before.told <= last.told <= frame.told
        if text.auditing() or not (live and follows_on):
            last = before = frame
        self._recent = frame, last
        return last, before

    def _paint_roster(
        self, background: Background, frame: Frame, marks: Marks, panels: Panels, side: int
    ) -> Rows:
        canvas, layout = background.canvas, background.layout
        battle, rect = frame.battle, layout.rosters[side]
        band = self._bands.get(battle, lambda: bands_of(self._cast.of(battle)))[side]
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
        return background.repaint(
            f"roster {side}", rect, roster, lambda: draw_roster(canvas, rect, roster)
        )

    def _paint_close_up(
        self, background: Background, shot: Shot, time: float, gliding: bool
    ) -> None:
        canvas, layout = background.canvas, background.layout
        clock = int(time * _BREATHING_RATE) / _BREATHING_RATE
        key = (
            (shot.script, int(time * _GLIDING_RATE))
            if gliding
            else (shot, clock, canvas.studio.revision)
        )
        background.paint(
            "sheet", key, lambda: self._close_up.draw_in_card(canvas, layout, shot, clock)
        )

    def _paint_sheet(
        self, background: Background, frame: Frame, shown: Preview | Page | int | None
    ) -> None:
        cast, setup = self._cast.of(frame.battle), frame.battle.setup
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
        canvas, rect, key = background.canvas, background.layout.sheet, (draw, facts)
        background.repaint("sheet", rect, key, lambda: draw(canvas, rect, *facts))

    def _paint_saga(
        self, background: Background, frame: Frame, panels: Panels
    ) -> tuple[SagaPlace, ...]:
        canvas, told, rect = background.canvas, frame.told, background.layout.saga
        back = min(max(panels.saga_scroll, 0), max(told - 1, 0))
        folding = not (back or panels.saga_unfolded)
        key = told, back, folding, frame.events[told - 1] if told else None
        return background.repaint(
            "saga",
            rect,
            key,
            lambda: draw_saga(canvas, rect, frame.events, frame.saga, told - back, folding),
        )


def _aims(battle: AnyBattle, cast: tuple[ShownFigure, ...]) -> list[tuple[ShownFigure, str]]:
    aims = []
    for number, side in enumerate(battle.setup.sides):
        leader = max(battle.side(number), key=lambda figure: figure.leader)
        goals = (goal.label[:1].lower() + goal.label[1:] for goal in progress(battle, number))
        aims.append((cast[leader.id], f"{side.name}: {', or '.join(goals)}."))
    return aims
