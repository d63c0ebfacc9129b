"""What all results share, and the one conversion that makes them from the Rust results' fields."""

import dataclasses
import functools
import sys
import types
import typing
from collections.abc import Callable
from decimal import Decimal
from fractions import Fraction
from typing import TYPE_CHECKING, Any, TypeVar

if sys.version_info >= (3, 11):
    from typing import dataclass_transform
elif TYPE_CHECKING:
    from typing_extensions import dataclass_transform
else:

    def dataclass_transform(**_: object) -> Any:
        return lambda cls: cls


T = TypeVar("T")

Answer = tuple[dict[str, Any], dict[str, Any]]
"""A Rust result: its fields, and the forms in which the program prints it."""


@dataclass_transform(
    frozen_default=True, kw_only_default=True, field_specifiers=(dataclasses.field,)
)
class Record:
    """Part of a result. Each subclass is a frozen dataclass."""

    def __init_subclass__(cls) -> None:
        dataclasses.dataclass(cls, frozen=True, kw_only=True, repr=False)

    def __setstate__(self, state: dict[str, Any]) -> None:
        # A pickle lacks the fields that were added since. The class supplies plain defaults.
        for field in dataclasses.fields(self):  # type: ignore[arg-type]
            if field.default_factory is not dataclasses.MISSING:
                vars(self)[field.name] = field.default_factory()
        vars(self).update(state)

    def __repr__(self) -> str:
        shown = (field.name for field in dataclasses.fields(self) if field.repr)  # type: ignore[arg-type]
        values = ", ".join(f"{name}={getattr(self, name)!r}" for name in shown)
        return f"{type(self).__name__}({values})"


class Result(Record):
    """A command's answer. `str` gives what the program prints, and `repr` adds its notes."""

    def _form(self, name: str) -> str | None:
        # The forms are no field, so that `dataclasses.asdict` gives the data alone.
        forms: dict[str, str] = vars(self).get("_forms", {})
        return forms.get(name)

    def _required_form(self, name: str) -> str:
        form = self._form(name)
        if form is None:
            raise TypeError(f"this {type(self).__name__} is part of a result; ask the whole one")
        return form

    def __str__(self) -> str:
        text = self._form("text")
        return super().__repr__() if text is None else text.rstrip("\n")

    def __repr__(self) -> str:
        notes = getattr(self, "notes", []) if self._form("text") else []
        return "\n".join([str(self), *(f"note: {note}" for note in notes)])

    def to_json(self) -> str:
        """The object that the program prints with `--json`."""
        return self._required_form("json")


R = TypeVar("R", bound=Result)


def load(cls: type[R], answer: Answer) -> R:
    """The typed result, with its forms and those of its parts."""
    fields, forms = answer
    charts = {name[:-4]: svg for name, svg in forms["texts"].items() if name.endswith(".svg")}
    result: R = _loader(cls)({"charts": charts, **fields})
    vars(result)["_forms"] = forms["texts"]
    for index, part in enumerate(forms["parts"]):
        vars(vars(result)["randomizers"][index])["_forms"] = part["texts"]
    return result


@functools.cache
def _field_loaders(cls: type) -> dict[str, Callable[[Any], Any]]:
    return {name: _loader(hint) for name, hint in typing.get_type_hints(cls).items()}


def _loader(hint: Any) -> Callable[[Any], Any]:
    """The function that turns plain data, which is not None, into a value of this type."""
    origin, arguments = typing.get_origin(hint), typing.get_args(hint)
    if origin in (types.UnionType, typing.Union):
        return _loader(arguments[0])
    if origin is list:
        item = _loader(arguments[0])
        return lambda data: [_unless_none(item, value) for value in data]
    if origin is dict:
        item = _loader(arguments[1])
        return lambda data: {key: _unless_none(item, value) for key, value in data.items()}
    if hint is Fraction:
        # `int` refuses text of more than 4,300 digits, which `Decimal` does not.
        return lambda text: Fraction(*(int(Decimal(part)) for part in text.split("/")))
    if dataclasses.is_dataclass(hint):
        return functools.partial(_record, hint)
    return lambda data: data


def _record(cls: Any, data: dict[str, Any]) -> Any:
    loaders = _field_loaders(cls).items()
    return cls(**{name: _unless_none(loader, data.get(name)) for name, loader in loaders})


def _unless_none(loader: Callable[[Any], T], data: object) -> T | None:
    return None if data is None else loader(data)
