"""Questions on bayes."""
