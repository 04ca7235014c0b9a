"""Scores, standings and ratings, as pure values and functions."""
