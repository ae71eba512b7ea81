"""The checker, the sheet and the record. They need only the standard library."""
