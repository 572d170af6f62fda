"""Psychic talents."""

from game.scene.close_up.script import Script, Step


def mind_blow(script: Script, step: Step) -> None:
    seer, victim = script.parts(step)
    start = step.start
    seer.move(
        start, start + 0.2, None, arm=55, reach=12, angle=-10, off_arm=85, off_reach=25, grip=0
    )
    lands = next((each.climax for each in script.later(step) if each.caption.lands), step.end + 0.6)
    script.show_on("rings", start, lands - start, seer, "head", size=1.5)
    script.show_on("rings", start + 0.2, lands - start, victim, "head", size=1.2)
    script.sound(start, "hum")
    seer.recover(lands + 0.1)


def shrug_off(script: Script, step: Step) -> None:
    man, _ = script.parts(step)
    man.change(step.climax, mood="smug")
    script.say(man, step.climax, "Resisted")
    script.sound(step.climax, "plink")
    man.recover(step.end)


def mend(script: Script, step: Step) -> None:
    healer, patient = script.parts(step)
    start = step.start
    reach = {"x": 26.0, "lean": 14} if patient is not healer else {}
    healer.move(start, step.climax, None, off_arm=88, off_reach=25, arm=190, grip=0, **reach)
    patient.change(step.climax, mood="smug")
    script.show_on("glitter", step.start, 1.4, patient, "chest", size=1.5)
    script.show_on("rays", step.start, 1, patient, "chest", size=0.8)
    script.say(patient, step.climax, f"+{step.fact('healed')}")
    script.sound(step.climax, "chime")
    script.still_at(step, step.climax + 0.25)
    healer.recover(step.end)
