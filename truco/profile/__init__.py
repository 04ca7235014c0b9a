"""One player's results, stats and exported file. Nothing here imports Django."""
