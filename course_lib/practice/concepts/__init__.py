"""The true and false statements: one module a chapter."""
