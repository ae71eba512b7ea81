"""Functions to write on pruning."""
