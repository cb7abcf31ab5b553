"""Edits of JSON with comments, judged by another parser."""

import json
import re

import pyjson5
from hypothesis import given, settings
from hypothesis import strategies as st

from asktui._agents.setup.jsonc_editor import JsoncEditor

KEYS = st.sampled_from(["a", "b", "c", "//", '"}'])
VALUES = st.recursive(
    st.sampled_from([1, True, None, "x", "/* , ]", "\\"]),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(KEYS, inner, max_size=2),
    max_leaves=4,
)
GAPS = st.sampled_from(["", " ", "\n", "\n  ", "\r\n\t", ' // note ,"}\n', "/* note ] */", "\n  // note\n  "])


@st.composite
def documents(draw):
    """An object, and its text with comments between the members of the outer two levels."""

    def written(value, depth):
        if depth == 0 or not isinstance(value, dict):
            return json.dumps(value)
        members = [
            f"{draw(GAPS)}{json.dumps(key)}: {written(member, depth - 1)}{draw(GAPS)}"
            for key, member in value.items()
        ]
        trailing = draw(st.sampled_from(["", ","])) if members else ""
        return f"{{{','.join(members)}{trailing}{draw(GAPS)}}}"

    data = draw(st.dictionaries(KEYS, VALUES)) | {"servers": draw(st.dictionaries(KEYS, VALUES))}
    return data, draw(GAPS) + written(data, 2) + draw(GAPS)


def comments(text):
    return re.findall(r"// note.*|/\* note \] \*/", text)


@settings(derandomize=True, deadline=None, database=None)
@given(documents())
def test_adding_an_entry_changes_nothing_else(document):
    data, text = document
    edited = JsoncEditor(text)
    edited.update("servers", "new", values={"args": ["é"]})
    assert pyjson5.loads(edited.text) == data | {"servers": data["servers"] | {"new": {"args": ["é"]}}}
    assert comments(edited.text) == comments(text)


@settings(derandomize=True, deadline=None, database=None)
@given(documents(), KEYS)
def test_deleting_an_entry_changes_nothing_else(document, key):
    data, text = document
    edited = JsoncEditor(text)
    assert edited.delete("servers", key) == (key in data["servers"])
    data["servers"].pop(key, None)
    assert {"servers": {}} | pyjson5.loads(edited.text) == data
    assert comments(edited.text) == comments(text)


def test_deleting_a_repeated_key_deletes_every_copy():
    edited = JsoncEditor('{"a": 1, "b": 2, "a": 3}')
    edited.delete("a")
    assert json.loads(edited.text) == {"b": 2}


@settings(derandomize=True, deadline=None, database=None)
@given(st.lists(st.sampled_from(["a", "new", "//"])), st.data())
def test_a_list_gains_an_item_once_and_loses_every_copy(items, data):
    members = ",".join(f"{data.draw(GAPS)}{json.dumps(item)}{data.draw(GAPS)}" for item in items)
    text = f'{{"list": [{members}]}}'
    edited = JsoncEditor(text)
    edited.include("list", item="new")
    assert pyjson5.loads(edited.text)["list"] == (items if "new" in items else [*items, "new"])
    edited.exclude("list", item="new")
    assert pyjson5.loads(edited.text).get("list", []) == [item for item in items if item != "new"]
    assert comments(edited.text) == comments(text)
