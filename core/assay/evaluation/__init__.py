"""Folds, the fold runner, metrics, sweeps, boundaries and the cache."""
