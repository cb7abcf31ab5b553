"""The hook against the types of Claude Code's SDK. Claude Code itself is never run.

The SDK is large and no test dependency, so pytest runs this file only when it is named.
"""

import typing

import pytest
from claude_agent_sdk import types as sdk

from tests.agents.test_claude_hook import EVENT, output_after


def assert_fits(value, typed_dict):
    hints = typing.get_type_hints(typed_dict)
    assert typed_dict.__required_keys__ <= value.keys() <= hints.keys()
    for name, member in value.items():
        kind = typing.get_origin(hints[name]) or hints[name]
        if kind is typing.Literal:
            assert member in typing.get_args(hints[name])
        elif kind in (str, dict):
            assert isinstance(member, kind)


@pytest.mark.parametrize("key", ["2", "Escape"])
def test_the_hook_speaks_the_sdks_types(key, tmp_path):
    assert_fits(EVENT, sdk.PreToolUseHookInput)
    output = output_after(key, ["hook", "claude"], EVENT, tmp_path)
    assert_fits(output, sdk.SyncHookJSONOutput)
    assert_fits(output["hookSpecificOutput"], sdk.PreToolUseHookSpecificOutput)
