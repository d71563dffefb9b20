"""Whose a key is, and what only its holder may read."""

import base64
import hashlib
import hmac
import os
import re
from contextlib import suppress
from typing import Any

from cryptography.fernet import Fernet, InvalidToken

from lastlook import BadInput
from lastlook_hooks.plugins import DEFAULT_TENANT
from lastlook_hooks.storage.store import exact


class Keys:
    def __init__(self, setting: str) -> None:
        """From `tenant:key,tenant:key`. Only digests are kept, and no error repeats a key."""
        self._tenants: dict[bytes, str] = {}
        for number, entry in enumerate(filter(str.strip, setting.split(",")), 1):
            tenant, _, key = (part.strip() for part in entry.partition(":"))
            if not (re.fullmatch(r"[\w.@-]{1,100}", tenant) and re.fullmatch(r"[!-~]+", key)):
                raise BadInput(f"LASTLOOK_API_KEYS: entry {number} is not TENANT:KEY")
            if self._tenants.setdefault(_digest(key), tenant) != tenant:
                raise BadInput(f"LASTLOOK_API_KEYS: entry {number} has the key of another tenant")
        self.tenants = sorted(set(self._tenants.values())) or [DEFAULT_TENANT]
        self._keyless = os.urandom(32)

    def __bool__(self) -> bool:
        return bool(self._tenants)

    def tenant(self, key: str) -> str | None:
        return self._tenants.get(_digest(key))

    def proof(self, key: str, token: str) -> str:
        """Ties a login's token to its key. It says nothing of the key to one who lacks the token."""
        return _proof(_digest(key), token)

    def tenant_of_login(self, proof: str, token: str) -> str | None:
        """None once the key has been withdrawn."""
        fitting = (
            name for key, name in self._tenants.items() if hmac.compare_digest(_proof(key, token), proof)
        )
        return next(fitting, None)

    def seal(self, tenant: str, value: Any) -> dict[str, str]:
        """Encrypted under the tenant's key, which the store never holds."""
        return {"sealed": self._ciphers(tenant)[0].encrypt(exact.dumps(value).encode()).decode()}

    def unseal(self, tenant: str, value: Any) -> Any:
        """None once that key has been withdrawn. What is not sealed is returned as it is."""
        if not (isinstance(value, dict) and value.keys() == {"sealed"}):
            return value
        for cipher in self._ciphers(tenant):
            with suppress(InvalidToken):
                return exact.loads(cipher.decrypt(value["sealed"]).decode())
        return None

    def _ciphers(self, tenant: str) -> list[Fernet]:
        own = [digest for digest, name in self._tenants.items() if name == tenant] or [self._keyless]
        return [Fernet(base64.urlsafe_b64encode(hmac.digest(one, b"seal", "sha256"))) for one in own]


def _digest(key: str) -> bytes:
    return hashlib.sha256(key.encode(errors="replace")).digest()


def _proof(digest: bytes, token: str) -> str:
    return hmac.new(digest, token.encode(), "sha256").hexdigest()
