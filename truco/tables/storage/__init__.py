"""How a table is sealed for browsers, in every released format. See docs/saving.md."""
