from html.parser import HTMLParser

from game import campaign
from game.art.studio import Studio
from game.core.setup import Recruit, Side
from game.export.feud_saga import write_feud_saga
from game.export.output import finish
from tests.feuds import steps

NAME = "<script>Orm</script>"


class Page(HTMLParser):
    def __init__(self, feud, records, folder):
        super().__init__()
        self.text, self.tags = "", []
        work = write_feud_saga(feud, records, folder / "saga.html", Studio(bakes=False))
        self.feed(finish(work).read_text(encoding="utf-8"))

    def handle_starttag(self, tag, attrs):
        self.tags.append((tag, dict(attrs)))

    def handle_data(self, data):
        self.text += data


def test_the_page_tells_every_chapter_and_man_and_needs_no_other_file(tmp_path):
    feud, records = steps()[-1][0], [match.record for *_, match in steps() if match]
    page, saga = Page(feud, records, tmp_path), campaign.saga(feud)
    for words in (
        *saga.genealogy,
        *(paragraph for it in saga.chapters for paragraph in it.paragraphs),
        *dict(saga.closing).values(),
    ):
        assert words in page.text
    tags = [tag for tag, _ in page.tags]
    assert tags.count("figure") == len(saga.chapters) + 4  # and each house, first and last
    assert all(it["src"].startswith("data:") for _, it in page.tags if "src" in it)


def test_names_stay_text_in_the_page_of_an_unfinished_feud(tmp_path):
    band = Side("<i>Ours & theirs", (Recruit(NAME, "erik=8 sword"),))
    page = Page(campaign.begin(1, "erik", bands=(band, None)), [], tmp_path)
    assert NAME in page.text and band.name in page.text and "unfinished" in page.text
    assert not {"script", "i"} & {tag for tag, _ in page.tags}
