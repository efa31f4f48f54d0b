import json

import pytest

from common.rendering import JSONRenderer, in_lots


@pytest.mark.parametrize("count", [0, 100, 101, 200, 257])
def test_a_long_list_is_written_whole_and_in_order(count):
    rows = [{"n": [n]} for n in range(count)]
    written = JSONRenderer().render({"rows": in_lots(rows), "name": "Zoë"})
    assert json.loads(written) == {"rows": rows, "name": "Zoë"}
