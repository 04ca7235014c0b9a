"""The pages and fragments of hints, reviews and stats."""
