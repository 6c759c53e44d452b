"""Published figures, set beside what Assay measures on the same tables."""
