"""The stats page, with import and export."""
