"""The server: tables, pages and commands."""
