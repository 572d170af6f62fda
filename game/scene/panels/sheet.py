"""The parchment: an attack's odds, a figure's card, the blow being told, or a page of words."""

from collections.abc import Sequence
from typing import NamedTuple

from pygame import Rect

from game.core.cards import Odds
from game.core.events import Event
from game.saga import Line
from game.scene.drawing import furniture, palette, text
from game.scene.drawing.boxes import Box
from game.scene.drawing.canvas import Canvas
from game.scene.panels import body_diagram
from game.scene.shown_figure import ShownFigure

_BRAID = (141, 109, 60)
_RULE = (181, 157, 112)
_VERBS = {"swing": "strikes at", "shoot": "aims at", "spectacle": "turns on"}
_VERDICTS = {"block": "Blocked", "shatter": "Smashed!", "armour": "The armour holds"}


class Preview(NamedTuple):
    """An attack that might be made. The verb goes between the names."""

    attacker: int
    target: int
    verb: str
    odds: Odds


class Page(NamedTuple):
    title: str
    words: str


def _blank(canvas: Canvas, rect: Rect) -> tuple[Box, bool]:
    """Lay the parchment. Returns the room on it, and whether that is plenty."""
    canvas.plate(rect.inflate(-2, -2), furniture.PARCHMENT)
    return canvas.box(rect).inflate(-canvas.px(36), -canvas.px(20)), rect.height > canvas.px(400)


def _braid(canvas: Canvas, box: Box, roomy: bool) -> None:
    strip = box.cut_top(20 if roomy else 4, 0)
    if roomy:
        furniture.braid(canvas.surface, strip, 0.8 * canvas.scale, _BRAID)


def _name(canvas: Canvas, shown: ShownFigure, roomy: bool) -> text.Run:
    colour = palette.SIDE_ON_PAPER[shown.figure.side]
    return shown.figure.name, canvas.style(36 if roomy else 29, colour, "title")


def _who_whom(
    canvas: Canvas, box: Box, who: ShownFigure, verb: str, whom: ShownFigure, roomy: bool
) -> None:
    first, second = _name(canvas, who, roomy), _name(canvas, whom, roomy)
    if text.width(f"{first[0]} {verb} {second[0]}", first[1]) > 1.2 * box.width:
        verb = "v"
    parts = [first, (f" {verb} ", first[1]._replace(colour=palette.INK)), second]
    text.runs(canvas.surface, parts, box.cut_top(44 if roomy else 35, 0), "centre")


def _centred(canvas: Canvas, box: Box, words: str, style: text.Style, most_lines: int) -> None:
    """A short paragraph off the top of a box."""
    if words:
        lines = min(len(text.wrap(words, box.width, style)), most_lines)
        strip = box.cut_top((lines * text.line_height(style) + 1) / canvas.scale, 0)
        text.paragraph(canvas.surface, words, strip, style, "centre")


def draw_page(
    canvas: Canvas, rect: Rect, page: Page, aims: Sequence[tuple[ShownFigure, str]] = ()
) -> None:
    """Words, and under them, if there is room, each side's leader with what he is after."""
    box, roomy = _blank(canvas, rect)
    _centred(canvas, box, page.title, canvas.style(38 if roomy else 29, palette.BLOOD, "title"), 2)
    _braid(canvas, box, True)
    box.cut_top(6, 0)
    style = canvas.style(22 if roomy else 19, palette.INK)
    used = text.paragraph(canvas.surface, page.words, box, style).height
    step = min((box.height - used - canvas.px(16)) // max(len(aims), 1), canvas.px(96))
    if step < canvas.px(56):
        return
    for row, (leader, words) in enumerate(aims):
        top, side = box.bottom - (len(aims) - row) * step, step - canvas.px(10)
        canvas.portrait(leader, Rect(box.x, top, side, side))
        room = Rect(box.x + step, top, box.width - step, side)
        style = canvas.style(20, palette.SIDE_ON_PAPER[leader.figure.side], "bold")
        room.inflate_ip(0, min(0, text.height(words, room.width, style) + 2 - side))
        text.paragraph(canvas.surface, words, room, style)


def draw_preview(
    canvas: Canvas, rect: Rect, preview: Preview, who: ShownFigure, whom: ShownFigure
) -> None:
    (box, roomy), odds = _blank(canvas, rect), preview.odds
    _who_whom(canvas, box, who, preview.verb, whom, roomy)
    _centred(canvas, box, odds.summary, canvas.style(19 if roomy else 18, palette.INK), 2)
    if odds.body:
        workings = " ".join(f"{label}: {value}." for label, value in odds.workings)
        _centred(canvas, box, workings, canvas.style(18, palette.FADED_INK), 2)
    _headline(canvas, box.cut_top(70 if roomy else 56, 0), odds.headline, 40 if roomy else 28)
    if odds.otherwise:
        style = canvas.style(18, palette.BLOOD, "bold")
        text.fit(canvas.surface, odds.otherwise, box.cut_top(24, 0), style, "centre")
    _braid(canvas, box, roomy)
    if odds.body:
        body_diagram.draw_locations(canvas, box, whom.model, odds.body)
    else:
        _table(canvas, _beside(canvas, box, whom, 0.52 if roomy else 0.4), odds.workings)


def _headline(canvas: Canvas, rect: Rect, figures: Sequence[tuple[str, str]], size: int) -> None:
    small = canvas.style(18, palette.INK, "bold")
    large = canvas.style(size, palette.INK, "title")
    widths = [
        max(text.width(label, small), text.width(value, large)) + canvas.px(12)
        for label, value in figures
    ]
    x = rect.x
    for (label, value), width in zip(figures, widths, strict=True):
        cell = canvas.box(x, rect.y, rect.width * width // sum(widths), rect.height)
        if x > rect.x:
            canvas.surface.fill(_RULE, (x, rect.y + canvas.px(8), 1, rect.height - canvas.px(12)))
        x, colour = cell.right, palette.BLOOD if label == "Kill" else palette.INK
        cell.inflate_ip(-canvas.px(6), 0)
        number = cell.cut_top(size * 1.2, 0)
        text.fit(canvas.surface, value, number, large._replace(colour=colour), "centre")
        text.fit(canvas.surface, label, cell, small._replace(colour=colour), "centre")


def _beside(canvas: Canvas, box: Box, shown: ShownFigure, share: float, lit: str = "") -> Box:
    """Draw a figure's body, and return the room to the right of it."""
    body = body_diagram.draw_body(canvas, box, shown.model, share)
    body_diagram.light(canvas, body, lit)
    return canvas.box(body.right, box.y, box.right - body.right, box.height)


def _table(canvas: Canvas, box: Box, lines: Sequence[tuple[str, str]]) -> None:
    """Labels and values down a box, as large as will fit."""
    for size in range(21, 11, -1):
        plain, bold = canvas.style(size, palette.FADED_INK), canvas.style(size, palette.INK, "bold")
        rows = [[(f"{label}  ", plain), (value, bold)] for label, value in lines]
        heights = [text.flow_height(row, box.width) for row in rows]
        if sum(heights) <= box.height:
            break
    gap = min(canvas.px(8), max(0, box.height - sum(heights)) // max(len(rows), 1))
    top = box.y + max(0, box.height - sum(heights) - gap * (len(rows) - 1)) // 2
    for row, height in zip(rows, heights, strict=True):
        if top + height <= box.bottom:
            text.flow(canvas.surface, row, Rect(box.x, top, box.width, height))
        top += height + gap


def draw_card(canvas: Canvas, rect: Rect, shown: ShownFigure, band: str) -> None:
    (box, roomy), card = _blank(canvas, rect), shown.card
    name = box.cut_top(44 if roomy else 35, 0)
    text.runs(canvas.surface, [_name(canvas, shown, roomy)], name, "centre")
    size = 19 if roomy else 18
    carried = (word for word in card.kit if word.capitalize() not in shown.status)
    kit = ", ".join(carried).replace("=", " ").replace("-", " ") or "nothing"
    about = f"Leader of {band}" if shown.figure.leader else band
    if card.body and roomy:
        about = f"{'Leader. ' * shown.figure.leader}{kit.capitalize()}."
    _centred(canvas, box, about, canvas.style(size, palette.INK), 2)
    _centred(canvas, box, ", ".join(shown.status), canvas.style(size, palette.BLOOD, "bold"), 2)
    if card.body:
        _headline(canvas, box.cut_top(56 if roomy else 48, 0), card.lines, 25 if roomy else 20)
        _braid(canvas, box, roomy)
        body_diagram.draw_locations(canvas, box, shown.model, card.body)
        return
    _braid(canvas, box, roomy)
    if roomy:
        _kit_icons(canvas, box, shown)
    _table(canvas, _beside(canvas, box, shown, 0.5 if roomy else 0.36), (*card.lines, ("Kit", kit)))


def _kit_icons(canvas: Canvas, box: Box, shown: ShownFigure) -> None:
    """Along the bottom of a box, which is left with the rest."""
    if icons := shown.icons:
        size = min(canvas.px(54), box.width // len(icons))
        box.height -= size
        for place, word in enumerate(icons):
            at = box.centerx + (place - (len(icons) - 1) / 2) * size, box.bottom + size / 2
            canvas.studio.kit(word, shown.model, size).draw(canvas.surface, at)


def draw_blow(
    canvas: Canvas,
    rect: Rect,
    steps: Sequence[tuple[Event, Line]],
    who: ShownFigure,
    whom: ShownFigure,
    landed: bool,
) -> None:
    """Until the first dice have `landed`, it gives nothing away."""
    box, roomy = _blank(canvas, rect)
    _who_whom(canvas, box, who, _VERBS[steps[0][1].cue], whom, roomy)
    style = canvas.style(46 if roomy else 32, palette.BLOOD, "title")
    verdict = _verdict(steps) if landed else ""
    text.fit(canvas.surface, verdict, box.cut_top(56 if roomy else 40, 0), style, "centre")
    _braid(canvas, box, roomy)
    if not landed:
        _beside(canvas, box, whom, 0.48 if roomy else 0.36)
        return
    lit = next((e.facts["location"] for e, _ in reversed(steps) if "location" in e.facts), "")
    shown = who if _rebounds(steps) and not lit else whom
    box = _beside(canvas, box, shown, 0.48 if roomy else 0.36, str(lit))
    _steps(canvas, box, [line for _, line in steps])


def _rebounds(steps: Sequence[tuple[Event, Line]]) -> bool:
    """Whether the blow has become the attacker's own spectacular event, and hurt nobody else."""
    cues = {(line.cue, event.actor, event.target) for event, line in steps[1:]}
    striker, struck = steps[0][0].actor, steps[0][0].target
    own = any(cue == "spectacle" and actor == striker for cue, actor, _ in cues)
    return own and ("wound", striker, struck) not in cues


def _verdict(steps: Sequence[tuple[Event, Line]]) -> str:
    """How the blow stands, in a word or two."""
    first, opening = steps[0]
    hit = first.facts.get("passed", True)
    verdict = opening.title or ("A hit" if hit else "A miss")
    for event, line in steps[1:]:
        if line.cue == "wound" and "damage" in event.facts:
            verdict = f"{event.facts['damage']} damage"
        elif line.cue == "locate":
            verdict = f"On the {event.facts.get('location', 'body')}"
        elif line.cue == "fall":  # it may be the striker, by his own fumble
            verdict = line.title or f"{event.after.figures[event.actor].name} falls"
        elif hit or line.cue != "block":
            verdict = line.title or _VERDICTS.get(line.cue, verdict)
    return verdict


def _steps(canvas: Canvas, box: Box, lines: Sequence[Line]) -> None:
    """As many of the latest as fit. The earlier ones lose their workings first."""
    bold, plain = canvas.style(18, palette.INK, "bold"), canvas.style(18, palette.FADED_INK)
    rows = [[(f"{line.say} ", bold), (line.why, plain)] for line in lines]
    gap = canvas.px(5)

    def overflows() -> bool:
        return sum(text.flow_height(row, box.width) + gap for row in rows) - gap > box.height

    for row in rows:
        if overflows():
            row.pop()
    while rows and overflows():
        rows.pop(0)
    for row in rows:
        box.y = text.flow(canvas.surface, row, box).bottom + gap
