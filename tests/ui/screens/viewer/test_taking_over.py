from game.analysis.chronicle import Chronicle
from game.ui.screens.title import TitleScreen
from game.ui.screens.viewer.taking_over import TakeOverDialog
from tests.battles import fought


def test_real_dice_are_chosen_before_the_first_is_rolled(driver):
    chronicle = Chronicle(fought("erik"))
    driver.show(TitleScreen(driver.app))
    driver.show(TakeOverDialog(driver.app, chronicle, 0, ()))
    driver.audit()
    driver.press("D")
    for side in chronicle.setup.sides:
        driver.click(f"Real dice for {side.name}")
    driver.click("All dice")
    driver.press("Esc", "Enter")
    battle = driver.app.screen
    battle.play.runner.finish()  # the setting out
    driver.until(lambda: battle.play.throw)
    assert not any(event.rolls for event in battle.match.events)
