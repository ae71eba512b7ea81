"""The written questions: one module a chapter."""
