"""Authorises requests: by bearer token if one is configured, and otherwise only from localhost."""

import hashlib
import hmac
import ipaddress
import os
from typing import Annotated

from fastapi import Depends, HTTPException, Request
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer

from ran_dist.errors import UserError

TOKEN_VARIABLE = "RAN_DIST_TOKEN"
MIN_TOKEN_LENGTH = 16
TOKEN_HINT = (
    f"Set {TOKEN_VARIABLE} to a secret, such as the output of `openssl rand -hex 32`, and send it as a bearer token."
)

BearerCredentials = Annotated[HTTPAuthorizationCredentials | None, Depends(HTTPBearer(auto_error=False))]


def get_token_digest() -> bytes | None:
    """Return the hash of the token in the environment, or None. The token itself is passed to no other process."""
    token = os.environ.get(TOKEN_VARIABLE, "").strip()
    if not token:
        return None
    if len(token) < MIN_TOKEN_LENGTH or not (token.isascii() and token.isprintable()):
        raise UserError(
            f"{TOKEN_VARIABLE} must have at least {MIN_TOKEN_LENGTH} characters, all of them ASCII. {TOKEN_HINT}"
        )
    return _hash_token(token)


def is_loopback(host: str) -> bool:
    """Return whether `host` is "localhost" or a loopback address, which may be bracketed or IPv4-mapped."""
    try:
        return ipaddress.ip_address(host.strip("[]").removeprefix("::ffff:")).is_loopback
    except ValueError:
        return host.lower() == "localhost"


class RequestAuthorizer:
    """A FastAPI dependency that requires the token with `expected_digest`, or localhost if that is None."""

    def __init__(self, expected_digest: bytes | None) -> None:
        self.expected_digest = expected_digest

    async def __call__(self, request: Request, bearer: BearerCredentials) -> None:
        """Raise a 401 or 403 error unless `request` is authorised."""
        if self.expected_digest:
            if not (bearer and hmac.compare_digest(_hash_token(bearer.credentials), self.expected_digest)):
                raise HTTPException(401, "Send the header Authorization: Bearer TOKEN.", {"WWW-Authenticate": "Bearer"})
            return
        # The socket's address reveals that a config file has bound another interface. The Host header reveals DNS
        # rebinding, where a web page resolves its own domain to this machine.
        host_header = request.headers.get("host", "localhost")
        hostname = host_header if host_header.endswith("]") else host_header.rsplit(":", 1)[0]
        if not (is_loopback(request.scope["server"][0]) and is_loopback(hostname)):
            raise HTTPException(403, f"With no token, this server accepts requests only at localhost. {TOKEN_HINT}")


def _hash_token(token: str) -> bytes:
    return hashlib.sha256(token.encode()).digest()
