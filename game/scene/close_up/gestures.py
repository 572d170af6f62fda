"""Movements that several comic acts share."""

from game.scene.close_up.actor import Actor, faster, slower
from game.scene.close_up.script import Script, Step

ALOFT = {"arm": 76.0, "reach": 26, "angle": 10, "lean": -8, "nod": -14, "grip": 0}


def gawp(script: Script, step: Step, time: float, mood: str = "hurt") -> None:
    """The other man steps back to watch."""
    man, other = script.parts(step)
    if other is not man and not other.down:
        other.move(time, time + 0.3, other.guard(time), x=-14, lean=-9, arm=150, angle=100, grip=0)
        other.change(time, mood=mood)
        other.recover(max(step.end, time + 0.4))


def hop(man: Actor, hops: int, height: float, seconds: float = 0.15, **by: float) -> None:
    for _ in range(hops):
        man.then(seconds, None, slower, lift=height, **by)
        man.then(seconds, None, faster, lift=0)


def trip(script: Script, man: Actor, time: float, sound: str) -> float:
    """He overbalances and goes down in a cloud. Returns when it hides him."""
    man.move(
        time, time + 0.3, None, faster, lean=55, back_lift=16, x=8, arm=150, angle=230, nod=-30
    )
    man.change(time, mood="hurt")
    script.show("cloud", time + 0.24, 0.5, man.place(time, "torso"))
    script.sound(time + 0.3, sound, 3)
    return time + 0.42
