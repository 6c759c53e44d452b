from assay.models.parameters import Number, Settings
from assay.models.spec import Context, Estimator, ModelSpec
from assay.models.specs import c45

PULLS = (0.0, 0.5, 1.0, 1.5, 2.0, 2.5, 3.0, 4.0)


def build(settings: Settings, context: Context) -> Estimator:
    from assay.models.estimators.swarm_tree import SwarmC45Classifier

    categories = c45.category_counts(context.layout)
    return SwarmC45Classifier(categories, random_state=context.seed, **settings)


SPEC = ModelSpec(
    name="c45-pso",
    title="C4.5 with a particle swarm",
    summary="A swarm of trial trees searches for the features and pruning that suit C4.5 best.",
    parameters=(
        Number(
            name="particles",
            label="Particles",
            help="How many trial trees are scored in each generation.",
            default=10,
            low=2,
            high=200,
            whole=True,
            stops=(2, 5, 10, 15, 20, 30, 50),
        ),
        Number(
            name="generations",
            label="Generations",
            help="How many times the particles are scored and moved.",
            default=8,
            low=1,
            high=500,
            whole=True,
            stops=(1, 2, 3, 5, 8, 10, 15, 20, 30, 50, 100),
        ),
        Number(
            name="inertia",
            label="Inertia",
            help="The share of its speed that a particle keeps. High explores; low settles.",
            default=0.7,
            low=0,
            high=1,
            stops=tuple(tenths / 10 for tenths in range(11)),
            advanced=True,
        ),
        Number(
            name="c1",
            label="Own pull (c1)",
            help="How strongly a particle is drawn to the best place that it has found itself.",
            default=1.5,
            low=0,
            high=4,
            stops=PULLS,
            advanced=True,
        ),
        Number(
            name="c2",
            label="Swarm's pull (c2)",
            help="How strongly a particle is drawn to the best place that any has found.",
            default=1.5,
            low=0,
            high=4,
            stops=PULLS,
            advanced=True,
        ),
        Number(
            name="search_rows",
            label="Rows to search on",
            help="A larger table is sampled for the search. The final tree learns from every row.",
            default=2000,
            low=100,
            high=1_000_000,
            whole=True,
            stops=(500, 1000, 2000, 5000, 10_000, 20_000, 50_000),
            advanced=True,
        ),
    ),
    build=build,
    needs=c45.SPEC.needs,
    cost=2.2,
    growth=0.3,
)
