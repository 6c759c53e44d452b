from assay.models.parameters import Choice, Number, Settings
from assay.models.preparation import Layout, Needs
from assay.models.spec import Context, Estimator, ModelSpec


def category_counts(layout: Layout) -> tuple[int, ...]:
    return tuple(len(values or ()) for values in layout.categories)


def build(settings: Settings, context: Context) -> Estimator:
    from assay.models.estimators.trees import C45Classifier

    return C45Classifier(category_counts(context.layout), **settings)


SPEC = ModelSpec(
    name="c45",
    title="Decision tree (C4.5)",
    summary="Grows a tree of the most telling questions, then prunes those that may be chance.",
    parameters=(
        Number(
            name="confidence",
            label="Pruning confidence",
            help="Lower values distrust small leaves more, and so prune the tree harder.",
            default=0.25,
            low=0.0001,
            high=0.5,
            stops=(0.001, 0.005, 0.01, 0.025, 0.05, 0.1, 0.15, 0.2, 0.25, 0.3, 0.4, 0.5),
            tune=(0.01, 0.05, 0.1, 0.25, 0.5),
            only_when=("pruning", ("raise", "replace")),
        ),
        Number(
            name="min_leaf",
            label="Smallest leaf",
            help="A question must send at least this many training rows down two of its branches.",
            default=2,
            low=1,
            high=10_000,
            whole=True,
            stops=(1, 2, 3, 5, 10, 20, 50, 100),
            tune=(1, 2, 3, 5, 10, 20, 50),
        ),
        Choice(
            name="pruning",
            label="Pruning",
            help="A weak subtree gives way to a leaf or, with raising, to its largest branch.",
            default="raise",
            options={"raise": "With raising", "replace": "Leaves only", "none": "None"},
            advanced=True,
        ),
    ),
    build=build,
    needs=Needs(scaled=False, complete=False, categories="codes"),
    curve="min_leaf",
    cost=0.09,
    growth=1.15,
)
