from pathlib import Path

import pytest

from game.files import rulebook
from game.ui.screens.rules import RulesScreen

DOCS = Path(__file__).parents[3] / "docs" / "rules"


def test_every_rule_is_in_the_book_in_order():
    counts = {"T": 13, "E": 25, "B": 16, "V": 19, "L": 20, "F": 20}
    numbers = [f"{letter}{n + 1}" for letter, count in counts.items() for n in range(count)]
    assert list(rulebook.rules()) == numbers
    for rule in rulebook.rules().values():
        assert rule.words
        assert set(rule.cites) <= set(numbers)


@pytest.mark.parametrize("name", rulebook.PAGES)
def test_the_docs_say_what_the_screen_says(name):
    written = (DOCS / f"{name}.md").read_text(encoding="utf-8")
    assert written == rulebook.manual(name), "run: python -m game.files.rulebook docs/rules"


def test_a_mark_covers_its_bracket_or_the_rest_of_its_sentence():
    words = 'A **wall** († a hedge (or so) too) is low. † It is 0.25" thick (about). Jump it.'
    spans = list(rulebook.spans(words))
    assert [it.words for it in spans if it.bold] == ["wall"]
    assert [it.words for it in spans if it.ruling] == [
        "† a hedge (or so) too",
        '† It is 0.25" thick (about).',
    ]


@pytest.mark.parametrize("number", ["T1", "E15", "E22", "B15", "V19", "L10"])
def test_the_screen_opens_at_a_rule(driver, number):
    driver.resize((1024, 768), "largest")
    driver.show(RulesScreen(driver.app, rule=number))
    assert driver.sees(" ".join(rulebook.rules()[number].words.split()[:2]))
    assert driver.proof().faults() == []


def test_a_search_finds_rules_on_every_page_and_a_citation_leads_on(driver):
    screen = driver.show(RulesScreen(driver.app))
    driver.press("/")
    driver.type("Obstacle")
    assert screen.query == "Obstacle"
    assert [rule.number for rule in screen.listed[:2]] == ["T6", "E7"]
    driver.click("See B7")
    driver.run(0.1)
    assert driver.sees("needs a d20 at or under Dexterity")
    driver.audit()


def test_a_search_for_nothing_says_so(driver):
    driver.show(RulesScreen(driver.app, rule="no such rule"))
    driver.click("Search")
    driver.type("knitting dragon")
    assert driver.sees("No rule speaks of “knitting dragon”.")


def test_show_me_is_given_the_rule(driver):
    driver.show(RulesScreen(driver.app)).search("e17")
    driver.run(0.1)
    driver.click("Show me")
    assert driver.app.screen.occasion.rule == "E17"


def test_every_page_is_whole_from_top_to_bottom(driver):
    driver.resize((1024, 768), "largest")
    screen = driver.show(RulesScreen(driver.app))
    for name in rulebook.PAGES:
        driver.click(rulebook.page(name).title)
        sheet, index = screen.controls.scrollers["sheet"], screen.controls.scrollers["index"]
        while sheet.offset < sheet.limit:
            index.move(index.view.height)
            driver.press("PgDn")
            assert driver.proof().faults() == []


def test_turning_the_page_while_a_rule_is_being_found(driver):
    driver.show(RulesScreen(driver.app, rule="E17")).turn_to("ice")
    assert driver.sees("Peoples and classes")
