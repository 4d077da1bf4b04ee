"""`Values` is a cache key, so nothing may change one."""

import copy
import operator
import pickle

import pytest

from designer.model.values import Values

CHANGES = {
    "set": lambda values: operator.setitem(values, "crew", 2),
    "delete": lambda values: operator.delitem(values, "crew"),
    "merge in place": lambda values: operator.ior(values, {"crew": 2}),
    "clear": lambda values: values.clear(),
    "pop": lambda values: values.pop("crew"),
    "popitem": lambda values: values.popitem(),
    "setdefault": lambda values: values.setdefault("shots", 2),
    "update": lambda values: values.update(crew=2),
}


@pytest.mark.parametrize("change", CHANGES.values(), ids=CHANGES)
def test_a_change_is_refused(change):
    values = Values(crew=5)
    with pytest.raises(TypeError, match="cannot be changed"):
        change(values)
    assert values == {"crew": 5}


@pytest.mark.parametrize(
    "again", [copy.copy, copy.deepcopy, lambda v: pickle.loads(pickle.dumps(v))]
)
def test_a_copy_is_the_same_key(again):
    values = Values(crew=5, skilled=True, damage="2d6")
    assert type(again(values)) is Values
    assert {values: "found"}[again(values)] == "found"


def test_updated_leaves_the_original_alone():
    values = Values(crew=5, shots=60)
    assert values.updated({"crew": 2, "shots": None}) == {"crew": 2}
    assert values == {"crew": 5, "shots": 60}
