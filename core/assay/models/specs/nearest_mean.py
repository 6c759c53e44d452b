from assay.models.parameters import Number, Settings
from assay.models.spec import Context, Estimator, ModelSpec


def build(settings: Settings, context: Context) -> Estimator:
    from assay.models.estimators.nearest_mean import NearestMeanClassifier

    return NearestMeanClassifier(k=settings["k"])


SPEC = ModelSpec(
    name="nearest-mean",
    title="k-nearest mean",
    summary="Averages the k nearest samples of each class, and picks the closest average.",
    parameters=(
        Number(
            name="k",
            label="Neighbours in each class (k)",
            help="How many of each class are averaged. At 1 this is the nearest neighbour.",
            default=5,
            low=1,
            high=1000,
            whole=True,
            stops=(*range(1, 21), 25, 30, 40, 50, 75, 100),
            tune=(1, 2, 3, 5, 8, 12, 20, 30, 50),
        ),
    ),
    build=build,
    curve="k",
    cost=0.03,
    growth=1.9,
    threads=True,
)
