"""Truco's rules and computer players. Randomness is always passed in."""
