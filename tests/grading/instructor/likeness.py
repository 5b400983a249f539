"""How alike two solutions are: the resemblance of their sets of runs of tokens.

Broder, "On the resemblance and containment of documents", 1997. Comments, layout and the names of
variables do not count, and nor does anything that the starter gave.
"""
import re

from grader import c_source
from grader.labs import Lab
from grader.marking import Files

RUN_TOKENS = 6
TOKEN = re.compile(r"(?:\.|->)?[A-Za-z_]\w*\s*\(?|[\d.]+\w*|\S")
KEYWORDS = {"bool", "break", "case", "const", "continue", "do", "double", "else", "false", "float",
            "int", "return", "true"}

Fingerprint = frozenset[tuple[str, ...]]


def tokens_of(code: str) -> list[str]:
    """Every variable becomes x. Functions, fields, types and constants keep their names."""
    tokens = ("".join(token.split()) for token in TOKEN.findall(code))
    return ["x" if re.fullmatch(r"[a-z_]\w*|[A-Z]", token) and token not in KEYWORDS else token
            for token in tokens if token not in "{}"]


def fingerprint(lab: Lab, files: Files, given: set[str]) -> Fingerprint:
    """Of the lab's functions, and of any helpers beyond the `given` functions."""
    results = {function.name: function.empty_result for function in lab.functions}
    runs = set()
    for text in files.values():
        code = c_source.code_only(text)
        for name, found in c_source.definitions(text).items():
            if (name in results or name not in given) and not c_source.is_unwritten(
                    text, found, results.get(name, "")):
                tokens = tokens_of(code[found.body:found.end])
                runs |= {tuple(tokens[i:i + RUN_TOKENS])
                         for i in range(len(tokens) - RUN_TOKENS + 1)}
    return frozenset(runs)


def percent_alike(one: Fingerprint, other: Fingerprint) -> int:
    shared = len(one & other)
    return round(100 * shared / max(len(one) + len(other) - shared, 1))
