"""`list_program.py PROGRAM` lists the commands, arguments and flags that its help shows."""

import re
import subprocess
import sys
from collections.abc import Iterator

FLAG = re.compile(r"(?:(?P<short>-\w), )?(?P<long>--[\w-]+)(?:\.\.\.)?(?P<value> \[?<\S+)?")
ARGUMENT = re.compile(r"[<\[][A-Z_]+[>\]](\.\.\.)?")


def help_of(*command: str) -> str:
    words = [sys.argv[1], *command, "-h"]
    return subprocess.run(words, capture_output=True, encoding="utf-8", check=True).stdout


def entries(text: str) -> list[str]:
    """The indented entries before the examples, each on one line."""
    listed = re.split(r"(?m)^Examples?:", text)[0]
    return [
        " ".join(entry.split()) for entry in re.findall(r"(?m)^ {2,6}\S.*(?:\n {7,}.*)*", listed)
    ]


def values(name: str, entry: str) -> Iterator[str]:
    for choices in re.findall(r"\[possible values: (.*?)\]", entry):
        yield from (f"{name} may be {choice}" for choice in choices.split(", "))
    # A default that is told in words may be reworded.
    for default in re.findall(r"\[default: ([^\s\]]+?)(?:\]|, or )", entry):
        yield f"{name} is {default} by default"


def facts(text: str) -> Iterator[str]:
    usage = re.findall(r"(?m)^Usage: (.*)", text)[0]
    required = re.findall(r"(--[\w-]+)(?: <\S+>)?|<[A-Z_]+>", usage)
    yield f"requires exactly [{', '.join(flag or 'an argument' for flag in required)}]"
    place = 0
    for entry in entries(text):
        if flag := FLAG.match(entry):
            yield f"{flag['long']} takes {'a' if flag['value'] else 'no'} value"
            if flag["short"]:
                yield f"{flag['long']} is also {flag['short']}"
            yield from values(flag["long"], entry)
        elif argument := ARGUMENT.match(entry):
            place += 1
            yield f"argument {place} is {argument[0].strip('<>[].')}"
            if argument[1]:
                yield f"argument {place} may be repeated"
            yield from values(f"argument {place}", entry)


overview = help_of()
print(*(f"nextpiece: {fact}" for fact in facts(overview)), sep="\n")
for command in (entry.split()[0] for entry in entries(overview)):
    if command[0] != "-" and command != "help":
        print(*(f"{command}: {fact}" for fact in facts(help_of(command))), sep="\n")
