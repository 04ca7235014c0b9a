"""What the computer characters say. It depends only on what the whole table has seen."""
