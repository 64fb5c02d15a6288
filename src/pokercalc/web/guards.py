"""What keeps other sites, and other computers, away from the app."""

from flask import Flask, Response, abort, request

LOOPBACK = "127.0.0.1"
LARGEST_REQUEST = 4 * 1024 * 1024
LARGEST_ADDRESS = 256 * 1024

_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)
_HEADERS = {
    "Content-Security-Policy": _POLICY,
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "strict-origin",
    "X-Content-Type-Options": "nosniff",
}


def _refuse_other_origins() -> None:
    """A browser names the page behind each request that can change something. Other programs name none."""
    if request.method in ("GET", "HEAD"):
        return
    own = request.host_url.rstrip("/")
    origin, site = request.headers.get("Origin", own), request.headers.get("Sec-Fetch-Site", "same-origin")
    if origin != own or site != "same-origin":
        abort(403, "this request comes from another site")


def _add_headers(response: Response) -> Response:
    response.headers.update(_HEADERS)
    response.headers.setdefault("Cache-Control", "no-store")
    return response


def guard(app: Flask) -> None:
    app.config.update(
        # A site that points its own name at this computer still sends that name as the Host.
        TRUSTED_HOSTS=[LOOPBACK, "localhost"],
        MAX_CONTENT_LENGTH=LARGEST_REQUEST,
        MAX_FORM_MEMORY_SIZE=LARGEST_REQUEST,
    )
    app.before_request(_refuse_other_origins)
    app.after_request(_add_headers)
