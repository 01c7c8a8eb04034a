"""An agent that asks a language model, through any chat-completions API."""

import re
import time
from typing import Self

import httpx2

from sixhop.base.errors import InputError, OutsideError
from sixhop.base.typedefs import Json, Name
from sixhop.mediawiki.network.client import PASSING_STATUSES, retry_after
from sixhop.race.agents.agent import View
from sixhop.race.play.moves import BACK_MARK

ATTEMPTS, FIRST_PAUSE_SECONDS, LONGEST_PAUSE_SECONDS, TIMEOUT_SECONDS = 5, 0.5, 120, 300
QUOTED_LENGTH = 300
INSTRUCTIONS = (
    "You are in a wikirace. Reach the goal page in as few clicks as you can, using only the links"
    " of the current page. End your reply with a line that holds only the title of one link."
)
_ORNAMENTS = re.compile(
    r"""(?i)^[\s*`"'“\[-]*(?:(?:answer|click|link):[\s*`"'“\[]*)?|[\s*`"'”\].]*$"""
)
_QUOTED = re.compile(r'(?:["“`]|\*\*|\[\[)(.+?)(?:["”`]|\*\*|\]\])')


class ChatAgent:
    """A model as an agent. Each move is one request. Close it, or use it in a `with` block.

    - `url`: the API's address, with or without "/chat/completions".
    - `model`: the model's name there.
    - `key`: sent to that address alone, and removed from all that is kept or shown.
    - `text_length`: how many characters of each page's text to send.
    - `parameters`: more fields for each request, such as `{"temperature": 0}`.
    """

    def __init__(
        self,
        url: str,
        model: str,
        *,
        key: str | None = None,
        text_length: int = 0,
        parameters: Json | None = None,
    ) -> None:
        try:
            address = httpx2.URL(url)
        except httpx2.InvalidURL as error:
            raise InputError(f"The agent's URL cannot be used: {error}") from None
        if address.userinfo:  # It would be sent in place of the key, and not be hidden in errors.
            raise InputError("Take the password out of the agent's URL, and give it as the key")
        self._key = key = (key or "").strip()
        if not (key.isascii() and key.isprintable()):
            raise InputError("The API key has characters that no key has")
        path = address.path.rstrip("/").removesuffix("/chat/completions") + "/chat/completions"
        self._url = address.copy_with(path=path)
        self._place = f"{address.scheme}://{address.netloc.decode()}{path}"  # Without any secret.
        self._fields, self._text_length = {"model": model, **(parameters or {})}, text_length
        headers = {"Authorization": f"Bearer {key}"} if key else {}
        self._http = httpx2.Client(headers=headers, timeout=TIMEOUT_SECONDS)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_error: object) -> None:
        self.close()

    def close(self) -> None:
        """Close the connections."""
        self._http.close()

    def __call__(self, view: View) -> Name | None:
        if not (view.links or view.can_go_back):
            return None
        back = f" To go back, answer {BACK_MARK}" * view.can_go_back
        question = f"{view.words(self._text_length)}\n\nWhich link leads towards {view.goal}?"
        messages = [
            {"role": "system", "content": INSTRUCTIONS + back},
            {"role": "user", "content": question},
        ]
        reply = self._post({**self._fields, "messages": messages})
        try:
            content = reply.json()["choices"][0]["message"]["content"]
        except (ValueError, LookupError, TypeError):
            raise self._failure(f"it is no chat completion: {reply.text}") from None
        view.notes["reply"] = said = self._without_key(str(content or ""))
        return chosen_title(said, view)

    def _post(self, request: Json) -> httpx2.Response:
        for attempt in range(ATTEMPTS):
            try:
                reply = self._http.post(self._url, json=request)
            except httpx2.HTTPError as error:
                cause, pause = str(error) or type(error).__name__, 0.0
                passes = not isinstance(error, httpx2.ConnectError | httpx2.UnsupportedProtocol)
            else:
                if reply.is_success:
                    return reply
                cause, pause = f"HTTP {reply.status_code} {reply.text}", retry_after(reply)
                passes = reply.status_code in PASSING_STATUSES and pause <= LONGEST_PAUSE_SECONDS
            if not passes or attempt == ATTEMPTS - 1:
                break
            time.sleep(max(pause, FIRST_PAUSE_SECONDS * 2**attempt))
        raise self._failure(cause)

    def _failure(self, cause: str) -> OutsideError:
        quoted = " ".join(self._without_key(cause).split())[:QUOTED_LENGTH]
        return OutsideError(f"No answer from {self._place}: {quoted}")

    def _without_key(self, text: str) -> str:
        return text.replace(self._key, "[key]") if self._key else text


def chosen_title(reply: str, view: View) -> Name:
    """Take the last line or, if that is a sentence, the one title that it quotes."""
    last = reply.strip().rpartition("\n")[2].strip()[:QUOTED_LENGTH]
    links = {str(page): page for page in view.links}
    links |= {f"{page} ({label})": page for page, label in view.labels.items()}
    quoted = {*_QUOTED.findall(last)}
    bare = (quoted.pop() if len(quoted) == 1 else _ORNAMENTS.sub("", last)).partition("|")[0]
    return next((links[title] for title in (last, bare, f"{bare}.") if title in links), bare)
