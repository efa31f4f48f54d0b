"""A form that arrives twice. test_forms.py sends every form twice; these are the edges."""

from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest
from django.core.cache import cache

from common.models import Submission
from games.models import Match
from moderation import services as moderation
from tests.site.pages import Page
from tests.support.site import PASSWORD, unique

CHALLENGE = {"who": "named", "opponent": "bob"}


def last_button(client, url):
    return Page(url, client.get(url).text.partition("<footer")[0]).buttons[-1]


@pytest.fixture
def anns(ann, bob, client_of):
    return client_of(ann)


def test_a_late_copy_leads_to_the_same_match_and_says_so(anns):
    button = last_button(anns, "/challenges/new/")
    first = button.press(anns, **CHALLENGE)
    cache.clear()
    assert button.press(anns, **CHALLENGE).url == first.url
    assert "already sent" in anns.get(first.url).text
    assert Match.objects.count() == 1


def test_a_fresh_page_other_content_or_a_script_means_it_again(anns):
    for __ in range(2):
        button = last_button(anns, "/challenges/new/")
        button.press(anns, **CHALLENGE)
    button.press(anns, **CHALLENGE, length=7)
    button.press(anns, **CHALLENGE)
    del button.form.hidden["form_key"]
    for __ in range(2):
        button.press(anns, **CHALLENGE)
    assert Match.objects.count() == 6


def test_a_form_that_was_refused_can_be_sent_again(anns, ann, bob):
    button = last_button(anns, "/challenges/new/")
    moderation.block(bob, ann)
    assert "cannot play" in button.press(anns, **CHALLENGE).text
    moderation.unblock(bob, ann)
    button.press(anns, **CHALLENGE)
    assert Match.objects.count() == 1


def test_somebody_else_never_gets_the_answer_to_a_form(anns, cyd, client_of):
    button = last_button(anns, "/challenges/new/")
    assert button.press(anns, **CHALLENGE).url != button.press(client_of(cyd), **CHALLENGE).url


def test_a_copy_gives_up_on_a_first_that_never_finishes(anns, monkeypatch):
    button = last_button(anns, "/challenges/new/")
    button.press(anns, **CHALLENGE)
    Submission.objects.update(location="")
    monkeypatch.setattr("common.submissions.LONGEST_WAIT_SECONDS", 0.1)
    assert "still working" in button.press(anns, **CHALLENGE).text
    assert Match.objects.count() == 1


def test_copies_that_arrive_together_all_get_the_one_answer(site):
    def at_once(url, cookies, **typed):
        with httpx.Client(base_url=site.url, cookies=cookies, trust_env=False) as browser:
            form = last_button(browser, url).form
            data, cookies = {**form.hidden, **form.values, **typed}, dict(browser.cookies)

        def send(__):
            options = {"cookies": cookies, "trust_env": False, "timeout": 60}
            return httpx.post(site.url + url, data=data, **options)

        with ThreadPoolExecutor(4) as threads:
            return list(threads.map(send, range(4)))

    answers = at_once("/signup/", {}, username=unique("twice"), password=PASSWORD)
    [login] = {answer.cookies["sessionid"] for answer in answers}
    answers = at_once("/challenges/new/", {"sessionid": login}, who="link")
    assert len({answer.headers["Location"] for answer in answers}) == 1
