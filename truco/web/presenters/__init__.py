"""Turns a room into what one browser shows. Cards come only from a `SeatView`."""
