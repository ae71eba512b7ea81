"""The kinds of question: one package a chapter, one function a kind."""
