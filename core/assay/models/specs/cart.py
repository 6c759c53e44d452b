from assay.models.parameters import CLASS_WEIGHT, Choice, Number, Settings, optional
from assay.models.preparation import Needs
from assay.models.spec import Context, Estimator, ModelSpec

MAX_DEPTH = Number(
    name="max_depth",
    label="Greatest depth",
    help="The most questions asked of one sample. Deep trees memorise their training rows.",
    default="none",
    low=1,
    high=1000,
    whole=True,
    words=("none",),
    stops=(*range(1, 21), 25, 30, "none"),
    tune=(1, 2, 3, 4, 5, 6, 8, 10, 12, 15, 20),
)
MIN_LEAF = Number(
    name="min_leaf",
    label="Smallest leaf",
    help="The fewest training rows that a leaf may hold.",
    default=1,
    low=1,
    high=10_000,
    whole=True,
    stops=(1, 2, 3, 5, 10, 20, 50, 100),
    tune=(1, 2, 5, 10),
    advanced=True,
)


def build(settings: Settings, context: Context) -> Estimator:
    from sklearn.tree import DecisionTreeClassifier

    return DecisionTreeClassifier(
        criterion=settings["criterion"],
        max_depth=optional(settings["max_depth"]),
        max_leaf_nodes=optional(settings["max_leaves"]),
        min_samples_leaf=settings["min_leaf"],
        class_weight=optional(settings["class_weight"]),
        random_state=context.seed,
    )


SPEC = ModelSpec(
    name="cart",
    title="Decision tree (CART)",
    summary="Asks yes-or-no questions, one feature at a time, until the class is clear.",
    parameters=(
        MAX_DEPTH,
        Number(
            name="max_leaves",
            label="Most leaves",
            help="The tree stops growing at this many rules, making its best splits first.",
            default="none",
            low=2,
            high=100_000,
            whole=True,
            words=("none",),
            stops=(2, 3, 4, 6, 8, 12, 16, 20, 30, 50, 100, 200, "none"),
        ),
        Choice(
            name="criterion",
            label="Split by",
            help="How the mix of classes in a branch is measured.",
            default="gini",
            options={"gini": "Gini", "entropy": "Entropy"},
            advanced=True,
        ),
        MIN_LEAF,
        CLASS_WEIGHT,
    ),
    build=build,
    needs=Needs(scaled=False, single_precision=True),
    curve="max_depth",
    cost=0.2,
    growth=1.2,
    open_ended=False,
    threads=True,
)
