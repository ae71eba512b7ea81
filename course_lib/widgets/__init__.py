"""Explorers: controls to move, with the working beside the picture."""

# ruff: noqa: F403
from course_lib.widgets.association import *
from course_lib.widgets.bayes import *
from course_lib.widgets.complexity import *
from course_lib.widgets.drilling import *
from course_lib.widgets.evaluation import *
from course_lib.widgets.roc import *
from course_lib.widgets.trees import *
from course_lib.widgets.validation import *
