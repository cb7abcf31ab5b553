"""The quick reading of a command line never differs from argparse's."""

from hypothesis import given, settings
from hypothesis import strategies as st

from asktui._doors.cli.arguments import parse_into
from asktui._doors.cli.command_words import read_words
from asktui._doors.cli.commands import COMMANDS
from asktui._doors.cli.invocation import Invocation

VALUES = ["1", "-1", "", "-", "a b", "yes", "json", "tmux", "claude", "bash", "--no-multi", "--bell=1", "-qa"]


@st.composite
def command_lines(draw):
    command = draw(st.sampled_from(sorted(COMMANDS)))
    flags = [name for argument in COMMANDS[command].arguments for name in argument.names if name[0] == "-"]
    flag, value = st.sampled_from([*flags, "--no-bell"]), st.sampled_from(VALUES)
    part = (
        st.tuples(flag)
        | st.tuples(value)
        | st.tuples(flag, value)
        | st.tuples(st.tuples(flag, value).map("=".join))
    )
    return command, [word for words in draw(st.lists(part, max_size=3)) for word in words]


def test_what_it_takes_argparse_takes_alike():
    taken = set()

    @given(command_lines())
    @settings(max_examples=1000)
    def check(line):
        command, words = line
        if (values := read_words(command, words)) is not None:
            run = Invocation(None, None)
            run.command = command
            before = set(vars(run))
            parse_into(run, words)
            assert values == {
                name: each for name, each in vars(run).items() if name not in before and each is not None
            }
            taken.update(values)

    check()
    assert len(taken) > 20


def test_after_two_dashes_every_word_is_an_option():
    assert read_words("choose", ["--multi", "--", "-a", "--multi"]) == {
        "multi": True,
        "words": ["-a", "--multi"],
    }
