"""One table of formats through every verifier of prose: how a draft is dressed changes no verdict."""

from email.message import EmailMessage

import pytest

from lastlook import Gate, use

FACTS = {
    "total": 1000,
    "paid": 400,
    "currency": "USD",
    "customer": "Ada Lane",
    "due_date": "2027-03-12",
    "sources": [{"content": "Refunds take 5 days."}],
}
INVOICE = (
    "| Item | Qty | Price | Amount |\n|---|---|---|---|\n| Lamp | 2 | $50.00 | $100.00 |\n"
    "| Desk | 1 | $200.00 | $200.00 |\n| Total | | | {} |"
)
# The options, a draft with a blank, and a right and a wrong thing to put there.
VERIFIERS = {
    "arithmetic": ({"rules": ["amount = total - paid"]}, "Please pay {} by Friday.", "$600", "$700"),
    "email": ({}, "Dear Ada Lane,\n\nYour invoice is due on {}.", "12 March 2027", "19 March 2027"),
    "equations": ({}, "So 3 x 4 = {}.", "12", "14"),
    "invoice": ({}, INVOICE, "$300.00", "$310.00"),
    "sources": ({}, "Refunds take {} days [1].", "5", "9"),
    "table": ({"file": "shops.csv"}, "Leeds had revenue of {}.", "4,200", "4,900"),
}


def html(text):
    def block(part):
        if not part.startswith("|"):
            return f"<p>{part}</p>"
        rows = [line.strip("|").split("|") for line in part.splitlines() if "---" not in line]
        return "<table>" + "".join(f"<tr><td>{'</td><td>'.join(row)}</td></tr>" for row in rows) + "</table>"

    return "<html><body>" + "".join(map(block, text.split("\n\n"))) + "</body></html>"


def mail(text, encoding, subtype="plain"):
    message = EmailMessage()
    message["From"], message["Subject"] = "accounts@example.com", "Hello"
    message.set_content(text, subtype, cte=encoding)
    return message.as_string()


# Each takes the draft with its blank, what a reader sees there, and what they do not.
FORMATS = {
    "plain": lambda draft, seen, _: draft.format(seen),
    "Windows line ends": lambda draft, seen, _: draft.format(seen).replace("\n", "\r\n"),
    "Markdown bold": lambda draft, seen, _: draft.format(f"**{seen}**"),
    "Markdown struck out": lambda draft, seen, unseen: draft.format(f"~~{unseen}~~ {seen}"),
    "HTML": lambda draft, seen, _: html(draft.format(f"<b>{seen}</b>")),
    "HTML split by tags": lambda draft, seen, _: html(draft.format(f"<i>{seen[0]}</i>{seen[1:]}")),
    "HTML entities": lambda draft, seen, _: html(draft.format("".join(f"&#{ord(c)};" for c in seen))),
    "HTML struck out": lambda draft, seen, unseen: html(draft.format(f"<s>{unseen}</s> {seen}")),
    "HTML hidden": lambda draft, seen, unseen: html(
        draft.format(f'<span style="display:none">{unseen}</span>{seen}')
    ),
    "HTML comment": lambda draft, seen, unseen: html(draft.format(f"<!-- {unseen} -->{seen}")),
    "mail in base64": lambda draft, seen, _: mail(draft.format(seen), "base64"),
    "mail in quoted-printable HTML": lambda draft, seen, _: mail(
        html(draft.format(seen)), "quoted-printable", "html"
    ),
}


@pytest.mark.parametrize("dress", FORMATS)
@pytest.mark.parametrize("name", VERIFIERS)
def test_the_verdict_is_about_what_a_reader_sees(name, dress, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "shops.csv").write_text("shop,revenue\nLeeds,4200\nYork,3100\n")
    options, draft, right, wrong = VERIFIERS[name]
    with Gate(use(name, **options)) as gate:
        results = [
            gate.check(FORMATS[dress](draft, seen, unseen), facts=FACTS)
            for seen, unseen in ((right, wrong), (wrong, right))
        ]
    # An inbox shows hidden text as a message's preview, so `email` has its doubts about a wrong date there.
    passes = "unverified" if (name, dress) == ("email", "HTML hidden") else "verified"
    assert [result.status for result in results] == [passes, "failed"], [one.reason for one in results]
