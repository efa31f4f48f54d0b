import json

import pytest
from rest_framework import serializers

from common.rendering import JSONRenderer


class Answer(serializers.Serializer):
    rows = serializers.ListField()
    name = serializers.CharField()


@pytest.mark.parametrize("count", [0, 100, 101, 200, 257])
def test_a_long_list_is_written_whole_and_in_order(count):
    answer = {"rows": [{"n": [n]} for n in range(count)], "name": "Zoë"}
    assert json.loads(JSONRenderer().render(Answer(answer).data)) == answer
    assert answer["rows"] == [{"n": [n]} for n in range(count)]
