"""Pages, sockets and what they show."""
