"""The guard on addresses that users give. Only this file's own servers are ever called."""

import socket
import time
from contextlib import suppress
from ipaddress import ip_network

import pytest
from django.core.exceptions import ImproperlyConfigured

from bgsite import environment
from common import outgoing
from common.addresses import may_call
from common.errors import Invalid
from common.outgoing import Answer, Call, check_url, send
from tests.support.receivers import Receiver

NOT_PUBLIC = """
0.0.0.0 10.1.2.3 100.64.0.1 127.0.0.1 127.9.9.9 169.254.1.1 172.16.0.1 192.0.0.8 192.0.2.1
192.168.1.1 198.18.0.1 224.0.0.1 240.0.0.1 255.255.255.255 :: ::1 ::10.0.0.1 ::ffff:10.0.0.1
64:ff9b::10.0.0.1 64:ff9b:1::1 2001::1 2001:db8::1 2002:a00:1:: fc00::1 fe80::1 fec0::1 ff0e::1
"""
NEVER = """
https://127.0.0.1/ https://127.1/ https://2130706433/ https://0x7f.1/ https://[::1]/
https://[::ffff:7f00:1]/ https://localhost/ https://LOCALHOST./ https://a.localhost/
https://①②⑦.0.0.1/ http://hooks.invalid/ ftp://hooks.invalid/ hooks.invalid https:// https://[/
https://a:b@hooks.invalid/ https://hooks.invalid:0/ https://hooks.invalid:x/ https://a..b/
"""
MALFORMED = ["https://a.invalid/a\r\nHost: b", "https://a b/", f"https://a.invalid/{'x' * 2000}"]


def test_only_public_addresses_are_called_and_only_over_tls():
    assert not [each for each in NOT_PUBLIC.split() if may_call(each, [], encrypted=True)]
    for public in ("93.184.215.14", "::ffff:93.184.215.14", "64:ff9b::5db8:d70e", "2a00:1450::1"):
        assert may_call(public, [], encrypted=True) and not may_call(public, [], encrypted=False)


def test_the_operator_allows_addresses_and_networks(monkeypatch):
    monkeypatch.setenv("ALLOW", "127.0.0.1, 10.0.0.5/8,fd00::/8")
    allowed = environment.networks("ALLOW")
    for address in ("127.0.0.1", "10.200.0.1", "::ffff:10.0.0.1", "fd00::7"):
        assert may_call(address, allowed, encrypted=False)
    assert not may_call("127.0.0.2", allowed, encrypted=True)
    monkeypatch.setenv("ALLOW", "nas.local")
    with pytest.raises(ImproperlyConfigured, match=r"ALLOW must list IP.*nas\.local"):
        environment.networks("ALLOW")


@pytest.mark.parametrize("url", [*NEVER.split(), *MALFORMED], ids=lambda url: ascii(url[:30]))
def test_an_address_that_could_never_be_called_is_refused_when_it_is_given(url):
    with pytest.raises(Invalid):
        check_url(url)


def test_a_name_is_judged_by_the_address_that_it_has_when_it_is_called(
    far_end,
    settings,
    monkeypatch,
):
    real, asked = socket.getaddrinfo, []

    def resolve(host, port, *more, **options):
        asked.append(host)
        return real("127.0.0.1", port, *more, **options)

    monkeypatch.setattr(socket, "getaddrinfo", resolve)
    call = Call(f"http://hooks.invalid:{far_end.port}/é?a=b", b"{}")
    assert send(call) == Answer(200)
    # A second look-up could have given an address that was never checked.
    assert asked.count("hooks.invalid") == 1
    [got] = far_end.received
    assert (got.path, got.headers["host"]) == ("/%C3%A9?a=b", f"hooks.invalid:{far_end.port}")

    settings.OUTGOING_ALLOW = [ip_network("127.0.0.2")]
    assert send(call).fault == "not_allowed"
    assert send(Call(call.url.replace("http", "https"), b"{}")).fault == "not_allowed"
    assert len(far_end.received) == 1


def test_neither_a_redirect_nor_a_proxy_is_followed(far_end, monkeypatch):
    with Receiver() as elsewhere:
        for name in ("http_proxy", "HTTP_PROXY", "all_proxy"):
            monkeypatch.setenv(name, elsewhere.url)
        for name in ("no_proxy", "NO_PROXY"):
            monkeypatch.delenv(name, raising=False)
        far_end.answers = [(status, {"Location": elsewhere.url}) for status in (302, 307)]
        assert [send(Call(far_end.url, b"{}")).status for __ in range(2)] == [302, 307]
        assert not elsewhere.received


def test_a_receiver_that_trickles_its_answer_is_cut_off(far_end, monkeypatch):
    def trickle(handler):
        with suppress(OSError):
            handler.wfile.write(b"HTTP/1.1 200 OK\r\nSlow: ")
            for __ in range(2000):
                handler.wfile.write(b"z")
                time.sleep(0.02)
            handler.wfile.write(b"\r\n\r\n")
            finished.append(True)

    monkeypatch.setattr(outgoing, "CALL_SECONDS", 0.3)
    far_end.answers, finished = [trickle], []
    assert send(Call(far_end.url, b"{}")).status is None and not finished


def test_a_certificate_must_be_trusted_and_name_the_host(settings, tls, monkeypatch):
    settings.OUTGOING_ALLOW = [ip_network("127.0.0.1")]
    monkeypatch.setattr(outgoing, "tls_context", outgoing.tls_context.__wrapped__)
    with Receiver(tls) as receiver:
        assert send(Call(receiver.url, b"{}")).fault == "certificate"
        monkeypatch.setenv("SSL_CERT_FILE", str(tls.certificate))
        assert send(Call(f"https://127.0.0.1:{receiver.port}", b"{}")).fault == "certificate"
        assert send(Call(receiver.url, b"{}")).status == 200
