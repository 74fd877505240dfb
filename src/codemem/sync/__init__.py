"""Brings the catalog up to date."""
