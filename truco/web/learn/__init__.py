"""The rules page and the guided first hand."""
