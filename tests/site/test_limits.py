import sys
from importlib import import_module

from common.limits import Limit


def test_no_two_limits_share_a_counter():
    import_module("bgsite.urls")
    modules = [vars(module) for module in list(sys.modules.values()) if module]
    limits = {id(each): each for names in modules for each in names.values() if type(each) is Limit}
    names = [limit.name for limit in limits.values()]
    assert "complaints" in names
    assert sorted(names) == sorted(set(names))
