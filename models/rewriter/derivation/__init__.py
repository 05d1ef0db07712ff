"""Labelled pairs from public data, which is not shipped."""
