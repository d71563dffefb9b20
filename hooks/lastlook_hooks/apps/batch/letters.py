"""From a checked text to an .eml file that says exactly that."""

import re
from collections.abc import Sequence
from email import message_from_bytes, policy
from email.headerregistry import Address
from email.message import EmailMessage
from email.utils import formatdate, make_msgid, parseaddr

from lastlook import Draft, Finding, Verdict, Verifier
from lastlook_hooks.apps.batch.markdown import render
from lastlook_verifiers.figures import words

_FIRST_LINE = re.compile(r"\s*+(\**+)(?P<name>\w++)\** ?[:\uff1a](?P<subject>[^\n]*+)\n(?:[ \t\r]*+\n)*+")
_HEADER = re.compile(
    r"^\W{0,3}(?:to|cc|bcc|from|subject|content-[\w-]+|mime-version|message-id)\**:", re.I | re.M
)
# A reader of the draft would pass over, or decode, what these mark; a reader of the message would not.
_MARKUP = re.compile(
    r"</[a-z][\w:]*\s*>|<br\s*/?>|<!--|=\?[\w-]+\?[bq]\?|~~[^~\n]+~~|!\[[^\[\]\n]*\]\(", re.IGNORECASE
)


def plain_letter() -> Verifier:
    """The draft goes out under our headers, so other verifiers must have read all of it as its text."""

    def verify(draft: Draft) -> Verdict:
        first_paragraph = _split(draft.text)[1].lstrip().partition("\n\n")[0]
        if _HEADER.search(first_paragraph) or _MARKUP.search(draft.text):
            wanted = (
                'write a "Subject:" line, no other header, then the message, '
                "without HTML, images or struck-out text"
            )
            return Verdict.failed(Finding(wanted, code="letter"))
        return Verdict.skipped("plain text")

    return verify


def compose(text: str, to: Sequence[str], sender: str | None, subject: str, *, markdown: bool) -> bytes:
    """`subject` is for a text that has none. Raises ValueError if the message would say something else."""
    own_subject, body = _split(text)
    html = None
    if markdown:
        own_subject, (body, html) = render(own_subject)[0].strip(), render(body)
    message = EmailMessage(policy.SMTP)
    if sender:
        name, address = parseaddr(sender)
        message["From"] = Address(name, addr_spec=address)
    message["To"] = [Address(addr_spec=address) for address in to]
    message["Subject"] = subject = own_subject or subject
    message["Date"] = formatdate(localtime=True)
    message["Message-ID"] = make_msgid(domain="lastlook.invalid")
    message["X-Unsent"] = "1"  # Outlook then opens it as a draft
    message.set_content(body, cte="quoted-printable")
    if html:
        message.add_alternative(html, subtype="html", cte="quoted-printable")
    data = message.as_bytes()

    _, saved_subject, saved_body = opened(data)
    if (saved_subject.split(), saved_body.rstrip().splitlines()) != (
        subject.split(),
        body.rstrip().splitlines(),
    ):
        raise ValueError("it would not read the same once saved")
    return data


def opened(data: bytes) -> tuple[list[str], str, str]:
    """The recipients, the subject and the text of a message that we wrote."""
    message = message_from_bytes(data, policy=policy.default)
    body = message.get_body(["plain"]) or message
    return [one.addr_spec for one in message["To"].addresses], str(message["Subject"]), body.get_content()


def _split(text: str) -> tuple[str, str]:
    line = _FIRST_LINE.match(text)
    if not line or "subject" not in words("headers").kinds(line["name"]):
        return "", text
    return line["subject"].strip(" \t\r*" if line[1] else None), text[line.end() :]
