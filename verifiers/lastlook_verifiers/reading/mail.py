"""The parts of a message: an .eml file, decoded; or a text under typed lines such as "Subject:"."""

import re
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from lastlook_verifiers.reading.characters import Span
from lastlook_verifiers.reading.lazy import regex
from lastlook_verifiers.reading.lexicon import words

if TYPE_CHECKING:
    from email.message import Message

MAX_HEADER = 20_000
MAX_PARTS = 200

_HEADERS = regex(r"(?:From [^\n]*+\n)?(?:[!-9;-~]++:[^\n]*+\n(?:[ \t]++\S[^\n]*+\n)*+)++")
_WRITTEN_BY_A_MAILER = regex(
    r"^(?:mime-version|content-type|content-transfer-encoding|message-id):|=\?[\w*-]{1,40}\?[bq]\?"
    r"|^date:[^\n]{1,30}\d\d:\d\d:\d\d [+-]\d{4}",
    re.IGNORECASE | re.MULTILINE,
)
_PART = regex(r"^content-type:", re.IGNORECASE | re.MULTILINE)
_READ = ("subject", "from", "reply-to", "to", "cc", "bcc")
_TYPED = regex(r"[\ufeff\s]*+\**+([^\W\d][\w-]{0,11}+)\** ?[:：][^\n]*+")


class Unreadable(ValueError):
    """The draft cannot be decoded, or is past a limit."""


class Part(NamedTuple):
    span: Span
    name: str
    """"the subject", "the body" or "the HTML body"; for another typed header, "to", "from" and so on."""
    body: int | None
    """Which of the message's bodies it is."""
    offset: int | None
    """Where it starts in the draft. None if it is encoded there."""


class Body(NamedTuple):
    text: str
    html: bool


class Attachment(NamedTuple):
    name: str
    text: str
    """Empty unless it is a text file."""


@dataclass(frozen=True)
class Mail:
    subject: str
    addresses: tuple[tuple[str, str, str], ...]
    """The header in lower case, the display name and the address."""
    bodies: tuple[Body, ...]
    attachments: tuple[Attachment, ...]

    @property
    def text(self) -> str:
        """The subject and every body, a blank line between them. HTML keeps its markup."""
        return "\n\n".join(filter(None, [self.subject, *(body.text for body in self.bodies)]))


def lay_out(draft: str) -> tuple[Mail | None, str, list[Part]]:
    """The mail if the draft is one, the text of all its parts, and the place of each in that text."""
    mail = read_mail(draft)
    if mail is None:
        return None, draft, _typed_parts(draft)
    parts, length = [], 0
    if mail.subject:
        line = re.search(rf"(?mi)^subject: *(?={re.escape(mail.subject[:200])})", draft)
        offset = line.end() if line and draft.startswith(mail.subject, line.end()) else None
        parts.append(Part((0, len(mail.subject)), "the subject", None, offset))
        length = len(mail.subject) + 2
    done = 0
    for number, body in enumerate(body for body in mail.bodies if body.text):
        offset = draft.find(f"\n{body.text}", done) + 1 or None
        done = offset + len(body.text) if offset else done
        name = "the HTML body" if body.html else "the body"
        parts.append(Part((length, length + len(body.text)), name, number, offset))
        length += len(body.text) + 2
    return mail, mail.text, parts or [Part((0, 0), "the body", 0, None)]


def _typed_parts(text: str) -> list[Part]:
    parts: list[Part] = []
    done = 0
    while (
        (line := _TYPED.match(text, done)) and (kinds := words("headers").kinds(line[1])) and len(parts) < 20
    ):
        parts.append(Part(line.span(), "the subject" if "subject" in kinds else min(kinds), None, done))
        done = line.end()
    if all(part.name in ("date", "from") for part in parts):  # a letter's date, or "From: 1 May"
        parts, done = [], 0
    return [*parts, Part((done, len(text)), "the body", 0, done)]


def read_mail(text: str) -> Mail | None:
    """The message, if the text is an .eml file. Raises Unreadable if it is one that cannot be decoded.

    Prose under a plain "Subject:" line is not one: nothing in it is encoded.
    """
    text = text.lstrip("\ufeff \t\r\n")
    headers = _HEADERS.match(text)
    if not headers or not _WRITTEN_BY_A_MAILER.search(headers[0]):
        return None
    if len(_PART.findall(text)) > MAX_PARTS:
        raise Unreadable(f"the message has more than {MAX_PARTS} parts")

    from email import message_from_string, policy
    from email.utils import getaddresses

    # The default policy's header parser is quadratic, and raises on some malformed addresses.
    message = message_from_string(text, policy=policy.compat32)
    values: dict[str, list[str]] = {name: [] for name in _READ}
    for name, value in message.raw_items():
        values.get(name.lower(), []).append(value)
    addresses = tuple(
        (header, _decoded(name), address)
        for header in _READ[1:]
        for value in values[header]
        for name, address in getaddresses([_bounded(value)])
    )
    bodies: list[Body] = []
    attachments: list[Attachment] = []
    _collect(message, bodies, attachments)
    return Mail(" ".join(map(_decoded, values["subject"])), addresses, tuple(bodies), tuple(attachments))


def _collect(part: "Message", bodies: list[Body], attachments: list[Attachment]) -> None:
    for _, value in part.raw_items():
        _bounded(value)
    kind, name = part.get_content_type(), _decoded(part.get_filename() or "")
    disposition = part.get_content_disposition()
    if part.get_content_maintype() == "multipart":
        if not part.is_multipart():
            raise Unreadable("the message says that it has parts, but their boundary is missing")
        for child in part.get_payload():
            _collect(child, bodies, attachments)  # type: ignore[arg-type]
    elif kind in ("text/plain", "text/html") and disposition != "attachment":
        bodies.append(Body(_content(part), kind == "text/html"))
    elif disposition == "attachment" or not (kind.startswith("image/") and part["content-id"]):  # a logo
        texts = (_content(p, "replace") for p in part.walk() if p.get_content_maintype() == "text")
        attachments.append(Attachment(name or kind, "\n".join(texts)))


def _content(part: "Message", errors: str = "strict") -> str:
    payload = str(part.get_payload())
    encoding = str(part.get("content-transfer-encoding", "")).strip().lower()
    charset = part.get_content_charset("utf-8")
    try:
        if encoding == "base64":
            from base64 import b64decode

            return b64decode("".join(payload.split()), validate=True).decode(charset, errors)
        if encoding == "quoted-printable":
            from quopri import decodestring

            return decodestring(payload.encode(charset, errors)).decode(charset, errors)
        if charset.startswith("iso-2022"):  # seven-bit, so it reaches us still encoded
            return payload.encode("ascii", errors).decode(charset, errors)
    except (ValueError, LookupError):
        raise Unreadable(f"a part of the message is not {encoding or 'text'} in {charset[:40]}") from None
    return payload


def _decoded(value: str) -> str:
    from email.errors import HeaderParseError
    from email.header import decode_header

    def decoded(match: re.Match[str]) -> str:
        pieces = decode_header(match[0])
        return "".join(p if isinstance(p, str) else p.decode(charset or "ascii") for p, charset in pieces)

    unfolded = re.sub(r"\r?\n(?=[ \t])", "", _bounded(value)).strip()
    try:
        return re.sub(r"(?:=\?[^?\s]++\?[bBqQ]\?[^?]*+\?=(?:\s++(?==\?))?)++", decoded, unfolded)
    except (ValueError, LookupError, HeaderParseError):
        raise Unreadable("a header of the message is not in the encoding that it names") from None


def _bounded(value: str) -> str:
    if len(value) > MAX_HEADER:
        raise Unreadable(f"a header of the message is longer than {MAX_HEADER:,} characters")
    return value
