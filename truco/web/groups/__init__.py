"""The pages and sockets of groups, and of the score counter."""
