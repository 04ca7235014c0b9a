"""Matches between computer players and outside programs."""
