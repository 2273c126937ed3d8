"""What a notebook shows, the notebook itself, and the examples in the manual and the docstrings."""

import base64
import doctest
import importlib
import json
import pkgutil
import re
from pathlib import Path
from xml.etree import ElementTree

import nbclient
import nbformat
import pytest
from support import EASY, HARD

import fbound

ROOT = Path(__file__).parents[2]


def pictures(html):
    found = [base64.b64decode(data).decode() for data in re.findall(r'base64,([^"]*)"', html)]
    assert all(ElementTree.fromstring(picture).tag.endswith("svg") for picture in found)
    return found


def test_a_solution_shows_the_commands_animation_and_tree(command, tmp_path):
    options = ["--algorithm", "astar", "--heuristic", "manhattan", "--notation", "tile"]
    for tree in ("tree.svg", "tree.dot", "tree.json"):
        command.run("solve", EASY, *options, "--svg", tmp_path / "a.svg", "--tree", tmp_path / tree)
    solution = fbound.solve(
        EASY, algorithm="astar", heuristic="manhattan", notation="tile", tree=True
    )
    theirs = [(tmp_path / name).read_text() for name in ("a.svg", "tree.svg")]
    assert pictures(solution._repr_html_()) == [solution.svg(), solution.tree.svg()] == theirs
    assert solution.tree.dot() == (tmp_path / "tree.dot").read_text()
    assert solution.tree.nodes == json.loads((tmp_path / "tree.json").read_text())["nodes"]


def test_an_unsolvable_board_shows_what_to_do():
    solution = fbound.solve("2 1/3 0", tree=True)
    assert "swap" in solution._repr_html_() and not pictures(solution._repr_html_())
    with pytest.raises(ValueError, match="no solution to draw"):
        solution.svg()


def test_a_comparison_shows_its_table_and_chart_and_names_stay_text():
    name = "<script>a & b</script>"
    comparison = fbound.compare([EASY, HARD], heuristics={name: "manhattan", "other": "pdb"})
    html = comparison._repr_html_()
    page = ElementTree.fromstring(f"<page>{re.sub('<img[^>]*>', '', html)}</page>")
    assert [row[0].text for row in page.iter("tr")] == ["Contender", name, "other"]
    assert page.find(".//script") is None
    assert name in "".join(ElementTree.fromstring(*pictures(html)).itertext())
    assert len({comparison.svg(kind) for kind in ("depth", "cactus", "scatter")}) == 3
    assert r"\begin{tabular}" in comparison.table("latex")
    with pytest.raises(ValueError, match="possible values"):
        comparison.table("pdf")

    def mine(tiles):
        return 0

    mine.__name__ = name
    assert "<script>" not in fbound.check(mine, size=(2, 2))._repr_html_()


def test_the_notebook_runs_and_draws(tmp_path):
    notebook = nbformat.read(ROOT / "python/tour.ipynb", as_version=4)
    nbclient.execute(notebook, cwd=tmp_path)
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    shown = "".join(output.get("data", {}).get("text/html", "") for output in outputs)
    assert len(pictures(shown)) >= 3 and "<table>" in shown and "NOT ADMISSIBLE" in shown


@pytest.mark.parametrize("page", ["docs/python.md", "README.md"])
def test_the_manuals_examples_print_what_it_shows(page, monkeypatch, tmp_path):
    blocks = re.findall(r"```pycon\n(.*?)```", (ROOT / page).read_text(), re.DOTALL)
    monkeypatch.chdir(tmp_path)
    examples = doctest.DocTestParser().get_doctest("\n".join(blocks), {}, page, page, 0)
    failed, attempted = doctest.DocTestRunner().run(examples)
    assert attempted and not failed


def test_everything_public_has_a_docstring_whose_examples_hold():
    assert all(getattr(fbound, name).__doc__ for name in fbound.__all__)
    names = [f"fbound.{module.name}" for module in pkgutil.iter_modules(fbound.__path__)]
    results = [doctest.testmod(importlib.import_module(name)) for name in ["fbound", *names]]
    assert sum(it.attempted for it in results) > 10 and not any(it.failed for it in results)
