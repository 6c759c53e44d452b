from assay.models.parameters import CLASS_WEIGHT, Choice, Number, Settings, decades, optional
from assay.models.spec import Context, Estimator, ModelSpec


def build(settings: Settings, context: Context) -> Estimator:
    from sklearn.linear_model import LogisticRegression
    from sklearn.multiclass import OneVsRestClassifier

    # Newton's method needs few steps even on unscaled data, but each grows with the width squared.
    solver = "newton-cholesky" if len(context.layout.names) <= 40 else "lbfgs"
    estimator = LogisticRegression(
        C=settings["C"],
        class_weight=optional(settings["class_weight"]),
        solver=solver,
        max_iter=1000,
    )
    return OneVsRestClassifier(estimator) if settings["strategy"] == "ovr" else estimator


SPEC = ModelSpec(
    name="logistic",
    title="Logistic regression",
    summary="Turns a weighted sum of the features into a probability for each class.",
    parameters=(
        Number(
            name="C",
            label="Freedom of the weights (C)",
            help="A small C holds the weights near zero; a large C lets them fit the rows closely.",
            default=1.0,
            low=1e-6,
            high=1e7,
            stops=decades(1e-3, 1e4),
            tune=(0.001, 0.01, 0.1, 1.0, 10.0, 100.0, 1000.0),
        ),
        Choice(
            name="strategy",
            label="Several classes",
            help="One model for all classes at once, or one for each class against the rest.",
            default="multinomial",
            options={"multinomial": "Multinomial", "ovr": "One-vs-rest"},
        ),
        CLASS_WEIGHT,
    ),
    build=build,
    curve="C",
    cost=0.1,
    threads=True,
)
