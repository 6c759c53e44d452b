"""A plain scikit-learn script that gives a standard model's score again, without Assay."""

import io
import zipfile
from typing import Any

import numpy as np
import pandas as pd

from assay.data.dataset import Dataset
from assay.data.export import to_csv
from assay.errors import AssayError
from assay.evaluation.comparing.comparison import Row
from assay.evaluation.experiment import Experiment
from assay.evaluation.fitting import context_for, feature_matrix, layout_for
from assay.evaluation.folds import folds_for
from assay.models.parameters import optional
from assay.models.preparation import MOST_CATEGORIES, Layout

SCRIPT, ROWS = "reproduce.py", "rows.csv"
_CLASSES = {
    "knn": "neighbors.KNeighborsClassifier",
    "svm": "svm.SVC",
    "bayes": "naive_bayes.GaussianNB",
    "logistic": "linear_model.LogisticRegression",
    "cart": "tree.DecisionTreeClassifier",
    "forest": "ensemble.RandomForestClassifier",
    "boosting": "ensemble.HistGradientBoostingClassifier",
}
_SCALERS = {"standard": "preprocessing.StandardScaler", "minmax": "preprocessing.MinMaxScaler"}
_MAY_DIFFER = {
    "knn": "Neighbours at equal distances may be taken in another order.",
    "svm": "On a large table, a row that lies on a border may fall on its other side.",
    "forest": "Assay may grow its trees with another engine: expect the gap of another seed.",
}
_TEMPLATE = '''"""{title}: {validation}. Assay's accuracy was {accuracy:.4f}.

{remarks}
"""

from pathlib import Path

import pandas as pd
{imports}

rows = pd.read_csv(Path(__file__).with_name("{rows}"))
fold, y, X = rows.iloc[:, 0], rows.iloc[:, 1], rows.iloc[:, 4:]

truth, predicted = [], []
for number in range(1, fold.max() + 1):
    train, test = fold != number, fold == number
{preparing}    model = make_pipeline(
{steps}
    )
    model.fit(X[train].to_numpy(), y[train])
    truth.extend(y[test])
    predicted.extend(model.predict(X[test].to_numpy()))

print(confusion_matrix(truth, predicted))
print(f"Accuracy: {{accuracy_score(truth, predicted):.4f}}")
'''
_ABOUT_ROWS = f"""{ROWS} is the table as Assay read it, with categories as numbers.
It starts with each row's fold (0 if it is never scored), its class as a number and as a name,
and its line in the original file."""
_INDICATORS = """    numeric, categorical = {numeric}, {categorical}
    counts = [X[train].iloc[:, i].value_counts().sort_index() for i in categorical]
    seen = [sorted(each.nlargest({most}).index) for each in counts]
    indicators = OneHotEncoder(categories=seen, handle_unknown="ignore", sparse_output=False)
"""


def obstacle(dataset: Dataset, row: Row) -> str:
    """Why no plain script gives this row's score, or nothing if one does."""
    experiment = row.experiment
    settings = experiment.parameters
    if row.tuned or experiment.select:
        return "A plain script cannot repeat the search that runs inside each fold."
    if experiment.model not in _CLASSES:
        return f"scikit-learn has no {experiment.spec.title} like Assay's."
    if experiment.impute != "median":
        return "A plain script fills gaps with the median only."
    if experiment.model == "bayes":
        usual = (settings["kind"], settings["class_weight"]) == ("gaussian", "none")
        if not usual or any(layout_for(dataset, experiment).categorical):
            return "A plain script covers Gaussian naive Bayes on numbers only."
    return ""


def archive(dataset: Dataset, row: Row) -> bytes:
    """A ZIP file of the script and the rows that it reads."""
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as folder:
        folder.writestr(SCRIPT, script(dataset, row))
        folder.writestr(ROWS, to_csv(_rows(dataset, row.result.experiment)))
    return file.getvalue()


def script(dataset: Dataset, row: Row) -> str:
    """Columns are taken by position, so that no word of the user's ends up in the code."""
    if why := obstacle(dataset, row):
        raise AssayError(why)
    experiment = row.result.experiment
    layout, needs = layout_for(dataset, experiment), experiment.spec.needs
    used = {"pipeline.make_pipeline", "metrics.accuracy_score, confusion_matrix"}

    def call(path: str, *given: str, **settings: Any) -> str:
        used.add(path)
        words = [*given, *(f"{name}={value!r}" for name, value in settings.items())]
        return f"{path.partition('.')[2]}({', '.join(words)})"

    steps, preparing = [], ""
    if needs.complete and np.isnan(feature_matrix(dataset.frame, experiment, layout)).any():
        steps.append(call("impute.SimpleImputer", strategy="median", keep_empty_features=True))
    if needs.scaled and experiment.scale in _SCALERS:
        steps.append(call(_SCALERS[experiment.scale]))
    if any(layout.categorical) and needs.categories == "indicators":
        kinds = np.array(layout.categorical)
        numeric, categorical = np.flatnonzero(~kinds).tolist(), np.flatnonzero(kinds).tolist()
        preparing = _INDICATORS.format(
            numeric=numeric, categorical=categorical, most=MOST_CATEGORIES
        )
        used.add("preprocessing.OneHotEncoder")
        numbers = call("pipeline.make_pipeline", *steps) if steps else '"passthrough"'
        preparing += f"    numbers = {numbers}\n"
        parts = "(numbers, numeric)", "(indicators, categorical)"
        steps = [call("compose.make_column_transformer", *parts)]
    model = call(_CLASSES[experiment.model], **_arguments(experiment, layout))
    if experiment.parameters.get("strategy") == "ovr":
        model = call("multiclass.OneVsRestClassifier", model)
    remarks = [_ABOUT_ROWS, _MAY_DIFFER.get(experiment.model), dataset.caveat]
    return _TEMPLATE.format(
        title=experiment.title,
        validation=row.result.validation,
        accuracy=row.result.accuracy.value,
        remarks="\n".join(filter(None, remarks)),
        imports="\n".join(f"from sklearn.{path.replace('.', ' import ')}" for path in sorted(used)),
        rows=ROWS,
        preparing=preparing,
        steps="\n".join(f"        {step}," for step in (*steps, model)),
    )


def _arguments(experiment: Experiment, layout: Layout) -> dict[str, Any]:
    """The experiment's settings under scikit-learn's names."""
    settings = {name: optional(value) for name, value in experiment.parameters.items()}
    match experiment.model:
        case "bayes":
            return {}
        case "knn":
            return {"n_neighbors": settings.pop("k"), **settings}
        case "svm":
            return {**settings, "break_ties": True}
        case "forest":
            names = {"trees": "n_estimators", "min_leaf": "min_samples_leaf"}
            renamed = {names.get(name, name): value for name, value in settings.items()}
            return {**renamed, "random_state": experiment.seed}
    # The others are scikit-learn's own, so the built model knows them.
    built = experiment.spec.build(experiment.parameters, context_for(experiment, layout))
    if experiment.parameters.get("strategy") == "ovr":
        built = built.estimator
    defaults = type(built)().get_params()
    return {name: value for name, value in built.get_params().items() if value != defaults[name]}


def _rows(dataset: Dataset, experiment: Experiment) -> pd.DataFrame:
    layout = layout_for(dataset, experiment)
    about = {
        "fold": folds_for(dataset, experiment).assignment + 1,
        "class number": dataset.y,
        "class": dataset.frame[dataset.target].to_numpy(),
        "line": dataset.frame.index.to_numpy(),
    }
    features = feature_matrix(dataset.frame, experiment, layout)
    return pd.concat([pd.DataFrame(about), pd.DataFrame(features, columns=layout.names)], axis=1)
