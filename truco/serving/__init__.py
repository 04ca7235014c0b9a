"""Putting the game on a network: the listener, its limits, and who gets in."""
