"""Posting to an address that a policy names. A caller never chooses one."""

import hmac
import json
import os
from typing import Any

import httpx2


def post(url: str, payload: Any, delivery: str) -> None:
    """Raises unless the receiver takes it. The address may hold a secret, so no error repeats it."""
    body = json.dumps(payload).encode()
    headers = {"Content-Type": "application/json", "Lastlook-Delivery": delivery}
    if secret := os.environ.get("LASTLOOK_WEBHOOK_SECRET"):
        headers["Lastlook-Signature"] = "sha256=" + hmac.new(secret.encode(), body, "sha256").hexdigest()
    try:
        with httpx2.stream("POST", url, content=body, headers=headers, timeout=10) as response:
            status = response.status_code
    except httpx2.HTTPError as error:
        raise ConnectionError(f"the webhook did not answer ({type(error).__name__})") from None
    if not 200 <= status < 300:
        raise ConnectionError(f"the webhook answered HTTP {status}")
