"""The course's pictures. Each function returns a `Picture`, which shows in a notebook.

`picture.save("tree.pdf")` writes it, and `picture.draw(ax)` paints it on Axes of your own.
"""

# ruff: noqa: F403
from course_lib.plots.association import *
from course_lib.plots.bayes import *
from course_lib.plots.complexity import *
from course_lib.plots.evaluation import *
from course_lib.plots.roc_space import *
from course_lib.plots.trees import *
from course_lib.plots.validation import *
