"""Lettering: drawn at its final size, fitted or wrapped to a rectangle, and open to audit."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from functools import lru_cache
from typing import Literal, NamedTuple

import pygame
from pygame import Rect, Surface

from game.scene.drawing import fonts, palette
from game.scene.drawing.cache import cached_surface
from game.scene.drawing.fonts import Face as Face
from game.scene.drawing.palette import Colour
from game.scene.drawing.text_audit import Placed, Proof

Align = Literal["left", "centre", "right"]

_LEADING = 1.25
_BASELINE = 0.965  # ems below a line's top, which centres its capitals
_SMALLEST = 0.8  # text shrinks this far before it is cut short
_SHARE = {"left": 0.0, "centre": 0.5, "right": 1.0}

_proof: ContextVar[Proof | None] = ContextVar("proof", default=None)
_scrolling: ContextVar[bool] = ContextVar("scrolling", default=False)


class Style(NamedTuple):
    """How words look. The size is in pixels."""

    size: int
    colour: Colour = palette.PARCHMENT
    face: Face = "text"
    shadow: bool = False


Run = tuple[str, Style]


@lru_cache(maxsize=8192)
def _width(words: str, face: Face, size: int) -> int:
    return sum(fonts.font(font, size).size(part)[0] for part, font in fonts.spans(words, face))


def width(words: str, style: Style) -> int:
    return _width(words, style.face, round(style.size))


def line_height(style: Style) -> int:
    return round(style.size * _LEADING)


def height(words: str, room: int, style: Style) -> int:
    """The height of a paragraph wrapped to `room` pixels."""
    return len(wrap(words, room, style)) * line_height(style)


def _fitting(words: str, room: int, style: Style, ending: str = "") -> int:
    """How many of the first letters fit, with an ending after them."""
    counts = range(1, min(len(words), max(room, 0)) + 1)
    return bisect_right(counts, room, key=lambda count: width(words[:count] + ending, style))


def shorten(words: str, room: int, style: Style) -> str:
    """The words, or as many letters as fit before an ellipsis."""
    if width(words, style) <= room:
        return words
    return words[: _fitting(words, room, style, "…")].rstrip() + "…"


@lru_cache(maxsize=2048)
def wrap(words: str, room: int, style: Style) -> tuple[str, ...]:
    """The lines of a paragraph. A word wider than the room is broken."""
    lines = []
    for given in words.split("\n"):
        line = ""
        for word in given.split(" "):
            longer = f"{line} {word}" if line else word
            if line and width(longer, style) > room:
                lines.append(line)
                longer = word
            while len(longer) > 1 and width(longer[: max(room, 2)], style) > room:
                count = max(1, _fitting(longer, room, style))
                lines.append(longer[:count])
                longer = longer[count:]
            line = longer
        lines.append(line)
    return tuple(lines)


@lru_cache(maxsize=8192)
def _ascent(words: str, style: Style) -> int:
    faces = (face for _, face in fonts.spans(words, style.face))
    return max(fonts.font(face, round(style.size)).get_ascent() for face in faces)


def _render(words: str, style: Style, colour: Colour) -> Surface:
    """The words on one baseline, in as many fonts as they need."""
    size = round(style.size)
    spans = [(part, fonts.font(face, size)) for part, face in fonts.spans(words, style.face)]
    parts = [(it.render(part, True, colour), it) for part, it in spans if it.size(part)[0]]
    if len(spans) == 1:
        return parts[0][0]
    ascent = _ascent(words, style)
    tops = [ascent - font.get_ascent() for _, font in parts]
    bottom = max(top + part.height for top, (part, _) in zip(tops, parts, strict=True))
    line, x = Surface((sum(part.width for part, _ in parts), bottom), pygame.SRCALPHA), 0
    for top, (part, _) in zip(tops, parts, strict=True):
        line.blit(part, (x, top))
        x += part.width
    return line


@cached_surface(megabytes=12)
def _picture(words: str, style: Style) -> Surface:
    if not width(words, style):
        return Surface((0, 0), pygame.SRCALPHA)
    letters = _render(words, style, style.colour)
    if not style.shadow:
        return letters
    drop = max(1, round(style.size / 22))
    picture = Surface((letters.width + drop, letters.height + drop), pygame.SRCALPHA)
    shadow = _render(words, style, (12, 8, 5))
    shadow.set_alpha(190)
    picture.blit(shadow, (drop // 2 + 1, drop))
    picture.blit(letters)
    return picture


def _put(surface: Surface, words: str, x: float, top: float, style: Style, whole: str = "") -> Rect:
    """Draw one line. `whole` is what it would have said, if it was cut short."""
    line = Rect(round(x), round(top), width(words, style), line_height(style))
    picture = _picture(words, style)
    at = (line.x, line.y + round(style.size * _BASELINE) - _ascent(words, style))
    surface.blit(picture, at)
    if (proof := _proof.get()) is not None and words.strip():
        ink, view = picture.get_bounding_rect(96).move(at), surface.get_clip()
        if _scrolling.get():
            if not view.colliderect(ink):
                return line
            clipped = ink.left < view.left or ink.right > view.right
        else:
            clipped = not view.contains(ink)
        proof.placed.append(Placed(whole or words, surface, ink.clip(view), clipped, bool(whole)))
    return line


def draw(
    surface: Surface, words: str, at: Sequence[float], style: Style, anchor: str = "topleft"
) -> Rect:
    """Draw one line with its `anchor`, a point of a Rect such as "midleft", at a place."""
    line = Rect(0, 0, width(words, style), line_height(style))
    setattr(line, anchor, (round(at[0]), round(at[1])))
    return _put(surface, words, line.x, line.y, style)


def _shrinking(style: Style) -> Iterator[Style]:
    size = round(style.size)
    for smaller in range(size, round(size * _SMALLEST) - 1, -1):
        yield style._replace(size=smaller)


@lru_cache(maxsize=2048)
def _fitted(parts: tuple[Run, ...], room: int) -> tuple[Run, ...]:
    """The runs, shrunk together and then the widest cut short, until they fit."""
    shrunk = list(parts)
    largest = max(parts, key=lambda part: part[1].size)[1]
    for step in _shrinking(largest):
        share = step.size / max(largest.size, 1)
        shrunk = [(words, style._replace(size=round(style.size * share))) for words, style in parts]
        if sum(width(*part) for part in shrunk) <= room:
            return tuple(shrunk)
    narrowest_first = sorted(range(len(shrunk)), key=lambda index: width(*shrunk[index]))
    for done, index in enumerate(narrowest_first):
        words, style = shrunk[index]
        shrunk[index] = shorten(words, room // (len(shrunk) - done), style), style
        room -= width(*shrunk[index])
    return tuple(shrunk)


def runs(surface: Surface, parts: Sequence[Run], rect: Rect, align: Align = "left") -> Rect:
    """Fit one line of several styles into a rectangle, on one baseline."""
    fitted = _fitted(tuple(parts), rect.width)
    total = sum(width(*part) for part in fitted)
    tallest = max((style for _, style in fitted), key=line_height)
    x = rect.x + round((rect.width - total) * _SHARE[align])
    line = Rect(x, rect.centery - line_height(tallest) // 2, total, line_height(tallest))
    for (whole, _), (words, style) in zip(parts, fitted, strict=True):
        top = line.y + round(tallest.size * _BASELINE) - round(style.size * _BASELINE)
        x = _put(surface, words, x, top, style, "" if words == whole else whole).right
    return line


def fit(surface: Surface, words: str, rect: Rect, style: Style, align: Align = "left") -> Rect:
    """Fit one line into a rectangle: a little smaller if need be, and only then cut short."""
    return runs(surface, [(words, style)], rect, align)


def paragraph(
    surface: Surface, words: str, rect: Rect, style: Style, align: Align = "left"
) -> Rect:
    """Wrap words from a rectangle's top: a little smaller if need be, and only then cut short."""
    for smaller in _shrinking(style):
        if height(words, rect.width, smaller) <= rect.height:
            break
    lines, step = wrap(words, rect.width, smaller), line_height(smaller)
    shown = lines[: max(1, rect.height // max(step, 1))]
    for row, line in enumerate(shown):
        whole = words if row == len(shown) - 1 and len(shown) < len(lines) else ""
        if whole:
            line = shorten(f"{line} {lines[row + 1]}…", rect.width, smaller)
        x = rect.x + (rect.width - width(line, smaller)) * _SHARE[align]
        _put(surface, line, x, rect.y + row * step, smaller, whole)
    return Rect(rect.x, rect.y, rect.width, len(shown) * step)


@lru_cache(maxsize=512)
def _flowed(parts: tuple[Run, ...], room: int) -> tuple[tuple[Run, ...], ...]:
    """Runs broken into lines, at spaces only, so that a stop stays with its word."""
    clusters: list[list[Run]] = [[]]
    for words, style in parts:
        for piece in re.findall(r"[^ ]+ *| +", words):
            if width(piece.rstrip(), style) > room:
                *broken, piece = wrap(piece.rstrip(), room, style)
                clusters += [*([(part, style)] for part in broken), []]
                piece += " "
            clusters[-1].append((piece, style))
            if piece.endswith(" "):
                clusters.append([])
    lines: list[list[Run]] = [[]]
    for cluster in filter(None, clusters):
        longer = _joined([*lines[-1], *cluster])
        if lines[-1] and sum(width(*part) for part in longer) > room:
            lines.append(_joined(cluster))
        else:
            lines[-1] = longer
    return tuple(map(tuple, lines))


def _joined(parts: list[Run]) -> list[Run]:
    joined: list[Run] = []
    for words, style in parts:
        before = joined.pop()[0] if joined and joined[-1][1] == style else ""
        joined.append((before + words, style))
    return joined


def flow_height(parts: Sequence[Run], room: int) -> int:
    return len(_flowed(tuple(parts), room)) * line_height(parts[0][1])


def flow(surface: Surface, parts: Sequence[Run], rect: Rect) -> Rect:
    """Wrap runs of one size, in several faces and colours, down from a rectangle's top."""
    top = rect.y
    for line in _flowed(tuple(parts), rect.width):
        x = rect.x
        for words, style in line:
            x = _put(surface, words, x, top, style).right
        top += line_height(parts[0][1])
    return Rect(rect.x, rect.y, rect.width, top - rect.y)


@contextmanager
def audit() -> Iterator[Proof]:
    """Record all the text that is drawn, so that a test can proof-read it."""
    proof = Proof()
    token = _proof.set(proof)
    try:
        yield proof
    finally:
        _proof.reset(token)


def auditing() -> bool:
    """Whether text is being proof-read, so that none should come from a cache."""
    return _proof.get() is not None


@contextmanager
def scrolling() -> Iterator[None]:
    """Tell an audit that text may run past the top or bottom of the clip on purpose."""
    token = _scrolling.set(True)
    try:
        yield
    finally:
        _scrolling.reset(token)


def cover(surface: Surface, rect: Rect) -> None:
    """Tell an audit that the text so far drawn in a rectangle is hidden on purpose."""
    if (proof := _proof.get()) is not None:
        proof.placed[:] = [
            each
            for each in proof.placed
            if each.surface is not surface or not each.ink.colliderect(rect)
        ]
