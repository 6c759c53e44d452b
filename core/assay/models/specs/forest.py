from dataclasses import replace

from assay.models.parameters import CLASS_WEIGHT, Number, Settings, optional
from assay.models.preparation import Needs
from assay.models.spec import Context, Estimator, ModelSpec
from assay.models.specs.cart import MAX_DEPTH, MIN_LEAF


def build(settings: Settings, context: Context) -> Estimator:
    from assay.models.estimators.forest import Forest

    return Forest(
        n_estimators=settings["trees"],
        max_depth=optional(settings["max_depth"]),
        min_samples_leaf=settings["min_leaf"],
        class_weight=optional(settings["class_weight"]),
        random_state=context.seed,
    )


SPEC = ModelSpec(
    name="forest",
    title="Random forest",
    summary="Averages many trees, each grown on a random draw of the rows and features.",
    parameters=(
        Number(
            name="trees",
            label="Trees",
            help="More trees give steadier answers and take longer.",
            default=100,
            low=1,
            high=2000,
            whole=True,
            stops=(1, 3, 10, 25, 50, 100, 150, 200, 300, 500),
        ),
        replace(MAX_DEPTH, tune=(2, 4, 8, 12, 20)),
        MIN_LEAF,
        CLASS_WEIGHT,
    ),
    build=build,
    needs=Needs(scaled=False, single_precision=True),
    curve="max_depth",
    cost=0.4,
    growth=1.2,
    threads=True,
)
