"""Loads hitdice and a do-nothing serenity bot in one run, through a Python fake of Discord.

    python3 bench/bot_load.py FAKE_FOLDER HITDICE FLOOR

FAKE_FOLDER holds `fake_discord.py` and `load.py`. FLOOR is the baseline bot, built for release.
"""

import asyncio
import itertools
import statistics
import sys
import tempfile
from pathlib import Path

FAKE, HITDICE, FLOOR = (str(Path(argument).resolve()) for argument in sys.argv[1:4])
sys.path.insert(0, FAKE)
sys.dont_write_bytecode = True

from fake_discord import Discord, Member  # noqa: E402
from load import measure  # noqa: E402

COMMANDS, AT_ONCE, ROUNDS = 12_800, 64, 5
CROWDS, BATCH = (10_000, 100_000), 500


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


async def newcomers(discord, numbers, count):
    """That many new members, ten to a server, take damage once. Returns how long each waited."""
    batch, waits = itertools.islice(numbers, count), []

    async def play():
        for number in batch:
            server = (1 << 60) + number // 10
            reply = await discord.send("/hp damage 1", Member(f"m{number}", guild=server, channel=server))
            assert reply.public, reply.text
            waits.append(reply.seconds)

    await asyncio.gather(*(play() for _ in range(AT_ONCE)))
    return waits


async def crowds(*bots):
    """The two bots take turns, so that changes in the machine's speed fall on both."""
    numbers, waits = itertools.count(), ([], [])
    for (discord, _), members in zip(bots, CROWDS):
        await newcomers(discord, numbers, members)
    stored = [(bot.log.parent / "hitdice.db").stat().st_size >> 20 for _, bot in bots]
    for _ in range(10):
        for (discord, _), own in zip(bots, waits):
            own += await newcomers(discord, numbers, BATCH)
    for (_, bot), members, own, size in zip(bots, CROWDS, waits, stored):
        cuts = statistics.quantiles(own, n=100)
        print(f"after {members} members: p50 {cuts[49] * 1e3:.1f} ms, p99 {cuts[98] * 1e3:.1f} ms, "
              f"{bot.memory_mib():.1f} MiB resident, {size} MiB stored")


async def with_second_bot(*first):
    await on_fresh_bot([HITDICE, "serve"], lambda *second: crowds(first, second))


asyncio.run(throughput())
asyncio.run(on_fresh_bot([HITDICE, "serve"], with_second_bot))
