"""The real command line plus a command whose documents say what it should do, so tests control timing."""

import logging
import os
import signal
import time
from functools import partial
from pathlib import Path

from paralign._cli import options
from paralign._cli.app import register
from paralign._cli.output import deliver_files_or_batch
from paralign._results.base import Signature
from paralign._results.pairs import Pair, Pairs


def wait(gate):
    """Say who is here, and stay while the gate exists."""
    Path(f"{gate}.{os.getpid()}").touch()
    while Path(gate).exists():
        time.sleep(0.02)


def garble(gate):
    """Wait, and turn Ctrl-C into another error, as compiled code does."""
    try:
        wait(gate)
    except BaseException:
        raise SystemError from None


def ignore(gate):
    """Wait, whatever happens."""
    while Path(gate).exists():
        try:
            wait(gate)
        except BaseException:
            continue


def tally(path):
    with Path(path).open("a") as file:
        file.write(".")


ORDERS = {
    "wait": wait,
    "garble": garble,
    "ignore": ignore,
    "tally": tally,
    "die": lambda _: os.kill(os.getpid(), signal.SIGKILL),
    "warn": logging.getLogger("paralign").warning,
    "divide": lambda number: 1 / int(number),
}


def obey(documents, granularity):
    text = documents[0].sentence_texts[0]
    order, _, argument = text.partition(" ")
    ORDERS.get(order, str)(argument)
    seen = [[part.name, part.lang, part.sentence_texts, part.segments, part.n_segments] for part in documents]
    signature = Signature(method="toy", chosen={"parts": seen})
    return Pairs(signature=signature, names=("a", "b"), pairs=[Pair(0, 0, granularity, text, text)])


def command(
    batch: options.Batch = None,
    output: options.Output = None,
    granularity: options.Granularity = 1.0,
    lang: options.Lang = "en",
    jobs: options.Jobs = 1,
    scheduler: options.Scheduler = None,
    resume: options.Resume = False,
):
    deliver_files_or_batch(
        lambda: None,
        partial(obey, granularity=granularity),
        result_type=Pairs,
        files=[],
        batch=batch,
        output=output,
        format=None,
        lang=lang,
        encoding=None,
        jobs=jobs,
        scheduler=scheduler,
        resume=resume,
    )


register("toy", command)
