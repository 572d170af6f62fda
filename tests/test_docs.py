"""The manual's links lead somewhere, and its players' pages are for players."""

import re
from pathlib import Path
from urllib.parse import unquote

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
FOR_MAINTAINERS = re.compile(r"\btests[/.]\w|\btests/|(?i:benchmark)|\bgame/\w|\bassets/|\w\.py\b")


def prose(page):
    return re.sub(r"(?ms)^```.*?^```", "", page.read_text(encoding="utf-8"))


def links(page):
    """Each relative link and picture, as a path and an anchor."""
    text = re.sub(r"`[^`\n]*`", "", prose(page))
    for address in re.findall(r'(?:\]\(|\bsrc=")([^)"\s]+)', text):
        if "://" not in address:
            name, _, anchor = unquote(address).partition("#")
            yield (page.parent / name if name else page).resolve(), anchor


def anchors(page):
    """The headings, as GitHub names them."""
    headings = re.findall(r"(?m)^#+ (.*)", prose(page))
    return {re.sub(r"[^\w -]", "", it.lower()).replace(" ", "-") for it in headings}


def test_every_link_picture_and_anchor_resolves():
    found = [(page.name, path, anchor) for page in PAGES for path, anchor in links(page)]
    broken = [
        f"{name}: {path.name}#{anchor}"
        for name, path, anchor in found
        if not path.exists() or (anchor and anchor not in anchors(path))
    ]
    assert found
    assert broken == []


def test_players_pages_name_no_test_benchmark_or_source_file():
    found = {
        page.name: FOR_MAINTAINERS.findall(page.read_text(encoding="utf-8"))
        for page in (ROOT / "docs").glob("*.md")
    }
    assert found
    assert {name: words for name, words in found.items() if words} == {}
