"""The kinds of question: one module a chapter, one function a kind."""
