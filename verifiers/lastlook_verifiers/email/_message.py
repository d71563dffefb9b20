"""A draft, whether text, HTML or .eml, as passages to check."""

import re
from dataclasses import dataclass

from lastlook_verifiers.email._html import is_html, render
from lastlook_verifiers.email._passage import Passage, Piece
from lastlook_verifiers.reading.mail import Attachment, read_mail

MAX_TEXT = 250_000

_SUBJECT = "subject|betreff|objet|asunto|assunto|件名|主题|主題|邮件主题"
_HEADER_NAMES = {
    "to": "to|an|à|para|收件人|宛先",
    "cc": "cc|kopie|抄送",
    "bcc": "bcc|cci|cco|密送",
    "from": "from|von|de|发件人|差出人",
    "reply-to": "reply-to",
    "subject": _SUBJECT,
    "date": "date|datum|fecha|data|日期|日付",
}
_HEADER_BLOCK = re.compile(
    rf"\ufeff?\s*+(?:\**(?:{'|'.join(_HEADER_NAMES.values())})\** ?[:：][^\n]*+"
    rf"(?:\n[ \t]++\S[^\n]*+)*+\s*+)++",
    re.IGNORECASE,
)
_HEADER = re.compile(r"^(?P<name>[^\s:]+) ?:(?P<value>.*(?:\n[ \t].*)*)", re.MULTILINE)
ADDRESS = re.compile(
    r"(?<![A-Za-z0-9._%+'-])[A-Za-z0-9][A-Za-z0-9._%+'-]*+@(?:[^\W\u2e80-\uffff]|[.-](?=\w))++"
)


@dataclass
class Message:
    passages: list[Passage]
    addresses: list[tuple[str, str]]
    """The header, in English and lower case, and one address in it."""
    attachments: tuple[Attachment, ...] | None
    """None unless the draft is an .eml file, the only kind that can carry any."""
    unseen: tuple[str, ...] = ()
    """An .eml's HTML source and text attachments: not prose, but sent with it."""

    @property
    def bodies(self) -> list[Passage]:
        return [p for p in self.passages if p.body is not None and not p.hidden and p.text.strip()]


def read_message(text: str) -> Message:
    """Raises ValueError if it cannot be decoded, or is too long."""
    mail = read_mail(text)
    if mail is None:
        message = _typed(text)
    else:
        passages = [Passage.of([Piece(mail.subject, 0)], place="the subject")]
        for _, name, _ in mail.addresses:
            passages.append(Passage.of([Piece(name, 0)], place="a name in the headers", hidden=True))
        for number, body in enumerate(mail.bodies):
            place = "the HTML body" if body.html else "the body"
            passages += _body(body.text, 0, body.html, place, number)
        addresses = [(header, address) for header, _, address in mail.addresses if address]
        unseen = [body.text for body in mail.bodies if body.html] + [file.text for file in mail.attachments]
        message = Message(passages, addresses, mail.attachments, tuple(unseen))
    if sum(len(passage.text) for passage in message.passages) > MAX_TEXT:
        raise ValueError(f"the message has more than {MAX_TEXT:,} characters of text")
    return message


def _typed(text: str) -> Message:
    """Text or HTML, perhaps under lines such as "To:" and "Subject:"."""
    block = _HEADER_BLOCK.match(text)
    end = block.end() if block else 0
    head = Passage.of([Piece(text[:end], 0)])
    addresses, spans = [], []
    for line in _HEADER.finditer(head.text):
        for header, names in _HEADER_NAMES.items():
            if header not in ("subject", "date") and line["name"].lower() in names.split("|"):
                for address in ADDRESS.finditer(head.text, *line.span("value")):
                    addresses.append((header, address[0]))
                    spans.append(address.span())
    head.take(spans)
    return Message([head, *_body(text[end:], end, is_html(text), "", 0)], addresses, None)


def _body(text: str, offset: int, html: bool, place: str, number: int) -> list[Passage]:
    shown, hidden = render(text, offset) if html else ([Piece(text, offset)], [])
    return [
        Passage.of(shown, place=place, body=number),
        Passage.of(hidden, place=place, body=number, hidden=True),
    ]
