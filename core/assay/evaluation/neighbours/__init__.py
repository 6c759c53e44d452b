"""Nearest neighbours beyond classes: regression and anomalies."""
