"""Whether the service is installed, running and answering."""

import urllib.request
from http.client import HTTPException
from pathlib import Path

from slaptable.doctor.findings import Finding
from slaptable.pi.service import installed_unit
from slaptable.pi.service_files import SERVICE, http_port_in
from slaptable.pi.system import run

_INSTALL = "Run `slaptable service install` with sudo."


def examine_service(root: Path = Path("/")) -> list[Finding]:
    unit = installed_unit(root)
    if unit is None:
        return [Finding("Service", "fail", "Not installed.", _INSTALL)]
    shown = run("systemctl", "show", SERVICE, "--property=ActiveState,UnitFileState,NRestarts")
    state = dict(line.partition("=")[::2] for line in shown.stdout.splitlines())
    findings = [_at_boot(state.get("UnitFileState")), _running(state)]
    if state.get("ActiveState") == "active" and (http_port := http_port_in(unit)):
        findings.append(_answering(http_port))
    return findings


def _at_boot(state: str | None) -> Finding:
    if state == "enabled":
        return Finding("At boot", "ok", "The table starts by itself.")
    return Finding("At boot", "fail", "The table does not start by itself.", _INSTALL)


def _running(state: dict[str, str]) -> Finding:
    active, restarts = state.get("ActiveState", "unknown"), state.get("NRestarts", "0")
    if active == "active" and restarts == "0":
        return Finding("Service", "ok", "Running.")
    if active == "inactive":
        return Finding("Service", "fail", "Stopped.", "Run `sudo systemctl start slaptable`.")
    log = run("journalctl", "--unit", SERVICE, "--lines=10", "--output=cat", "--no-pager").stdout
    remedy = f"Its log (`journalctl -u slaptable`) should say why:\n{log.strip()}"
    if active == "active":
        return Finding("Service", "warn", f"Running, after {restarts} restart(s).", remedy)
    return Finding("Service", "fail", f"Not running ({active}).", remedy)


def _answering(http_port: int) -> Finding:
    address = f"http://127.0.0.1:{http_port}/"
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    try:
        direct.open(f"{address}api/health", timeout=10).close()
    except (OSError, HTTPException):
        remedy = "Run `sudo systemctl restart slaptable`."
        return Finding("Table", "fail", f"No answer at {address}", remedy)
    return Finding("Table", "ok", f"Answers at {address}")
