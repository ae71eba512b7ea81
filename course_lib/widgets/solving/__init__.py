"""The solver: paste an exercise, then read its working or be checked on it.

`pasted` tells what kind of data the text holds. `records`, `baskets` and `counts` each ask a `Form`
for what they need to know, and write the lines of a `Script`. Running those lines gives the
working, so the solver computes nothing itself. `page` is the widget.
"""
