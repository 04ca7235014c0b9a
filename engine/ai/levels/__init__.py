"""The four levels, the pruning of foolish moves, and the one entry point, `player.choose`."""
