from game.places import home
from game.ui.screens.setup import SetupScreen


def test_the_set_up_screen_makes_a_pdf_in_a_worker(driver, monkeypatch):
    setup = SetupScreen(driver.app)
    monkeypatch.setattr(setup.fairness, "draw", lambda *_: None)  # it would fight trial battles
    driver.show(setup)
    driver.click("Print")
    for part in ("Quick reference", "Cards", "Stand-ups", "Board"):
        driver.click(part)
    driver.press("Enter")
    assert driver.app.screen.exporter.job is None
    driver.click("Quick reference")
    driver.click("Letter")
    driver.click("Make the PDF")
    driver.until(lambda: driver.app.screen.exporter.written)
    driver.audit(views=[((1024, 768), "largest")])
    (pdf,) = (home() / "exports").glob("*.pdf")
    assert b"/MediaBox [0 0 612 792]" in pdf.read_bytes()
    assert b"/Count 1\n" in pdf.read_bytes()
