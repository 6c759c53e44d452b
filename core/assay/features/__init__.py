"""Filters, rankings and projections, as scikit-learn transformers."""
