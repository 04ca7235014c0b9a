"""A group in the server's memory: who is looking at it, and the tables that it has set."""
