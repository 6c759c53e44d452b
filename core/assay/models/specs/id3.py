from assay.models.parameters import Number, Settings, optional
from assay.models.preparation import Needs
from assay.models.spec import Context, Estimator, ModelSpec
from assay.models.specs.c45 import category_counts
from assay.models.specs.cart import MAX_DEPTH


def build(settings: Settings, context: Context) -> Estimator:
    from assay.models.estimators.trees import ID3Classifier

    depth = optional(settings["max_depth"])
    return ID3Classifier(
        category_counts(context.layout), settings["bins"], None if depth is None else int(depth)
    )


SPEC = ModelSpec(
    name="id3",
    title="Decision tree (ID3)",
    summary="Keeps asking the question that tells most about the class, a branch for each answer.",
    parameters=(
        MAX_DEPTH,
        Number(
            name="bins",
            label="Ranges for numbers",
            help="ID3 knows only categories, so numbers are cut into this many equal groups.",
            default=4,
            low=2,
            high=20,
            whole=True,
            tune=(2, 3, 4, 6, 8),
        ),
    ),
    build=build,
    needs=Needs(scaled=False, categories="codes"),
    curve="max_depth",
    cost=0.07,
)
