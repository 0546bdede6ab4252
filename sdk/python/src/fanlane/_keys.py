import base64
import hmac
from collections.abc import Callable

Key = Callable[[bytes, bytes], bool]
"""Says whether a signature is this key's for a message."""


def hmac_key(secret: bytes) -> Key:
    return lambda message, signature: hmac.compare_digest(hmac.digest(secret, message, "sha256"), signature)


def ed25519_key(raw: bytes) -> Key:
    try:
        from cryptography.exceptions import InvalidSignature
        from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PublicKey
    except ImportError as error:
        raise ImportError("the scheme ed25519 needs the package cryptography") from error
    if len(raw) != 32:
        raise ValueError(f"a whpk_ key holds 32 bytes, not {len(raw)}")
    key = Ed25519PublicKey.from_public_bytes(raw)

    def matches(message: bytes, signature: bytes) -> bool:
        try:
            key.verify(signature, message)
        except InvalidSignature:
            return False
        return True

    return matches


def decode_key(key: str, prefix: str) -> bytes:
    """Read a prefix and base64, padded or not. White space and a byte order mark cannot be a part of the key."""
    key = key.removeprefix("\ufeff").strip()
    raw = from_base64(key.removeprefix(prefix))
    if not key.startswith(prefix) or not raw:
        raise ValueError(f"this scheme's secret is {prefix} followed by base64")
    return raw


def from_base64(text: str) -> bytes | None:
    text = text.rstrip("=")
    try:
        return base64.b64decode(text + "=" * (-len(text) % 4), validate=True)
    except ValueError:
        return None


def from_hex(text: str) -> bytes | None:
    try:
        return bytes.fromhex(text)
    except ValueError:
        return None
