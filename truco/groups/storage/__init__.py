"""Stored formats: the facts that browsers keep, and the exported file."""
