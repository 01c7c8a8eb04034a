"""An agent that asks a language model, through any chat-completions API."""

import time
from contextlib import suppress
from typing import Self

import httpx2

from sixhop.base.errors import InputError, OutsideError
from sixhop.base.typedefs import Json, Name
from sixhop.mediawiki.network.client import PASSING_STATUSES, retry_after
from sixhop.race.agents.agent import View
from sixhop.race.agents.replies import OUT_OF_TOKENS, Completion, answer_in, chosen_title
from sixhop.race.play.moves import BACK_MARK

ATTEMPTS, FIRST_PAUSE_SECONDS, LONGEST_PAUSE_SECONDS, TIMEOUT_SECONDS = 5, 0.5, 120, 300
QUOTED_LENGTH = 300
BUSY_STATUSES = {*PASSING_STATUSES, *range(520, 525), 529}  # Cloudflare's, and "overloaded".
CONTEXT_STEP, CONTEXT_SLACK = 512, 5  # A cut prompt has about a multiple of this many tokens.
PADDING_WORDS = 64
INSTRUCTIONS = (
    "You are in a wikirace. Reach the goal page in as few clicks as you can, using only the links"
    " of the current page. End your reply with a line that holds only the title of one link."
)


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
        reply = self._ask(INSTRUCTIONS + back, question, view)
        self._check_prompt(INSTRUCTIONS + back, question, reply, view)
        said = self._without_key(reply.text or "")
        title = chosen_title(said, view)
        if reply.finish in OUT_OF_TOKENS and (
            "\n" in answer_in(said) or title not in (*view.links, BACK_MARK)
        ):
            raise self._failure("the model ran out of tokens. Raise max_tokens in its parameters")
        if reply.text is None or reply.finish == "content_filter":
            raise self._failure(f"the reply was withheld or has no content ({reply.finish})")
        view.notes["reply"] = said
        view.notes["model"] = reply.model and self._without_key(str(reply.model))
        view.notes |= {key: reply.usage.get(key) for key in ("prompt_tokens", "completion_tokens")}
        return title

    def _check_prompt(self, system: str, question: str, reply: Completion, view: View) -> None:
        """Ollama cuts a prompt to its context, and shows that only in the count of tokens.

        A count is suspect if it is round, or less than a token for each word and line. The proof is
        that a longer prompt counts no more.
        """
        read = reply.usage.get("prompt_tokens", 0)
        least = len(f"{system} {question}".split()) + question.count("\n")
        is_round = read > CONTEXT_SLACK >= min(read % CONTEXT_STEP, -read % CONTEXT_STEP)
        if read <= 1 or not (read < least or is_round):  # Some proxies count nothing.
            return
        began, waited, again = time.monotonic(), view.waited, None
        with suppress(OutsideError):  # A server that refuses a long prompt does not cut it.
            again = self._ask(system, "Read on. " * (PADDING_WORDS // 2) + question, view)
        view.waited = waited + time.monotonic() - began
        if again and again.usage.get("prompt_tokens", 0) < read + PADDING_WORDS // 2:
            raise self._failure(
                f"the server cut the prompt short, to {read:,} tokens. Give it a longer context"
                " (in Ollama, OLLAMA_CONTEXT_LENGTH), or send less with --max-links or --text"
            )

    def _ask(self, system: str, question: str, view: View) -> Completion:
        messages = [{"role": "system", "content": system}, {"role": "user", "content": question}]
        for attempt in range(ATTEMPTS):
            began = time.monotonic()
            try:
                reply = self._http.post(self._url, json={**self._fields, "messages": messages})
            except httpx2.HTTPError as error:
                cause, pause = str(error) or type(error).__name__, 0.0
                passes = not isinstance(error, httpx2.ConnectError | httpx2.UnsupportedProtocol)
            else:
                status, cause = reply.status_code, f"HTTP {reply.status_code} {reply.text}"
                if reply.is_success:
                    if not (completion := self._read(reply)).error:
                        return completion
                    status = completion.status or httpx2.codes.BAD_GATEWAY
                    cause = f"an error inside HTTP {reply.status_code}: {completion.error}"
                pause = retry_after(reply)
                passes = status in BUSY_STATUSES and pause <= LONGEST_PAUSE_SECONDS
            if not passes or attempt == ATTEMPTS - 1:
                break
            time.sleep(max(pause, FIRST_PAUSE_SECONDS * 2**attempt))
            view.waited += time.monotonic() - began
        raise self._failure(cause)

    def _read(self, reply: httpx2.Response) -> Completion:
        try:
            return Completion.of(reply.json())
        except (ValueError, LookupError, TypeError, AttributeError):
            raise self._failure(f"it is no chat completion: {reply.text}") from None

    def _failure(self, cause: str) -> OutsideError:
        quoted = " ".join(self._without_key(cause).split())[:QUOTED_LENGTH]
        return OutsideError(f"No answer from {self._place}: {quoted}")

    def _without_key(self, text: str) -> str:
        return text.replace(self._key, "[key]") if self._key else text
