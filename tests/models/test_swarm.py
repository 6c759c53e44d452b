import numpy as np
import pytest

from assay.models.estimators.swarm_tree import (
    Recipe,
    SwarmC45Classifier,
    inner_folds,
    plain_position,
)
from assay.models.estimators.trees import C45Classifier
from assay.models.swarm import Swarm
from tests.models.generated import generated

PEAK = np.array([0.2, 0.9, 0.5])


def hill(positions):
    return -((positions - PEAK) ** 2).sum(axis=1)


def test_the_swarm_climbs_to_the_peak_and_never_forgets_it():
    history = list(Swarm(particles=20, generations=60).search(hill, 3))
    assert history[-1].best_position == pytest.approx(PEAK, abs=0.01)
    best_so_far = np.maximum.accumulate([g.fitness.max() for g in history])
    assert [g.best_fitness for g in history] == best_so_far.tolist()
    assert all(g.positions.min() >= 0 and g.positions.max() <= 1 for g in history)


def test_particles_start_at_rest():
    first, last = Swarm(generations=2, inertia=1, c2=0).search(hill, 3)
    assert np.array_equal(first.positions, last.positions)


def test_the_seed_decides_the_search():
    ends = [list(Swarm(seed=seed).search(hill, 3))[-1].positions for seed in (1, 1, 2)]
    assert np.array_equal(ends[0], ends[1])
    assert not np.array_equal(ends[0], ends[2])


def test_a_given_start_is_kept_unless_it_is_beaten():
    *_, last = Swarm().search(lambda positions: np.zeros(len(positions)), 3, start=PEAK)
    assert last.best_position.tolist() == PEAK.tolist()


def test_one_particle_is_plain_c45():
    plain = C45Classifier()
    assert Recipe.at(plain_position(3)) == ((0, 1, 2), plain.confidence, plain.min_leaf)
    table = generated(5, rows=200)
    alone = SwarmC45Classifier(table.categories, particles=1).fit(table.X, table.y)
    plain.set_params(categories=table.categories).fit(table.X, table.y)
    assert np.array_equal(alone.predict_proba(table.X), plain.predict_proba(table.X))


def test_the_tree_uses_only_the_attributes_that_the_weights_allow():
    random = np.random.RandomState(0)
    X = random.rand(300, 6)
    y = (X[:, 2] > 0.5) ^ (random.rand(300) < 0.2)
    model = SwarmC45Classifier().fit(X, y)
    allowed = set(np.flatnonzero(model.weights_ >= 0.5))
    asked = {node.question.column for node in model.root_.walk() if node.question}
    assert 2 in asked <= allowed < set(range(6))


@pytest.mark.parametrize("most_rows", [90, 1000])
def test_inner_folds_keep_groups_whole(most_rows):
    groups = np.arange(300) // 5
    folds = inner_folds(groups % 3, groups, most_rows, seed=0)
    assert sum(len(test) for _, test in folds) == min(most_rows, 300)
    assert all(set(groups[train]).isdisjoint(groups[test]) for train, test in folds)


def test_copies_do_not_flatter_the_fitness():
    random = np.random.RandomState(0)
    groups = np.arange(400) // 8
    X, y = random.rand(50, 4)[groups], random.randint(2, size=50)[groups]
    model = SwarmC45Classifier(particles=3, generations=2)
    together, apart = ([*model.fit_in_steps(X, y, g)][-1].best_fitness for g in (groups, None))
    assert together < 0.75 < 0.9 < apart
