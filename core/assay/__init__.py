"""Assay: honest classification scores for a table."""
