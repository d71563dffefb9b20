"""The database's own full-text search: FTS5 in SQLite, a GIN index in PostgreSQL.

Neither cuts Chinese into words, so we cut the text ourselves. Each term is hashed with its owner: a search
then reads only that owner's entries, however many others there are, and cannot match anyone else's.
"""

import hashlib
import math
import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Any

from lastlook_hooks._extras import extra
from lastlook_hooks.storage.store import sa
from lastlook_hooks.storage.store.vectors import Shelf

with extra("service"):
    import snowballstemmer

MOST_TERMS = 48
"""Of a query. They are taken from its start and its end."""
_EACH_TERM = 50
"""Entries read for one term. A term that has more says little, and weighs little."""
_READ = 10_000
_TERM = re.compile(r"([\u3040-\u9fff\uac00-\ud7af]+)|([^\W_\u3040-\u9fff\uac00-\ud7af]{2,40})")
_EMPTY = frozenset(
    re.findall(
        r"\w+",
        "a an the and or but if of to in on at by for from with as is are was were be been am do does "
        "did has have had it its this that these those my me we our you your they them their he she "
        "his her what which who how when where why can could would should will shall please not no "
        "so than then there about",
    )
)


def terms(text: str) -> list[str]:
    """Stemmed words, and of Chinese, Japanese and Korean each pair of characters. Each once, in order."""
    text = text if len(text) <= _READ else f"{text[: _READ // 2]} {text[-_READ // 2 :]}"
    found: list[str] = []
    for run, word in _TERM.findall(unicodedata.normalize("NFKC", text).casefold()):
        if run:
            found += (run[at : at + 2] for at in range(max(1, len(run) - 1)))
        elif word not in _EMPTY:
            found.append(_stem(word))
    return list(dict.fromkeys(found))


@lru_cache(maxsize=20_000)
def _stem(word: str) -> str:
    return str(snowballstemmer.stemmer("english").stemWord(word))  # a stemmer is not safe to share


def owned(owner: str, words: Iterable[str]) -> list[str]:
    """Terms as a table's `terms` column holds them."""
    keyed = (ascii((owner, word)).encode() for word in words)
    return [f"t{hashlib.blake2s(text, digest_size=8).hexdigest()}" for text in keyed]


def query(owner: str, words: Sequence[str]) -> list[str]:
    half = MOST_TERMS // 2
    return owned(owner, words if len(words) <= MOST_TERMS else [*words[:half], *words[-half:]])


def search(shelf: Shelf, wanted: Sequence[str], limit: int) -> list[Any]:
    """The rows that share most with the query's terms, the best first. Rarer terms count for more."""
    if not wanted:
        return []
    with shelf.store.engine.begin() as connection:
        hits = _hits(connection, shelf.table, wanted)
    weights = {term: 1 / math.log(1 + len(ids)) for term, ids in hits.items()}
    rough = Counter[int]()
    for term, ids in hits.items():
        rough.update(dict.fromkeys(ids, round(1000 * weights[term])))
    best = [id for id, _ in rough.most_common(max(limit, _EACH_TERM))]
    rows = list(shelf.read(shelf.table.select().where(shelf.table.c.id.in_(best))))
    rows.sort(key=lambda row: (-sum(weights.get(term, 0) for term in row.terms.split()), -row.updated))
    return rows[:limit]


def _hits(connection: sa.Connection, table: sa.Table, wanted: Sequence[str]) -> dict[str, list[int]]:
    if connection.dialect.name == "sqlite":
        one = "SELECT rowid FROM {table}_search WHERE {table}_search MATCH :t{n} ORDER BY rowid DESC"
    else:
        # With a LIMIT, the planner would read the table from its start in the hope of early matches.
        # And it would list every entry of a common term before it took the first few.
        settings = ("enable_seqscan = off", "jit = off", f"gin_fuzzy_search_limit = {10 * _EACH_TERM}")
        connection.exec_driver_sql("; ".join(f"SET LOCAL {setting}" for setting in settings))
        indexed = "array_to_tsvector(string_to_array(terms, ' '))"
        one = "SELECT id FROM {table} WHERE " + indexed + " @@ CAST(:t{n} AS tsquery)"
    parts = (
        f"SELECT {n}, * FROM ({one.format(table=table.name, n=n)} LIMIT {_EACH_TERM}) AS hits"
        for n in range(len(wanted))
    )
    hits = defaultdict[str, list[int]](list)
    given = {f"t{n}": term for n, term in enumerate(wanted)}
    for n, id in connection.execute(sa.text(" UNION ALL ".join(parts)), given).all():
        hits[wanted[n]].append(id)
    return hits
