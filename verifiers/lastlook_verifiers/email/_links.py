"""Links and email addresses, in the text and in the headers."""

import re
from collections.abc import Iterator
from typing import NamedTuple
from urllib.parse import unquote

from lastlook import Finding
from lastlook_verifiers.email._facts import Fact, Index, listed
from lastlook_verifiers.email._review import Review
from lastlook_verifiers.email._rows import subjects
from lastlook_verifiers.reading import Span
from lastlook_verifiers.reading.language import addresses_in
from lastlook_verifiers.reading.lazy import regex

_ENDINGS = (
    "com|net|org|io|co|biz|info|app|dev|ai|me|ly|xyz|shop|eu|uk|us|ca|au|de|at|ch|fr|es|pt|br|mx|cn|jp|nl"
)
_BARE = regex(
    r"(?<![A-Za-z0-9à-ÿ@./-])(?:[A-Za-z0-9-]++\.)++"
    rf"(?:[a-z]{{2,20}}+/(?:[!#-;=?-Z_a-z~]*[\w/=])?|(?:{_ENDINGS}|example|test)(?![A-Za-z0-9à-ÿ@-]))",
    re.ASCII,
)
_PARTS = regex(r"(?:(https?)://)?([^/?#]*)(.*)", re.IGNORECASE | re.DOTALL)


class Address(NamedTuple):
    """Of a web page, or of a mailbox, whose `path` is what stands before the @, with it."""

    host: str
    path: str

    @classmethod
    def of(cls, text: str) -> "Address":
        if "@" in text and "://" not in text and "/" not in text.partition("@")[0]:
            name, _, host = text.lower().removeprefix("mailto:").partition("?")[0].partition("@")
            return cls(host, f"{name}@")
        _, host, path = _PARTS.findall(text)[0]
        return cls(host.lower().removesuffix(":443").removeprefix("www."), unquote(path).rstrip("/"))

    @property
    def is_mailbox(self) -> bool:
        return self.path.endswith("@")


def _known(review: Review) -> Iterator[tuple[Address, Fact]]:
    for fact in review.facts.of("link", "mailbox", "text", "postal"):
        found = [fact.text[start:end] for start, end in addresses_in(fact.text)]
        found += _BARE.findall(fact.text) if fact.kind != "mailbox" and not found else ()
        yield from ((Address.of(text), fact) for text in ([fact.text] if fact.kind == "link" else found))


def check_links(review: Review) -> dict[Span, Address]:
    """Returns where the facts' links are."""
    links = [link for link in review.document.links if not review.is_taken(link.span)]
    shown = {span for span, target in links if review.written(span) == target}
    for span in shown:
        review.take(span)
    links += ((match.span(), match[0]) for match in review.search(_BARE))  # type: ignore[misc]
    known = list(_known(review)) if links else []
    index, pages = Index(known), Index((one.path, fact) for one, fact in known if one.path)
    hosts = Index((one.host, fact) for one, fact in known if one.path and not one.is_mailbox)
    sites = {".".join(one.host.split(".")[n:]) for one, _ in known for n in range(one.host.count("."))}
    found: dict[Span, Address] = {}
    for span, target in links:
        address, label = Address.of(target), review.written(span).strip()
        facts = list(index.get([address]))
        facts = [fact for fact in facts if target[:5].lower() != "http:" or "https:" not in fact.text.lower()]
        sentence = review.document.sentence_at(span[0])
        if address.is_mailbox and sentence and sentence.kind == "header":
            continue
        if target.lower().startswith("tel:") or re.fullmatch(r"#\w+", target):
            _check_call(review, span, target)
        elif "." not in address.host:
            review.fail(span, "link", 'has a link "{}" that leads nowhere')
        elif label != target and _is_address(label) and not _shows(Address.of(label), address):
            review.fail(span, "link", f"has a link that goes to {target}, but shows {{}}", label)
        elif facts or (address.host in sites and not address.path):  # a home page
            review.agree(span, [fact for fact in facts if fact.kind in ("link", "mailbox")], label == target)
            found |= {span: address} if facts and not address.is_mailbox else {}
        else:
            _report(review, span, target, list(pages.get([address.path])), hosts)
    return found


def _report(review: Review, span: Span, target: str, same_path: list[Fact], hosts: Index) -> None:
    """An address is certainly wrong if it is one of the facts' with a part changed."""
    address = Address.of(target)
    folder = address.path.rpartition("/")[0]
    same_host = () if address.is_mailbox or not folder else hosts.get([address.host])
    alike = same_path or [fact for fact in same_host if f"{folder}/" in fact.text]
    known = alike or review.facts.of("mailbox" if address.is_mailbox else "link")
    what = f"has the address {target}" if address.is_mailbox else f"links to {target}"
    says = f"{what}, but {listed(known)}" if known else f"{what}, which is not in the facts; leave it out"
    code = "address" if address.is_mailbox else "link"
    review.report(alike, span, code, says, known[0].text if len(known) == 1 else None)


def _check_call(review: Review, span: Span, target: str) -> None:
    number = re.sub(r"\D", "", target)[-7:]
    texts = (re.sub(r"\D", "", fact.text) for fact in review.facts.of("phone", "text"))
    if target[0] != "#" and not any(number in text for text in texts):
        review.doubt(span, f"calls {target}, which is not in the facts; leave it out")


def _is_address(label: str) -> bool:
    return bool(_BARE.fullmatch(label)) or addresses_in(label) == [(0, len(label))]


def _shows(label: Address, target: Address) -> bool:
    return label == target or (not label.path and f".{target.host}".endswith(f".{label.host}"))


def check_rows_of_links(review: Review, links: dict[Span, Address]) -> None:
    """One invoice's link may not stand beside another's number."""
    index = Index(_known(review) if links and review.mentions else ())
    for span, subject in subjects(review, links).items():
        if subject.rows and not subject.is_carried and not any(index.get([links[span]], subject.rows)):
            says = f"gives {{}} for {min(subject.rows)}, but {listed(index.get([links[span]]))}"
            review.report(subject.is_certain, span, "link", says)


def check_headers(review: Review) -> None:
    document, mailboxes = review.document, review.facts.of("mailbox")
    headers = [(header, address) for header, _, address in document.mail.addresses] if document.mail else []
    for part in document.parts:
        text = review.written(part.span) if part.body is None and part.name != "the subject" else ""
        headers += ((part.name.replace("_", "-"), text[start:end]) for start, end in addresses_in(text))
    for header, name, _ in document.mail.addresses if document.mail else ():
        if re.search(r"[{}]|^\[.*\]$|^(?:None|null|undefined)$", name):
            review.faults.append(Finding(f"the {header.title()} header names {name}", code="placeholder"))
    ours = [fact for fact in mailboxes if "ours" in fact.named and "theirs" not in fact.named]
    others = [fact for fact in mailboxes if fact not in ours and "copy" not in fact.named]
    theirs = [fact for fact in others if "theirs" in fact.named or fact.column == "email"] or others
    senders = [fact for fact in mailboxes if fact not in theirs]
    for header, address in headers:
        allowed = {"to": theirs, "from": senders, "reply-to": senders}.get(header, mailboxes)
        if not address or (header == "from" and not any("sender" in fact.named for fact in allowed)):
            continue
        same = [
            f for f in allowed if any(f.text[a:b].lower() == address.lower() for a, b in addresses_in(f.text))
        ]
        says = f"the {header.title()} header has {address}"
        for fact in same:
            review.stated[fact.column, fact.text].add(None)
        if allowed and not same:
            details = {"code": "recipient", "expected": allowed[0].text, "found": address}
            review.faults.append(Finding(f"{says}, but {listed(allowed)}", **details))  # type: ignore[arg-type]
        elif not same:
            review.doubts.append(Finding(f"{says}, and the facts have no address to check it by"))
