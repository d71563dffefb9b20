"""Who is looking at the review page. The browser holds a random token, and the store its digest."""

import hashlib
import secrets
import time
from typing import NamedTuple

from lastlook_hooks.hosts.service.service import Service
from lastlook_hooks.plugins import DEFAULT_TENANT
from lastlook_hooks.storage.store.tables import logins

SECONDS = 12 * 3600


class Reviewer(NamedTuple):
    tenant: str
    name: str


def begin(service: Service, key: str, name: str) -> str | None:
    """A token, if the key is good."""
    if service.keys.tenant(key) is None:
        return None
    token = secrets.token_urlsafe(32)
    row = {"digest": _digest(token), "proof": service.keys.proof(key, token), "name": name}
    with service.store.engine.begin() as connection:
        connection.execute(logins.insert().values(**row, expires=time.time() + SECONDS))
    return token


def reviewer(service: Service, token: str) -> Reviewer | None:
    if not service.keys:
        return Reviewer(DEFAULT_TENANT, "")
    query = logins.select().where(logins.c.digest == _digest(token), logins.c.expires > time.time())
    with service.store.engine.connect() as connection:
        row = connection.execute(query).first()
    tenant = row and service.keys.tenant_of_login(row.proof, token)
    return Reviewer(tenant, row.name) if row and tenant else None


def end(service: Service, token: str) -> None:
    with service.store.engine.begin() as connection:
        connection.execute(logins.delete().where(logins.c.digest == _digest(token)))


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()
