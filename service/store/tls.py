"""A MySQL URL's TLS options. One that asks for a check gets it, or is refused.

SQLAlchemy and PyMySQL each read some of these options, and together they can drop a certificate
authority, or take "false" for true. So they are read here, and the driver gets a finished context.
"""

import ssl
from collections.abc import Mapping
from typing import Any

from service.store.urls import bad_url

_FILES = ("ssl_ca", "ssl_capath", "ssl_cert", "ssl_key")
_SWITCHES = ("ssl", "ssl_disabled", "ssl_verify_cert", "ssl_verify_identity", "ssl_check_hostname")
TLS_OPTIONS = (*_FILES, *_SWITCHES, "ssl_key_password", "ssl_cipher")
_TRUTHS = {
    **dict.fromkeys(("true", "yes", "on", "1", "y", "t", "required"), True),
    **dict.fromkeys(("false", "no", "off", "0", "n", "f", "none"), False),
}


def tls_arguments(options: Mapping[str, str]) -> dict[str, Any]:
    """PyMySQL's arguments. With no option, it encrypts if the server can, and checks nothing."""
    said = {name: _truth(name, options[name]) for name in _SWITCHES if name in options}
    demands = [
        name for name in TLS_OPTIONS if name != "ssl_disabled" and said.get(name, name in options)
    ]
    if said.get("ssl_disabled") or said.get("ssl") is False:
        if demands:
            raise bad_url(f"turns TLS off, and has {demands[0]} too. Take one of them out.")
        return {"ssl_disabled": True}
    if not demands:
        return {}
    has_authority = "ssl_ca" in options or "ssl_capath" in options
    of_host = [said[name] for name in ("ssl_verify_identity", "ssl_check_hostname") if name in said]
    checks_host = any(of_host) if of_host else has_authority and "ssl_verify_cert" not in said
    checks_certificate = said.get("ssl_verify_cert", has_authority or checks_host)
    if checks_host and not checks_certificate:
        raise bad_url("cannot check the host's name while ssl_verify_cert is false.")
    try:
        return {"ssl": _context(options, checks_certificate, checks_host)}
    except OSError as error:
        named = [f"{name}={options[name]}" for name in (*_FILES, "ssl_cipher") if name in options]
        raise bad_url(f"cannot use {' and '.join(named)}: {error.args[-1]}") from None


def _truth(name: str, text: str) -> bool:
    if text.lower() not in _TRUTHS:
        raise bad_url(f"has {name}={text}. Write true or false.")
    return _TRUTHS[text.lower()]


def _context(
    options: Mapping[str, str], checks_certificate: bool, checks_host: bool
) -> ssl.SSLContext:
    """If no certificate authority is named, the context trusts the system's."""
    context = ssl.create_default_context(
        cafile=options.get("ssl_ca"), capath=options.get("ssl_capath")
    )
    context.verify_flags &= ~ssl.VERIFY_X509_STRICT  # MySQL's own certificates would fail it
    context.check_hostname = checks_host
    context.verify_mode = ssl.CERT_REQUIRED if checks_certificate else ssl.CERT_NONE
    if certificate := options.get("ssl_cert"):
        password = options.get("ssl_key_password", "")  # None would prompt for one
        context.load_cert_chain(certificate, options.get("ssl_key"), password)
    if ciphers := options.get("ssl_cipher"):
        context.set_ciphers(ciphers)
    return context
