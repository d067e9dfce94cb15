"""Whether the service is installed, running and answering."""

import re
import shutil
import urllib.request
from http.client import HTTPException
from pathlib import Path

from slaptable.appliance.installed import installed_service, service_state, under
from slaptable.appliance.service_files import KEPT_RELEASE, SERVICE
from slaptable.appliance.system import run
from slaptable.doctor.findings import Finding

NEW_RELEASE_WAITS = (
    "The new release starts at the next boot, or with `sudo systemctl restart slaptable`."
)


def examine_service(root: Path = Path("/")) -> list[Finding]:
    service = installed_service(root)
    if service is None:
        remedy = "Run `slaptable service install` with sudo."
        return [Finding("Service", "fail", "Not installed.", remedy)]
    state = service_state()
    findings = [_at_boot(state.get("UnitFileState")), _running(state)]
    if state.get("ActiveState") == "active":
        findings.append(_answering(service.http_port))
        if under(root, KEPT_RELEASE).exists():
            text = "The table runs the one from before an upgrade."
            findings.append(Finding("Release", "warn", text, NEW_RELEASE_WAITS))
    if service.serial_port:
        findings.append(Finding("Port", "ok", f"The table opens only {service.serial_port}."))
    if service.kiosk:
        findings.append(examine_kiosk(service.user, root))
    return findings


def examine_kiosk(user: str, root: Path = Path("/")) -> Finding:
    """The kiosk starts with that user's desktop. Doing away with a login is left to the owner."""
    logins = [*root.glob("etc/lightdm/lightdm.conf"), *root.glob("etc/lightdm/*.d/*.conf")]
    if not logins:
        remedy = "Run it from a phone, or use Raspberry Pi OS with desktop for a screen."
        return Finding("Screen", "warn", "There is no Pi desktop to show the table on.", remedy)
    if not (shutil.which("chromium") or shutil.which("chromium-browser")):
        remedy = "Run `sudo apt install chromium`."
        return Finding("Screen", "warn", "There is no Chromium to show the table in.", remedy)
    automatic = re.compile(rf"^autologin-user *= *{re.escape(user)} *$", re.MULTILINE)
    if not any(automatic.search(file.read_text(errors="replace")) for file in logins):
        remedy = f"As {user}, run `sudo raspi-config nonint do_boot_behaviour B4` to skip that."
        return Finding("Screen", "warn", f"The table shows only once {user} has logged in.", remedy)
    return Finding("Screen", "ok", "The table fills the screen at every boot.")


def ask_table(http_port: int, route: str) -> bytes:
    """Gets a route of the running table. Raises OSError or HTTPException if it does not answer."""
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with direct.open(f"http://127.0.0.1:{http_port}/api/{route}", timeout=10) as answer:
        return bytes(answer.read())


def _at_boot(state: str | None) -> Finding:
    if state == "enabled":
        return Finding("At boot", "ok", "The table starts by itself.")
    remedy = "Run `sudo systemctl enable slaptable`."
    return Finding("At boot", "fail", "The table does not start by itself.", remedy)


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
    try:
        ask_table(http_port, "health")
    except (OSError, HTTPException):
        remedy = "Run `sudo systemctl restart slaptable`."
        return Finding("Table", "fail", f"No answer at {address}", remedy)
    return Finding("Table", "ok", f"Answers at {address}")
