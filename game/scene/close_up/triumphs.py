"""A figure's finer moments: insults, deeds, rages, songs and ale."""

from pygame import Vector2

from game.scene.close_up import loose
from game.scene.close_up.actor import faster, slower, steady
from game.scene.close_up.gestures import ALOFT, gawp, hop, trip
from game.scene.close_up.script import Script, Step


def insult(script: Script, step: Step) -> None:
    man, foe = script.parts(step)
    start = step.start
    man.move(
        start,
        start + 0.25,
        man.guard(start),
        x=4,
        lean=26,
        nod=-18,
        off_arm=205,
        off_reach=22,
        grip=0,
    )
    man.change(start + 0.15, mood="shouting")
    for _ in range(4):
        man.then(0.13, arm=112, reach=24, angle=50, nod=-24)
        man.then(0.13, arm=135, reach=21, angle=85, nod=-12)
    script.show_on("curses", start + 0.2, 1.5, man, "mouth")
    script.sound(start + 0.2, "jeer")
    man.change(start + 1.4, mood="smug")
    man.recover(start + 1.4)
    man.change(start + 1.7, mood="smug")
    script.still_at(step, start + 0.95)
    if foe is not man and not foe.down:
        limp = {"arm": 178.0, "reach": 25, "angle": 150, "off_arm": 180, "off_reach": 24, "grip": 0}
        foe.move(start + 0.4, start + 0.7, None, slower, x=-12, lean=-22, nod=-8, **limp)
        foe.change(start + 0.4, mood="hurt")
        script.show_on("stars", start + 0.6, step.end - start, foe, "crown")


def _triumph(script: Script, step: Step, time: float, sound: str) -> None:
    man, _ = script.parts(step)
    man.move(time, time + 0.3, man.guard(time), slower, lift=20, front_lift=12, rear=22, **ALOFT)
    man.then(0.22, None, faster, lift=0, front_lift=0, front=19, back=-17, off_arm=215)
    man.change(time, mood="smug")
    script.show_on("rays", time + 0.2, step.end - time, man, "chest")
    script.show_on("glitter", time + 0.45, 1.4, man, "crown")
    script.sound(time + 0.2, sound)
    script.still_at(step, time + 0.8)
    man.recover(max(step.end - 0.2, time + 1))
    gawp(script, step, time)


def deed(script: Script, step: Step) -> None:
    """He trips, flails, and comes up looking magnificent."""
    man, _ = script.parts(step)
    _triumph(script, step, trip(script, man, step.start, "fall"), "fanfare")


def boast(script: Script, step: Step) -> None:
    _triumph(script, step, step.start, "fanfare")


def pluck(script: Script, step: Step) -> None:
    man, _ = script.parts(step)
    weapon = script.rules.shape_of(step.fact("weapon"))
    thrown = next((each for each in reversed(script.loose)), None)
    caught = {"weapon": weapon} if thrown and thrown.piece != "arrow" else {"holds": "arrow"}
    man.change(step.climax, mood="smug", **caught)
    man.move(step.climax + 0.3, step.climax + 0.6, None, **ALOFT)
    script.show_on("glitter", step.climax, 1, man, "hand", size=0.7)
    script.show_on("rays", step.climax, step.end - step.climax, man, "chest", size=0.9)
    script.sound(step.climax, "plink")
    gawp(script, step, step.climax + 0.1)


def _ancestor(script: Script, step: Step, seconds: float) -> float:
    """His forefather rises behind him. Returns the time at which he notices."""
    man, _ = script.parts(step)
    man.move(step.start, step.start + 0.35, man.guard(step.start), crouch=9, lean=20, nod=20)
    script.show("ghost", step.start, seconds, Vector2(), who=man)
    script.sound(step.start, "moan")
    return step.start + 0.6


def berserk(script: Script, step: Step) -> None:
    man, _ = script.parts(step)
    time = _ancestor(script, step, 1.2) if step.fact("gain") else step.start + 0.3
    man.move(step.start, time - 0.25, man.guard(step.start), crouch=11, lean=30, nod=16, arm=175)
    for shake in (2, -2, 2, -2, 0):
        man.then(0.05, None, steady, x=shake)
    script.redress(man, step, time)
    script.show("burst", time, 0.4, man.place(time, "chest"), size=2)
    raging = {"arm": 48.0, "reach": 25, "angle": 15, "off_arm": 235, "off_reach": 25, "grip": 0}
    man.then(0.14, None, slower, crouch=3, lean=-14, nod=-20, front=19, back=-19, rear=24, **raging)
    man.change(time, mood="shouting")
    hop(man, 4, 7, 0.13)
    script.show_on("flames", time, step.end - time + 0.3, man, "chest")
    script.sound(time, "roar", 4)
    script.still_at(step, time + 0.3)
    man.recover(max(step.end - 0.2, time + 1.3))
    gawp(script, step, time)


def ancestors_stir(script: Script, step: Step) -> None:
    """No rage: he is stiffened by a forefather's hand on his shoulder."""
    man, _ = script.parts(step)
    time = _ancestor(script, step, 2.6)
    man.move(time, time + 0.5, man.guard(time), crouch=0, lean=-7, nod=-10, front=7, back=-7)
    man.change(time, mood="smug")
    if step.fact("gain"):
        script.show_on("glitter", time, 1.4, man, "chest")
    script.still_at(step, time + 0.6)
    man.recover(max(step.end - 0.3, time + 1))


def song(script: Script, step: Step) -> None:
    man, _ = script.parts(step)
    time = _ancestor(script, step, 1.1) + 0.1
    script.show("cloud", time - 0.15, 0.5, man.place(time, "torso"))
    script.redress(man, step, time)
    man.change(time, holds="knitting", mood="shouting")
    man.move(time, time + 0.3, man.guard(time), arm=140, reach=19, angle=0, grip=1, nod=-32)
    for beat in range(max(2, round((step.end - time) / 0.4))):
        sway = 1 if beat % 2 else -1
        man.then(0.4, lean=9 * sway, angle=12 * sway, front_lift=3 + 3 * sway)
        at, drift = man.place(time, "mouth"), Vector2(man.facing * (22 + 9 * sway), 26)
        rises = time + beat * 0.4
        loose.let_go(script, man, rises, "note", loose.wafted(at, drift), end=rises + 1.4)
    script.sound(time, "song")
    script.still_at(step, time + 1.3)
    man.change(step.end, holds="")
    man.recover(step.end)
    gawp(script, step, time)


def swig(script: Script, step: Step) -> None:
    man, _ = script.parts(step)
    start = step.start
    man.move(start, start + 0.15, None, arm=190, reach=20, angle=100, grip=0)
    man.change(start + 0.15, holds="horn", mood="smug")
    man.then(0.3, arm=52, reach=21, angle=-105, nod=-32, lean=-12)
    for _ in range(3):
        man.then(0.14, nod=-38, angle=-118)
        man.then(0.14, nod=-30, angle=-110)
    script.sound(start + 0.4, "gulp")
    man.change(man.then(0.25, arm=190, angle=20, nod=0), holds="")
    script.still_at(step, start + 0.7)
    man.recover(start + 1.55)
    gawp(script, step, start + 0.3, "stern")
