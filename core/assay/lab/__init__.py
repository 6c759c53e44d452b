"""Saved models, limits, records and reports."""
