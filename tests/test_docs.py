import pkgutil
import re
import tomllib
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
API = (ROOT / "docs" / "api.md").read_text(encoding="utf-8")


def anchors(page):
    headings = re.findall(r"^#+ (.+)", page.read_text(encoding="utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), f"{path}#{anchor}"


@pytest.mark.parametrize(("page", "language"), [("gm.md", "en"), ("gm.ru.md", "ru")])
def test_the_guide_calls_each_page_and_button_as_the_desk_does(page, language):
    catalogues = [
        path for package in ("turnwright", "resolver") for path in (ROOT / package).rglob("*messages.toml")
    ]
    wordings = [
        str(wording[language]).casefold()
        for path in catalogues
        for wording in tomllib.loads(path.read_text(encoding="utf-8")).values()
    ]
    guide = " ".join((ROOT / "docs" / page).read_text(encoding="utf-8").split())
    labels = {label for bold in re.findall(r"\*\*(.+?)\*\*", guide) for label in bold.split(" → ")}
    # “+1”, “SVG” and a paragraph's bold opening are no wordings.
    worded = {label for label in labels if label != label.upper() and not label.endswith(".")}
    assert [label for label in worded if not any(one.startswith(label.casefold()) for one in wordings)] == []


def test_the_readme_lists_every_page():
    readme = PAGES[0].read_text(encoding="utf-8")
    assert [page.name for page in PAGES[1:] if f"(docs/{page.name})" not in readme] == []


@pytest.mark.parametrize("name", re.findall(r"`((?:scraper|resolver|turnwright)\.\w+\.[\w.]+)`", API))
def test_each_supported_name_exists(name):
    assert pkgutil.resolve_name(name)


def test_the_api_example_runs(monkeypatch, capsys):
    monkeypatch.chdir(ROOT)
    exec(re.search(r"```python\n(.*?)```", API, re.DOTALL)[1], {})
    assert "Exploring C5 5 success" in capsys.readouterr().out
