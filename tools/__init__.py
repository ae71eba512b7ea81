"""Commands that maintain the notebooks."""
