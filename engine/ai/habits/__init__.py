"""What is counted of a player. Nothing here imports NumPy."""
