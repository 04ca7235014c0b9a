"""What a group's facts add up to: its members, nights, results and tournaments."""
