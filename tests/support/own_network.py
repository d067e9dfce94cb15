"""Phones that reach a test's daemon by this computer's own address, which is not loopback."""

import time
from contextlib import suppress
from ipaddress import ip_address

import httpx
import pytest
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from slaptable.web.network import lan_addresses
from tests.support.daemon import PATIENCE_S
from tests.support.units import wait_until


def own_address():
    addresses = lan_addresses() or pytest.skip("no network adapter has an address")
    assert not ip_address(addresses[0].ip).is_loopback
    return addresses[0].ip


class Patient(httpx.HTTPTransport):
    """Every phone here shares one address, and so one allowance of requests."""

    def handle_request(self, request):
        give_up_s = time.monotonic() + PATIENCE_S
        answer = super().handle_request(request)
        while answer.status_code == 429 and time.monotonic() < give_up_s:
            answer.close()
            time.sleep(0.1)
            answer = super().handle_request(request)
        return answer


def from_a_phone(daemon, **headers):
    url = f"http://{own_address()}:{daemon.port}"
    return httpx.Client(base_url=url, headers=headers, timeout=PATIENCE_S, transport=Patient())


def socket_from_a_phone(daemon):
    def admitted():
        with suppress(InvalidStatus):  # the allowance is spent
            return connect(f"ws://{own_address()}:{daemon.port}/api/socket", proxy=None)

    return wait_until(admitted)
