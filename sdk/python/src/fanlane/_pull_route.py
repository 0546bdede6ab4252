import json
import re
import urllib.request
from typing import Any
from urllib.parse import quote, urlsplit

from ._errors import APIError


class _EveryStatus(urllib.request.HTTPErrorProcessor):
    """Returns a response whatever its status, so that no redirect takes the key elsewhere."""

    def http_response(self, request: Any, response: Any) -> Any:
        return response

    https_response = http_response


class PullRoute:
    """Makes one call of an endpoint's pull route at a time."""

    def __init__(self, url: str, api_key: str, tenant: str | None, endpoint_id: str) -> None:
        url, api_key = url.strip(), api_key.removeprefix("\ufeff").strip()
        if not re.fullmatch(r"https?://[^\s@?#/][^\s@?#]*", url) or urlsplit(url).port == 0:
            raise ValueError("url must be the address of the API, such as https://webhooks.example.com")
        if not re.fullmatch("[!-~]+", api_key):
            raise ValueError("api_key is empty, or has characters that no key has")
        if not endpoint_id:
            raise ValueError("endpoint_id is empty")
        self._address = f"{url.rstrip('/')}/v1/webhooks/{quote(endpoint_id, safe='')}/pull"
        self._headers = {"Authorization": f"Bearer {api_key}", "Content-Type": "application/json"}
        if tenant:
            self._headers["Fanlane-Tenant"] = tenant
        self._opener = urllib.request.build_opener(_EveryStatus)

    def call(self, timeout: float, **fields: object) -> dict[str, Any]:
        request = urllib.request.Request(self._address, json.dumps(fields).encode(), self._headers)
        with self._opener.open(request, timeout=timeout) as response:
            text = response.read()
        try:
            reply = json.loads(text)
        except ValueError:
            reply = None  # a proxy's page, which the status describes
        if not isinstance(reply, dict):
            reply = {}
        if response.status == 200 and isinstance(reply.get("data"), list):
            return reply
        detail = reply.get("detail", "the reply is not one of Fanlane's")
        details = reply.get("details")
        retry_after = response.headers.get("Retry-After", "")
        raise APIError(
            f"the pull got {response.status}: {detail}",
            response.status,
            details.get("reason") if isinstance(details, dict) else None,
            float(retry_after) if retry_after.isdecimal() else 0,
        )
