"""Bytes to table to Dataset: reading, column roles, checks and the catalogue."""
