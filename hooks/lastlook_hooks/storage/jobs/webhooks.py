"""Posting to an address that a policy names. A caller never chooses one."""

import base64
import hmac
import json
import os
import time
from typing import Any

import httpx2


def post(url: str, payload: Any, delivery: str) -> None:
    """Raises unless the receiver takes it. The address may hold a secret, so no error repeats it."""
    body = json.dumps(payload).encode()
    now = str(int(time.time()))
    headers = {"Content-Type": "application/json", "Lastlook-Delivery": delivery}
    headers |= {"webhook-id": delivery, "webhook-timestamp": now}
    if secret := os.environ.get("LASTLOOK_WEBHOOK_SECRET"):
        # Standard Webhooks signs the id and the time too, so that a receiver can refuse a replay.
        key = base64.b64decode(secret[6:] + "==") if secret.startswith("whsec_") else secret.encode()
        signature = hmac.digest(key, f"{delivery}.{now}.".encode() + body, "sha256")
        headers["webhook-signature"] = "v1," + base64.b64encode(signature).decode()
        headers["Lastlook-Signature"] = "sha256=" + hmac.new(secret.encode(), body, "sha256").hexdigest()
    try:
        with httpx2.stream("POST", url, content=body, headers=headers, timeout=10) as response:
            status = response.status_code
    except httpx2.HTTPError as error:
        raise ConnectionError(f"the webhook did not answer ({type(error).__name__})") from None
    if not 200 <= status < 300:
        raise ConnectionError(f"the webhook answered HTTP {status}")
