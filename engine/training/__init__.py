"""Self-play training of Master. It needs the `train` extra, and the server never imports it."""
