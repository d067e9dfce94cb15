"""The paddles' pages for any form: a list of its fields, and a page on which to answer each."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from slaptable.contract.menu import Draw, Go, MenuEntry, MenuPage
from slaptable_engine.forms import Choice, Number, Question, Switch

_MOST_LISTED = 12  # A number with more steps than this gets a keypad instead of a list.


@dataclass(frozen=True)
class FormPages:
    """A form's pages, starting at `page`. The owner keeps the answers that `change` is given."""

    title: str
    questions: Callable[[], Sequence[Question]]  # Gives the form as it stands, as `fill` does.
    change: Callable[[str, object], None]  # Takes a field's name and its new answer.
    submit: MenuEntry | None = None  # This heads the page, if the form has to be sent.

    def page(self) -> MenuPage:
        """If an answer no longer suits, the page says so, and starts at that field."""
        questions = self.questions()
        entries = [
            MenuEntry(
                each.field.label,
                partial(self._open, each),
                each.words,
                _places(each),
                key=_key(each),
            )
            for each in questions
            if each.shown and isinstance(each.field, Choice | Number | Switch)
        ]
        lost = [each for each in questions if each.note]
        notes = dict.fromkeys(each.note for each in lost)
        note = " ".join([*notes, _help(lost[0])]).strip() if lost else ""
        first = [self.submit] if self.submit else []
        return MenuPage(self.title, [*first, *entries], note, start=_key(lost[0]) if lost else None)

    def _open(self, question: Question) -> Draw | None:
        if isinstance(question.field, Switch):
            self.change(question.name, not question.answer)
            return None
        return partial(self._answering, question.name)

    def _answering(self, name: str) -> MenuPage:
        question = next((each for each in self.questions() if each.name == name), None)
        if question is None:
            return MenuPage("", [], back=None)  # A page with no entries is dropped.
        field, asking = question.field, question.asking
        if isinstance(field, Choice):
            offers = field.offered(asking).values()
            return self._list(question, [(each.id, each.label, each.places) for each in offers])
        assert isinstance(field, Number)
        steps = range(asking.get(field.low), asking.get(field.high) + 1, field.step)
        if len(steps) > _MOST_LISTED:
            return self._keypad(question, field, len(steps))
        numbers = sorted({*steps, question.answer}, reverse=True)
        return self._list(question, [(number, field.words(number), ()) for number in numbers])

    def _list(
        self, question: Question, offers: Sequence[tuple[object, str, tuple[int, ...]]]
    ) -> MenuPage:
        def choose(answer: object) -> Go:
            self.change(question.name, answer)
            return Go.BACK

        entries = [
            MenuEntry(
                label,
                partial(choose, answer),
                places=places,
                icon="check" if answer == question.answer else None,
                key=f"answer {answer}",
            )
            for answer, label, places in offers
        ]
        start = f"answer {question.answer}"
        return MenuPage(question.field.label, entries, _help(question), back=None, start=start)

    def _keypad(self, question: Question, field: Number, steps: int) -> MenuPage:
        """Each slap repeats the highlighted key, and a long range has keys for longer strides."""

        def key(label: str, number: object) -> MenuEntry:
            answer = field.nearest(number, question.asking)
            return MenuEntry(label, partial(self.change, question.name, answer))

        strides = [field.step * times for times in (1, 10, 100) if times == 1 or 2 * times < steps]
        entries = [
            key(f"{sign}{stride / field.scale:,g}", question.answer + direction * stride)
            for stride in strides
            for sign, direction in (("+", 1), ("\N{MINUS SIGN}", -1))
        ]
        entries.append(key("As usual", field.usual(question.asking)))
        return MenuPage(
            field.label, entries, _help(question), back="Done", columns=2, display=question.words
        )


def _places(question: Question) -> tuple[int, ...]:
    """A field that is named by a number belongs to that place, and shows its shape."""
    return (int(question.name),) if question.name.isdigit() else ()


def _key(question: Question) -> str:
    return f"field {question.name}"


def _help(question: Question) -> str:
    return question.asking.get(question.field.help)
