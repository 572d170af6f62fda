"""The paths of loose things: what is dropped, flung, shot or left sticking in somebody."""

from collections.abc import Callable
from math import pi, sin, sqrt
from typing import Any

from pygame import Vector2

from game.scene.close_up.actor import Actor
from game.scene.close_up.pose import bearing
from game.scene.close_up.script import Loose, Script

Path = Callable[[float], tuple[Vector2, float]]

_GRAVITY = 520
_BOUNCE = 0.32


def flung(at: Vector2, angle: float, speed: Vector2, lands_at: float, rest: float = 3) -> Path:
    """It flies, bounces once and lies still, `rest` above the ground and turned to `lands_at`."""
    impact = sqrt(speed.y**2 + 2 * _GRAVITY * max(at.y - rest, 0))
    flight, rebound = (speed.y + impact) / _GRAVITY, impact * _BOUNCE
    hop = 2 * rebound / _GRAVITY

    def path(age: float) -> tuple[Vector2, float]:
        flying, hopping = min(age, flight), min(max(age - flight, 0), hop)
        height = at.y + speed.y * flying - _GRAVITY * flying**2 / 2
        height += rebound * hopping - _GRAVITY * hopping**2 / 2
        gone = flying + hopping * 0.4
        turned = gone / max(flight + hop * 0.4, 0.001)
        return Vector2(at.x + speed.x * gone, height), angle + (lands_at - angle) * turned

    return path


def shot(start: Vector2, end: Vector2, seconds: float, arc: float, spin: float) -> Path:
    """It points where it is going, or else spins. Past its end it flies on."""
    facing = 1 if end.x >= start.x else -1

    def place(share: float) -> Vector2:
        return start + (end - start) * share + Vector2(0, 4 * arc * share * (1 - share))

    def path(age: float) -> tuple[Vector2, float]:
        share = age / seconds
        heading = bearing(place(share + 0.01) - place(share)) * facing
        return place(share), 60 + spin * (share - 1) if spin else heading

    return path


def stuck(who: Actor, place: str, since: float, angle: float, back: float) -> Path:
    """It stays in a place on a figure, with its grip `back` from there, and turns as he does."""
    leaning = who.joints(since).trunk

    def path(age: float) -> tuple[Vector2, float]:
        joints = who.joints(since + age)
        now = angle - (joints.trunk - leaning) + 7 * sin(age * 50) * max(0, 1 - age * 3)
        return joints.along(joints.place(place), -now, -back / joints.size), now

    return path


def wafted(at: Vector2, drift: Vector2) -> Path:
    return lambda age: (at + drift * age + Vector2(4 * sin(age * 2 * pi), 0), 14 * sin(age * 5))


def let_go(script: Script, who: Actor, time: float, piece: str, path: Path, **more: Any) -> None:
    model, size = who.outfit(time).model, who.joints(time).size
    script.loose.append(Loose(piece, model, who.facing, time, path, size=size, **more))


def drop_weapon(script: Script, who: Actor, time: float, up: float = 150, away: float = 34) -> None:
    outfit, joints = who.outfit(time), who.joints(time)
    if outfit.weapon and not outfit.snapped:
        path = flung(joints.arm.end, joints.weapon, Vector2(who.facing * away, up), 448)
        let_go(script, who, time, f"weapon:{outfit.weapon}", path, behind=True)
    who.change(time, weapon="", holds="")


def drop_shield(script: Script, who: Actor, time: float) -> None:
    outfit, joints = who.outfit(time), who.joints(time)
    if outfit.model.shield == "held" and "shield" not in outfit.lost:
        path = flung(joints.off_arm.end, 0, Vector2(who.facing * 45, 50), -400, rest=13)
        let_go(script, who, time, "shield", path, behind=True)
        who.lose(time, "shield")


def knock_off_headgear(script: Script, who: Actor, time: float) -> None:
    outfit, joints = who.outfit(time), who.joints(time)
    if outfit.model.headgear and not outfit.lost & {"headgear", "head"}:
        speed = Vector2(-who.facing * 42, 135)
        let_go(script, who, time, "headgear", flung(joints.place("head"), 0, speed, -470, rest=8))
        who.lose(time, "headgear")


def knock_off_head(script: Script, who: Actor, time: float, speed: Vector2) -> None:
    joints = who.joints(time)
    let_go(script, who, time, "head:hurt", flung(joints.neck, joints.head, speed, -720, rest=2))
    who.lose(time, "head")
    script.show_on("blood", time, 0.9, who, "mouth", size=1.5)
