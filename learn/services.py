"""An account's progress through the lessons: for each slug, the number of steps done."""

from accounts.models import User
from learn.models import Progress


def progress_of(user: User) -> dict[str, int]:
    return dict(user.lesson_progress.values_list("lesson", "steps"))


def record_progress(user: User, progress: dict[str, int]) -> None:
    """Progress only grows, so repeating a lesson, or doing one on two devices, loses nothing."""
    for lesson, steps in progress.items():
        row, __ = user.lesson_progress.get_or_create(lesson=lesson, defaults={"steps": steps})
        Progress.objects.filter(pk=row.pk, steps__lt=steps).update(steps=steps)
