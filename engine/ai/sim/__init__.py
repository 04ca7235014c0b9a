"""The batch simulator, its lookups, and a seat's view as a batch."""
