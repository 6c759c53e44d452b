"""'Tune for me' on the beans, which must reach its accuracy within its budget."""

from collections.abc import Iterator

from assay import Experiment, load
from assay.evaluation.comparing.comparison import compare, every_model
from assay.evaluation.comparing.tuning_plan import plans
from benchmarks.timing import DATA, Result, afresh

BUDGET_SECONDS = 120
LEAST_ACCURACY = 0.932


def run() -> Iterator[Result]:
    beans = load(DATA / "beans.csv")
    models = every_model(Experiment())
    seconds, found = afresh(lambda: compare(beans, plans(beans, models, BUDGET_SECONDS)))
    accuracy = found.rows[0].result.accuracy.value
    yield Result(
        f"Tune {len(found.rows)} models, nested in 10 folds",
        "the time budget",
        seconds,
        BUDGET_SECONDS,
        target=1,
        agree=accuracy >= LEAST_ACCURACY,
        detail=f"{found.rows[0].name}: {accuracy:.2%}, against a target of {LEAST_ACCURACY:.1%}",
    )
