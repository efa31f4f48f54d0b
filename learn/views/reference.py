"""The rule book and the glossary."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from common.sorting import in_order
from learn.diagrams import DIAGRAMS
from learn.glossary import TERMS
from learn.rules import RULES


@require_safe
def rules(request: HttpRequest) -> HttpResponse:
    context = {
        "rules": [(key, rule, DIAGRAMS.get(key)) for key, rule in RULES.items()],
        "diagrams": {key: diagram.shown() for key, diagram in DIAGRAMS.items()},
    }
    return render(request, "learn/rules.html", context)


@require_safe
def glossary(request: HttpRequest) -> HttpResponse:
    terms = [
        {"key": key, "letter": str(term.name)[0].upper(), **term._asdict()}
        for key, term in in_order(TERMS.items(), lambda item: item[1].name)
    ]
    return render(request, "learn/glossary.html", {"terms": terms})
