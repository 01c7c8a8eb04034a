"""The rules as pydantic's types, with their limits, for the servers of HTTP and MCP."""

from typing import Annotated, Any, Literal

from pydantic import Field

from sixhop.base.rule_table import MAX_NAME_LENGTH, Rule, Takes

_TEXT = Annotated[str, Field(min_length=1, max_length=MAX_NAME_LENGTH, coerce_numbers_to_str=True)]


def field_of(rule: Rule) -> tuple[Any, object]:
    """Return the type of a rule's field, and its default."""
    one: Any = _TEXT
    if rule.choices:
        one = Literal[rule.values]
    elif rule.takes is Takes.NUMBER:
        one = Annotated[int, Field(ge=0, le=rule.most)]
    elif rule.takes is Takes.FLAG:
        one = bool
    if rule.is_list:
        # Pydantic would make a deep copy of a list for every request.
        return Annotated[list[one], Field(max_length=rule.most, description=rule.help)], ()
    kind = one | None if rule.unset is None else one
    return Annotated[kind, Field(description=rule.help)], rule.unset
