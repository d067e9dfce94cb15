"""The docs, held to the code."""

import re
from importlib import import_module
from pathlib import Path

import pytest

from slaptable import VERSION
from slaptable.commands import COMMANDS
from tests.support.daemon import Daemon

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted(ROOT.glob("docs/*.md"))]
SURFACE = (ROOT / "docs/compatibility.md").read_text()


def anchors(page):
    headings = re.findall(r"^#+ (.+)", page.read_text(), re.MULTILINE)
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_within_the_project_leads_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!http)([^)#\s]*)#?([^)\s]*)\)", page.read_text()):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), f"{path}#{anchor}"


def test_the_public_python_names_are_those_listed():
    rows = re.findall(r"^\| `(slaptable[\w.]*)` \| (.+) \|$", SURFACE, re.MULTILINE)
    assert rows
    for module, names in rows:
        assert set(import_module(module).__all__) == set(re.findall(r"`(\w+)`", names))


def test_the_changelog_starts_at_this_release_and_its_numbers_rise():
    releases = re.findall(r"^## (.+)", (ROOT / "CHANGELOG.md").read_text(), re.MULTILINE)
    numbers = [tuple(map(int, release.split("."))) for release in releases]
    assert releases[0] == VERSION
    assert numbers == sorted(set(numbers), reverse=True)


def test_every_command_is_listed():
    assert [command for command in COMMANDS if f"`{command}`" not in SURFACE] == []


def test_every_route_is_described(tmp_path):
    with Daemon(tmp_path) as daemon:
        paths = daemon.api.get("/api/openapi.json").json()["paths"]
    routes = [f"{method.upper()} {path}" for path in paths for method in paths[path]]
    manual = "".join(page.read_text() for page in PAGES)
    assert [route for route in routes if not re.search(f"`{re.escape(route)}[`?]", manual)] == []
