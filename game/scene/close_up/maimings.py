"""Lost hands, eyes and looks, and the brawl."""

from pygame import Vector2

from game.scene.close_up import loose
from game.scene.close_up.actor import Actor, slower
from game.scene.close_up.script import Script, Step


def _maim(script: Script, step: Step, place: str) -> tuple[Actor, float]:
    _, man = script.parts(step)
    time = step.start + 0.1
    man.change(time, mood="hurt")
    script.show("burst", time, 0.3, man.place(time, place))
    script.show_on("blood", time, 0.8, man, place)
    script.sound(time, "pop", 2)
    script.sound(time + 0.3, "yelp")
    script.still_at(step, time + 0.4)
    return man, time


def lose_hand(script: Script, step: Step) -> None:
    man, time = _maim(script, step, "off-hand")
    loose.drop_shield(script, man, time)
    path = loose.flung(man.place(time, "off-hand"), 0, Vector2(man.facing * -46, 190), 720)
    loose.let_go(script, man, time, "hand", path)
    script.redress(man, step, time)
    if not man.down:
        man.move(time, time + 0.35, man.guard(time), off_arm=70, off_reach=21, nod=-22, grip=0)
        man.then(0.5, nod=22)
        man.recover(step.end)


def lose_eye(script: Script, step: Step) -> None:
    man, time = _maim(script, step, "head")
    path = loose.flung(man.place(time, "head"), 0, Vector2(man.facing * 34, 150), 900)
    loose.let_go(script, man, time, "eye", path)
    _clutch_face(script, step, man, time)


def lose_looks(script: Script, step: Step) -> None:
    man, time = _maim(script, step, "mouth")
    for across, up in ((20, 120), (38, 150), (55, 100)):
        path = loose.flung(man.place(time, "mouth"), 0, Vector2(man.facing * across, up), up * 5)
        loose.let_go(script, man, time, "tooth", path)
    _clutch_face(script, step, man, time)


def _clutch_face(script: Script, step: Step, man: Actor, time: float) -> None:
    script.redress(man, step, time)
    if not man.down:
        man.move(time, time + 0.15, None, slower, nod=-30, lean=-16, x=-10)
        man.then(0.5, arm=170, reach=22, angle=120, nod=6, lean=8, grip=0)
        man.recover(step.end)


def brawl(script: Script, step: Step) -> None:
    """Both drop into a cloud of dust, with a fist or a boot showing now and then."""
    start = step.start
    for man in script.actors.values():
        if man.down:
            continue
        inside = abs(man.home) - 13
        man.move(start, start + 0.14, None, x=inside, lean=24, arm=70, off_arm=60, grip=0)
        for beat in range(6):
            up = (beat + man.number) % 2
            man.then(0.11, arm=20 if up else 110, reach=25, back_lift=14 * up, lift=7 * up)
        man.recover(start + 0.85)
    for beat in range(3):
        script.show("cloud", start + beat * 0.22, 0.5, Vector2(9 * (beat - 1), 30), size=0.9)
    script.sound(start, "scuffle", 2)
    script.say(script.parts(step)[0], start + 0.1, "Brawl!")
    script.still_at(step, start + 0.25)
