"""`make bench`: one module a subject, each with a `jobs()` generator."""
