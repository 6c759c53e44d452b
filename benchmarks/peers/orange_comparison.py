"""Orange's cross-validation of five learners. It runs in Orange's own environment."""

import json
import sys
import time

import Orange

learners = Orange.classification
models = {
    "knn": learners.KNNLearner(preprocessors=[Orange.preprocess.Normalize()]),
    "bayes": learners.NaiveBayesLearner(),
    "svm": learners.SVMLearner(probability=True),  # As its Test and Score widget has it.
    "cart": learners.TreeLearner(),
    "forest": learners.RandomForestLearner(n_estimators=100, random_state=0),
}
table = Orange.data.Table(sys.argv[1])
start = time.perf_counter()
results = Orange.evaluation.CrossValidation(k=10)(table, list(models.values()))
accuracy = dict(zip(models, Orange.evaluation.CA(results), strict=True))
Orange.evaluation.AUC(results)
print(json.dumps({"seconds": time.perf_counter() - start, "accuracy": accuracy}))
