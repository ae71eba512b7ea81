"""The "write the function" exercises: one module a chapter."""
