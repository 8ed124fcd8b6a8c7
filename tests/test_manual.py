"""The manual's links lead somewhere, and the adventure that it teaches a newcomer to write is sound."""

import re
from pathlib import Path
from urllib.parse import unquote, urlsplit

from click.testing import CliRunner
from markdown_it import MarkdownIt

from tui.cli import main

ROOT = Path(__file__).resolve().parents[1]
README = ROOT / "README.md"
DOCS = sorted(ROOT.glob("docs/*.md"))
MARKDOWN = MarkdownIt().enable("table")


def as_html(page):
    return MARKDOWN.render(page.read_text("utf-8"))


def links(page):
    """Return the file and anchor of each relative link and picture. Those in code are not links."""
    without_code = re.sub(r"(?s)<code.*?</code>", "", as_html(page))
    addresses = [urlsplit(address) for address in re.findall(r' (?:href|src)="([^"]*)"', without_code)]
    return [
        ((page.parent / unquote(address.path)).resolve() if address.path else page, unquote(address.fragment))
        for address in addresses
        if not address.scheme
    ]


def anchors(page):
    """Return the anchors that GitHub gives a page's headings."""
    found = set()
    for heading in re.findall(r"<h\d>(.*?)</h\d>", as_html(page)):
        anchor = slug = re.sub(r"<.*?>|&\w+;|[^\w -]", "", heading.lower()).replace(" ", "-")
        repeats = 0
        while anchor in found:
            repeats += 1
            anchor = f"{slug}-{repeats}"
        found.add(anchor)
    return found


def test_every_link_anchor_and_picture_exists():
    every_link = [(page, file, anchor) for page in (README, *DOCS) for file, anchor in links(page)]
    anchors_of = {
        file: anchors(file) for file in {file for _, file, anchor in every_link if anchor} if file.exists()
    }
    dead = [
        f"{page.name} links to {file.name}#{anchor}"
        for page, file, anchor in every_link
        if not file.exists() or (anchor and anchor not in anchors_of[file])
    ]
    assert not dead, "\n".join(dead)


def test_the_readme_lists_every_page():
    table = README.read_text("utf-8").partition("## Manual")[2]
    assert [page.name for page in DOCS if f"](docs/{page.name})" not in table] == []


def test_every_picture_is_shown():
    shown = {file for page in (README, *DOCS) for file, _ in links(page)}
    assert [picture.name for picture in ROOT.glob("docs/pictures/[!.]*") if picture not in shown] == []


def test_the_first_adventure_passes_its_check_until_a_link_is_broken(tmp_path):
    page = (ROOT / "docs" / "writing-an-adventure.md").read_text("utf-8")
    adventure = re.search(r"(?s)```markdown\n(.*?)```", page)[1]
    file = tmp_path / "mill.md"

    file.write_text(adventure, "utf-8")
    result = CliRunner().invoke(main, ["check", str(file)])
    assert result.exit_code == 0
    assert "3 places, 3 passages, 4 hooks" in result.output

    file.write_text(adventure.replace("[[3. Loft]]", "[[Attic]]"), "utf-8")
    result = CliRunner().invoke(main, ["check", str(file)])
    assert result.exit_code == 1
    assert "Attic" in result.output
