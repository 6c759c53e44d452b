from assay.models.parameters import CLASS_WEIGHT, Choice, Number, Settings
from assay.models.preparation import Needs
from assay.models.spec import Context, Estimator, ModelSpec


def build(settings: Settings, context: Context) -> Estimator:
    from assay.models.estimators.naive_bayes import NaiveBayes

    categorical = [i for i, is_so in enumerate(context.layout.categorical) if is_so]
    return NaiveBayes(
        settings["kind"], categorical, settings["bins"], settings["class_weight"] == "balanced"
    )


SPEC = ModelSpec(
    name="bayes",
    title="Naive Bayes",
    summary="Weighs the evidence of each feature on its own, and multiplies it all together.",
    parameters=(
        Choice(
            name="kind",
            label="Numbers are modelled as",
            help="Gaussian is a bell curve, multinomial an amount, Bernoulli above or below the "
            "mean, binned a histogram, and kernel density a smoothed one.",
            default="gaussian",
            options={
                "gaussian": "Gaussian",
                "multinomial": "Multinomial",
                "bernoulli": "Bernoulli",
                "binned": "Binned",
                "kernel": "Kernel density",
            },
            tune=("gaussian", "binned", "kernel"),
        ),
        Number(
            name="bins",
            label="Bins",
            help="Each number is cut into this many ranges that hold equal numbers of rows.",
            default=4,
            low=2,
            high=50,
            whole=True,
            tune=(2, 3, 4, 6, 8, 12, 20),
            only_when=("kind", ("binned",)),
        ),
        CLASS_WEIGHT,
    ),
    build=build,
    needs=Needs(categories="codes"),
    curve="bins",
    cost=0.005,
    open_ended=False,
    threads=True,
)
