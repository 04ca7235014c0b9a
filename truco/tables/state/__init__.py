"""A table as a value: its chairs, its queue and the match in play."""
