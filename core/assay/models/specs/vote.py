from assay.models.parameters import Choice, Settings, Several
from assay.models.preparation import Needs
from assay.models.spec import Context, Estimator, ModelSpec

MEMBERS = {
    "knn": "kNN",
    "svm": "SVM",
    "bayes": "Naive Bayes",
    "logistic": "Logistic",
    "cart": "CART",
    "id3": "ID3",
    "c45": "C4.5",
    "forest": "Forest",
    "boosting": "Boosting",
    "network": "Network",
    "nearest-mean": "Nearest mean",
}


def build(settings: Settings, context: Context) -> Estimator:
    from assay.models import model_spec
    from assay.models.building import build_model
    from assay.models.estimators.vote import VoteClassifier

    specs = map(model_spec, settings["members"].split(","))
    members = [build_model(spec, spec.settings(), context) for spec in specs]
    return VoteClassifier(members, settings["voting"])


SPEC = ModelSpec(
    name="vote",
    title="Vote",
    summary="Lets several different models vote, so that one's mistakes are outvoted.",
    parameters=(
        Several(
            name="members",
            label="Voters",
            help="The models that vote. Each prepares the data in its own way.",
            default="knn,svm,forest",
            options=MEMBERS,
        ),
        Choice(
            name="voting",
            label="Voting",
            help="Soft averages the models' probabilities. Hard gives each model one vote.",
            default="soft",
            options={"soft": "Soft", "hard": "Hard"},
            tune=("soft", "hard"),
        ),
    ),
    build=build,
    needs=Needs(scaled=False, complete=False, categories="codes"),
    cost=3.0,
    growth=1.5,
)
