"""A table in the server's memory, with people coming and going and computers playing."""
