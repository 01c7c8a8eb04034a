"""The ways into a room: the address as guests type it, and its QR code."""

import re
from typing import TypedDict
from urllib.parse import urlencode

from fastapi import APIRouter, Response
from fastapi.responses import RedirectResponse
from pydantic import Field
from starlette.convertors import PathConvertor, register_url_convertor

from sixhop.base.errors import InputError
from sixhop.base.extras import require
from sixhop.race.rooms.house import CODE_LENGTH, CODE_LETTERS, tidied_code
from sixhop.web import replies
from sixhop.web.room_routes import Body, Code
from sixhop.web.routing import api_router

MAX_ADDRESS_LENGTH = 500
router, pages = api_router("room"), APIRouter(include_in_schema=False)


class _Typed(PathConvertor):
    """What starts with "room", or is nearly a code. Other unknown addresses are still not found."""

    _code = rf"(?:[ -]*[{CODE_LETTERS}0O1IL]){{{CODE_LENGTH - 1},{CODE_LENGTH + 1}}}"
    regex = rf"(?i:room.*|{_code}[ ./]*)"


register_url_convertor("invitation", _Typed())


class Invitation(Body):
    address: str = Field(max_length=MAX_ADDRESS_LENGTH, description="It ends in /room/CODE.")


class QrCode(TypedDict):
    """A string for each row, with "1" for a dark square. The light border is included."""

    rows: list[str]


@pages.get("/{typed:invitation}")
async def invitation(typed: str) -> Response:
    """An address that is short enough to type from a big screen. With no code, the page asks."""
    code = tidied_code(re.sub(r"(?i)^room(s\b)?", "", typed))
    page = "../" * typed.count("/") or "./"
    return RedirectResponse(f"{page}?{urlencode({'view': 'play', 'room': code})}")


@router.post("/rooms/{code}/qr", responses=replies.of(QrCode))
def qr_code(code: Code, ask: Invitation) -> Response:
    """The QR code of the room's `address`, which behind a proxy only the browser knows."""
    if not (ask.address.isascii() and ask.address.endswith(f"/room/{code}")):
        raise InputError(f"The address of this room is in ASCII, and ends in /room/{code}")
    squares = require("segno", "qr", "A QR code").make_qr(ask.address, error="m").matrix_iter()
    return replies.json_response({"rows": ["".join(map(str, row)) for row in squares]})
