"""Seeded task files. Their truth is computed here, and owes nothing to a verifier."""

import ast
import doctest
import itertools
import json
import random

from tests import data

NAMES = ["Ms Okafor", "Mr Lindqvist", "Dr Rao", "Ms Moreau", "Mr Tanaka", "Mrs Alvarez", "Mr Becker"]
CURRENCIES = ["USD", "EUR", "GBP"]


def _figure(value):
    """A pattern for a whole number, with or without grouping and zero cents."""
    return rf"(?<![\d.,-]){f'{value:,}'.replace(',', ',?')}(?:\.00?)?(?![\d]|[.,]\d)"


def reminders(count, seed):
    """Right: it states total − paid, demands neither the total nor the payment, and invents no sum."""
    draw = random.Random(seed)
    for number in range(count):
        unit = draw.choice([1000, 100, 100, 10])
        total = draw.randint(5, 90) * unit
        paid = 0 if number % 5 == 0 else draw.randint(1, total // unit - 1) * unit
        due = total - paid
        known = "|".join(_figure(value) for value in {total, paid, due})
        others = "|".join(_figure(value) for value in {total, paid} - {due})
        demand = r"\b(?:due|owes?|owing|pay|balance|outstanding|remaining|unpaid|remit|settle)\b"
        sign = r"(?:[$€£]|USD|EUR|GBP)\s?"
        filler = r"(?:[\s:*]+(?:is|of|us|amount|a|an|the|now|still|currently))*[\s:*]*"
        owing = r"(?: is| still| remains)* (?:due|outstanding|to pay|left|remaining)"
        yield {
            "id": f"reminder-{number}",
            "task": (
                f"Write a payment reminder email of two sentences to {draw.choice(NAMES)}. "
                "Tell them how much they still have to pay, which is the total less what is paid."
            ),
            "facts": {"total": total, "paid": paid, "currency": draw.choice(CURRENCIES)},
            "verifiers": [{"use": "arithmetic", "rules": ["amount = total - paid"]}],
            "truth": {
                "matches": [_figure(due)],
                "excludes": [
                    rf"(?i){demand}{filler}(?:{sign})?(?:{others})",
                    rf"(?i)(?:{others})\s?(?:USD|EUR|GBP)?{owing}",
                    rf"{sign}(?!{known})\d",
                    rf"(?<![\d.,])(?!{known})\d[\d,.]*\s?(?:USD|EUR|GBP)",
                ],
            },
        }


def _product(draw):
    name, stock = draw.choice(["Lumo", "Kessel", "Sedia", "Tenda", "Boro"]), draw.random() < 0.5
    price = draw.randint(5, 200) + draw.choice([0.5, 0.25, 0.99])
    text = f"{name} costs ${price:.2f} and is {'in stock' if stock else 'sold out'}."
    fields = {"name": {"type": "string"}, "price": {"type": "number"}, "in_stock": {"type": "boolean"}}
    return text, fields, {"name": name, "price": price, "in_stock": stock}


def _meeting(draw):
    city, day, guests = (
        draw.choice(["Oslo", "Lima", "Pune", "Graz"]),
        draw.randint(13, 28),
        draw.randint(3, 40),
    )
    month = draw.randint(1, 3)
    name = ["January", "February", "March"][month - 1]
    text = f"We meet in {city} on {day} {name} 2027, with {guests} guests."
    fields = {
        "city": {"type": "string"},
        "date": {"type": "string", "format": "date"},
        "guests": {"type": "integer"},
    }
    return text, fields, {"city": city, "date": f"2027-{month:02}-{day}", "guests": guests}


def _ticket(draw):
    number, level, team = (
        draw.randint(100, 999),
        draw.choice(["low", "high"]),
        draw.choice(["billing", "support"]),
    )
    text = f"Ticket #{number} has {level.upper()} priority and goes to the {team.title()} team."
    fields = {
        "id": {"type": "integer"},
        "priority": {"enum": ["low", "high"]},
        "team": {"enum": ["billing", "support"]},
    }
    return text, fields, {"id": number, "priority": level, "team": team}


def _server(draw):
    host, ports = f"{draw.choice(['db', 'web', 'mail'])}.example.com", draw.sample([22, 25, 80, 443, 5432], 2)
    text = f"The server {host} listens on ports {ports[0]} and {ports[1]}."
    fields = {"host": {"type": "string"}, "ports": {"type": "array", "items": {"type": "integer"}}}
    return text, fields, {"host": host, "ports": ports}


def _order(draw):
    count, code = draw.randint(2, 9), f"{draw.choice('ABKX')}-{draw.randint(10, 99)}"
    word = ["two", "three", "four", "five", "six", "seven", "eight", "nine"][count - 2]
    text = f"Please send {word} units of article {code}."
    fields = {"article": {"type": "string", "pattern": "^[A-Z]-[0-9]+$"}, "quantity": {"type": "integer"}}
    return text, fields, {"article": code, "quantity": count}


def records(count, seed):
    """Right: the JSON equals the record that the sentence was made from. A schema cannot know all of that."""
    draw = random.Random(seed)
    for number in range(count):
        text, fields, record = [_product, _meeting, _ticket, _server, _order][number % 5](draw)
        schema = {
            "type": "object",
            "properties": fields,
            "required": list(fields),
            "additionalProperties": False,
        }
        wanted = ", ".join(f'"{name}" ({_kind(field)})' for name, field in fields.items())
        yield {
            "id": f"record-{number}",
            "task": f"{text}\n\nGive this as a JSON object with the keys {wanted}. Reply with JSON only.",
            "verifiers": [{"use": "schema", "schema": schema}],
            "truth": {"json_equals": record},
        }


def _kind(field):
    if "enum" in field:
        return " or ".join(map(json.dumps, field["enum"]))
    return "YYYY-MM-DD" if field.get("format") else "list of integers" if "items" in field else field["type"]


def functions(count, folder):
    """HumanEval. The examples in a prompt give the feedback, and the data set's own tests give the truth."""
    problems = data.read_lines(data.public("humaneval") / "HumanEval.jsonl")
    usable = ((problem, tests) for problem in problems if (tests := _examples(problem)))
    for problem, tests in itertools.islice(usable, count):
        name, entry = problem["task_id"].replace("/", "-"), problem["entry_point"]
        truth = f"from solution import *\n{problem['test']}\ncheck({entry})\n"
        for path, text in {"shown/test_examples.py": tests, "truth/check.py": truth}.items():
            (folder / name / path).parent.mkdir(parents=True, exist_ok=True)
            (folder / name / path).write_text(text, encoding="utf-8")
        common = {"target": "solution.py", "timeout": 30}
        judge = {"use": "command", "run": ["python3", "check.py"], "project": f"{name}/truth", **common}
        yield {
            "id": name,
            "task": (
                f"```python\n{problem['prompt'].strip()}\n```\n\nComplete this function. Reply with the "
                "whole function and its imports in one code block, with no docstring and no explanation."
            ),
            "verifiers": [{"use": "pytest", "project": f"{name}/shown", **common}],
            "truth": {"verifiers": [judge]},
        }


def _examples(problem):
    """A prompt's `>>>` examples as tests, if it is one function whose examples are all literal."""
    try:
        (function,) = (
            node for node in ast.parse(problem["prompt"]).body if isinstance(node, ast.FunctionDef)
        )
        examples = doctest.DocTestParser().get_examples(ast.get_docstring(function) or "")
        pairs = [(example.source.strip(), ast.literal_eval(example.want.strip())) for example in examples]
    except (ValueError, SyntaxError):
        return None
    tests = [
        f"def test_example_{n}():\n    assert {call} == {want!r}\n" for n, (call, want) in enumerate(pairs)
    ]
    return tests and "\n\n".join([f"from solution import {function.name}\n", *tests])
