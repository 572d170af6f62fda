"""A six-round game at The Ford as its player remembers it, and the inputs that enter it."""

from collections import Counter

# A move is a name and a place in inches. An attack is two names and what is pressed in its dialog.
GAME = """
Hrolf 5.6 5.0; Sigrid 4.4 4.8; Bjorn 6.8 4.9; Hakon 3.2 4.4; Ketil 8.0 4.6
Orm Godric Missed
Aldred 6.2 7.4; Edith 7.4 7.3; Wulfric 5.0 7.4; Godric 8.6 7.5; Osric 3.8 7.6
Cuthbert Hakon Arms 2
round
Hrolf 5.7 5.9; Sigrid 4.6 5.6; Bjorn 6.9 5.7; Hakon 3.4 5.2; Orm 9.6 4.4
Ketil Edith shot Missed; Orm Godric Chest 3
Aldred Hrolf Missed; Wulfric Sigrid No_harm; Edith Bjorn Legs 4; Godric 8.4 6.9; Osric 3.7 6.9
Cuthbert Hakon Missed
round
Hrolf Aldred Chest 5; Sigrid Wulfric Missed; Bjorn Edith No_harm; Ketil 7.9 5.6; Hakon 3.5 5.8
Orm Godric Missed
Aldred Hrolf Arms 3; Wulfric Sigrid Torso 2; Edith Bjorn Head Felled; Osric Hakon Missed
Godric Ketil Missed; Cuthbert 1.9 7.4
round
Hrolf Aldred Head Felled; Sigrid Wulfric Arms 3; Hakon Osric Legs 4; Ketil Godric Missed
Orm 10.2 5.0
Edith Hrolf Missed; Wulfric Sigrid Missed; Osric Hakon Chest Felled; Godric Ketil Arms 3
Cuthbert Sigrid Missed
round
Hrolf Edith Torso 4; Sigrid Wulfric Chest Felled; Ketil Godric No_harm; Orm Godric Missed
Edith Hrolf Legs 2; Osric Sigrid Missed; Godric Ketil Missed; Cuthbert 2.6 7.9
round
Sigrid Osric Missed; Ketil Godric Torso Felled; Orm 9.4 5.2; Cuthbert fled
"""

# Seconds for a practised hand that is in no hurry. Recalling is once for each thing entered.
SECONDS = {"drag": 2.5, "click": 1.5, "recall": 3.0}


def enter(driver, screen, after_each=lambda entry: None):
    """With the mouse alone. Returns how many there were of each of SECONDS."""
    counts = Counter()

    def man(name):
        at = next(figure.at for figure in screen.match.battle.figures if figure.name == name)
        return place(*at)

    def place(x, y):
        return tuple(map(round, screen.play.view.camera.to_pixel((x, y))))

    def click(*labels):
        for label in labels:
            driver.click("It was a shot" if label == "shot" else label.replace("_", " "))
            counts["click"] += 1

    click("Begin round 1", "Sea Wolves")
    for entry in GAME.strip().replace("\n", "; ").split("; "):
        name, *rest = entry.split()
        counts["recall"] += 1
        if name == "round":
            click("Next round")
        elif rest == ["fled"]:
            driver.click_at(man(name))
            counts["click"] += 1
            click("Fled")
        elif rest[0].isalpha():
            driver.drag(man(name), man(rest[0]))
            counts["drag"] += 1
            click(*rest[1:])
        else:
            driver.drag(man(name), place(*(round(100 * float(inches)) for inches in rest)))
            counts["drag"] += 1
        after_each(entry)
    click("Result")
    return counts


def seconds(counts):
    return sum(SECONDS[kind] * count for kind, count in counts.items())
