"""A group of friends that lasts: its nights, seasons and tournaments. No Django."""
