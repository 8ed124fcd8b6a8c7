"""A lesson: the pupil plays their own steps, and Enter plays the tutor's."""

from textual.content import Content

from engine.astral.learning.lesson import Step
from engine.astral.learning.practice import PUPIL
from engine.astral.state import Ladder
from engine.dice.source import Faces
from saves.session import Reply
from tui.art.parts import ACT_HERE, LABEL, SUM, beside
from tui.astral.learn.arena import GuidedArena
from tui.astral.learn.course import LearnPages
from tui.astral.learn.guide import Speech, prompt, with_keys
from tui.widgets.keybar import key
from tui.widgets.paint import Part, text


class LessonPage(GuidedArena):
    HELP = (
        "You are Ember. Make the move that the lesson asks for; any other is answered, and not played. "
        "The dice of a lesson are set, so that it goes the same way every time. "
        "Each card gives an action's chance with fair dice, and what each side adds to its die."
    )
    BINDINGS = [
        key("enter", "play", about="Make the move that is marked ▶"),
        key("enter,space", "tutor_moves", "let the Tutor move", "Let the Tutor move"),
        key("enter,n", "next_lesson", "next lesson", "Go on to the next lesson"),
        key("enter,n", "first_puzzle", "try a puzzle", "Go on to the puzzles"),
    ]

    def __init__(self, pages: LearnPages, lesson_id: str) -> None:
        super().__init__(pages)
        self._lesson_id = lesson_id
        self._lesson = pages.course.lessons[lesson_id]
        self._steps_played = 0
        self._correction = ""

    @property
    def _step(self) -> Step | None:
        """The step to be played next, or None once the lesson is over."""
        return next(iter(self._lesson.steps[self._steps_played :]), None)

    @property
    def awaits_move(self) -> bool:
        return self._step is not None and self.table.live_duel().mover.name == PUPIL

    def place(self) -> str:
        ids = list(self.learn.course.lessons)
        return f"lesson {ids.index(self._lesson_id) + 1} of {len(ids)} · {self._lesson.title}"

    def on_mount(self) -> None:
        self._record_if_over()

    def _record_if_over(self) -> None:
        if self._step is None:
            with self.showing_refusals():
                self.learn.course.finish_lesson(self._lesson_id)

    def speech(self) -> Speech:
        if self._step is None:
            return Speech("✓ LEARNED", self._lesson.learned, color="$success")
        set_dice = text(("the dice are set for this lesson", SUM))
        if not self.awaits_move:
            words = text(self._step.say, " ", prompt("Enter", "goes on.", "tutor_moves"))
            return Speech("THE TUTOR'S TURN", words, set_dice, "$secondary")
        if self._correction:
            return Speech("○ NOT THIS TIME", with_keys(self._correction), set_dice, "$warning")
        return Speech("▶ YOUR TURN", with_keys(self._step.say), set_dice)

    def beside_speech(self, width: int) -> list[Part]:
        marks = [
            self._mark(number, lesson_id) for number, lesson_id in enumerate(self.learn.course.lessons, 1)
        ]
        half = (len(marks) + 1) // 2
        return ["", *beside((marks[:half], 18), (marks[half:], 18))]

    def _mark(self, number: int, lesson_id: str) -> Content:
        course = self.learn.course
        mark: Part = ("✓", "$success") if lesson_id in course.finished else ("·", SUM)
        style = f"bold {ACT_HERE}" if lesson_id == self._lesson_id else LABEL
        return text(mark, (f" {number} {course.lessons[lesson_id].title}", style))

    def send(self, line: str, faces: Faces | None = None) -> None:
        """Play the step with its set dice if `line` is its move, and otherwise answer kindly."""
        step = self._step
        assert step
        if line == step.move:
            super().send(step.command)
            return
        verb = line.split()[0]
        answer = next((words for kind, words in step.instead.items() if kind == verb), "")
        self._correction = answer or f"{verb.title()} can wait, and no turn is lost. {step.say}"
        self.repaint_all()

    def played(self, reply: Reply, before: Ladder) -> None:
        self._steps_played += 1
        self._correction = ""
        super().played(reply, before)
        self._record_if_over()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "tutor_moves":
            return self._step is not None and not self.awaits_move
        if action in ("next_lesson", "first_puzzle"):
            is_last = self.learn.course.lesson_after(self._lesson_id) is None
            return self._step is None and is_last == (action == "first_puzzle")
        if action in ("play_out", "retry"):
            return self._step is None
        return super().check_action(action, parameters)

    def action_tutor_moves(self) -> None:
        assert self._step
        self.send(self._step.move)

    def action_retry(self) -> None:
        self.switch_to(self.learn.lesson(self._lesson_id))

    def action_next_lesson(self) -> None:
        if following := self.learn.course.lesson_after(self._lesson_id):
            self.switch_to(self.learn.lesson(following))

    def action_first_puzzle(self) -> None:
        course = self.learn.course
        if puzzle := course.first_of(course.puzzles):
            self.switch_to(self.learn.puzzle(puzzle))
