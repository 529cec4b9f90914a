"""A practice course in two unlike skins, with a server that keeps the score.

with serve() as course:
    ...  # work through course.url("en")
    for task in course.score("en"):
        print(task.title, task.credited, task.detail)
"""

from ._course import SKINS, Course, serve
from ._progress import Task

__all__ = ["SKINS", "Course", "Task", "serve"]
