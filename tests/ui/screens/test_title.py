"""The title screen says where to begin, and what is behind each button."""

from game.ui.screens.title import _ABOUT


def test_a_newcomer_is_shown_the_lessons_and_the_way_to_a_report(driver):
    driver.app.go.title()
    driver.run(0)
    assert driver.sees("Press Learn")
    assert driver.sees("Free table turns it into a report")
    driver.audit()


def test_every_button_but_quit_says_what_it_leads_to(driver):
    driver.app.go.title()
    driver.resize((1024, 768), "largest")
    for label in set(driver.labels) - {"Quit"}:
        driver.point_at(driver.find(label).center)
        assert driver.sees(_ABOUT[label])
        assert not driver.proof().faults()
