from assay.models.parameters import CLASS_WEIGHT, Number, Settings, optional
from assay.models.preparation import Needs
from assay.models.spec import Context, Estimator, ModelSpec

MOST_CATEGORIES = 255
"""scikit-learn's limit. A column with more is split by the order of its values instead."""


def build(settings: Settings, context: Context) -> Estimator:
    from assay.models.estimators.boosting import BoostingClassifier

    categorical = [0 < len(values or ()) <= MOST_CATEGORIES for values in context.layout.categories]
    return BoostingClassifier(
        max_iter=settings["rounds"],
        learning_rate=settings["learning_rate"],
        max_leaf_nodes=settings["max_leaves"],
        min_samples_leaf=settings["min_leaf"],
        # Without a penalty, a leaf of rows that are all but certain takes huge steps.
        l2_regularization=1.0,
        categorical_features=categorical if any(categorical) else None,
        # Its own stopping rule would judge by a split that cuts groups of copies in two.
        early_stopping=False,
        class_weight=optional(settings["class_weight"]),
        random_state=context.seed,
    )


SPEC = ModelSpec(
    name="boosting",
    title="Gradient boosting",
    summary="Adds small trees one after another, each correcting the mistakes of those before.",
    parameters=(
        Number(
            name="rounds",
            label="Rounds",
            help="How many times trees are added. More rounds fit the training rows more closely.",
            default=60,
            low=1,
            high=5000,
            whole=True,
            stops=(1, 2, 5, 10, 20, 30, 40, 60, 80, 100, 150, 200, 300, 500),
            tune=(10, 30, 60, 100, 200),
        ),
        Number(
            name="learning_rate",
            label="Learning rate",
            help="How much of each tree's correction is applied. Small needs more rounds.",
            default=0.15,
            low=0.001,
            high=1,
            stops=(0.01, 0.02, 0.05, 0.1, 0.15, 0.2, 0.3, 0.5, 1.0),
            tune=(0.05, 0.15, 0.3),
        ),
        Number(
            name="max_leaves",
            label="Leaves in each tree",
            help="Larger trees can combine more features in one rule.",
            default=16,
            low=2,
            high=1024,
            whole=True,
            stops=(2, 4, 8, 16, 31, 64, 128),
            tune=(4, 16, 31),
        ),
        Number(
            name="min_leaf",
            label="Smallest leaf",
            help="The fewest training rows that a leaf may hold.",
            default=5,
            low=1,
            high=10_000,
            whole=True,
            stops=(1, 2, 3, 5, 10, 20, 50, 100),
            advanced=True,
        ),
        CLASS_WEIGHT,
    ),
    build=build,
    needs=Needs(scaled=False, complete=False, categories="codes"),
    curve="rounds",
    cost=0.5,
    growth=0.6,
)
