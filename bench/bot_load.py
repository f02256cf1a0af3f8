"""Loads hitdice and a do-nothing serenity bot in one run, through a Python fake of Discord.

    python3 bench/bot_load.py FAKE_FOLDER HITDICE FLOOR

FAKE_FOLDER holds `fake_discord.py` and `load.py`. FLOOR is the baseline bot, built for release.
"""

import asyncio
import statistics
import sys
import tempfile
import time
from pathlib import Path

FAKE, HITDICE, FLOOR = (str(Path(argument).resolve()) for argument in sys.argv[1:4])
sys.path.insert(0, FAKE)
sys.dont_write_bytecode = True

from fake_discord import Discord, Member  # noqa: E402
from load import measure  # noqa: E402

COMMANDS, AT_ONCE, ROUNDS = 12_800, 64, 5
MEMBERS, STAGE = 100_000, 10_000


async def on_fresh_bot(argv, work):
    with tempfile.TemporaryDirectory() as folder:
        async with Discord(check_schema=False) as discord:
            result = await work(discord, await discord.launch(argv, Path(folder)))
        assert not discord.faults, discord.faults[:3]
        return result


async def throughput():
    loads = {
        "floor /roll": ([FLOOR], "/roll 1d20+5"),
        "hitdice /roll": ([HITDICE, "serve"], "/roll 1d20+5"),
        "hitdice /hp damage": ([HITDICE, "serve"], "/hp damage 0.01"),
    }
    runs = {name: [] for name in loads}
    for _ in range(ROUNDS):
        for name, (argv, line) in loads.items():
            run = await on_fresh_bot(argv, lambda discord, bot: measure(discord, bot, line, COMMANDS, AT_ONCE))
            assert run["answered"] == COMMANDS, run
            runs[name].append(run)
    for name, results in runs.items():
        print(name, {key: statistics.median(run[key] for run in results) for key in results[0]}, flush=True)


async def crowd(discord, bot):
    """Each member takes damage once. They sit ten to a server."""
    for start in range(0, MEMBERS, STAGE):
        numbers, waits, began = iter(range(start, start + STAGE)), [], time.perf_counter()

        async def play():
            for number in numbers:
                server = (1 << 60) + number // 10
                reply = await discord.send("/hp damage 1", Member(f"m{number}", guild=server, channel=server))
                assert reply.public, reply.text
                waits.append(reply.seconds)

        await asyncio.gather(*(play() for _ in range(AT_ONCE)))
        rate, cuts = STAGE / (time.perf_counter() - began), statistics.quantiles(waits, n=100)
        stored = sum(file.stat().st_size for file in bot.log.parent.glob("hitdice.db"))
        print(f"{start + STAGE} members: {rate:.0f}/s, p50 {cuts[49] * 1e3:.1f} ms, p99 {cuts[98] * 1e3:.1f} ms, "
              f"{bot.memory_mib():.1f} MiB resident, {stored >> 20} MiB stored", flush=True)
        discord._replies.clear()


asyncio.run(throughput())
asyncio.run(on_fresh_bot([HITDICE, "serve"], crowd))
