"""A pattern means what it does in JSON Schema: ECMA-262 in Unicode mode, of which Node is the judge."""

import json
import random
import re
import shutil
import subprocess

import pytest

import asktui
from asktui._model.request.parse import understand
from asktui._model.request.pattern_sets import PROPERTIES
from asktui._model.request.patterns import fault_of, matches

# A pattern, a text that it finds, and one that it does not.
STANDARD = [
    (r"^\s$", "\u3000", "\x1c"),
    (r"^\S$", "\x85", "\ufeff"),
    (r"^\p{L}\d$", "é1", "é١"),
    (r"^\p{Script=Greek}\w$", "αa", "αé"),
    (r"^(?<x>a|b)\k<x>$", "bb", "ab"),
    (r"^[^]$", "\n", ""),
    (r"a[]|b", "b", "a"),
    (r"^\u{1F600}\uD83D\uDE00$", "😀😀", "😀"),
    (r"^[\uD83D\uDE00-\uD83D\uDE02]$", "😁", "a"),
    (r"^a$", "a", "a\n"),
    (r"^.$", "\x85", "\u2028"),
    (r"^.$", "😀", "\r"),
    (r"\p{L}\b", "aé", "é"),
    (r"^[^\W\d]$", "_", "é"),
    (r"^[\S\n]$", "\n", "\xa0"),
    (r"[^\p{L}\P{L}]|1", "1", "a"),
    (r"^(?:[^a]|[^b])$", "a", "ab"),
    (r"^\cj\0[\b]$", "\n\0\b", "cj0b"),
    (r"^(?:(a)|b)\1$", "b", "ba"),
    (r"^\1(a\1)$", "a", "aa"),
    (r"^(?:(a)|b)+\1$", "ab", "aba"),
    (r"^(?:(a)|)*\1$", "aa", "a"),
    (r"^(?=((?:|a)+))\1$", "a", "b"),
    (r"(?<=\1(a))b", "aab", "ab"),
    (r"^[a&&b]$", "&", "c"),
    (r"^[+--]$", ",", "a"),
    (r"^[[:alpha:]$", ":", "b"),
    (r"^a{0,99999999999}$", "aa", "b"),
    (r"^(a){9}(b){9}(c){9}(d){9}(e){9}(f){9}$|x", "x", "a"),
]
SINCE_2025 = [
    (r"^(?i:a(?-i:b))c$", "Abc", "ABc"),
    (r"^(?:(?<x>a)|(?<x>b))\k<x>$", "bb", "b"),
]
WITH_ONE_MEANING = [
    (r"^[\w-.]+$", "a-b.c", "a,b"),
    (r"^a\-\_\@\ b$", "a-_@ b", "ab"),
    (r"^{id}]$", "{id}]", "id"),
    (r"^a{$", "a{", "a"),
    (r"^\[[^]]+]$", "[ab]", "[a]]"),
    (r"(?i)^[a-zé]+$", "AÉ", "İ"),
    (r"^(?P<x>a|b)\k<x>$", "aa", "ab"),
    (r"\Aa\Z", "a", "a\n"),
]


@pytest.mark.parametrize(("pattern", "found", "not_found"), STANDARD + SINCE_2025 + WITH_ONE_MEANING)
def test_what_a_pattern_finds(pattern, found, not_found):
    assert fault_of(pattern) == ""
    assert matches(pattern, found) is True
    assert matches(pattern, not_found) is False


@pytest.mark.parametrize(
    ("pattern", "cause"),
    [
        ("[[:alpha:]]", "POSIX"),
        ("[[:alpha:][:digit:]_]", "POSIX"),
        ("a{,3}", "write {0,3}"),
        ("(?:cat){e<=1}", "fuzzy"),
        ("a{2,1}", "wrong way round"),
        ("a++", "the + at character 3 has nothing to repeat"),
        ("(?=a)*", "nothing to repeat"),
        ("(?>a)", "(?>"),
        ("(?s).", "(?s)"),
        ("a(?i)b", "(?i)"),
        ("(?P<x>a)(?P=x)", "(?P="),
        ("(?<x>a)(?<x>b)", "two groups"),
        (r"(a)\2", "group 2"),
        (r"\k<x>", "group x"),
        ("[b-a]", "backwards"),
        (r"\p{Greek}", "sc=Greek"),
        (r"\p{sc=Nowhere}", "no known property"),
        (r"\pL", r"\p is"),
        (r"\h", r"\h is"),
        (r"\033", "octal"),
        (r"\u{110000}", "code point"),
        ("[a", "never closed"),
        ("a)", "closes nothing"),
        ("a\\", "backslash"),
        ("(" * 30 + "a" + ")+" * 30, "repeats too often"),
        ("(" * 999 + ")" * 999, "too deeply"),
    ],
    ids=lambda text: text[:30],
)
def test_anything_else_is_refused_with_the_cause(pattern, cause):
    with pytest.raises(asktui.InvalidRequest, match=r"^questions\[0\]\.pattern: ") as refusal:
        understand({"question": "?", "pattern": pattern})
    assert cause in str(refusal.value)


# It tries each start itself, since V8's own search also starts between the halves of a surrogate pair.
# A group with a flag around the whole pattern becomes that flag, since older versions lack such groups.
JUDGE = r"""
const cases = JSON.parse(require("fs").readFileSync(0, "utf8"));
const verdicts = cases.map(([pattern, texts]) => {
    let expression;
    try {
        const [, flag, source] = pattern.match(/^\(\?([ims]):(.*)\)$/s) ?? [, "", pattern];
        expression = new RegExp(source, `uy${flag}`);
    } catch {
        return null;
    }
    return texts.map((text) => {
        let start = 0;
        for (const character of [...text, ""]) {
            expression.lastIndex = start;
            if (expression.test(text)) return true;
            start += character.length;
        }
        return false;
    });
});
console.log(JSON.stringify(verdicts));
"""
LETTERS = "aaaaabbbbABk1_- \n\r\u2028\xa0\x85\0éÉ١😀ſ\u212aİı&["
ATOMS = r"""
    a a a b b A k i é 😀 - . \d \D \s \S \w \W \n \cJ \0 \x61 \u0062 \u{1F600} \uD83D\uDE00 \uD83D \. \[
    \p{L} \P{Lu} \p{Nd} \p{sc=Latin} [] [^] [ab] [^a] [^b] [a-z] [^\W\d] [\S\n] [^\s\p{Ll}] [\D\P{L}] [a&&b]
    [+--] [[a] [\b\-] [\w-] \1 \1 \2 \k<x>
"""
ASSERTIONS = ["^", "$", r"\b", r"\B"]
QUANTIFIERS = ["", "", "", "", "", "*", "+", "?", "*?", "+?", "??", "{2}", "{0,2}", "{1,}"]
GROUPS = ["(", "(", "(", "(?:"]
FRAMES = ["{}", "{}", "^(?:{})$", "^(?:{})$", "(?i:^(?:{})$)", "(?i:{})", "(?m:{})", "(?s:{})"]
LOOKS = ["(?=", "(?!", "(?<=", "(?<!"]
# None of them can make what is taken though Node refuses it.
SCRAPS = r"( ( ) ) (? (?: (?<x> (?<1> (?<= ? * + | ^ a 1 : [a-b] [b-a] {1} {2,1} \1 \k \k<x> \c \0 \x \u \e"


@pytest.fixture(scope="module")
def node():
    """Gives each pattern's verdicts on its texts, or None if it is refused."""
    if not shutil.which("node"):
        pytest.skip("needs Node")

    def judge(cases):
        return json.loads(subprocess.check_output(["node", "-e", JUDGE], input=json.dumps(cases), text=True))

    return judge


def differences(node, cases):
    found = []
    for (pattern, texts), expected in zip(cases, node(cases), strict=True):
        verdicts = None if fault_of(pattern) else [matches(pattern, text) for text in texts]
        if verdicts != expected:
            found.append((pattern, texts, verdicts, expected))
    return found


def any_pattern(dice, depth):
    pattern = ""
    for _ in range(dice.randint(1, 3)):
        roll = dice.random()
        if roll < 0.1:
            pattern += dice.choice(ASSERTIONS)
        elif roll < 0.2:
            pattern += "|"
        elif roll < 0.3 and depth:
            pattern += f"{dice.choice(LOOKS)}{any_pattern(dice, depth - 1)})"
        elif roll < 0.6 and depth:
            opening = dice.choice(GROUPS)
            pattern += f"{opening}{any_pattern(dice, depth - 1)}){dice.choice(QUANTIFIERS)}"
        else:
            pattern += dice.choice(ATOMS.split()) + dice.choice(QUANTIFIERS)
    return pattern


def any_case(dice, depth=2):
    pattern = any_pattern(dice, depth)
    named = re.sub(r"\((?!\?)", "(?<x>", pattern, count=1)
    return dice.choice(FRAMES).format(named), any_texts(dice)


def any_texts(dice):
    return ["".join(dice.choices(LETTERS, k=dice.randint(0, 4))) for _ in range(12)]


def test_node_agrees_with_the_examples(node):
    assert node([(pattern, texts) for pattern, *texts in STANDARD]) == [[True, False]] * len(STANDARD)


def test_node_finds_the_same_texts(node):
    dice = random.Random(262)
    assert differences(node, [any_case(dice) for _ in range(1000)]) == []


def test_node_refuses_the_same_patterns(node):
    dice = random.Random(262)
    patterns = ["".join(dice.choices(SCRAPS.split(), k=dice.randint(1, 4))) for _ in range(1500)]
    assert differences(node, [(pattern, ["a", "a1"]) for pattern in patterns]) == []


def test_node_has_the_same_properties(node):
    names = [*PROPERTIES, "sc=Grek", "scx=Arabic", "Script=Old_Italic", "lu", "Greek", "sc=greek", "Alnum"]
    assert differences(node, [(rf"\p{{{name}}}", list("aA1١ $-(α中😀\ufe0f\0")) for name in names]) == []
