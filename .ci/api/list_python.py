"""Lists the public API of the installed Python package."""

import collections.abc
import dataclasses
import inspect
import re
import types
import typing
from collections.abc import Callable, Iterator
from typing import Any, Literal

import numpy as np
import typing_extensions
from numpy.typing import NDArray

import nextpiece

# What annotations may name although it is imported only for type checkers.
CHECKER_NAMES = {
    **{name: getattr(typing_extensions, name) for name in ("Self", "Unpack")},
    **{name: getattr(collections.abc, name) for name in collections.abc.__all__},
    "np": np,
    "NDArray": NDArray,
}
# The special methods that users call through Python's syntax and built-in functions.
SPECIAL = re.compile(
    r"__(bool|call|contains|copy|deepcopy|enter|exit|float|format|getitem|index|int|iter|len|next)__"
    r"|_repr_html_"
)


def hints(owner: Any) -> dict[str, Any]:
    return typing.get_type_hints(owner, localns=CHECKER_NAMES)


def alternatives(hint: Any) -> list[str]:
    """A type with its unions multiplied out, so that a wider type has all of a narrower one's."""
    origin, arguments = typing.get_origin(hint), typing.get_args(hint)
    if isinstance(hint, list):
        return [f"({', '.join('|'.join(alternatives(item)) for item in hint)})"]
    if origin in (typing.Union, types.UnionType):
        return [name for argument in arguments for name in alternatives(argument)]
    if origin is Literal:
        return [repr(argument) for argument in arguments]
    if origin in (np.ndarray, NDArray):
        return ["ndarray"]
    if typing_extensions.is_protocol(hint):
        return [f"anything with {', '.join(sorted(typing_extensions.get_protocol_members(hint)))}"]
    if origin is None:
        return ["None" if hint is types.NoneType else getattr(hint, "__name__", "...")]
    lists: list[list[str]] = [[]]
    for argument in arguments:
        lists = [[*before, name] for before in lists for name in alternatives(argument)]
    return [f"{origin.__name__}[{', '.join(names)}]" for names in lists]


def accepted(name: str, hint: Any) -> Iterator[str]:
    return (f"{name} accepts {alternative}" for alternative in alternatives(hint))


def given(name: str, hint: Any) -> Iterator[str]:
    """A result may gain words, such as a new verdict, but no other type."""
    names = alternatives(hint)
    yield from (f"{name} may be {word}" for word in names if "'" in word)
    kinds = {re.sub(r"'[^']*'", "str", alternative) for alternative in names}
    yield f"{name} is {' | '.join(sorted(kinds))}"


def function_facts(name: str, function: Callable[..., Any]) -> Iterator[str]:
    types_of, required = hints(function), []
    parameters = [p for p in inspect.signature(function).parameters.values() if p.name != "self"]
    for place, parameter in enumerate(parameters, 1):
        kind, hint = parameter.kind, types_of.get(parameter.name)
        if kind is parameter.VAR_KEYWORD:
            for options in typing.get_args(hint):
                for key, option in hints(options).items():
                    yield from accepted(f"{name}({key}=)", option)
            continue
        if kind is parameter.VAR_POSITIONAL:
            yield from accepted(f"{name}(*)", hint)
            continue
        is_unnamed = kind is parameter.POSITIONAL_ONLY or parameter.name.startswith("_")
        label = f"{name}({place})" if is_unnamed else f"{name}({parameter.name}=)"
        yield from accepted(label, hint)
        if kind is parameter.POSITIONAL_OR_KEYWORD:
            yield f"{label} is argument {place}"
        if parameter.default is parameter.empty:
            required.append(str(place) if is_unnamed else parameter.name)
        else:
            yield f"{label} is {parameter.default!r} by default"
    yield f"{name}() requires exactly [{', '.join(required)}]"
    yield from given(f"{name}()", types_of["return"])


def class_facts(name: str, cls: type) -> Iterator[str]:
    for base in cls.__mro__[1:]:
        if base.__module__ == "builtins" or base in PUBLIC.values():
            yield f"{name} is a class derived from {base.__name__}"
    if dataclasses.is_dataclass(cls):
        for field, hint in hints(cls).items():
            if not field.startswith("_"):
                yield from given(f"{name}.{field}", hint)
    # Only the package makes dice.
    elif cls is not nextpiece.Dice and inspect.isfunction(constructor := cls.__init__):
        yield from function_facts(name, constructor)
    for attribute in dir(cls):
        if attribute.startswith("_") and not SPECIAL.fullmatch(attribute):
            continue
        member = getattr(cls, attribute)
        if isinstance(member, property):
            yield from given(f"{name}.{attribute}", hints(member.fget)["return"])
        elif inspect.isfunction(member) or inspect.ismethod(member):
            yield from function_facts(f"{name}.{attribute}", member)


PUBLIC = {
    prefix + name: getattr(module, name)
    for prefix, module in (("", nextpiece), ("results.", nextpiece.results))
    for name in module.__all__
}

print(f"__version__ is {type(nextpiece.__version__).__name__}")
for name, item in PUBLIC.items():
    if inspect.isclass(item):
        print(*class_facts(name, item), sep="\n")
    elif callable(item):
        print(*function_facts(name, item), sep="\n")
