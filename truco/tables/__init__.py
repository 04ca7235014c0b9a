"""Tables and the people at them. Nothing here imports Django."""
