"""A lesson's set of questions."""

import runpy
from collections.abc import Callable

from coursekit.exercises.question import Feedback, Question
from coursekit.folders import NOTEBOOKS
from coursekit.tables import choose


class Checker:
    """Call it with an exercise's name and your answer: `check("total", total)`."""

    def __init__(self) -> None:
        self.questions: dict[str, Callable[..., Question]] = {}

    def question(self, build: Callable[..., Question]) -> Callable[..., Question]:
        """Register a function that builds a question, under the function's name.

        In an assignment, the function is given the student's data.
        """
        self.questions[build.__name__] = build
        return build

    def __call__(self, name: str, answer: object) -> Feedback:
        return self.questions[choose(name, self.questions, "exercise")]().judge(answer)


def for_lesson(lesson: int | str) -> Checker:
    """The checks for a lesson of the course, by its number, or for the "appendix"."""
    files = {path.stem.removeprefix("lesson_"): path for path in NOTEBOOKS.glob("checks/*.py")}
    name = choose(str(lesson).zfill(2), sorted(files), "lesson")
    return runpy.run_path(str(files[name]))["check"]
