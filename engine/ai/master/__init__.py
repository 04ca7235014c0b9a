"""Master: its policies, networks and search, and the evaluation behind hints."""
