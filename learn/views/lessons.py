"""The list of lessons, one lesson, and the judging of a try."""

from typing import NamedTuple

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.html import escape
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from accounts.services import player_of, preferences_of
from common.errors import NotFound
from learn.course import LESSONS
from learn.glossary import with_terms
from learn.progress import recall, remember
from learn.rules import RULES
from learn.steps import Lesson, Outcome

LONGEST_ANSWER = 200


class Standing(NamedTuple):
    lesson: Lesson
    done: int

    @property
    def finished(self) -> bool:
        return self.done >= len(self.lesson.steps)


def _find(slug: str) -> Lesson:
    if slug not in LESSONS:
        raise NotFound(_("There is no such lesson."))
    return LESSONS[slug]


@require_safe
def index(request: HttpRequest) -> HttpResponse:
    progress = recall(request)
    standings = [Standing(lesson, progress.get(slug, 0)) for slug, lesson in LESSONS.items()]
    context = {
        "standings": standings,
        "begun": bool(progress),
        "next": next((standing.lesson for standing in standings if not standing.finished), None),
    }
    return render(request, "learn/index.html", context)


@require_safe
def lesson(request: HttpRequest, slug: str) -> HttpResponse:
    found, slugs = _find(slug), list(LESSONS)
    number = slugs.index(slug) + 1
    # The lessons speak of light checkers and the bottom right, so only these are the reader's own.
    preferences = preferences_of(player_of(request))
    data = {
        "look": {name: preferences[name] for name in ("theme", "sound")},
        "steps": [step.shown() for step in found.steps],
        "done": recall(request).get(slug, 0),
    }
    following = LESSONS[slugs[number]] if number < len(slugs) else None
    context = {"lesson": found, "following": following, "data": data}
    return render(request, "learn/lesson.html", context)


@require_POST
def attempt(request: HttpRequest, slug: str, number: int) -> HttpResponse:
    steps = _find(slug).steps
    if not 0 < number <= len(steps):
        raise NotFound(_("This lesson has no such step."))
    verdict = steps[number - 1].judge(request.POST.get("answer", "")[:LONGEST_ANSWER].strip())
    rule = None
    if verdict.rule:
        url = f"{reverse('learn:rules')}#{verdict.rule}"
        rule = {"title": RULES[verdict.rule].title, "url": url}
    solved = verdict.outcome is Outcome.SOLVED
    # Only praise has links. A refusal may quote what was typed, brackets and all.
    text = with_terms(verdict.text) if solved else escape(verdict.text)
    response = JsonResponse(
        {"outcome": verdict.outcome, "text": text, "rule": rule, "scenes": verdict.scenes}
    )
    if solved:
        remember(request, response, slug, number)
    return response
