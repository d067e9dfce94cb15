"""The least that a referee could do: read the line, commit a row, send a ready-made verdict.

Usage: relay.py DEVICE DATABASE VERDICT_BYTES. Prints its port.
"""

import asyncio
import os
import sqlite3
import sys

from websockets.asyncio.server import broadcast, serve


async def relay(device, database, verdict_bytes):
    line = os.open(device, os.O_RDONLY | os.O_NOCTTY)
    sql = sqlite3.connect(database, isolation_level=None)
    sql.execute("PRAGMA journal_mode = WAL")
    sql.execute("PRAGMA synchronous = FULL")
    sql.execute("CREATE TABLE presses (frame BLOB)")
    padding = " " * int(verdict_bytes)

    def hear():
        row = sql.execute("INSERT INTO presses VALUES (?)", (os.read(line, 4096),)).lastrowid
        broadcast(server.connections, f'{{"version":{row},"padding":"{padding}"}}')

    async def keep(client):
        await client.wait_closed()

    def blank_page(client, request):
        return None if "Upgrade" in request.headers else client.respond(200, " ")

    options = {"process_request": blank_page, "compression": None, "ping_interval": None}
    async with serve(keep, "127.0.0.1", 0, **options) as server:
        asyncio.get_running_loop().add_reader(line, hear)
        print(server.sockets[0].getsockname()[1], flush=True)
        await server.serve_forever()


asyncio.run(relay(*sys.argv[1:]))
