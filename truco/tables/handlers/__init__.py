"""What each command does, and who may give it."""
