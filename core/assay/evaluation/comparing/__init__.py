"""Many models on the same folds: paired tests, nested tuning and the plain script."""
