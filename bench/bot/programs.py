"""Builds, starts and measures the processes: hitdice, the floor and PostgreSQL. Linux only."""

import asyncio
import ctypes
import itertools
import json
import os
import re
import shutil
import socket
import subprocess
import tempfile
import time
from contextlib import asynccontextmanager, contextmanager
from pathlib import Path

from discord import Discord

HERE = Path(__file__).resolve().parent
FILES = {"character.json": (HERE / "character.json").read_bytes()}
# The run goes on after one, so that the other loads are still measured, and fails at its end.
FAILURES = []


def build(profile):
    """The paths of hitdice and the floor.

    The floor is not a Cargo target: an example would get the tests' features in its libraries, and
    a package of its own would compile them all again.
    """
    cargo = ["cargo", "build", "--locked", "--profile", profile, "--message-format=json-render-diagnostics"]
    lines = subprocess.run(cargo, cwd=HERE.parents[1], check=True, stdout=subprocess.PIPE).stdout
    made = [it for it in map(json.loads, lines.splitlines()) if it["reason"] == "compiler-artifact"]
    hitdice = Path(next(it["executable"] for it in made if it["executable"]))
    floor, source = hitdice.with_name("floor"), HERE / "floor.rs"
    libraries = {name: next(Path(it["filenames"][0]) for it in made if it["target"]["name"] == name)
                 for name in ("serenity", "tokio")}
    if not floor.exists() or any(it.stat().st_mtime > floor.stat().st_mtime for it in (source, *libraries.values())):
        rustc = ["rustc", "--edition=2024", "-Copt-level=3", "-Cstrip=symbols", "-L", hitdice.with_name("deps")]
        rustc += ["-Clto=fat", "-Ccodegen-units=1"] if profile == "dist" else []
        rustc += [f"--extern={name}={path}" for name, path in libraries.items()]
        subprocess.run([*rustc, source, "-o", floor], check=True)
    return hitdice, floor


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def cpu_seconds(pid):
    """Of all its threads, in user and kernel mode."""
    clock = ctypes.c_int()
    if ctypes.CDLL(None).clock_getcpuclockid(pid, ctypes.byref(clock)):
        raise ProcessLookupError(pid)
    return time.clock_gettime(clock.value)


class Bot:
    def __init__(self, discord, pid, port, database):
        self.discord, self.pid, self.port, self.database = discord, pid, port, database

    def cpu(self):
        return cpu_seconds(self.pid)

    def _proc(self, file, field):
        return int(re.search(rf"^{field}:\s*(\d+)", Path(f"/proc/{self.pid}/{file}").read_text(), re.M)[1])

    def peak_mib(self):
        return self._proc("status", "VmHWM") / 1024

    def bytes_written(self):
        """All that the bot passes to `write`, its replies included; or PostgreSQL's log."""
        return self.database.log_position() if self.database else self._proc("io", "wchar")

    def bytes_stored(self):
        if self.database:
            return self.database.size()
        return sum(file.stat().st_size for file in Path(f"/proc/{self.pid}/cwd").glob("*.db"))

    async def check(self):
        """A refusal is cheap, so a run that has one measures the wrong thing."""
        reader, writer = await asyncio.open_connection("127.0.0.1", self.port)
        writer.write(b"GET /metrics HTTP/1.0\r\n\r\n")
        counts = re.findall(r"^hitdice_commands_total.*", (await reader.read()).decode(), re.M)
        writer.close()
        failed = [line for line in counts if 'outcome="ok"' not in line]
        if failed or not counts:
            FAILURES.append(f"not every command succeeded: {failed}")
            print(FAILURES[-1], flush=True)


@asynccontextmanager
async def running(program, postgres=None, is_floor=False):
    """A bot with a Discord and an empty database of its own."""
    discord, port = Discord(FILES), free_port()
    await discord.listen()
    database = postgres and Database(postgres)
    settings = {"DISCORD_TOKEN": "bench", "DISCORD_API_BASE": discord.origin, "RUST_LOG": "warn",
                "HTTP_ADDR": f"127.0.0.1:{port}", "DATABASE_URL": database.url if database else "sqlite://bench.db"}
    with tempfile.TemporaryDirectory() as folder:
        process = await asyncio.create_subprocess_exec(program, "serve", cwd=folder, env=settings)
        try:
            async with asyncio.timeout(60):
                await discord.ready.wait()
                while not (is_floor or discord.commands):
                    await asyncio.sleep(0.05)
            bot = Bot(discord, process.pid, port, database)
            yield bot
            if not is_floor:
                await bot.check()
        finally:
            if process.returncode is None:
                process.kill()
            await process.wait()
            discord.server.close()


class Postgres:
    def __init__(self, programs, port, pid):
        self.programs, self.url, self.pid = programs, f"postgres://postgres@127.0.0.1:{port}", pid

    def ask(self, sql):
        psql = [self.programs / "psql", "-XAtqc", sql, f"{self.url}/postgres"]
        return subprocess.run(psql, check=True, stdout=subprocess.PIPE, text=True).stdout

    def cpu(self):
        """Of the server's processes, those that have ended included."""
        ended = Path(f"/proc/{self.pid}/stat").read_text().split()[15:17]
        total = sum(map(int, ended)) / os.sysconf("SC_CLK_TCK")
        children = subprocess.run(["pgrep", "-P", str(self.pid)], stdout=subprocess.PIPE).stdout.split()
        for pid in (self.pid, *map(int, children)):
            try:
                total += cpu_seconds(pid)
            except OSError:
                pass
        return total


class Database:
    numbers = itertools.count()

    def __init__(self, server):
        self.server, self.name = server, f"bench{next(self.numbers)}"
        self.url = f"{server.url}/{self.name}"
        server.ask(f"CREATE DATABASE {self.name}")

    def log_position(self):
        return int(self.server.ask("SELECT pg_current_wal_insert_lsn() - '0/0'"))

    def size(self):
        return int(self.server.ask(f"SELECT pg_database_size('{self.name}')"))


@contextmanager
def temporary_postgres():
    """A server with the default settings, on a loopback port."""
    initdb = max(Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=None) or shutil.which("initdb")
    if not initdb:
        raise SystemExit("PostgreSQL is not installed: install it, or pass --database sqlite")
    programs, port = Path(initdb).resolve().parent, free_port()
    # PostgreSQL refuses to run as root.
    owner = "postgres" if os.getuid() == 0 else None
    with tempfile.TemporaryDirectory() as folder:
        def run(program, *arguments):
            command = [programs / program, "-D", f"{folder}/data", *arguments]
            subprocess.run(command, check=True, cwd=folder, user=owner, stdout=subprocess.DEVNULL)

        if owner:
            shutil.chown(folder, owner)
        run("initdb", "-U", "postgres", "-A", "trust", "-E", "UTF8", "--no-locale", "--no-sync")
        run("pg_ctl", "-w", "-l", "log", "-o", f"-h 127.0.0.1 -p {port} -k {folder}", "start")
        try:
            yield Postgres(programs, port, int(Path(folder, "data/postmaster.pid").read_text().split()[0]))
        finally:
            run("pg_ctl", "-m", "immediate", "stop")
