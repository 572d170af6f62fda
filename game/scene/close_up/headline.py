"""One sentence for what a close-up shows at an instant."""

from game.scene.close_up.script import Step
from game.scene.close_up.shot import Shot

_VERBS = {"shoot": "takes aim at", "bash": "puts the shield into", "knee": "struggles with"}


def blow_of(shot: Shot) -> list[Step]:
    """Every step of the blow that is on show, whether it has happened yet or not."""
    return [shot.script.steps[index] for index in shot.script.blow(shot.step)]


def headline(shot: Shot) -> str:
    """The cards follow each die, so this changes only when the figures do something."""
    steps = blow_of(shot)
    begun = next(n for n, step in enumerate(steps) if step is shot.current) + 1
    for step in reversed(steps[:begun]):
        told = shot.told or step is not shot.current
        hits = step.caption.strikes and step.event.facts.get("passed", True)
        if step.caption.strikes and (hits or not told):
            return _attempt(step)
        if (told or step.staged) and step.caption.acted:
            return step.line.say
    return steps[0].line.say


def _attempt(step: Step) -> str:
    if step.caption.act == "mind-blow":
        return step.line.say
    attacker, target = (
        step.event.after.figures[n].name for n in (step.event.actor, step.event.target)
    )
    return f"{attacker} {_VERBS.get(step.caption.act, 'strikes at')} {target}."
