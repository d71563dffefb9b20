"""From a checked text to an .eml file that says exactly that."""

import re
from collections.abc import Sequence
from email import message_from_bytes, policy
from email.headerregistry import Address
from email.message import EmailMessage
from email.utils import formatdate, getaddresses, make_msgid, parseaddr

from lastlook import Draft, Finding, Verdict, Verifier

_MAILBOX = re.compile(
    r"(?!.*=\?)[\w!#$%&'*+/=?^`{|}~-]+(?:\.[\w+'-]+)*@[a-z0-9-]+(?:\.[a-z0-9-]+)+", re.A | re.I
)
_SUBJECT = re.compile(
    r"\s*+(?:subject|betreff|objet|asunto|assunto|件名|主题) ?[:：][ \t]*+"
    r"(?P<subject>[^\n]*+)\n(?:[ \t\r]*+\n)*+",
    re.IGNORECASE,
)
_HEADER = re.compile(
    r"^\W{0,3}(?:to|cc|bcc|from|subject|content-[\w-]+|mime-version|message-id)\**:", re.I | re.M
)
_MARKUP = re.compile(r"</(?:p|div|a|b|span|td|html)>|<br\s*/?>|<!--|=\?[\w-]+\?[bq]\?", re.IGNORECASE)


def mailboxes(cell: str) -> list[str]:
    """The addresses in a cell; none, if any part of it is not one."""
    if len(cell) > 2_000 or not cell.isprintable():
        return []
    addresses = [address for _, address in getaddresses([cell.replace(";", ",").strip(", ")])]
    return addresses if all(map(_MAILBOX.fullmatch, addresses)) else []


def plain_letter() -> Verifier:
    """The draft goes out as plain text under our headers, so other verifiers must have read it as that."""

    def verify(draft: Draft) -> Verdict:
        first_paragraph = _split(draft.text)[1].lstrip().partition("\n\n")[0]
        if _HEADER.search(first_paragraph) or _MARKUP.search(draft.text):
            wanted = 'write plain text without HTML: a "Subject:" line, no other header, then the message'
            return Verdict.failed(Finding(wanted, code="letter"))
        return Verdict.skipped("plain text")

    return verify


def compose(text: str, to: Sequence[str], sender: str | None, fallback_subject: str) -> bytes:
    """Raises ValueError if a mail program would not show the text as it is."""
    subject, body = _split(text)
    subject = subject or fallback_subject
    message = EmailMessage(policy.SMTP)
    if sender:
        name, address = parseaddr(sender)
        message["From"] = Address(name, addr_spec=address)
    message["To"] = [Address(addr_spec=address) for address in to]
    message["Subject"] = subject
    message["Date"] = formatdate(localtime=True)
    message["Message-ID"] = make_msgid(domain="lastlook.invalid")
    message["X-Unsent"] = "1"  # Outlook then opens it as a draft
    message.set_content(body, cte="quoted-printable")
    data = message.as_bytes()

    read = message_from_bytes(data, policy=policy.default)
    shown = str(read["Subject"]).split(), read.get_content().rstrip().splitlines()
    if shown != (subject.split(), body.rstrip().splitlines()):
        raise ValueError("it would not read the same once saved")
    return data


def _split(text: str) -> tuple[str, str]:
    match = _SUBJECT.match(text)
    return (match["subject"].strip(), text[match.end() :]) if match else ("", text)
