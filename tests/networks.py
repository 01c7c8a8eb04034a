"""Hosts of a private network, each a Linux network namespace. None has a route to anywhere else."""

import ctypes
import os
import shutil
import subprocess
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import NamedTuple

import pytest
from conftest import require

CLONE_NEWNET = 0x40000000


def ip(arguments):
    subprocess.run(["ip", *arguments.split()], check=True)


def _enter(namespace):
    assert ctypes.CDLL(None).setns(namespace.fileno(), CLONE_NEWNET) == 0


class Host(NamedTuple):
    namespace: str
    address: str
    switch: str
    port: str

    @contextmanager
    def entered(self):
        """The sockets, threads and processes that this thread makes meanwhile are on the host."""
        with (
            Path("/proc/thread-self/ns/net").open() as before,
            Path("/run/netns", self.namespace).open() as own,
        ):
            _enter(own)
            try:
                yield
            finally:
                _enter(before)

    @contextmanager
    def cut_off(self):
        """Its packets vanish, and neither end is told."""
        ip(f"-n {self.switch} link set {self.port} nomaster")
        try:
            yield
        finally:
            ip(f"-n {self.switch} link set {self.port} master switch")


@pytest.fixture
def new_host():
    require(shutil.which("ip") and os.geteuid() == 0, "network namespaces need `ip`, and root")
    numbers = iter(range(1, 255))
    with ExitStack() as namespaces:

        def new_namespace(name):
            ip(f"netns add {(name := f'sixhop-{os.getpid()}-{name}')}")
            namespaces.callback(ip, f"netns delete {name}")
            return name

        def new_host():
            number = next(numbers)
            name, address, port = new_namespace(number), f"192.0.2.{number}", f"port{number}"
            ip(f"-n {switch} link add name {port} type veth peer name eth0 netns {name}")
            ip(f"-n {switch} link set {port} master switch up")
            ip(f"-n {name} address add {address}/24 dev eth0")
            for device in "lo", "eth0":
                ip(f"-n {name} link set {device} up")
            return Host(name, address, switch, port)

        switch = new_namespace("switch")
        ip(f"-n {switch} link add name switch up type bridge")
        yield new_host
