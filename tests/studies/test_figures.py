"""Assay's figures against the papers', and against scikit-learn's and Orange's for the salt."""

from dataclasses import replace

import numpy as np
import pytest

from assay.data.catalogue import SAMPLES, load_sample
from assay.errors import AssayError
from assay.evaluation.runner import cross_validate, evaluations
from assay.studies.measuring import measure, protocol_table
from assay.studies.published import STUDIES

SALT, BEANS, WINE, STUDENTS = (study.claims for study in STUDIES.values())

# Mean accuracy over five shuffles in scikit-learn 1.9.1: copies split, and copies kept together.
SALT_REFERENCE = {
    "kNN, k = 5, distance weights": (0.878, 0.527),
    "SVM, RBF, C = 1, 20 folds": (0.725, 0.570),
    "Naive Bayes, Gaussian": (0.542, 0.467),
    "Random forest": (0.872, 0.542),
}


def mean_accuracy(dataset, experiment, seeds):
    runs = [replace(experiment, seed=seed) for seed in range(seeds)]
    return np.mean([result.accuracy.value for _, result in evaluations(dataset, runs)])


@pytest.mark.parametrize("label", SALT_REFERENCE)
def test_the_salt_rows_match_the_reference_table(label, real):
    salt, claim = real("salt"), next(claim for claim in SALT if claim.label == label)
    seeds = 3 if "forest" in label else 5
    split, together = SALT_REFERENCE[label]
    assert mean_accuracy(salt, claim.protocol, seeds) == pytest.approx(split, abs=0.02)
    assert mean_accuracy(salt, claim.under_rules, seeds) == pytest.approx(together, abs=0.03)


def test_the_row_number_gives_oranges_figure_and_stays_out_under_the_rules(real):
    salt, claim = real("salt"), SALT[1]
    numbered = protocol_table(salt, claim)
    assert mean_accuracy(numbered, claim.protocol, 5) == pytest.approx(0.911, abs=0.015)
    finding = measure(salt, claim)
    assert "Data" in finding.as_published.features
    assert "Data" not in finding.under_rules.features
    assert "does not say that it used" in finding.sentence


def test_the_bean_rows_are_within_a_point_and_a_half_of_the_paper(real):
    beans = real("beans")
    # One batch, so that the slow fits share the cores.
    runs = [
        (claim, replace(claim.protocol, seed=seed))
        for claim in reversed(BEANS)
        if claim.published is not None
        for seed in range(1 if claim.one_split else 3)
    ]
    scores = {}
    for index, result in evaluations(beans, [experiment for _, experiment in runs]):
        scores.setdefault(runs[index][0], []).append(result.accuracy.value)
    assert len(scores) == 10
    assert {claim.label: np.mean(own) for claim, own in scores.items()} == pytest.approx(
        {claim.label: claim.published for claim in scores}, abs=0.015
    )


def test_the_wine_rows_match_scikit_learns(real):
    wine = real("wine")
    scores = [cross_validate(wine, claim.protocol).accuracy.value for claim in WINE]
    assert scores == pytest.approx([0.9735, 0.9768, 0.9734], abs=0.005)


def test_the_students_tree_fits_its_rows_as_the_printed_one_does():
    finding = measure(load_sample("students"), STUDENTS[0])
    assert finding.as_published.validation == "training rows"
    assert finding.as_published.accuracy.value == pytest.approx(0.9315, abs=0.005)
    assert finding.under_rules.validation == "10 folds"
    assert finding.sentence.startswith("Ours agrees")


def test_the_sentence_gives_both_gaps(real):
    finding = measure(real("salt"), replace(SALT[0], published=0.99))
    ours, honest = finding.as_published.accuracy.value, finding.under_rules.accuracy.value
    assert finding.sentence == (
        f"Ours is {99 - 100 * ours:.1f} points below the published figure. "
        f"With copies kept together it scores {100 * (ours - honest):.1f} points less."
    )


def test_a_simulated_score_is_never_set_against_a_published_one():
    assert all(SAMPLES[study.sample].origin != "simulated" for study in STUDIES.values())
    with pytest.raises(AssayError, match="simulated"):
        measure(load_sample("salt"), SALT[0])
