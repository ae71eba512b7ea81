"""Functions to write on trees."""
