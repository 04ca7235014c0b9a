"""Computer players. Each gets a `SeatView` and nothing else."""
