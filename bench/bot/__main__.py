"""The bot's benchmarks: `python3 bench/bot`. docs/performance.md explains each."""

import argparse
import asyncio
import os
import statistics
import sys
import time
from contextlib import AsyncExitStack, nullcontext
from dataclasses import dataclass

sys.dont_write_bytecode = True

from discord import Member  # noqa: E402
from programs import FAILURES, HERE, build, running, temporary_postgres  # noqa: E402

AT_ONCE = 64
ROUNDS = 10
# Enough to include several of SQLite's checkpoints.
FIREBALLS = 150
# More changes than a history holds.
FULL_HISTORY = 35
# Between a table's commands in an evening: fifty times the pace that the sizing supposes.
PAUSE = 0.4
ROLL = ["/roll dice:1d20+5"]
IMPORT = ["/character import file:character.json", "[Confirm]"]
BREATH = ["/attack action:dex dc 13 1d6 fire half who:monsters"]


def fight(size):
    return ["/combat start", f"/combat add name:Goblin like:Goblin Warrior hp:100000 count:{size}"]


@dataclass
class Load:
    name: str
    lines: list
    # For each round.
    count: int
    setup: list = ()
    warm_up: int = FULL_HISTORY
    # The load that this one is compared with.
    beside: str = "roll"


LOADS = [
    Load("floor", ROLL, 1280, beside=None),
    Load("roll", ROLL, 1280, beside="floor"),
    Load("hit", ["/hp damage amount:0.01"], 640),
    Load("turn among 6", ["/combat next"], 320, fight(6)),
    Load("turn among 60", ["/combat next"], 320, fight(60), beside="turn among 6"),
    Load("attack", ["/attack action:longsword who:Goblin 2"], 320, IMPORT + fight(6)),
    Load("breath on 6", BREATH, 128, fight(6)),
    Load("breath on 60", BREATH, 64, fight(60), beside="breath on 6"),
    Load("import", IMPORT, 128, warm_up=2),
]


def row(*cells):
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def heading(title, *columns):
    print(f"\n{title} (load average {os.getloadavg()[0]:.1f})\n")
    row(*columns)
    row(*["---"] * len(columns))


async def at_each_table(bot, tables, lines):
    """Each GM sends the next line as soon as the last is answered."""
    async def play(server):
        for line in lines:
            await bot.discord.send(Member(server), line)

    await asyncio.gather(*map(play, range(tables)))


async def cpu(hitdice, floor, postgres):
    """Each load has a process of its own. They take turns, so a slow minute falls on all."""
    for tables in (AT_ONCE, 1):
        async with AsyncExitStack() as stack:
            bots = {load.name: await stack.enter_async_context(running(hitdice, postgres)) for load in LOADS[1:]}
            bots["floor"] = await stack.enter_async_context(running(floor, is_floor=True))
            bots["floor"].discord.commands = bots["roll"].discord.commands
            for load in LOADS:
                await at_each_table(bots[load.name], tables, [*load.setup, *load.lines * load.warm_up])
            counts = {load.name: load.count if tables > 1 else load.count // 4 for load in LOADS}
            costs = {name: [] for name in bots}
            # Read a whole round apart, to include what a bot saves after it has answered.
            readings = {name: bot.cpu() for name, bot in bots.items()}
            for _ in range(ROUNDS):
                for load in LOADS:
                    await at_each_table(bots[load.name], tables, load.lines * (counts[load.name] // tables))
                for name, count in counts.items():
                    before, readings[name] = readings[name], bots[name].cpu()
                    costs[name].append((readings[name] - before) / count)
            heading(f"CPU, {tables} at once", "Load", "Each", "Beside", "Ratio", "Range", "Peak memory")
            for load in LOADS:
                own, cells = costs[load.name], [""] * 3
                if load.beside:
                    ratio = sum(own) / sum(costs[load.beside])
                    rounds = [ours / theirs for ours, theirs in zip(own, costs[load.beside])]
                    cells = [load.beside, f"{ratio:.2f}", f"{min(rounds):.2f} to {max(rounds):.2f}"]
                row(load.name, f"{statistics.mean(own) * 1e6:.0f} µs", *cells, f"{bots[load.name].peak_mib():.1f} MiB")


async def fireball(hitdice, _, postgres):
    heading("KiB written for 60 targets with full histories", "Command", "Mean", "Median", "Worst")
    for line in ("/hp damage amount:8d6 fire who:monsters", "/cast spell:fireball who:monsters level:0"):
        async with running(hitdice, postgres) as bot:
            await at_each_table(bot, 1, IMPORT + fight(60) + [line] * FULL_HISTORY)
            sizes, before = [], bot.bytes_written()
            for _ in range(FIREBALLS):
                await bot.discord.send(Member(0), line)
                after = bot.bytes_written()
                sizes.append((after - before) / 1024)
                before = after
            mean = statistics.mean(sizes)
            row(f"`{line}`", *(f"{it:.0f}" for it in (mean, statistics.median(sizes), max(sizes))))


async def long_fight(hitdice, _, postgres):
    """Two fights of different ages take turns. Each turn has an attack."""
    turn = ["/attack action:scimitar who:Goblin 2 as:Goblin 1", "/combat next"]
    async with running(hitdice, postgres) as young, running(hitdice, postgres) as old:
        bots = {100: young, 1000: old}
        for turns, bot in bots.items():
            await at_each_table(bot, 1, fight(6) + turn * turns)
        costs = {turns: [0, 0] for turns in bots}
        for _ in range(ROUNDS):
            for turns, bot in bots.items():
                cpu_before, bytes_before = bot.cpu(), bot.bytes_written()
                await at_each_table(bot, 1, turn * 20)
                costs[turns][0] += bot.cpu() - cpu_before
                costs[turns][1] += bot.bytes_written() - bytes_before
    heading("200 more turns of a long fight", "After turns", "CPU a turn", "Written a turn")
    for turns, (seconds, written) in costs.items():
        row(turns, f"{seconds / ROUNDS / 20 * 1e6:.0f} µs", f"{written / ROUNDS / 20 / 1024:.0f} KiB")


async def memory(hitdice, _, postgres):
    heading("Memory", "After", "Peak", "CPU each", "Stored")
    for name, line, members, each in (
        ("25,600 rolls by 64 members", *ROLL, AT_ONCE, 400),
        ("a hit on each of 100,000 members", "/hp damage amount:1", 100_000, 1),
    ):
        async with running(hitdice, postgres) as bot:
            started = bot.cpu()

            async def play(first):
                for number in range(first, members, AT_ONCE):
                    for _ in range(each):
                        await bot.discord.send(Member(number // 10, number % 10), line)

            await asyncio.gather(*map(play, range(AT_ONCE)))
            peak, cost = bot.peak_mib(), (bot.cpu() - started) / members / each
            row(name, f"{peak:.1f} MiB", f"{cost * 1e6:.0f} µs", f"{bot.bytes_stored() >> 20} MiB")


async def evening(hitdice, _, postgres):
    lines = (HERE / "evening.txt").read_text().splitlines()
    script = [line.split(" ", 1) for line in lines if line and not line.startswith("#")]
    heading(f"An evening of {len(script)} interactions", "Servers", "A second", "Bot's CPU each",
            "PostgreSQL's", "Median wait", "99th percentile", "Peak memory", "Stored a server")
    for servers in (10, 100):
        async with running(hitdice, postgres) as bot:
            def readings():
                return time.monotonic(), bot.cpu(), postgres.cpu() if postgres else 0

            waits, empty, before = [], bot.bytes_stored(), readings()

            async def play(server):
                for step, (seat, line) in enumerate(script):
                    await asyncio.sleep(before[0] + (step + server / servers) * PAUSE - time.monotonic())
                    sent = time.monotonic()
                    await bot.discord.send(Member(server, int(seat)), line)
                    waits.append((time.monotonic() - sent) * 1e3)

            await asyncio.gather(*map(play, range(servers)))
            seconds, own, database = ((now - then) / len(waits) for now, then in zip(readings(), before))
            cuts = statistics.quantiles(waits, n=100)
            row(servers, f"{1 / seconds:.0f}", f"{own * 1e6:.0f} µs", f"{database * 1e6:.0f} µs" if postgres else "",
                f"{cuts[49]:.1f} ms", f"{cuts[98]:.0f} ms", f"{bot.peak_mib():.1f} MiB",
                f"{(bot.bytes_stored() - empty) / servers / 1024:.0f} KiB")


def main():
    parts = {part.__name__: part for part in (cpu, fireball, long_fight, memory, evening)}
    databases = {"sqlite": nullcontext, "postgres": temporary_postgres}
    parser = argparse.ArgumentParser(prog="python3 bench/bot", description=__doc__)
    parser.add_argument("--profile", choices=("release", "dist"), default="release")
    parser.add_argument("--only", choices=parts, nargs="+", default=parts)
    parser.add_argument("--database", choices=databases, nargs="+", default=databases)
    parser.add_argument("--programs", nargs=2, metavar=("HITDICE", "FLOOR"), type=os.path.abspath,
                        help="measure these, and build nothing")
    arguments = parser.parse_args()
    programs = arguments.programs or build(arguments.profile)
    for database in arguments.database:
        print(f"\n## {database}")
        with databases[database]() as postgres:
            for part in arguments.only:
                asyncio.run(parts[part](*programs, postgres))
    if FAILURES:
        sys.exit("\n".join(FAILURES))


main()
