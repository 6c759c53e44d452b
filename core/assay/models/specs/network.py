from assay.models.parameters import Choice, Number, Settings, Sizes, decades
from assay.models.spec import Context, Estimator, ModelSpec


def build(settings: Settings, context: Context) -> Estimator:
    from assay.models.estimators.network import NetworkClassifier

    return NetworkClassifier(
        layers=tuple(map(int, settings["layers"].split("-"))),
        optimiser=settings["optimiser"],
        dropout=settings["dropout"],
        epochs=settings["epochs"],
        learning_rate=settings["learning_rate"],
        batch_size=None if settings["batch_size"] == "auto" else settings["batch_size"],
        random_state=context.seed,
    )


SPEC = ModelSpec(
    name="network",
    title="Neural network",
    summary="Passes the features through layers of weighted sums, adjusted to make fewer mistakes.",
    parameters=(
        Sizes(
            name="layers",
            label="Hidden layers",
            help="The units in each layer: 64-32 is a layer of 64 and then one of 32.",
            default="64-32",
            longest=6,
            high=1024,
            tune=("32", "64-32", "128-64"),
        ),
        Number(
            name="epochs",
            label="Epochs",
            help="Passes through the training rows. Too many, and the network memorises them.",
            default=40,
            low=1,
            high=2000,
            whole=True,
            stops=(1, 2, 5, 10, 15, 20, 24, 30, 40, 60, 80, 100, 150, 200, 300, 500),
            tune=(5, 10, 20, 40, 80),
        ),
        Number(
            name="dropout",
            label="Dropout",
            help="The share of units switched off at each training step, against memorising.",
            default=0.0,
            low=0,
            high=0.9,
            stops=(0.0, 0.05, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6),
            tune=(0.0, 0.1, 0.3),
        ),
        Choice(
            name="optimiser",
            label="Optimiser",
            help="The rule for adjusting the weights. Adam adds momentum to RMSprop.",
            default="adam",
            options={"adam": "Adam", "rmsprop": "RMSprop"},
        ),
        Number(
            name="learning_rate",
            label="Learning rate",
            help="The size of each adjustment. Small is steady but needs more epochs.",
            default=0.003,
            low=1e-5,
            high=1,
            stops=decades(1e-4, 0.1),
            advanced=True,
        ),
        Number(
            name="batch_size",
            label="Batch size",
            help="Rows per adjustment. Auto is a sixteenth of the rows, between 8 and 256.",
            default="auto",
            low=1,
            high=100_000,
            whole=True,
            words=("auto",),
            stops=("auto", 8, 16, 32, 64, 128, 256, 512),
            advanced=True,
        ),
    ),
    build=build,
    curve="epochs",
    cost=0.17,
)
