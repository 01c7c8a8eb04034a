"""Read a chat completion in the forms that servers send, and find the title in it."""

import re
from dataclasses import dataclass
from typing import Any, Self

from sixhop.base.typedefs import Json, Name
from sixhop.race.agents.agent import View

LONGEST_LINE = 300
OUT_OF_TOKENS = "length", "model_length", "max_tokens"
_END_OF_THOUGHT = re.compile(r"(?i)</think(?:ing)?>|\[/think\]")
_START_OF_THOUGHT = re.compile(r"(?i)<think(?:ing)?>|\[think\]")
_FENCE = re.compile(r"(?m)^[ \t]*(?:```|~~~)[\w-]*[ \t\r]*$|</?answer>")
_ORNAMENTS = re.compile(
    r"""(?i)^[\s*`"'“\[-]*(?:(?:answer|click|link):[\s*`"'“\[]*)?|[\s*`"'”\].]*$"""
)
_QUOTED = re.compile(r'(?:["“]|`+|\*\*|\[\[)(.+?)(?:["”]|`+|\*\*|\]\])')


@dataclass(frozen=True)
class Completion:
    """`text` is None if the server sent none. `error` is what it reports in spite of status 200."""

    text: str | None
    finish: str | None
    error: object
    model: str | None
    usage: Json

    @classmethod
    def of(cls, body: Any) -> Self:
        """Raise LookupError, TypeError or AttributeError for what is no completion."""
        if error := body.get("error"):
            return cls(None, "error", error, None, {})
        choice = body["choices"][0]
        finish = choice.get("finish_reason")
        if error := choice.get("error") or (finish == "error" and "the reply ended in an error"):
            return cls(None, "error", error, None, {})
        text = choice["message"].get("content")
        if isinstance(text, list):  # Mistral sends its reasoning and its answer as chunks.
            parts = [each.get("text") for each in text if each.get("type", "text") == "text"]
            text = "".join(parts) if parts else None
        text = choice["message"].get("refusal") or text
        usage = {key: n for key, n in (body.get("usage") or {}).items() if isinstance(n, int)}
        return cls(None if text is None else str(text), finish, None, body.get("model"), usage)

    @property
    def status(self) -> int | None:
        """The HTTP status that `error` stands for, if it names one."""
        code = str(self.error.get("code") if isinstance(self.error, dict) else None)
        return int(code) if code.isdecimal() else None


def answer_in(reply: str) -> str:
    """Return a reply without its reasoning and its code fences."""
    after = _END_OF_THOUGHT.split(reply)[-1]
    return _FENCE.sub("", _START_OF_THOUGHT.split(after)[0]).strip()


def chosen_title(reply: str, view: View) -> Name:
    """Take the last line or, if that is a sentence, the one title that it quotes."""
    last = answer_in(reply).rpartition("\n")[2].strip()[:LONGEST_LINE]
    links = {str(page): page for page in view.links}
    links |= {f"{page} ({label})": page for page, label in view.labels.items()}
    quoted, plain = {*_QUOTED.findall(last)}, _ORNAMENTS.sub("", last)
    bare = (quoted.pop() if len(quoted) == 1 else plain).partition("|")[0]
    return next((links[title] for title in (last, plain, bare, f"{bare}.") if title in links), bare)
