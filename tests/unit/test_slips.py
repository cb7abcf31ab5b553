"""A doubled key that has closed a dialog does not reach the agent."""

import pytest

from asktui._routes.wrapper.slips import Slips


@pytest.fixture
def slips():
    slips = Slips()
    slips.expect(10)
    return slips


@pytest.mark.parametrize("keys", [b"\r", b"\x1b", b"\x03\x03", b"\x1b[27u", b"\x1b[99;5u"])
def test_a_way_out_is_dropped_while_it_keeps_coming(slips, keys):
    assert [slips.without(keys, now) for now in (10.3, 10.6, 11.1)] == [b"", b"", keys]


def test_other_keys_and_reports_pass(slips):
    assert slips.without(b"\x1b[A\x1b[I\r", 10.1) == b"\x1b[A\x1b[I"


def test_whoever_types_is_back_at_the_prompt(slips):
    assert [slips.without(keys, 10.1) for keys in (b"y", b"\r")] == [b"y", b"\r"]
