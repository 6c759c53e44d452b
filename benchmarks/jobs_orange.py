"""Five models compared on the beans, beside Orange 3, which gets an environment of its own."""

import json
import subprocess
import sys
import venv
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from assay import Experiment, load
from assay.evaluation.runner import evaluations
from benchmarks.timing import DATA, Result, afresh

ENVIRONMENT = Path(__file__).with_name(".orange")
MODELS = ("knn", "bayes", "svm", "cart", "forest")


def run() -> Iterator[Result]:
    beans = load(DATA / "beans.csv")
    tries = [Experiment(model) for model in MODELS]
    ours, scores = afresh(lambda: {MODELS[i]: r.scores() for i, r in evaluations(beans, tries)})
    with TemporaryDirectory() as folder:
        table = Path(folder, "beans.csv")
        beans.frame.rename(columns={beans.target: f"cD#{beans.target}"}).to_csv(table, index=False)
        script = Path(__file__).with_name("peers") / "orange_comparison.py"
        orange = json.loads(subprocess.check_output([_python(), "-P", script, table]))
    # Orange's Bayes and tree are other variants of those models, so only the rest must agree.
    same = ("knn", "svm", "forest")
    gap = max(abs(scores[model]["accuracy"].value - orange["accuracy"][model]) for model in same)
    agreement = gap < 0.005, f"kNN, SVM and forest within {100 * gap:.1f} points"
    yield Result("Compare five models", "Orange 3.40", ours, orange["seconds"], 5, *agreement)


def _python() -> Path:
    python = ENVIRONMENT / ("Scripts" if sys.platform == "win32" else "bin") / "python"
    if not (ENVIRONMENT / "installed").exists():
        venv.create(ENVIRONMENT, with_pip=True)
        subprocess.run([python, "-m", "pip", "install", "-q", "orange3==3.40.0"], check=True)
        (ENVIRONMENT / "installed").touch()
    return python
