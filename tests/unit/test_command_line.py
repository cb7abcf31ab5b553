"""The parser is built of only the flags that a command line names, and reads it as the whole one would."""

from unittest import mock

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from asktui._doors.cli import arguments
from asktui._doors.cli.commands import COMMANDS
from asktui._doors.cli.invocation import Invocation, UsageError

VALUES = ["1", "-1", "", "-", "a b", "yes", "json", "tmux", "claude", "bash", "--no-multi", "--bell=1", "-qa"]


@st.composite
def command_lines(draw):
    command = draw(st.sampled_from(sorted(COMMANDS)))
    flags = [name for argument in COMMANDS[command].arguments for name in argument.names if name[0] == "-"]
    flag = st.sampled_from([*sorted(set(flags) - {"-V", "--version"}), "--no-bell"])
    value = st.sampled_from(VALUES)
    part = (
        st.tuples(flag)
        | st.tuples(value)
        | st.tuples(flag, value)
        | st.tuples(st.tuples(flag, value).map("=".join))
    )
    return command, [word for words in draw(st.lists(part, max_size=3)) for word in words]


def read(command, words):
    """The values that were given, or the complaint."""
    run = Invocation(None, None)
    run.command = command
    before = set(vars(run))
    try:
        arguments.parse_into(run, words)
    except UsageError as error:
        return str(error)
    return {name: value for name, value in vars(run).items() if name not in before}


def test_it_takes_and_refuses_what_the_whole_parser_does():
    taken = set()

    @given(command_lines())
    @settings(max_examples=400)  # Fewer would not reach every kind that is asserted below.
    def check(line):
        values = read(*line)
        with mock.patch.object(arguments, "_may_be_given", return_value=True):
            assert values == read(*line)
        if isinstance(values, dict):
            taken.update(values)

    check()
    assert len(taken) > 15


def test_after_two_dashes_every_word_is_an_option():
    assert read("choose", ["--multi", "--", "-a", "--multi"]) == {"multi": True, "words": ["-a", "--multi"]}


@pytest.mark.parametrize(
    "usage",
    [
        "confirm [FLAGS] TEXT",
        "choose [FLAGS] [OPTION]...",
        "review [FLAGS] [FILE]",
        "wait [FLAGS] TICKET",
        "run COMMAND...",
    ],
)
def test_a_commands_help_opens_with_one_line_of_usage(usage, capsys):
    with pytest.raises(SystemExit):
        read(usage.split()[0], ["--help"])
    assert capsys.readouterr().out.startswith(f"usage: asktui {usage}\n\n")
