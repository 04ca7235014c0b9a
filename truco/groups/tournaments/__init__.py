"""Tournaments, as pure functions of a plan, a recorded draw and the results so far."""
