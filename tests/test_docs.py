"""The commands and examples in the manual run as written, and its links lead somewhere."""

import re
import shlex
import shutil

import pytest

from assay.cli import COMMANDS, main
from tests.support import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
every_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


@every_page
def test_examples_run(page, tmp_path, monkeypatch):
    shutil.copytree(ROOT / "sample_data", tmp_path / "sample_data")
    monkeypatch.chdir(tmp_path)
    names = {}
    for language, block in re.findall(r"^```(sh|python)\n(.*?)^```", page.read_text(), re.M | re.S):
        if language == "python":
            exec(block, names)
            continue
        for line in block.replace("\\\n", " ").splitlines():
            program, *words = shlex.split(line, comments=True) or [""]
            # Servers and clusters have tests of their own.
            scores = words and words[0] in COMMANDS and "--scheduler" not in words
            if program == "assay" and scores and words[0] != "serve":
                assert main(words) == 0, line


@every_page
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text())
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_readme_lists_every_page_and_the_manual_every_command():
    readme, manual = PAGES[0].read_text(), (ROOT / "docs" / "commands.md").read_text()
    assert [page.name for page in PAGES[1:] if f"docs/{page.name}" not in readme] == []
    assert [name for name in COMMANDS if name != "serve" and f"`{name} " not in manual] == []


def test_the_worked_model_can_be_scored(tmp_path, monkeypatch, run):
    from assay import models

    example = re.search(r"```python\n(.*?)```", (ROOT / "docs/architecture.md").read_text(), re.S)
    (tmp_path / "lda.py").write_text(example[1])
    monkeypatch.setattr(models.specs, "__path__", [*models.specs.__path__, str(tmp_path)])
    monkeypatch.setattr(models, "MODEL_NAMES", (*models.MODEL_NAMES, "lda"))
    wine = ROOT / "sample_data" / "wine-simulated.csv"
    assert min(run("sweep", wine, "--model", "lda", "--param", "shrinkage=0,0.5")["accuracy"]) > 0.9
