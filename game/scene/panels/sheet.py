"""The parchment: an attack's odds, a figure's card, the blow being told, or a page of words."""

from collections.abc import Sequence
from typing import NamedTuple

from pygame import Rect

from game.core.cards import Odds
from game.core.events import Event
from game.saga import Line
from game.scene.drawing import furniture, palette, text
from game.scene.drawing.easel import Easel, ShownFigure
from game.scene.panels import body_diagram
from game.scene.panels.roster import icon_word

_BRAID = (141, 109, 60)
_RULE = (181, 157, 112)
_VERBS = {"swing": "strikes at", "shoot": "aims at", "spectacle": "turns on"}
_VERDICTS = {
    "block": "Blocked", "shatter": "Smashed!", "armour": "The armour holds", "fall": "Down!",
}  # fmt: skip


class Preview(NamedTuple):
    """An attack that might be made. The verb goes between the names."""

    attacker: int
    target: int
    verb: str
    odds: Odds


class Page(NamedTuple):
    title: str
    words: str


def _blank(easel: Easel, rect: Rect) -> tuple[Rect, bool]:
    """Lay the parchment. Returns the room on it, and whether that is plenty."""
    easel.plate(rect.inflate(-2, -2), furniture.PARCHMENT)
    return rect.inflate(-easel.px(36), -easel.px(20)), rect.height > easel.px(400)


def _braid(easel: Easel, box: Rect, roomy: bool) -> None:
    strip = easel.cut(box, 20 if roomy else 4)
    if roomy:
        furniture.braid(easel.surface, strip, 0.8 * easel.scale, _BRAID)


def _name(easel: Easel, player: ShownFigure, roomy: bool) -> text.Run:
    colour = palette.SIDE_ON_PAPER[player.figure.side]
    return player.figure.name, easel.style(36 if roomy else 29, colour, "title")


def _who_whom(
    easel: Easel, box: Rect, who: ShownFigure, verb: str, whom: ShownFigure, roomy: bool
) -> None:
    first, second = _name(easel, who, roomy), _name(easel, whom, roomy)
    if text.width(f"{first[0]} {verb} {second[0]}", first[1]) > 1.2 * box.width:
        verb = "v"
    parts = [first, (f" {verb} ", first[1]._replace(colour=palette.INK)), second]
    text.runs(easel.surface, parts, easel.cut(box, 44 if roomy else 35), "centre")


def _centred(easel: Easel, box: Rect, words: str, style: text.Style, most_lines: int) -> None:
    """A short paragraph off the top of a box."""
    if words:
        lines = min(len(text.wrap(words, box.width, style)), most_lines)
        strip = easel.cut(box, (lines * text.line_height(style) + 1) / easel.scale)
        text.paragraph(easel.surface, words, strip, style, "centre")


def draw_page(
    easel: Easel, rect: Rect, page: Page, aims: Sequence[tuple[ShownFigure, str]] = ()
) -> None:
    """Words, and under them, if there is room, each side's leader with what he is after."""
    box, roomy = _blank(easel, rect)
    _centred(easel, box, page.title, easel.style(38 if roomy else 29, palette.BLOOD, "title"), 2)
    _braid(easel, box, True)
    easel.cut(box, 6)
    style = easel.style(22 if roomy else 19, palette.INK)
    used = text.paragraph(easel.surface, page.words, box, style).height
    step = min((box.height - used - easel.px(16)) // max(len(aims), 1), easel.px(96))
    if step < easel.px(56):
        return
    for row, (leader, words) in enumerate(aims):
        top, side = box.bottom - (len(aims) - row) * step, step - easel.px(10)
        easel.portrait(leader, Rect(box.x, top, side, side))
        room = Rect(box.x + step, top, box.width - step, side)
        style = easel.style(20, palette.SIDE_ON_PAPER[leader.figure.side], "bold")
        room.inflate_ip(0, min(0, text.height(words, room.width, style) + 2 - side))
        text.paragraph(easel.surface, words, room, style)


def draw_preview(
    easel: Easel, rect: Rect, preview: Preview, who: ShownFigure, whom: ShownFigure
) -> None:
    (box, roomy), odds = _blank(easel, rect), preview.odds
    _who_whom(easel, box, who, preview.verb, whom, roomy)
    _centred(easel, box, odds.summary, easel.style(19 if roomy else 18, palette.INK), 2)
    if odds.body:
        workings = " ".join(f"{label}: {value}." for label, value in odds.workings)
        _centred(easel, box, workings, easel.style(18, palette.FADED_INK), 2)
    _headline(easel, easel.cut(box, 70 if roomy else 56), odds.headline, 40 if roomy else 28)
    _braid(easel, box, roomy)
    if odds.body:
        body_diagram.draw_locations(easel, box, whom.model, odds.body)
    else:
        _table(easel, _beside(easel, box, whom, 0.52 if roomy else 0.4), odds.workings)


def _headline(easel: Easel, rect: Rect, figures: Sequence[tuple[str, str]], size: int) -> None:
    small = easel.style(18, palette.INK, "bold")
    large = easel.style(size, palette.INK, "title")
    widths = [
        max(text.width(label, small), text.width(value, large)) + easel.px(12)
        for label, value in figures
    ]
    x = rect.x
    for (label, value), width in zip(figures, widths, strict=True):
        cell = Rect(x, rect.y, rect.width * width // sum(widths), rect.height)
        if x > rect.x:
            easel.surface.fill(_RULE, (x, rect.y + easel.px(8), 1, rect.height - easel.px(12)))
        x, colour = cell.right, palette.BLOOD if label == "Kill" else palette.INK
        cell.inflate_ip(-easel.px(6), 0)
        number = easel.cut(cell, size * 1.2)
        text.fit(easel.surface, value, number, large._replace(colour=colour), "centre")
        text.fit(easel.surface, label, cell, small._replace(colour=colour), "centre")


def _beside(easel: Easel, box: Rect, player: ShownFigure, share: float, lit: str = "") -> Rect:
    """Draw a figure's body, and return the room to the right of it."""
    body = body_diagram.draw_body(easel, box, player.model, share)
    body_diagram.light(easel, body, lit)
    return Rect(body.right, box.y, box.right - body.right, box.height)


def _table(easel: Easel, box: Rect, lines: Sequence[tuple[str, str]]) -> None:
    """Labels and values down a box, as large as will fit."""
    for size in range(21, 11, -1):
        plain, bold = easel.style(size, palette.FADED_INK), easel.style(size, palette.INK, "bold")
        rows = [[(f"{label}  ", plain), (value, bold)] for label, value in lines]
        heights = [text.flow_height(row, box.width) for row in rows]
        if sum(heights) <= box.height:
            break
    gap = min(easel.px(8), max(0, box.height - sum(heights)) // max(len(rows), 1))
    top = box.y + max(0, box.height - sum(heights) - gap * (len(rows) - 1)) // 2
    for row, height in zip(rows, heights, strict=True):
        if top + height <= box.bottom:
            text.flow(easel.surface, row, Rect(box.x, top, box.width, height))
        top += height + gap


def draw_card(easel: Easel, rect: Rect, player: ShownFigure, band: str) -> None:
    (box, roomy), card = _blank(easel, rect), player.card
    name = easel.cut(box, 44 if roomy else 35)
    text.runs(easel.surface, [_name(easel, player, roomy)], name, "centre")
    size = 19 if roomy else 18
    carried = (word for word in card.kit if word.capitalize() not in player.status)
    kit = ", ".join(carried).replace("=", " ").replace("-", " ") or "nothing"
    about = f"Leader of {band}" if player.figure.leader else band
    if card.body and roomy:
        about = f"{'Leader. ' * player.figure.leader}{kit.capitalize()}."
    _centred(easel, box, about, easel.style(size, palette.INK), 2)
    _centred(easel, box, ", ".join(player.status), easel.style(size, palette.BLOOD, "bold"), 2)
    if card.body:
        _headline(easel, easel.cut(box, 56 if roomy else 48), card.lines, 25 if roomy else 20)
        _braid(easel, box, roomy)
        body_diagram.draw_locations(easel, box, player.model, card.body)
        return
    _braid(easel, box, roomy)
    if roomy:
        _kit_icons(easel, box, player)
    _table(easel, _beside(easel, box, player, 0.5 if roomy else 0.36), (*card.lines, ("Kit", kit)))


def _kit_icons(easel: Easel, box: Rect, player: ShownFigure) -> None:
    """Along the bottom of a box, which is left with the rest."""
    if icons := [word for word in map(icon_word, player.card.kit) if word]:
        size = min(easel.px(54), box.width // len(icons))
        box.height -= size
        for place, word in enumerate(icons):
            at = box.centerx + (place - (len(icons) - 1) / 2) * size, box.bottom + size / 2
            easel.studio.kit(word, player.model, size).draw(easel.surface, at)


def draw_blow(
    easel: Easel,
    rect: Rect,
    steps: Sequence[tuple[Event, Line]],
    who: ShownFigure,
    whom: ShownFigure,
    landed: bool,
) -> None:
    """Until the first dice have `landed`, it gives nothing away."""
    box, roomy = _blank(easel, rect)
    _who_whom(easel, box, who, _VERBS[steps[0][1].cue], whom, roomy)
    style = easel.style(46 if roomy else 32, palette.BLOOD, "title")
    verdict = _verdict(steps) if landed else ""
    text.fit(easel.surface, verdict, easel.cut(box, 56 if roomy else 40), style, "centre")
    _braid(easel, box, roomy)
    if not landed:
        _beside(easel, box, whom, 0.48 if roomy else 0.36)
        return
    lit = next((e.facts["location"] for e, _ in reversed(steps) if "location" in e.facts), "")
    shown = who if _rebounds(steps) and not lit else whom
    box = _beside(easel, box, shown, 0.48 if roomy else 0.36, str(lit))
    _steps(easel, box, [line for _, line in steps])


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
        elif hit or line.cue != "block":
            verdict = line.title or _VERDICTS.get(line.cue, verdict)
    return verdict


def _steps(easel: Easel, box: Rect, lines: Sequence[Line]) -> None:
    """As many of the latest as fit. The earlier ones lose their workings first."""
    bold, plain = easel.style(18, palette.INK, "bold"), easel.style(18, palette.FADED_INK)
    rows = [[(f"{line.say} ", bold), (line.why, plain)] for line in lines]
    gap = easel.px(5)

    def overflows() -> bool:
        return sum(text.flow_height(row, box.width) + gap for row in rows) - gap > box.height

    for row in rows:
        if overflows():
            row.pop()
    while rows and overflows():
        rows.pop(0)
    for row in rows:
        box.y = text.flow(easel.surface, row, box).bottom + gap
