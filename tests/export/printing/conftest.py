import pytest
from fpdf import FPDF

from game.art.studio import Studio
from game.core.deployment import muster
from game.export.output import finish
from game.export.printing import print_sheets
from game.rules import RULE_SETS
from tests.export.printing.printed import Printed


@pytest.fixture(scope="module")
def printed(tmp_path_factory):
    def run(setup, *parts, size="a4"):
        texts, write = [], FPDF.text

        def noted(pdf, x, y, text):
            texts.append((text, x, y, pdf.get_string_width(text), pdf.font_size_pt))
            write(pdf, x, y, text)

        rules, path = RULE_SETS[setup.rules], tmp_path_factory.mktemp("pdf") / "sheets.pdf"
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(FPDF, "text", noted)
            battle = muster(rules, setup, 1)
            finish(print_sheets(rules, battle, path, Studio(bakes=False), size, parts))
        return Printed(path.read_bytes(), texts)

    return run
