"""The checker. It needs only the standard library, so that it also runs in a browser."""
