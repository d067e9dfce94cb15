"""The name by which the service knows the serial port that it is given."""

import os
from pathlib import Path

from slaptable.appliance.installed import under
from slaptable.inputs.serial_unit import usb_ports
from slaptable_engine import BadInput


def lasting_name(port: str, root: Path = Path("/")) -> str:
    """After a reboot, /dev/ttyUSB0 may be a printer. udev has links that follow the device.

    They go by its serial number or, lacking one, by its USB socket.
    """
    if not port.startswith("/"):
        raise BadInput(f"--port takes a device's whole path, such as /dev/ttyUSB0, not {port!r}.")
    links = Path("/dev/serial", "by-id" if usb_ports.find(port).serial_number else "by-path")
    for link in sorted(under(root, links).glob("*")):
        if os.path.realpath(link) == str(under(root, Path(port))):
            return str(links / link.name)
    return port
