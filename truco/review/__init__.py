"""Hints, the review of a match, and the stats page."""
