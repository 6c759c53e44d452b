from assay.models.parameters import CLASS_WEIGHT, Choice, Number, Settings, decades, optional
from assay.models.spec import Context, Estimator, ModelSpec


def build(settings: Settings, context: Context) -> Estimator:
    from assay.models.estimators.support_vectors import SupportVectorMachine

    estimator = SupportVectorMachine(**settings, quick=not context.lasting)
    return estimator.set_params(class_weight=optional(settings["class_weight"]))


SPEC = ModelSpec(
    name="svm",
    title="Support vector machine (SVM)",
    summary="Draws the border that leaves the widest margin between the classes.",
    parameters=(
        Choice(
            name="kernel",
            label="Kernel",
            help="The shapes that the border may take. RBF bends freely, linear is straight, and "
            "poly is a polynomial curve.",
            default="rbf",
            options={"rbf": "RBF", "linear": "Linear", "poly": "Poly", "sigmoid": "Sigmoid"},
        ),
        Number(
            name="C",
            label="Cost of a mistake (C)",
            help="A large C bends the border round every training row; a small C keeps it smooth.",
            default=1.0,
            low=1e-4,
            high=1e7,
            stops=decades(0.01, 1e7),
            tune=(0.01, 0.1, 0.3, 1.0, 3.0, 10.0, 30.0, 100.0, 1000.0),
        ),
        Number(
            name="gamma",
            label="Gamma",
            help="A large gamma makes each row's influence local. 'scale' sets it from the data.",
            default="scale",
            low=1e-12,
            high=1e4,
            words=("scale",),
            stops=("scale", *decades(1e-4, 100)),
            tune=("scale", 0.01, 0.03, 0.1, 0.3, 1.0),
            only_when=("kernel", ("rbf", "poly", "sigmoid")),
        ),
        Number(
            name="degree",
            label="Degree",
            help="The power of the polynomial: 2 is quadratic, 3 is cubic.",
            default=3,
            low=1,
            high=10,
            whole=True,
            only_when=("kernel", ("poly",)),
        ),
        Number(
            name="coef0",
            label="Offset (coef0)",
            help="Added inside the kernel. Above 0, a polynomial includes its lower powers too.",
            default=0.0,
            low=-100,
            high=100,
            stops=(-5.0, -2.0, -1.0, -0.5, 0.0, 0.5, 1.0, 2.0, 5.0, 10.0),
            only_when=("kernel", ("poly", "sigmoid")),
            advanced=True,
        ),
        CLASS_WEIGHT,
    ),
    build=build,
    curve="C",
    cost=0.1,
    growth=1.9,
    threads=True,
)
