"""Functions to write on validation."""
