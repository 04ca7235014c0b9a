"""What each command does to a group."""
