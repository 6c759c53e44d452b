from dataclasses import asdict, replace
from typing import Any

from assay.models.parameters import Choice, Number, Settings, Several
from assay.models.preparation import Needs
from assay.models.spec import Context, Estimator, ModelSpec
from assay.models.specs import cart, forest, knn, svm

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


class VoterNumber(Number):
    """A parameter of one voter, named like svm_C. It has an effect while that model votes."""

    @classmethod
    def of(cls, spec: ModelSpec, name: str) -> "VoterNumber":
        own = spec.parameter(name)
        changes = {"name": f"{spec.name}_{name}", "label": f"{MEMBERS[spec.name]}: {own.label}"}
        fields: dict[str, Any] = asdict(own) | changes
        return replace(cls(**fields), advanced=True, tune=(), counts_rows=False)

    def applies(self, settings: Settings) -> bool:
        return self.name.partition("_")[0] in settings["members"].split(",")


def build(settings: Settings, context: Context) -> Estimator:
    from assay.models import model_spec
    from assay.models.building import build_model
    from assay.models.estimators.vote import VoteClassifier

    members = []
    for spec in map(model_spec, settings["members"].split(",")):
        prefix = f"{spec.name}_"
        own = {n.removeprefix(prefix): v for n, v in settings.items() if n.startswith(prefix)}
        members.append(build_model(spec, spec.settings(own), context))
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
        VoterNumber.of(knn.SPEC, "k"),
        VoterNumber.of(svm.SPEC, "C"),
        VoterNumber.of(cart.SPEC, "max_depth"),
        VoterNumber.of(cart.SPEC, "max_leaves"),
        VoterNumber.of(forest.SPEC, "trees"),
    ),
    build=build,
    needs=Needs(scaled=False, complete=False, categories="codes"),
    cost=2.3,
    growth=1.3,
)
